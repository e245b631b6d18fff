//! A first row that may be `N M` or `N`, or two that may be `N` and `M`.

use super::rows::{Row, Rows};
use crate::Result;
use crate::graph::formats::Listing;
use crate::graph::labels::as_number;
use crate::graph::{Labels, vertex_count};
use crate::text::{Reader, plural};

pub(super) struct SizeLine<'a> {
    pub(super) line: &'a str,
    pub(super) vertices: u64,
    pub(super) edges: Option<u64>,
    /// Whether the edges have a line of their own, as in Sedgewick and Wayne's files.
    is_split: bool,
}

/// The next line, if it is one or two numbers outside brackets.
fn numbers<'a>(reader: &mut Reader<'a>) -> Option<(&'a str, u64, Option<u64>)> {
    let line = reader.next_line().filter(|line| !line.contains(['[', '(']))?;
    let mut inside = Reader::new(line).with_comments();
    match [inside.next_value().ok()?, inside.next_value().ok()?, inside.next_value().ok()?] {
        [Some(only), None, _] => Some((line, as_number(only)?, None)),
        [Some(first), Some(second), None] => {
            Some((line, as_number(first)?, Some(as_number(second)?)))
        }
        _ => None,
    }
}

/// Under a size line, vertices count from 0 if 0 occurs.
fn first_label(listing: &Listing) -> u64 {
    u64::from(listing.vertices == 0 || listing.labels.number(0) != Some(0))
}

impl<'a> SizeLine<'a> {
    /// Reads it and leaves `reader` below it, if the next line has its form.
    pub(super) fn take(
        reader: &mut Reader<'a>,
        rows: impl Fn(&Reader<'a>) -> Rows<'a>,
    ) -> Result<Option<Self>> {
        let Some((line, vertices, edges)) = numbers(reader) else { return Ok(None) };
        let mut below = reader.clone();
        if edges.is_none()
            && let Some((_, edges @ 1.., None)) = numbers(&mut below)
            && matches!(rows(&below).next(), Ok(Some(Row::Edge(_))))
            && has_edges(rows(&below), edges)?
        {
            *reader = below;
            return Ok(Some(Self { line, vertices, edges: Some(edges), is_split: true }));
        }
        Ok(Some(Self { line, vertices, edges, is_split: false }))
    }

    /// Why the rows below do not fit this line.
    pub(super) fn disagreement(&self, below: &Listing) -> Option<String> {
        let (count, last) = (self.vertices, below.vertices.checked_sub(1));
        if let Some(edges) = self.edges.filter(|&edges| edges != below.edges.len() as u64) {
            return Some(format!("{}, but {} follow", plural(edges, "edge"), below.edges.len()));
        }
        match last.map(|last| below.labels.number(last)) {
            Some(Some(highest)) if highest - first_label(below) >= count => {
                Some(format!("{count} vertices, but the label {highest} is beyond them"))
            }
            Some(None) if below.vertices as u64 != count => {
                Some(format!("{count} vertices, but {} are named", below.vertices))
            }
            _ => None,
        }
    }

    /// Whether it means the same as a size and as lone vertices, above the vertices 1 to N.
    pub(super) fn adds_nothing(&self, below: &Listing) -> bool {
        self.edges.is_none_or(|edges| self.is_split && edges <= self.vertices)
            && below.vertices > 0
            && below.vertices as u64 == self.vertices
            && matches!(below.labels, Labels::From(1))
    }

    /// Whether it looks like a size that disagrees with `whole`, in which it is data.
    pub(super) fn is_near_miss(&self, whole: &Listing) -> bool {
        let Some(edges) = self.edges.filter(|_| !self.is_split) else { return false };
        let highest = whole.edges.iter().skip(1).flatten().max();
        let highest = highest.and_then(|&vertex| whole.labels.number(vertex as usize));
        highest.is_some_and(|highest| {
            highest <= self.vertices && self.vertices.saturating_sub(1) <= edges
        })
    }

    /// Adds the vertices that only the size line mentions.
    pub(super) fn apply(&self, mut listing: Listing) -> Result<Listing> {
        let (vertices, first) = (vertex_count(self.vertices.into())?, first_label(&listing));
        if !matches!(listing.labels, Labels::Names(..)) {
            for end in listing.edges.as_flattened_mut() {
                *end = (listing.labels.number(*end as usize).unwrap_or(first) - first) as u32;
            }
            listing.labels = Labels::From(first);
        }
        Ok(Listing { vertices, ..listing })
    }
}

/// A look that stops early, and so spares most files a second reading.
pub(super) fn has_edges(mut rows: Rows<'_>, edges: u64) -> Result<bool> {
    let mut found = 0;
    while found <= edges
        && let Some(row) = rows.next()?
    {
        found += u64::from(matches!(row, Row::Edge(_)));
    }
    Ok(found == edges)
}
