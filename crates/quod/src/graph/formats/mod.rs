//! Graphs in files. A format is recognised from the contents, and every line is held to it.

mod dimacs;
mod edge_list;
mod foreign;
mod matrix_market;
pub(super) mod nauty;
#[cfg(test)]
mod tests;

use super::Labels;
use crate::Result;
use crate::text::{Format, Reader, Source};

/// What a file holds.
pub(super) struct Listing {
    pub(super) vertices: usize,
    pub(super) edges: Vec<[u32; 2]>,
    pub(super) labels: Labels,
}

/// With `directed`, each edge leads from its first vertex only.
pub(super) fn read(source: &Source<'_>, directed: bool) -> Result<Listing> {
    let accepted = [Format::MatrixMarket, Format::Graph6, Format::Sparse6, Format::Digraph6];
    let format = source.format("a graph", &accepted)?;
    if format == Some(Format::MatrixMarket) {
        return matrix_market::read(source, directed);
    }
    if let Some(listing) = nauty::read(source, format.is_some(), directed)? {
        return Ok(listing);
    }
    if let Some(listing) = dimacs::read(source, directed)? {
        return Ok(listing);
    }
    foreign::refuse(source)?;
    edge_list::read(source, directed)
}

/// For a file whose edges have directions, the first of them at `part`, that is read without.
fn note_two_way(source: &Source<'_>, part: &str) {
    source.note(part, "arrows are taken as two-way edges; a hunt with --directed keeps them");
}

/// A vertex of a format that numbers them from 1 to `vertices`.
fn numbered_vertex(reader: &Reader<'_>, word: &str, vertices: usize) -> Result<u32> {
    match reader.integer::<u64>(word)? {
        label if (1..=vertices as u64).contains(&label) => Ok(label as u32 - 1),
        label => Err(reader.error_at(
            word,
            format!("there is no vertex {label}; the size line makes them 1 to {vertices}"),
        )),
    }
}

/// The value of a weight, which is a finite decimal number.
fn weight(word: &str) -> Option<f64> {
    word.parse().ok().filter(|value: &f64| value.is_finite())
}

/// The text from `part`, which is a slice of it, to the end.
fn from_here<'a>(source: &Source<'a>, part: &str) -> &'a str {
    &source.text()[part.as_ptr().addr() - source.text().as_ptr().addr()..]
}
