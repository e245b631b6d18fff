//! PHYLIP: a line `N M`, and then N named sequences of M letters.
//!
//! Nothing in a file says whether a name is ten characters or a word, nor whether the sequences
//! follow each other or are interleaved. So all four readings are tried, and those that fit
//! must agree.

use super::list::Size;
use super::shape::Shape;
use super::{Record, Sink, append_letters, below, gather};
use crate::text::{Reader, Source, plural, quote};
use crate::{Error, Result};

/// The width of a name in the strict form.
const NAME_WIDTH: usize = 10;

/// Whether a size line stands above a row that is no plain string of that size.
pub(super) fn begins(lines: &[&str]) -> bool {
    let [size, row, ..] = lines else { return false };
    let Some(Size { length: Some(length), .. }) = Size::of(size) else { return false };
    let shape = Shape::of(row);
    !shape.is_matrix
        && row.contains(char::is_alphabetic)
        && !row.contains([',', ';', '"', '['])
        && (shape.strings_in_line > 1 || (shape.length != length && shape.letters.is_none()))
}

/// `size_line` is the line that [`begins`] accepted.
pub(super) fn read<S: Sink>(source: &Source<'_>, size_line: &str) -> Result<S> {
    let mut reader = below(source, size_line)?;
    let mut lines = Vec::new();
    while let Some(line) = reader.next_line() {
        lines.push(line);
        reader.hold(2 * source.text().len() + 64 * lines.len())?;
    }
    let Some(Size { count, length: Some(length) }) = Size::of(size_line) else {
        unreachable!("the size line was recognised");
    };
    let file = File { reader: source.reader(), size_line, lines, count, length };
    let (mut found, mut furthest) = (None::<Vec<Record<'_>>>, None::<Misfit>);
    for (interleaved, strict) in [(true, false), (false, false), (true, true), (false, true)] {
        match if interleaved { file.interleaved(strict) } else { file.sequential(strict) } {
            Ok(records) => {
                let differs = |(a, b): (&Record<'_>, &Record<'_>)| a.letters != b.letters;
                if found.iter().flatten().zip(&records).any(differs) {
                    let message = "this PHYLIP file can be read in two ways; convert it to FASTA";
                    return Err(reader.error_at(size_line, message));
                }
                found.get_or_insert(records);
            }
            Err(misfit) if furthest.as_ref().is_none_or(|other| misfit.row > other.row) => {
                furthest = Some(misfit);
            }
            Err(_) => {}
        }
    }
    let records = match (found, furthest) {
        (Some(records), _) => records,
        (None, misfit) => return Err(misfit.expect("a reading fits or fails").error),
    };
    if let Some(dotted) = records[1..].iter().find(|record| record.letters.contains('.')) {
        let message = "in PHYLIP, `.` may be a gap or the first sequence's letter; write that out";
        return Err(reader.error_at(dotted.name, message));
    }
    source
        .note(size_line, format!("read as PHYLIP, with names such as {}", quote(records[0].name)));
    gather(records, &reader)
}

struct File<'a> {
    reader: Reader<'a>,
    size_line: &'a str,
    lines: Vec<&'a str>,
    count: usize,
    length: usize,
}

/// Why a reading fails, and how far it came. The one that came furthest was likely meant.
struct Misfit {
    row: usize,
    error: Error,
}

impl<'a> File<'a> {
    fn sequential(&self, strict: bool) -> Result<Vec<Record<'a>>, Misfit> {
        let mut records: Vec<Record<'a>> = Vec::new();
        for (row, &line) in self.lines.iter().enumerate() {
            let is_full = records.len() == self.count;
            match records.last_mut().filter(|record| record.letters.len() < self.length) {
                Some(record) => self.extend(record, line, row)?,
                None if is_full => return Err(self.misfit(row, "more follows the last sequence")),
                None => records.push(self.begin(row, strict)?),
            }
        }
        self.complete(records)
    }

    fn interleaved(&self, strict: bool) -> Result<Vec<Record<'a>>, Misfit> {
        let mut records: Vec<Record<'a>> = Vec::new();
        for (row, &line) in self.lines.iter().enumerate() {
            let index = row % self.count;
            if row == index {
                records.push(self.begin(row, strict)?);
            } else {
                // Some programs repeat the names in each block.
                let letters = match first_word(line) {
                    (word, rest) if word == records[index].name && !rest.is_empty() => rest,
                    _ => line,
                };
                self.extend(&mut records[index], letters, row)?;
            }
            let (own, first) = (records[index].letters.len(), records[0].letters.len());
            if own != first {
                let (name, letters) = (quote(records[index].name), plural(own, "letter"));
                let cause = format!("{name} has {letters} so far, but the first has {first}");
                return Err(self.misfit(row, &cause));
            }
        }
        self.complete(records)
    }

    fn begin(&self, row: usize, strict: bool) -> Result<Record<'a>, Misfit> {
        let line = self.lines[row];
        let (name, letters) = if strict {
            line.split_at(line.char_indices().nth(NAME_WIDTH).map_or(line.len(), |(at, _)| at))
        } else {
            first_word(line)
        };
        let mut record = Record { name: name.trim(), letters: String::new() };
        self.extend(&mut record, letters, row)?;
        Ok(record)
    }

    fn extend(&self, record: &mut Record<'_>, letters: &str, row: usize) -> Result<(), Misfit> {
        append_letters(&mut record.letters, letters, &self.reader)
            .map_err(|error| Misfit { row, error })?;
        if record.letters.len() > self.length {
            return Err(self.misfit(row, &format!("{} has too many letters", quote(record.name))));
        }
        Ok(())
    }

    fn complete(&self, records: Vec<Record<'a>>) -> Result<Vec<Record<'a>>, Misfit> {
        let end = self.lines.len();
        match records.iter().find(|record| record.letters.len() < self.length) {
            Some(short) => {
                let letters = plural(short.letters.len(), "letter");
                Err(self.misfit(end, &format!("{} has only {letters}", quote(short.name))))
            }
            None if records.len() < self.count => {
                Err(self.misfit(end, &format!("there are only {}", records.len())))
            }
            None => Ok(records),
        }
    }

    fn misfit(&self, row: usize, cause: &str) -> Misfit {
        let (count, length) = (plural(self.count, "sequence"), self.length);
        let message = format!(
            "this PHYLIP file announces {count} of length {length}, but {cause}; correct it"
        );
        let line = self.lines.get(row).unwrap_or(&self.size_line);
        Misfit { row, error: self.reader.error_at(line, message) }
    }
}

fn first_word(line: &str) -> (&str, &str) {
    let line = line.trim();
    line.split_at(line.find(char::is_whitespace).unwrap_or(line.len()))
}
