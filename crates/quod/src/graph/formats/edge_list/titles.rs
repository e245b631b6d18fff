//! Tells titles and column names from the first edges of a list, which may be words too.

use super::columns::Columns;
use super::syntax::{holds_arrow, is_joiner, points_backwards, split_joined, starts_comment};
use crate::graph::formats::weight;
use crate::text::{Reader, marks_a_gap, number};
use crate::{Header, Result};

const MAX_LINES: usize = 20;
/// So many lines tell whether a list is numbered.
const SAMPLED_LINES: usize = 1000;
/// So many words of a line tell what it is.
const MAX_WORDS: usize = 16;

/// What stood above the data.
pub(super) struct Top<'a> {
    pub(super) has_title: bool,
    pub(super) columns: Columns,
    /// A comment which says that the edges have directions.
    pub(super) directed: Option<&'a str>,
}

fn lines<'a>(reader: &Reader<'a>) -> impl Iterator<Item = &'a str> + use<'a> {
    let mut reader = reader.clone();
    std::iter::from_fn(move || reader.next_line())
        .filter(|line| !starts_comment(line.trim_start(), false))
}

/// The values that a line would have as a row, or its words if it makes no row.
fn values(line: &str) -> Vec<&str> {
    let (mut reader, mut row) = (Reader::new(line).with_comments(), Vec::new());
    while row.len() < MAX_WORDS && !line.contains(['[', '(']) {
        match reader.next_value() {
            Ok(Some(value)) if !starts_comment(value, false) => row.push(value),
            Ok(_) if !row.is_empty() => return row,
            _ => break,
        }
    }
    Reader::words(line).take(MAX_WORDS).collect()
}

fn is_prose(line: &str) -> bool {
    let is_data = |word: &str| number::is_numeric(word) || split_joined(word).is_some();
    !line.trim_start().starts_with(['[', '('])
        && !line.contains("= [")
        && Reader::words(line).next().is_some_and(|first| !is_data(first))
}

/// Whether a line is an edge, if perhaps a damaged one, whatever stands below it.
fn is_edge(line: &str, words: &[&str]) -> bool {
    let is_pointed = words.len() <= 3 && (holds_arrow(line) || points_backwards(line));
    is_pointed
        || matches!(words, [_, joiner, _] if is_joiner(joiner))
        || words.get(2).is_some_and(|third| third.starts_with('{'))
        || words.iter().all(|word| marks_a_gap(word) || number::is_numeric(word))
}

/// Whether the lines from here on are numbered edges, perhaps under more prose.
fn numbers_follow(reader: &Reader<'_>) -> bool {
    let mut data = lines(reader)
        .take(SAMPLED_LINES)
        .enumerate()
        .skip_while(|&(index, line)| index < MAX_LINES && is_prose(line))
        .peekable();
    data.peek().is_some() && data.all(|(_, line)| !is_prose(line))
}

/// Whether a name of `line` occurs again below it.
fn recurs(line: &str, below: &Reader<'_>) -> Result<bool> {
    let words = Reader::words(line).take(MAX_WORDS);
    let names: Vec<&str> = words.filter(|word| !number::is_numeric(word)).collect();
    let mut below = below.clone();
    while let Some(other) = below.next_line() {
        below.hold(0)?;
        let has_name = names.iter().any(|name| other.contains(name))
            && Reader::words(other).any(|word| names.contains(&word));
        if has_name && !starts_comment(other.trim_start(), false) {
            return Ok(true);
        }
    }
    Ok(false)
}

impl<'a> Top<'a> {
    /// What the comments of SNAP and KONECT, at the very top, say of the data.
    fn announced(text: &'a str) -> Self {
        let first = Reader::new(text).next_line().unwrap_or_default();
        let words: Vec<&str> = Reader::words(first).take(2).collect();
        let is_konect = matches!(words[..], ["%", "sym" | "asym"]);
        Self {
            has_title: false,
            columns: if is_konect { Columns::Konect } else { Columns::Unnamed },
            directed: matches!(words[..], ["%", "asym"] | ["#", "Directed"]).then_some(first),
        }
    }

    /// Skips the lines above the data.
    pub(super) fn skip(text: &'a str, reader: &mut Reader<'a>, header: Header) -> Result<Self> {
        let mut top = Self::announced(text);
        let mut after = reader.clone();
        while let Some(line) =
            after.next_line().filter(|line| starts_comment(line.trim_start(), false))
        {
            after.hold(0)?;
            after.skip(line, "a comment");
            *reader = after.clone();
        }
        // A line of prose leaves the setting for the line of column names below it.
        let mut is_setting_spent = false;
        reader.skip_titles(|line, below| {
            if starts_comment(line.trim_start(), false) {
                return Ok(true);
            }
            let words = values(line);
            if !is_prose(line) || is_edge(line, &words) {
                return Ok(false);
            }
            // `New York,Boston` is a mistyped edge, not a title.
            let cells = line.split([',', ';', '\t']).filter(|cell| !cell.trim().is_empty()).count();
            let ends_in_number = words.last().is_some_and(|last| weight(last).is_some());
            let width_below = lines(below).next().map_or(0, |next| values(next).len());
            let is_weighted =
                ends_in_number && width_below == 3 && (words.len() == 3 || cells == 3);
            let fits_as_data = words.len() <= 2 || is_weighted || (cells == 2 && words.len() <= 4);
            let columns = Columns::named_by(line).filter(|_| !ends_in_number);
            let is_title = if columns.is_some() {
                words.len() > 2
                    || cells > 2
                    || width_below > 2
                    || numbers_follow(below)
                    || header.settle(below, line)?
            } else if header == Header::Yes && !top.has_title {
                true
            } else if fits_as_data && recurs(line, below)? {
                false
            } else if numbers_follow(below) {
                // An edge with a stray word, as in `about 1,2`, still ends in a number.
                !(ends_in_number && (cells == 2 || words.len() <= 3))
                    || header.settle(below, line)?
            } else if lines(below).take(MAX_LINES).any(|line| Columns::named_by(line).is_some()) {
                true
            } else if fits_as_data || cells == 2 || recurs(line, below)? {
                !is_setting_spent && header.settle(below, line)?
            } else {
                true
            };
            is_setting_spent |= is_title && (fits_as_data || cells == 2);
            top.has_title |= is_title;
            if let Some(columns) = columns.filter(|_| is_title) {
                top.columns = columns;
            }
            Ok(is_title)
        })?;
        Ok(top)
    }
}
