//! Files of heaps: their sizes, perhaps below a title and a line that counts them.

use super::Heaps;
use crate::game::Rule;
use crate::text::{Source, plural, quote};
use crate::{Header, Result};

impl Heaps {
    /// As [`parse`](Self::parse), within limits and with notes.
    #[doc(hidden)]
    pub fn read(rule: Rule, source: &Source<'_>) -> Result<Self> {
        source.format("a list of heaps", &[])?;
        let (mut reader, header) = (source.reader().with_comments(), source.header());
        reader.skip_titles_above_numbers(header)?;
        reader.check_cells_between_tabs()?;
        let line = reader.clone().next_line().unwrap_or_default();
        let (width, mut sizes) = (rule.numbers(), Vec::<u64>::new());
        reader.push_row(&mut sizes)?;
        let (first, mut rows) = (sizes.len(), 0);
        let misfit = |length| {
            format!("a position of this rule has {width} numbers, but this line has {length}")
        };
        loop {
            let before = sizes.len();
            reader.push_row(&mut sizes)?;
            reader.hold(8 * sizes.capacity())?;
            match sizes.len() - before {
                0 => break,
                length if width > 1 && length != width => return Err(reader.error(misfit(length))),
                _ => rows += 1,
            }
        }
        if first == 0 {
            return Err(
                reader.error_at(&source.text()[..0], "there are no heaps; give their sizes")
            );
        }
        let below = (sizes.len() - first) / width;
        let is_count = first == 1 && rows > 0 && sizes[0] == below as u64 && header != Header::No;
        // One number above longer rows is meant as their count, whether it is right or not.
        let stands_apart = first == 1 && sizes.len() - first > rows;
        if is_count && (stands_apart || header.settle(&reader, line)?) {
            source.note(
                line,
                format!("took {} as the number of heaps, not as one", quote(line.trim())),
            );
            sizes.remove(0);
        } else if stands_apart && header != Header::No {
            let message = format!(
                "this looks like a count, but it stands above {}; add --header no if it is a heap",
                plural(below, "heap")
            );
            return Err(reader.error_at(line, message));
        } else if width > 1 && first != width {
            return Err(reader.error_at(line, misfit(first)));
        } else if width == 1 && rows > 0 && sizes.len() > rows + 1 {
            source.note(line, format!("took all {} numbers of this table as heaps", sizes.len()));
        }
        Self::new(rule, sizes)
    }
}
