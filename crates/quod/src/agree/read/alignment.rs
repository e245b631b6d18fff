//! Clustal and Stockholm: blocks of rows `name letters`, with the same names in each block.

use super::{Record, Sink, append_letters, below, gather};
use crate::Result;
use crate::text::{Source, plural, quote};

pub(super) fn clustal<S: Sink>(source: &Source<'_>, signature: &str) -> Result<S> {
    let (mut reader, mut blocks) = (below(source, signature)?.with_comments(), Blocks::new(source));
    while let Some(line) = reader.next_line() {
        reader.hold(blocks.bytes + 2 * line.len())?;
        if line.chars().all(|mark| mark.is_whitespace() || "*:.".contains(mark)) {
            source.skip(line, "a line of conservation marks");
            continue;
        }
        match line.split_whitespace().take(4).collect::<Vec<_>>()[..] {
            [name, letters] => blocks.add(name, letters)?,
            // The number of residues so far may follow.
            [name, letters, count] if count.parse::<u64>().is_ok() => blocks.add(name, letters)?,
            _ => return Err(reader.error_at(line, misshapen("Clustal"))),
        }
    }
    gather(blocks.finish()?, &reader)
}

pub(super) fn stockholm<S: Sink>(source: &Source<'_>, signature: &str) -> Result<S> {
    let (mut reader, mut blocks) = (below(source, signature)?, Blocks::new(source));
    let mut last = signature;
    while let Some(line) = reader.next_line() {
        reader.hold(blocks.bytes + 2 * line.len())?;
        if last.trim() == "//" {
            let message = "more follows the `//` that ends the alignment; give one at a time";
            return Err(reader.error_at(line, message));
        }
        match line.split_whitespace().take(3).collect::<Vec<_>>()[..] {
            ["//"] => {}
            [word, ..] if word.starts_with('#') => source.skip(line, "an annotation"),
            [name, letters] => blocks.add(name, letters)?,
            _ => return Err(reader.error_at(line, misshapen("Stockholm"))),
        }
        last = line;
    }
    if last.trim() != "//" {
        let message = "a Stockholm alignment ends with `//`, so this one may be cut short; add it";
        return Err(reader.error_at(last, message));
    }
    let mut records = blocks.finish()?;
    if records.iter().any(|record| record.letters.contains('.')) {
        source.note("", "`.` and `-` both mark a gap in Stockholm; they are read as `-`");
        records.iter_mut().for_each(|record| record.letters = record.letters.replace('.', "-"));
    }
    gather(records, &reader)
}

fn misshapen(format: &str) -> String {
    format!("a row of {format} is a name without spaces, and then its letters; correct this one")
}

/// The first block ends where its first name comes again.
struct Blocks<'a> {
    source: &'a Source<'a>,
    records: Vec<Record<'a>>,
    /// How many rows there were, in all blocks.
    rows: usize,
    /// The letters of this block's first row, and of its last so far.
    first: &'a str,
    last: &'a str,
    bytes: usize,
}

impl<'a> Blocks<'a> {
    fn new(source: &'a Source<'a>) -> Self {
        Self { source, records: Vec::new(), rows: 0, first: "", last: "", bytes: 0 }
    }

    fn add(&mut self, name: &'a str, letters: &'a str) -> Result<()> {
        let reader = self.source.reader();
        let in_first_block = self.rows == self.records.len();
        if in_first_block && self.records.first().is_none_or(|first| first.name != name) {
            self.records.push(Record { name, letters: String::new() });
            self.bytes += size_of::<Record<'_>>();
        }
        let index = self.rows % self.records.len();
        let record = &mut self.records[index];
        if record.name != name {
            let message = format!(
                "this row is {}, where the first block has {} on line {}; each block must list \
                 the same names in the same order",
                quote(name),
                quote(record.name),
                self.source.line_of(record.name)
            );
            return Err(reader.error_at(name, message));
        }
        append_letters(&mut record.letters, letters, &reader)?;
        if index == 0 {
            self.first = letters;
        } else if letters.len() != self.first.len() {
            let message = format!(
                "{} has {} here, but line {} has {}; the rows of a block must have one length",
                quote(name),
                plural(letters.len(), "letter"),
                self.source.line_of(self.first),
                self.first.len()
            );
            return Err(reader.error_at(name, message));
        }
        self.last = letters;
        self.rows += 1;
        self.bytes += 2 * letters.len();
        Ok(())
    }

    fn finish(self) -> Result<Vec<Record<'a>>> {
        match self.rows.checked_rem(self.records.len()) {
            None | Some(0) => Ok(self.records),
            Some(index) => {
                let name = quote(self.records[index].name);
                let message = format!("the last block ends without {name}; add its row");
                Err(self.source.reader().error_at(self.last, message))
            }
        }
    }
}
