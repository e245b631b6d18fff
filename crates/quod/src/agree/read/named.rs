//! Rows that hold a name and a string, such as `seq1 ACGT`, `seq1,0,1,1` or `ACGT seq1`.

use super::Sink;
use super::shape::{Shape, joined, known_letters};
use crate::Result;
use crate::text::{Reader, Source, quote};

/// So many rows with a name of several words get a note each.
const MOST_NOTES: usize = 10;
/// What the column of strings is called.
const COLUMN_NAMES: [&str; 3] = ["seq", "sequence", "string"];

/// Where the strings stand in their rows, and what they look like.
pub(super) struct Named {
    name_is_last: bool,
    /// The length of the strings, if they must have one.
    length: Option<usize>,
    letters: Option<&'static str>,
    has_digits: bool,
}

impl Named {
    /// The layout, if most of the sample has names. Several strings on each line have none.
    pub(super) fn recognise(sample: &[&str], is_even: bool) -> Option<Self> {
        if sample.iter().any(|line| line.trim_start().starts_with(['[', '('])) {
            return None;
        }
        let rows: Vec<Vec<&str>> = (sample.iter().map(|line| Reader::words(line).collect()))
            .filter(|row: &Vec<&str>| row.len() > 1 && joined(row).is_none())
            .collect();
        if 2 * rows.len() <= sample.len() {
            return None;
        }
        let layouts = [false, true].map(|name_is_last| Self::fit(&rows, name_is_last, is_even));
        match layouts {
            [Some(first), Some(last)] if last.letters.is_some() && first.letters.is_none() => {
                Some(last)
            }
            [Some(first), _] => Some(first),
            [None, last] => last.filter(|last| last.letters.is_some()),
        }
    }

    fn fit(rows: &[Vec<&str>], name_is_last: bool, is_even: bool) -> Option<Self> {
        let is_most = |count: usize| 2 * count > rows.len();
        let parts: Vec<_> = rows.iter().map(|row| split(row, name_is_last)).collect();
        let strings = || parts.iter().map(|(_, string)| string);
        let length = strings().map(|string| string.chars().count()).find(|&length| {
            is_most(strings().filter(|string| string.chars().count() == length).count())
        });
        let letters = strings().filter_map(|string| known_letters(string)).find(|letters| {
            is_most(strings().filter(|string| string.chars().all(|c| letters.contains(c))).count())
        });
        let has_digits = strings().any(|string| string.contains(|c: char| c.is_ascii_digit()));
        let layout = Self { name_is_last, length: length.filter(|_| is_even), letters, has_digits };
        let named = parts.iter().filter(|(name, _)| name.iter().all(|word| layout.is_name(word)));
        let has_evidence = letters.is_some() || (rows.len() > 1 && length.is_some());
        (has_evidence && is_most(named.count())).then_some(layout)
    }

    /// Whether `word` cannot be one more string, nor one that lost or gained a letter.
    fn is_name(&self, word: &str) -> bool {
        let length = word.chars().count();
        match self.letters {
            Some(letters) => {
                !word.chars().all(|letter| letters.contains(letter))
                    || (length < 3 && self.length.is_none_or(|other| other > length + 1))
            }
            None => {
                self.length.is_some_and(|other| other != length)
                    || (!self.has_digits && word.ends_with(|c: char| c.is_ascii_digit()))
            }
        }
    }

    /// Whether a line above the data cannot be a row, not even one with a slip in its string.
    pub(super) fn is_title(&self, line: &str) -> bool {
        let row: Vec<&str> = Reader::words(line).collect();
        if row.len() < 2 {
            return row.first().is_none_or(|word| known_letters(word).is_none());
        }
        let (name, string) = split(&row, self.name_is_last);
        COLUMN_NAMES.iter().any(|column| string.eq_ignore_ascii_case(column))
            || match self.letters {
                Some(letters) => Shape::is_mostly_outside(&string, letters),
                None => name.len() > 1 && self.length != Some(string.chars().count()),
            }
    }

    pub(super) fn read<S: Sink>(&self, source: &Source<'_>, mut reader: Reader<'_>) -> Result<S> {
        let (mut strings, mut row, mut notes) = (S::default(), Vec::new(), 0);
        while reader.next_row(&mut row)? {
            let (name, string) = split(&row, self.name_is_last);
            if name.is_empty() || (name.len() > 1 && !name.iter().all(|word| self.is_name(word))) {
                let message = "the other rows hold a name and one string, but this one does not";
                return Err(reader.error_at(row[0], format!("{message}; correct it")));
            }
            if strings.count() == 0 || (name.len() > 1 && notes < MOST_NOTES) {
                let others = if strings.count() == 0 { ", and so in each row" } else { "" };
                source.note(name[0], format!("took {} as a name{others}", quote(&name.join(" "))));
                notes += 1;
            }
            strings.push(&string).map_err(|error| reader.locate(row[0], error))?;
            reader.hold(strings.bytes())?;
        }
        Ok(strings)
    }
}

/// The words of a row's name, and its string.
fn split<'r, 'a>(row: &'r [&'a str], name_is_last: bool) -> (&'r [&'a str], String) {
    let last = row.len() - 1;
    let (name, cells) = if name_is_last { (&row[last..], &row[..last]) } else { row.split_at(1) };
    match joined(cells) {
        Some(string) => (name, string),
        None if name_is_last => (&row[1..], row[0].into()),
        None => (&row[..last], row[last].into()),
    }
}
