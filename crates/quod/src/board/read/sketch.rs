//! Rows of marks, before any has a meaning.
//!
//! The rows are written with or without separators. Blanks that differ from row to row could
//! stand for squares, and so are never passed over in silence.

use super::marks::{Marks, quoted};
use super::titles::{is_title, stated_size};
use crate::text::{Reader, Source, plural, quote};
use crate::{Header, Result};

/// More kinds of marks than any drawing has.
const MAX_MARKS: usize = 256;

pub(super) struct Row<'a> {
    /// From its first mark to its last.
    pub(super) text: &'a str,
    pub(super) length: usize,
}

#[derive(Default)]
pub(super) struct Sketch<'a> {
    /// Each kind of mark, with the place where it first occurs.
    pub(super) marks: Vec<(char, &'a str)>,
    /// Row by row, indices into `marks`.
    pub(super) squares: Vec<u8>,
    pub(super) rows: Vec<Row<'a>>,
    /// The first row whose blanks lie elsewhere than those of the top row, and whether they
    /// lie just where squares would.
    pub(super) misaligned: Option<(&'a str, bool)>,
}

/// The marks of one value. A spreadsheet's `1e+00`, or `1.` and `1.0` among other values, is one.
fn unspelt(value: &str, alone: bool) -> &str {
    let decimal = !alone && matches!(value.trim_end_matches('0'), "0." | "1.");
    match (decimal || value.contains(['e', 'E'])).then(|| value.parse::<f64>()) {
        Some(Ok(0.0)) => "0",
        Some(Ok(1.0)) => "1",
        _ => value,
    }
}

/// A row's marks, each with its place.
pub(super) fn squares<'a>(values: &[&'a str]) -> impl Iterator<Item = (char, &'a str)> {
    values.iter().flat_map(move |&value| {
        unspelt(value, values.len() == 1).char_indices().map(move |(at, mark)| (mark, &value[at..]))
    })
}

pub(super) fn offset(text: &str, part: &str) -> usize {
    part.as_ptr().addr() - text.as_ptr().addr()
}

/// The text from the first of `values` to the last.
pub(super) fn span<'a>(text: &'a str, values: &[&str]) -> &'a str {
    let last = values[values.len() - 1];
    &text[offset(text, values[0])..offset(text, last) + last.len()]
}

/// Where a row has blanks, its indent included; `None` if other separators show its squares.
fn blanks(text: &str, row: &str) -> Option<Vec<bool>> {
    let before = &text[..offset(text, row)];
    let start = before.trim_end_matches([' ', '\t']);
    let is_bare =
        !start.ends_with(['[', '(', ',', ';', '"', '\'']) && !row.contains([',', ';', '"']);
    let line = before[start.len()..].chars().chain(row.chars());
    is_bare.then(|| line.map(char::is_whitespace).collect())
}

fn lacks_cell(text: &str, row: &str) -> bool {
    row.contains("\t\t") || (row.contains('\t') && text[..offset(text, row)].ends_with('\t'))
}

/// A line holds several rows in MATLAB's `[1 1; 1 0]`, and in a lone list such as `["..", ".x"]`.
fn rows_of_line<'v, 'a>(
    source: &Source<'_>,
    line: &'v [&'a str],
    is_only: bool,
) -> Vec<&'v [&'a str]> {
    let text = source.text();
    let gap = |one: &str, next: &str| &text[offset(text, one) + one.len()..offset(text, next)];
    let is_list = is_only
        && line.iter().all(|value| unspelt(value, false).chars().count() > 1)
        && line.windows(2).all(|two| gap(two[0], two[1]).contains([',', ';', '"', '\'']));
    let rows: Vec<&[&str]> =
        line.chunk_by(|one, next| !is_list && !gap(one, next).contains(';')).collect();
    if rows.len() == line.len() && !is_list {
        return vec![line];
    }
    if rows.len() > 1 {
        source.note(line[0], format!("took this line as {} rows", rows.len()));
    }
    rows
}

impl<'a> Sketch<'a> {
    /// `is_mark` tells the characters that may occur; `remedy` is for any other.
    pub(super) fn read(
        source: &'a Source<'a>,
        marks: &Marks,
        is_mark: impl Fn(char) -> bool,
        remedy: &str,
    ) -> Result<Self> {
        marks.check()?;
        let mut reader = source.reader();
        reader.skip_titles(|line, after| is_title(line, after, marks, source.header()))?;
        let verbatim = marks.stated(' ').is_some();
        let mut below = reader.clone();
        let first = below.next_line().unwrap_or_default();
        let first_words: Vec<&str> = Reader::words(first).collect();
        let read = |mut reader: Reader<'a>| {
            let mut sketch = Self::default();
            match verbatim {
                true => sketch.take_lines(&mut reader, &is_mark, remedy),
                false => sketch.take_rows(source, &mut reader, &is_mark, remedy),
            }
            .map(|()| sketch)
        };
        let size = stated_size(&first_words).filter(|_| !first.contains(['[', '(']));
        let Some(size) = size.filter(|_| below.clone().next_line().is_some()) else {
            return read(reader);
        };
        let is_row = squares(&first_words).all(|(mark, _)| is_mark(mark));
        let rest = match read(below) {
            Err(_) if is_row => return read(reader),
            rest => rest?,
        };
        let (rows, columns) = (rest.rows.len(), rest.rows.first().map_or(0, |row| row.length));
        let is_size = match size == (rows as u64, columns as u64) {
            true if is_row && squares(&first_words).count() == columns => {
                source.header().settle(&reader, first)?
            }
            true => source.header() != Header::No,
            false if is_row => false,
            false => {
                let (height, width) = size;
                let message = format!(
                    "this line gives the size {height}x{width}, but the board is {rows}x{columns}"
                );
                return Err(reader.error_at(first_words[0], message));
            }
        };
        if !is_size {
            return read(reader);
        }
        source.note(first, format!("took {} as the size, not as a row", quote(first.trim())));
        Ok(rest)
    }

    fn push_row(
        &mut self,
        reader: &mut Reader<'a>,
        text: &'a str,
        squares: impl Iterator<Item = (char, &'a str)>,
        (is_mark, remedy): (&impl Fn(char) -> bool, &str),
    ) -> Result<()> {
        let before = self.squares.len();
        for (mark, place) in squares {
            let kind = self.marks.iter().position(|&(known, _)| known == mark);
            if kind.is_none() {
                if !is_mark(mark) || self.marks.len() == MAX_MARKS {
                    let message = format!("{} is not a square; {remedy}", quoted(mark));
                    return Err(reader.error_at(place, message));
                }
                self.marks.push((mark, place));
            }
            self.squares.push(kind.unwrap_or(self.marks.len() - 1) as u8);
        }
        self.rows.push(Row { text, length: self.squares.len() - before });
        reader.hold(3 * self.squares.len() + size_of_val(self.rows.as_slice()))
    }

    fn take_rows(
        &mut self,
        source: &'a Source<'a>,
        reader: &mut Reader<'a>,
        is_mark: &impl Fn(char) -> bool,
        remedy: &str,
    ) -> Result<()> {
        let (mut line, mut top) = (Vec::new(), None);
        while reader.next_row(&mut line)? {
            if let Some(empty) = line.iter().find(|value| value.is_empty()) {
                return Err(reader.error_at(empty, "this square is empty; write x for a hole"));
            }
            let after = &source.text()[offset(source.text(), line[line.len() - 1])..];
            if self.rows.is_empty()
                && line.len() > 1
                && after.lines().next().is_some_and(|end| {
                    end.trim_end().ends_with([',', ';']) && !end.contains([']', ')'])
                })
            {
                source.note(line[0], "took the separator at the end of a row as no further square");
            }
            let is_only = self.rows.is_empty() && reader.at_end()?;
            for values in rows_of_line(source, &line, is_only) {
                let text = span(source.text(), values);
                self.push_row(reader, text, squares(values), (is_mark, remedy))?;
                let length = self.rows[self.rows.len() - 1].length;
                let is_grouped = ![1, length].contains(&values.len());
                let groups: Vec<usize> = match is_grouped {
                    true => values.iter().map(|value| value.chars().count()).collect(),
                    false => Vec::new(),
                };
                let own_blanks = blanks(source.text(), text).filter(|_| values.len() == line.len());
                let (top_text, top_groups, top_blanks) =
                    top.get_or_insert_with(|| (text, groups.clone(), own_blanks.clone()));
                if groups != *top_groups && length == self.rows[0].length {
                    let (odd, other) =
                        if is_grouped { (text, *top_text) } else { (*top_text, text) };
                    let message = format!(
                        "this row is grouped unlike line {}; if a blank is a square, name it in --free \
                     or --holes",
                        source.line_of(other)
                    );
                    return Err(reader.error_at(odd, message));
                }
                if is_grouped && self.rows.len() == 1 {
                    source.note(text, "took each character as a square, and no gap between them");
                }
                if own_blanks != *top_blanks
                    && [text, top_text].iter().any(|row| lacks_cell(source.text(), row))
                {
                    let message = "tabs leave a square empty in this row; write x for a hole";
                    let row = if lacks_cell(source.text(), top_text) { top_text } else { text };
                    return Err(reader.error_at(row, message));
                }
                if own_blanks.is_some() && top_blanks.is_some() && own_blanks != *top_blanks {
                    let lines_up = |blanks: &Option<Vec<bool>>| {
                        blanks
                            .iter()
                            .all(|blanks| blanks.iter().skip(1).step_by(2).all(|&blank| blank))
                    };
                    let has_gaps =
                        values.len() > 1 && lines_up(&own_blanks) && lines_up(top_blanks);
                    self.misaligned.get_or_insert((text, has_gaps));
                }
            }
        }
        Ok(())
    }

    /// Where a space is a mark, each character is a square, and editors drop the last spaces.
    fn take_lines(
        &mut self,
        reader: &mut Reader<'a>,
        is_mark: &impl Fn(char) -> bool,
        remedy: &str,
    ) -> Result<()> {
        let lines: Vec<&str> = std::iter::from_fn(|| reader.next_line()).collect();
        let width = lines.iter().map(|line| line.chars().count()).max().unwrap_or(0);
        for (at, &line) in lines.iter().enumerate() {
            let line_number = |part| reader.error_at(part, "").location().map(|place| place.line);
            if at + 1 == lines.len()
                && line_number(line) != line_number(lines[0]).map(|top| top + at)
            {
                let doubt = "an empty line above this one could be a row; fill it with a mark";
                return Err(reader.error_at(line, doubt));
            }
            let marks = line.char_indices().map(|(at, mark)| (mark, &line[at..]));
            let padded = marks.chain(std::iter::repeat((' ', line))).take(width);
            self.push_row(reader, line, padded, (is_mark, remedy))?;
        }
        Ok(())
    }

    /// The length of every row. Of three or more rows, the odd one out is at fault.
    pub(super) fn width(&self, source: &Source<'_>) -> Result<usize> {
        let length = |row: usize| self.rows.get(row).map(|row| row.length);
        let model = usize::from(length(1).is_some() && length(1) == length(2));
        let width = length(model).unwrap_or(0);
        let Some(odd) = self.rows.iter().find(|row| row.length != width) else { return Ok(width) };
        let remedy = match odd.text.contains("  ") {
            true => "if a blank is a square, name it in --free or --holes",
            false => "pad short rows with x",
        };
        let (has, line) = (plural(odd.length, "square"), source.line_of(self.rows[model].text));
        let message = format!("this row has {has}, but line {line} has {width}; {remedy}");
        Err(source.reader().error_at(odd.text, message))
    }
}
