//! The reasoning behind an answer, in the input's own numbers.

mod positions;
mod sequences;

use quod::game::Method;

pub use positions::{grid, heaps, tokens};
pub use sequences::{losing, no_period, period, values};

/// How many items of a list, or lines of a table, an explanation shows.
const SHOWN: usize = 12;

/// The first few items, and an ellipsis if there are more.
pub fn abridged(items: impl Iterator<Item = impl ToString>, separator: &str) -> String {
    let mut shown: Vec<String> = items.take(SHOWN + 1).map(|item| item.to_string()).collect();
    if let Some(extra) = shown.get_mut(SHOWN) {
        *extra = "…".into();
    }
    shown.join(separator)
}

/// A line for each paragraph that is not empty.
fn paragraphs(paragraphs: impl IntoIterator<Item = String>) -> String {
    paragraphs.into_iter().filter(|text| !text.is_empty()).map(|text| text + "\n").collect()
}

/// What a method that is not worked through does, and why it may.
fn method(method: Method) -> String {
    match method {
        Method::Period => "The values were computed until they proved a period, which gives all the rest.",
        Method::Plain => "Each value was computed from the definition, by trying every move.",
        Method::Dense => {
            "Every split of every heap was tried: the first few thousand one by one, and the rest \
             many at a time against the values still missing. The heaps were shared among the threads."
        }
        Method::Sparse => {
            "The values fall into a common class and a rare one, so that two common parts have a \
             rare sum. So only the splits with a rare part can rule out a common value, and all of \
             those were tried. For each rare value below the answer, a move that reaches it was \
             found, so nothing is assumed."
        }
        Method::Subtraction => {
            "Each move was applied to hundreds of heaps at a time, with the values kept as sets of bits."
        }
        Method::Sieve => "No move splits a heap, so one bit for each heap was enough: whether it loses.",
        Method::Search => {
            "The game was played out, with each position remembered: a position wins if some move \
             leads to one that loses, and loses if all lead to ones that win."
        }
        Method::Formula => "A closed form gives the answer.",
        Method::Smith => "The values were found backwards, from the vertices that have no move.",
    }
    .into()
}
