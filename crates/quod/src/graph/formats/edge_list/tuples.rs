//! NetworkX's edge lists whose labels are tuples, as a grid's are: `(0, 0) (0, 1) {}`.
//!
//! Such a line also fits as two edges in brackets. It is one edge where it has attributes or a
//! tuple that is no pair, or where every one of several lines is two tuples as Python prints them.

use super::names::Names;
use super::syntax::{is_attributes, starts_comment};
use crate::Result;
use crate::graph::formats::Listing;
use crate::text::{Reader, Source, quote};

/// A label, and what follows it.
fn split_label(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    if !text.starts_with('(') {
        let end = text.find(|c: char| c.is_whitespace() || ",;()[]{}".contains(c));
        return Some(text.split_at(end.unwrap_or(text.len())))
            .filter(|(label, _)| !label.is_empty());
    }
    let mut depth = 0;
    let close = text.find(|character| {
        depth += i32::from(character == '(') - i32::from(character == ')');
        depth == 0
    })?;
    Some(text.split_at(close + 1))
}

/// The two ends, and the attributes or nothing.
fn split_edge(line: &str) -> Option<([&str; 2], &str)> {
    let (from, rest) = split_label(line)?;
    let (to, rest) = split_label(rest)?;
    let rest = rest.trim_matches(|c: char| c.is_whitespace() || c == ',' || c == ';');
    let is_weight = crate::graph::formats::weight(rest).is_some();
    (rest.is_empty() || is_weight || is_attributes(rest)).then_some(([from, to], rest))
}

fn is_tuple(label: &str) -> bool {
    label.starts_with('(')
}

/// Whether a line cannot be two edges.
fn is_one_edge(line: &str) -> bool {
    let is_pair = |label: &str| is_tuple(label) && label.matches([',', '(']).count() == 2;
    split_edge(line).is_some_and(|(ends, rest)| {
        let is_printed = ends.iter().any(|end| is_tuple(end) && end.contains(','));
        is_printed
            && (!rest.is_empty()
                || (ends.into_iter().all(is_tuple) && !ends.into_iter().all(is_pair)))
    })
}

/// Whether a line is two tuples as Python prints them, with no comma between them.
fn is_two_tuples(line: &str) -> bool {
    let is_printed = |label: &str| is_tuple(label) && label.contains(", ");
    split_edge(line)
        .is_some_and(|(ends, _)| ends.into_iter().all(is_printed) && !line.contains("),"))
}

/// `None` if the list has another layout.
pub(super) fn read<'a>(source: &'a Source<'a>, reader: &Reader<'a>) -> Result<Option<Listing>> {
    let mut reader = reader.clone();
    let mut ahead = reader.clone();
    let (Some(first), second) = (ahead.next_line(), ahead.next_line()) else { return Ok(None) };
    let is_certain = is_one_edge(first);
    if !is_certain && !second.is_some_and(|second| is_two_tuples(first) || is_two_tuples(second)) {
        if split_edge(first).is_some_and(|(ends, _)| ends.into_iter().all(is_tuple)) {
            source.note(first, "each pair in brackets is taken as an edge, not as a vertex's name");
        }
        return Ok(None);
    }
    if first.trim_start().starts_with('[') || first.contains("= [") {
        return Ok(None);
    }
    let (mut names, mut edges, mut attributes) = (Names::default(), Vec::new(), None);
    while let Some(line) = reader.next_line() {
        if starts_comment(line.trim_start(), false) {
            reader.skip(line, "a comment");
            continue;
        }
        let fits = |&(ends, rest): &([&str; 2], &str)| {
            is_two_tuples(line)
                || (is_certain && (!rest.is_empty() || ends.into_iter().all(is_tuple)))
        };
        let Some((ends, rest)) = split_edge(line).filter(fits) else {
            let message = format!(
                "{} is not an edge between two tuples, as the other lines are; write it like \
                 `(0, 0) (0, 1)`, or put [ and ] around a list of edges",
                quote(line.trim())
            );
            return Err(reader.error_at(line, message));
        };
        attributes = attributes.or((!matches!(rest, "" | "{}")).then_some(rest));
        edges.push(ends.map(|label| names.vertex(label)));
        reader.hold(names.bytes() + size_of_val(edges.as_slice()))?;
    }
    if !is_certain {
        source.note(first, "each tuple is taken as a vertex's name, and each line as an edge");
    }
    if let Some(attributes) = attributes {
        source.note(attributes, "weights and other attributes are ignored");
    }
    names.into_listing(source, edges).map(Some)
}
