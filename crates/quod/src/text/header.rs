//! Lines above the data: titles, column names and size lines.

use std::str::FromStr;

use super::{Reader, names, number, quote};
use crate::{Error, Result};

/// More lines of prose than this are not a title.
const MAX_TITLE_LINES: usize = 20;

/// What a spreadsheet shows in a cell that it cannot compute.
pub(super) const SPREADSHEET_ERRORS: [&str; 6] =
    ["#N/A", "#DIV/0!", "#VALUE!", "#REF!", "#NAME?", "#NUM!"];

/// What to make of a first line that fits both as data and as a header.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Header {
    /// Decide from the data, and refuse where both readings fit.
    #[default]
    Detect,
    /// It is a header.
    Yes,
    /// It is data.
    No,
}

impl Header {
    /// Settles a line that fits both ways: whether it is a header. `line` is part of the text.
    #[doc(hidden)]
    pub fn settle(self, reader: &Reader<'_>, line: &str) -> Result<bool> {
        match self {
            Self::Yes => Ok(true),
            Self::No => Ok(false),
            Self::Detect => Err(reader.error_at(
                line,
                format!(
                    "{} fits both as a header and as data; say which with --header yes or --header no",
                    quote(line.trim())
                ),
            )),
        }
    }
}

impl FromStr for Header {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        names::find("header setting", text, &[("yes", Self::Yes), ("no", Self::No)])
    }
}

impl<'a> Reader<'a> {
    /// Skips leading lines for as long as `is_title` accepts them, each with a note.
    /// It sees the line, and a reader that stands just after it. The last line is never a title.
    pub fn skip_titles(
        &mut self,
        mut is_title: impl FnMut(&'a str, &Self) -> Result<bool>,
    ) -> Result<()> {
        for _ in 0..MAX_TITLE_LINES {
            let mut after = self.clone();
            match after.next_line() {
                Some(line) if after.clone().next_line().is_some() && is_title(line, &after)? => {
                    self.note(line, format!("skipped {} as a title", quote(line.trim())));
                    *self = after;
                }
                _ => break,
            }
        }
        Ok(())
    }

    /// Column names such as `,a,b` leave the first column without one, as pandas does for the
    /// numbers of the rows. This reader stands below `line`.
    pub fn refuse_index_column(&self, line: &str) -> Result<()> {
        let Some(mark) = line.chars().next().filter(|&mark| ",;\t".contains(mark)) else {
            return Ok(());
        };
        let below = self.clone().next_line().unwrap_or_default();
        if below.starts_with(mark)
            || line.split(mark).skip(1).any(|name| name.trim().is_empty())
            || line.split(mark).count() != below.split(mark).count()
        {
            return Ok(());
        }
        let message = "the first column has no name, so it may only number the rows; remove it \
            (in pandas, with index=False), or name it";
        Err(self.error_at(line, message))
    }

    /// Skips the titles and column names above numeric data, but never a row with a mistyped value.
    pub fn skip_titles_above_numbers(&mut self, header: Header) -> Result<()> {
        self.skip_titles(|line, after| {
            let mut values = Reader::words(line);
            let Some(first) = values.next().filter(|first| !number::is_numeric(first)) else {
                return Ok(false);
            };
            // Brackets hold data, even after a name such as `grid =`.
            if line.contains("[[") || line.trim_start().starts_with(['[', '(']) {
                return Ok(false);
            }
            let (numbers, words) = values.fold((0, 1), |(numbers, words), value| {
                if number::is_numeric(value) { (numbers + 1, words) } else { (numbers, words + 1) }
            });
            if header == Header::Yes {
                return Ok(true);
            }
            after.refuse_index_column(line)?;
            let width_below = after.clone().next_line().map(|below| Reader::words(below).count());
            if words == 1
                && numbers == 1
                && width_below == Some(2)
                && first.starts_with(char::is_alphabetic)
            {
                return header.settle(after, line);
            }
            if is_damaged_row(line, width_below.unwrap_or(0)) {
                return Ok(false);
            }
            if numbers == 0 && first.contains(|c: char| !c.is_numeric()) {
                return Ok(true);
            }
            if numbers > words || !first.starts_with(char::is_alphabetic) {
                return Ok(false);
            }
            if words == 1 && width_below == Some(2) { header.settle(after, line) } else { Ok(true) }
        })
    }
}

/// Whether `word` is what programs and people write where a value is missing.
pub fn marks_a_gap(word: &str) -> bool {
    const MARKS: [&str; 13] = [
        "nan", "na", "n/a", "<na>", "null", "none", "nil", "inf", "-inf", "missing", "?", "…",
        "...",
    ];
    MARKS.iter().any(|mark| word.eq_ignore_ascii_case(mark)) || SPREADSHEET_ERRORS.contains(&word)
}

/// Whether a line above rows of `width` numbers is such a row with spoilt values, as `x 8 x` and
/// `NaN,NaN,5` are. Prose has real words, as `Grid number 7`, and column names differ, as `a,b,c`.
pub fn is_damaged_row(line: &str, width: usize) -> bool {
    let spoilt = || Reader::words(line).filter(|word| !number::is_numeric(word));
    if spoilt().all(marks_a_gap) {
        return true;
    }
    let is_slip = |word: &str| {
        marks_a_gap(word)
            || (word.chars().count() == 1 && !word.contains(['=', ':']))
            || word.starts_with(|c: char| c.is_ascii_digit())
    };
    let first = spoilt().next();
    let repeats = width > 1 && spoilt().all(|word| Some(word) == first);
    Reader::words(line).count() == width
        && spoilt().all(is_slip)
        && (spoilt().count() < width || repeats)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn first_value(text: &str, header: Header) -> Result<&str> {
        let mut reader = Reader::new(text);
        reader.skip_titles_above_numbers(header)?;
        Ok(reader.next_value()?.unwrap())
    }

    #[test]
    fn titles_are_skipped() {
        for title in [
            "Stones",
            "My report,,\n,,",
            "Test 1",
            "Table 2: it's (nearly] done",
            "a,b,c",
            "Grid number 7",
            "n = 3",
            "-----",
        ] {
            assert_eq!(first_value(&format!("{title}\n7 8 9"), Header::Detect), Ok("7"), "{title}");
        }
    }

    #[test]
    fn a_mistyped_row_is_not_a_title() {
        assert_eq!(first_value("n/a 2 3\n7 8 9", Header::Detect), Ok("n/a"));
        for row in ["x 8 x", "NaN,NaN,5", "NaN NaN NaN", "x x x", "? ? ?", "NA NA", "l 2O 3"] {
            let first = Reader::words(row).next().unwrap();
            assert_eq!(first_value(&format!("{row}\n7 8 9"), Header::Detect), Ok(first));
        }
        assert_eq!(first_value("1x 2\n7 8", Header::Detect), Ok("1x"));
        assert!(
            first_value("l 2\n7 8", Header::Detect)
                .unwrap_err()
                .message_with_flags()
                .contains("--header")
        );
        assert_eq!(first_value("Test 2\n7 8", Header::Yes), Ok("7"));
    }
}
