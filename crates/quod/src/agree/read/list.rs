//! Plain lists: a string or a row of letters on each line, perhaps below a title and a size line.

use super::Sink;
use super::named::{Named, names_columns};
use super::shape::{Shape, joined};
use crate::text::{Reader, Source, plural, quote};
use crate::{Header, Result};

pub(super) fn read<S: Sink>(source: &Source<'_>, sample: &[&str]) -> Result<S> {
    let (mut reader, header) = (source.reader(), source.header());
    let shape = Shape::of(sample.last().unwrap_or(&""));
    let rows: Vec<&str> = sample.iter().copied().filter(|line| Size::of(line).is_none()).collect();
    // `1 1010` may be a size or a numbered string.
    let below_names = sample.rsplit(|line| names_columns(line)).next().unwrap_or(sample);
    let named =
        [below_names, &rows].into_iter().find_map(|rows| Named::recognise(rows, S::IS_EVEN));
    let mut titles = 0;
    reader.skip_titles(|line, after| {
        let is_title = match &named {
            _ if Size::of(line).is_some() => false,
            _ if header == Header::Yes && titles == 0 => true,
            Some(named) => header != Header::No && named.is_title(line),
            None => shape.is_title(line, after, header)?,
        };
        titles += usize::from(is_title);
        Ok(is_title)
    })?;
    let read = |reader: Reader<'_>| {
        source.attempt(|| match &named {
            Some(named) => named.read::<S>(source, reader),
            None if shape.is_matrix => read_rows::<S>(reader.with_semicolon_rows()?, &shape),
            None => read_rows::<S>(reader, &shape),
        })
    };
    let mut below = reader.clone();
    let size_line = below.next_line().filter(|_| header != Header::No);
    let Some((line, size)) = size_line.and_then(|line| Some((line, Size::of(line)?))) else {
        return read(reader);
    };
    let sized = source.attempt(|| {
        let strings = read(below)?;
        size.mismatch(&strings).map_or(Ok(strings), |message| Err(reader.error_at(line, message)))
    });
    // `3 2` is no string where strings are written without spaces.
    let is_no_string = size.length.is_some()
        && (named.is_some()
            || (!shape.is_matrix && shape.strings_in_line == 1 && shape.length > 1));
    // Where lengths may differ, `3` would pass for one more string above letters.
    let is_no_string = is_no_string || (!S::IS_EVEN && shape.is_foreign(line));
    let is_settled = (header == Header::Yes && titles == 0) || (sized.is_ok() && is_no_string);
    if is_settled {
        return sized;
    }
    match (sized, read(reader.clone())) {
        (Ok(sized), Ok(plain)) => Ok(if header.settle(&reader, line)? { sized } else { plain }),
        (Ok(sized), Err(_)) => Ok(sized),
        // Above a binary matrix, `3 2` is a size line even when it is wrong.
        (Err(error), Ok(_)) if size.length.is_some() && shape.is_foreign(line) => Err(error),
        (Err(error), Err(_)) if size.length.is_some() && !shape.fits(line) => Err(error),
        (Err(_), plain) => plain,
    }
}

/// What a line `N M` or `N` says.
pub(super) struct Size {
    pub(super) count: usize,
    pub(super) length: Option<usize>,
}

impl Size {
    pub(super) fn of(line: &str) -> Option<Self> {
        let number = |word: &str| word.parse().ok().filter(|_| !word.starts_with(['0', '+']));
        match Reader::words(line).take(4).collect::<Vec<_>>()[..] {
            _ if line.contains(['[', ']', '(', ')']) || line.starts_with([',', ';']) => None,
            [count] => Some(Self { count: number(count)?, length: None }),
            // PHYLIP may add a letter for its layout.
            [count, length] | [count, length, "I" | "S" | "i" | "s"] => {
                Some(Self { count: number(count)?, length: Some(number(length)?) })
            }
            _ => None,
        }
    }

    fn mismatch(&self, strings: &impl Sink) -> Option<String> {
        let of =
            |length: Option<usize>| length.map(|n| format!(" of length {n}")).unwrap_or_default();
        let length = self.length.or(strings.length());
        ((self.count, length) != (strings.count(), strings.length())).then(|| {
            format!(
                "this size line says {}{}, but below it there are {}{}; correct it or remove it",
                plural(self.count, "string"),
                of(length),
                strings.count(),
                of(strings.length())
            )
        })
    }
}

fn read_rows<S: Sink>(mut reader: Reader<'_>, shape: &Shape) -> Result<S> {
    let (mut strings, mut row, mut rows) = (S::default(), Vec::new(), 0);
    // The first row of several strings, and the first later one with another number of them.
    let mut crowded: Vec<(&str, usize)> = Vec::new();
    while reader.next_row(&mut row)? {
        rows += 1;
        reader.hold(strings.bytes() + size_of_val(row.as_slice()))?;
        if let Some(string) = joined(&row) {
            strings.push(&string).map_err(|error| reader.locate(row[0], error))?;
            continue;
        }
        if shape.is_matrix && row.len() == shape.length && rows > 1 {
            let cell = row.iter().find(|cell| joined(&[cell, "0"]).is_none()).unwrap_or(&row[0]);
            let message = format!("{} is not one letter, as the other cells are", quote(cell));
            return Err(reader.error_at(cell, message + "; correct it"));
        }
        if row.len() > 1 && crowded.len() < 2 && crowded.iter().all(|seen| seen.1 != row.len()) {
            crowded.push((row[0], row.len()));
        }
        for value in &row {
            strings.push(value).map_err(|error| reader.locate(value, error))?;
        }
    }
    for (first, count) in crowded.into_iter().filter(|_| rows > 1) {
        reader.note(first, format!("took the {count} values of this row as {count} strings"));
    }
    Ok(strings)
}
