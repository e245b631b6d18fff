//! What may stand above a drawing: titles, and a line that gives its size.

use super::marks::Marks;
use super::sketch::squares;
use crate::text::Reader;
use crate::{Header, Result};

/// The rows and columns that a line would state, were it a size line.
pub(super) fn stated_size(values: &[&str]) -> Option<(u64, u64)> {
    let side = |text: &str| text.parse().ok().filter(|_| !text.starts_with('0'));
    match *values {
        [both] => match both.split_once(['x', '×']) {
            Some((rows, columns)) => side(rows).zip(side(columns)),
            None => side(both).zip(side(both)),
        },
        [rows, columns] => side(rows).zip(side(columns)),
        _ => None,
    }
}

/// Whether a line only underlines, as `-----` does.
pub(super) fn is_rule(line: &str) -> bool {
    let line = line.trim();
    let repeats = |mark: char| line.chars().all(|other| other == mark);
    line.len() >= 3 && ['-', '=', '_', '~', '+'].into_iter().any(repeats)
}

/// Prose is a title. A line that could be a row with unknown marks is not, unless the user says so.
pub(super) fn is_title(
    line: &str,
    after: &Reader<'_>,
    marks: &Marks,
    header: Header,
) -> Result<bool> {
    let words: Vec<&str> = Reader::words(line).collect();
    let is_sure = |mark: char| marks.sure(mark).is_some();
    let is_likely = |mark: char| marks.likely(mark).is_some();
    if squares(&words).all(|(mark, _)| is_sure(mark))
        || stated_size(&words).is_some()
        || line.contains('[')
    {
        return Ok(false);
    }
    let width = |line: &str| Reader::words(line).map(|word| word.chars().count()).sum::<usize>();
    let line_below = after.clone().next_line().unwrap_or_default();
    let below = width(line_below);
    let as_wide = below == width(line);
    // `_`, `-` and a piece's letter are prose too, unless the rows below use such marks.
    let is_drawn = |line: &str| Reader::words(line).flat_map(str::chars).all(is_likely);
    let uses_them = is_drawn(line_below) && line_below.contains(|c| is_likely(c) && !is_sure(c));
    if is_drawn(line) && (as_wide || (uses_them && !is_rule(line_below))) {
        let underlines =
            is_rule(line) && !line_below.contains(line.trim().chars().next().unwrap_or(' '));
        return Ok(underlines && (!as_wide || header == Header::Yes));
    }
    let is_known = |mark: char| is_sure(mark) || (uses_them && is_likely(mark));
    let known = line.chars().filter(|&mark| is_known(mark) && mark != ' ').count();
    // A stray word does not turn the squares beside it into a title.
    let whole = words.iter().filter(|word| squares(&[word]).all(|(mark, _)| is_known(mark)));
    let drawn: usize = whole.map(|word| squares(&[word]).count()).sum();
    match header {
        Header::Yes => Ok(true),
        _ if !line.contains(char::is_alphanumeric) && !is_rule(line) => Ok(false),
        _ if 2 * known >= width(line) && !is_rule(line) => Ok(false),
        _ if drawn > 1 && drawn + 1 >= below => Ok(false),
        _ if (as_wide && known > 0) || drawn == below => header.settle(after, line),
        _ if as_wide => {
            let mut letters = line.chars().filter(|mark| mark.is_alphanumeric());
            let first = letters.next();
            Ok(letters.any(|letter| Some(letter) != first))
        }
        _ => Ok(true),
    }
}
