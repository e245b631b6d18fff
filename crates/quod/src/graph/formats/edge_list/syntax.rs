//! The marks of an edge list: what joins two ends, starts a comment, or holds attributes.

use crate::graph::labels::as_number;

/// What people write between the ends of an edge. A longer one comes before its parts.
const ARROWS: [&str; 4] = ["-->", "->", "=>", "→"];
const LINES: [&str; 2] = ["---", "--"];
/// Names hold these too, so without spaces around them they only join numbers.
const DASHES: [&str; 4] = ["-", "–", "—", "−"];

pub(super) const BACKWARDS: &str =
    "an arrow must point forwards; write each edge as `a b` or `a -> b`";

pub(super) fn is_arrow(word: &str) -> bool {
    ARROWS.contains(&word)
}

pub(super) fn is_joiner(word: &str) -> bool {
    is_arrow(word) || LINES.contains(&word) || DASHES.contains(&word)
}

pub(super) fn holds_arrow(text: &str) -> bool {
    text.contains(['>', '→']) && ARROWS.iter().any(|arrow| text.contains(arrow))
}

pub(super) fn points_backwards(text: &str) -> bool {
    text.contains(['<', '←', '↔']) && (text.contains("<-") || text.contains(['←', '↔']))
}

/// The first end, the joiner and the second end of an edge that is written without spaces.
pub(super) fn split_joined(word: &str) -> Option<[&str; 3]> {
    ARROWS.iter().chain(&LINES).chain(&DASHES).find_map(|joiner| {
        let (from, to) = word.split_once(joiner)?;
        let is_end = |end: &str| {
            if DASHES.contains(joiner) {
                return as_number(end).is_some();
            }
            !end.is_empty() && !points_backwards(word) && !holds_arrow(end) && !end.contains("--")
        };
        (is_end(from) && is_end(to)).then(|| [from, &word[from.len()..][..joiner.len()], to])
    })
}

/// Whether `rest` begins with `//` or `%`. A name may too, as `%rax` does, so a mark that touches
/// a word only starts a comment `among_numbers`.
#[inline]
pub(super) fn starts_comment(rest: &str, among_numbers: bool) -> bool {
    rest.strip_prefix("//")
        .or_else(|| rest.strip_prefix('%'))
        .is_some_and(|after| among_numbers || !after.starts_with(char::is_alphanumeric))
}

/// Whether `text` is one Python dictionary, as NetworkX writes after an edge.
pub(super) fn is_attributes(text: &str) -> bool {
    let (text, mut depth, mut open_quote) = (text.trim(), 0, None);
    if !text.starts_with('{') {
        return false;
    }
    for (at, character) in text.char_indices() {
        match (character, open_quote) {
            ('\'' | '"', None) => open_quote = Some(character),
            (_, Some(quote)) if quote == character => open_quote = None,
            ('{', None) => depth += 1,
            ('}', None) if depth == 1 => return at + 1 == text.len(),
            ('}', None) => depth -= 1,
            _ => {}
        }
    }
    false
}
