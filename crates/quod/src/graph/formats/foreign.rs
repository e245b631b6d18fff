//! Formats without a signature on their first line, which would pass for some other edge list.

use rustc_hash::FxHashSet;

use crate::Result;
use crate::text::{Reader, Source};

/// A format shows itself within so many lines.
const FIRST_LINES: usize = 30;
/// The vertices of a Trivial Graph Format file are looked for in so many lines.
const MOST_VERTEX_LINES: usize = 10_000;

/// Refuses a format by its name.
pub(super) fn refuse(source: &Source<'_>) -> Result<()> {
    let mut reader = Reader::new(source.text());
    let top = std::iter::from_fn(|| reader.next_line()).take(FIRST_LINES);
    let found = top.into_iter().find_map(|line| Some((line, named_by(line)?)));
    let Some((line, cause)) = found.or_else(|| trivial_graph_format(source.text())) else {
        return Ok(());
    };
    Err(reader.error_at(line, format!("{cause}; write one edge a line, like `a b`")))
}

fn named_by(line: &str) -> Option<&'static str> {
    Some(match Reader::words(line).take(4).collect::<Vec<_>>()[..] {
        ["NODE_COORD_SECTION" | "EDGE_DATA_SECTION" | "EDGE_WEIGHT_SECTION"] => {
            "quod does not read TSPLIB"
        }
        ["LEDA.GRAPH"] => "quod does not read LEDA graphs",
        ["33D32945", "STP", ..] => "quod does not read SteinLib's STP",
        ["dl" | "DL", size, ..] if size.starts_with("n=") || size.starts_with("N=") => {
            "quod does not read UCINET's DL"
        }
        ["%", "bip", ..] => {
            "KONECT numbers both sides of a bipartite graph from 1, so they need new names"
        }
        _ => return None,
    })
}

/// Vertices with their captions, then a lone `#`, then edges between those vertices.
fn trivial_graph_format(text: &str) -> Option<(&str, &'static str)> {
    let mut reader = Reader::new(text);
    let (mut vertices, mut captions) = (FxHashSet::default(), Vec::new());
    for _ in 0..MOST_VERTEX_LINES {
        let line = reader.next_line()?;
        if line.trim() == "#" {
            let mut ends = Reader::words(reader.next_line()?);
            let is_edge = vertices.contains(ends.next()?) && vertices.contains(ends.next()?);
            let is_captioned =
                !captions.is_empty() && !captions.iter().any(|caption| vertices.contains(caption));
            return (is_edge && is_captioned)
                .then_some((line, "quod does not read the Trivial Graph Format"));
        }
        let mut words = Reader::words(line);
        if !vertices.insert(words.next()?) {
            return None;
        }
        captions.extend(words.next());
    }
    None
}
