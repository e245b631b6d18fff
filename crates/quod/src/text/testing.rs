//! The two tests that every reader of files takes.
//!
//! *Variants*: a file as other programs save it gives the clean file's result.
//! *Damage*: with one value or one line spoilt, the result is that of the damaged data, or an
//! error at that place, or comes with a note that names the line.

use std::fmt::Debug;
use std::ops::Range;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use super::{Header, Note, Source, decode};
use crate::{ErrorKind, Result};

/// What slips, spreadsheets and word processors leave in place of a value.
const JUNK: [&str; 14] =
    ["x", "NaN", "?", "", "…", "#N/A", "1.5", "-", "7", "n/a", "1O", "#", "é", "two words"];
/// A small file gets every damage, and a large one so many, drawn with a fixed seed.
const MOST_DAMAGES: usize = 600;

/// A good file with single spaces between its values, and the reader under test.
pub(crate) struct Sample<'a, R> {
    text: &'a str,
    read: R,
    separators: &'a [&'a str],
    titles: &'a [&'a str],
    blamed: &'a [usize],
}

impl<'a, T: PartialEq + Debug, R: Fn(&Source<'_>) -> Result<T>> Sample<'a, R> {
    pub(crate) fn new(text: &'a str, read: R) -> Self {
        let separators = &[",", ", ", ";", "\t", "   ", "\u{a0}"];
        let titles = &["My data, second try", "Results of the survey\n"];
        Self { text, read, separators, titles, blamed: &[] }
    }

    /// For a format that allows only these in place of a space.
    pub(crate) fn separators(self, separators: &'a [&'a str]) -> Self {
        Self { separators, ..self }
    }

    /// For a format that allows other titles, or none.
    pub(crate) fn titles(self, titles: &'a [&'a str]) -> Self {
        Self { titles, ..self }
    }

    /// Lines, from 1, at which damage elsewhere may rightly be reported, such as a size line.
    pub(crate) fn blaming(self, blamed: &'a [usize]) -> Self {
        Self { blamed, ..self }
    }

    fn outcome(&self, bytes: &[u8]) -> Result<(T, Vec<Note>)> {
        let text = decode(bytes)?;
        let source = Source::new(&text, Header::Detect);
        Ok(((self.read)(&source)?, source.notes()))
    }

    /// Encodings, line ends, blank lines, separators and titles change nothing.
    #[track_caller]
    pub(crate) fn check_variants(&self) -> &Self {
        let text = self.text;
        let (clean, _) = self.outcome(text.as_bytes()).expect("the sample is good");
        let notes_of = |bytes: &[u8]| {
            let shown = String::from_utf8_lossy(bytes);
            let (value, notes) = self.outcome(bytes).unwrap_or_else(|e| panic!("{shown:?}: {e}"));
            assert_eq!(value, clean, "{shown:?}");
            notes
        };
        let marked = format!("\u{feff}{text}");
        notes_of(marked.as_bytes());
        for unit in [u16::to_le_bytes, u16::to_be_bytes] {
            notes_of(&marked.encode_utf16().flat_map(unit).collect::<Vec<u8>>());
        }
        for end in ["\r\n", "\r", " \n", "\n\n"] {
            notes_of(text.replace('\n', end).as_bytes());
        }
        notes_of(text.trim_end().as_bytes());
        notes_of(format!("\n{text}\n\n").as_bytes());
        for separator in self.separators {
            notes_of(text.replace(' ', separator).as_bytes());
        }
        for title in self.titles {
            let notes = notes_of(format!("{title}\n{text}").as_bytes());
            assert!(notes.iter().any(|note| note.lines.contains(&1)), "no note on {title:?}");
        }
        self
    }

    /// `literal` reads the sample's one layout word for word, and gives `None` for anything else.
    #[track_caller]
    pub(crate) fn check_damage(&self, literal: impl Fn(&str) -> Option<T>) -> &Self {
        let clean = self.outcome(self.text.as_bytes()).expect("the sample is good").0;
        assert_eq!(literal(self.text), Some(clean), "the literal reader misreads the sample");
        let mut faults = Vec::new();
        for Damage { text, line, is_local } in damages(self.text) {
            match self.outcome(text.as_bytes()) {
                Ok((value, notes)) => {
                    let is_noted = notes.iter().any(|note| note.lines.contains(&line));
                    if !is_noted && literal(&text).as_ref() != Some(&value) {
                        faults.push(format!("{text:?} is silently read as {value:?}"));
                    }
                }
                Err(error) => {
                    let at = error.location().map_or(0, |place| place.line);
                    let is_placed = at == line
                        || self.blamed.contains(&at)
                        || error.message().contains(&format!("line {line}"));
                    if error.kind() != ErrorKind::Input || (is_local && !is_placed) {
                        faults.push(format!("{text:?} is damaged on line {line}, but: {error}"));
                    }
                }
            }
        }
        let shown = faults[..faults.len().min(12)].join("\n");
        assert!(faults.is_empty(), "{} damages go wrong:\n{shown}", faults.len());
        self
    }
}

struct Damage {
    text: String,
    line: usize,
    /// A line that is lost or doubled leaves no one place to blame.
    is_local: bool,
}

fn damages(text: &str) -> Vec<Damage> {
    let span = |part: &str| {
        let start = part.as_ptr().addr() - text.as_ptr().addr();
        start..start + part.len()
    };
    let mut all = Vec::new();
    for (index, line) in text.lines().enumerate().filter(|(_, line)| !line.trim().is_empty()) {
        let mut replace = |range: Range<usize>, with: &str, is_local: bool| {
            let mut text = text.to_owned();
            text.replace_range(range, with);
            let is_local = is_local && text.lines().nth(index).is_some_and(|left| !left.is_empty());
            all.push(Damage { text, line: index + 1, is_local });
        };
        replace(span(line), "", false);
        replace(span(line), &format!("{line}\n{line}"), false);
        for junk in ["lorem ipsum dolor", "…", &format!("{line} x"), &format!("x {line}")] {
            replace(span(line), junk, true);
        }
        for value in line.split([' ', ',', '\t']).filter(|value| !value.is_empty()) {
            let shortened: String = value.chars().skip(1).collect();
            for junk in JUNK.into_iter().chain([&*shortened, &format!("{value}x")]) {
                replace(span(value), junk, true);
            }
        }
    }
    let mut random = ChaCha8Rng::seed_from_u64(1);
    while all.len() > MOST_DAMAGES {
        all.swap_remove(random.next_u32() as usize % all.len());
    }
    all
}
