//! Names in an edge list that are more likely slips than vertices. Quotes mark one as meant.

use std::hash::Hasher;

use rustc_hash::FxHasher;

use super::syntax::{BACKWARDS, holds_arrow, points_backwards, split_joined, starts_comment};
use crate::graph::formats::from_here;
use crate::graph::labels::as_number;
use crate::text::{Source, marks_a_gap, quote};
use crate::{Meter, Result};

/// Shorter names, such as `a` and `A`, often differ in case on purpose.
const SHORTEST_WORD: usize = 3;
/// More names than this among numbers are no accident.
const MOST_STRAYS: usize = 4;
/// What starts a comment in other languages.
const COMMENT_MARKS: [&str; 7] = ["--", "!", "*", "/*", "-", ">", "REM"];

fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}')
}

/// A name without what typing tends to vary: case, a final stop, full-width letters, and marks
/// that cannot be seen.
fn plain(name: &str) -> impl Iterator<Item = char> {
    let narrow = |letter| match letter {
        '\u{ff01}'..='\u{ff5e}' => char::from((letter as u32 - 0xfee0) as u8),
        _ => letter,
    };
    let letters = name.trim_end_matches('.').chars().filter(|&letter| !is_invisible(letter));
    letters.map(narrow).flat_map(char::to_lowercase)
}

fn fingerprint(name: &str) -> u32 {
    let mut hasher = FxHasher::default();
    plain(name).for_each(|letter| hasher.write_u32(letter.into()));
    hasher.finish() as u32
}

fn is_quoted(source: &Source<'_>, name: &str) -> bool {
    let text = source.text();
    text[..text.len() - from_here(source, name).len()].ends_with(['"', '\''])
}

/// Whether a name looks like a missing value, a rule or a comment.
fn is_odd(name: &str) -> bool {
    marks_a_gap(name)
        || starts_comment(name, true)
        || name.chars().all(|c| c.is_ascii_punctuation() || matches!(c, '–' | '—'))
}

/// `names` are the first occurrences, as slices of the source.
pub(super) fn vet(
    source: &Source<'_>,
    names: &[&str],
    edges: &[[u32; 2]],
    is_name: impl Fn(&str) -> bool,
) -> Result<()> {
    let (reader, budget) = (source.reader(), source.budget());
    let (mut spellings, mut strays, mut doubtful) = (Vec::new(), Vec::new(), Vec::new());
    let mut degrees = vec![0u8; names.len()];
    edges
        .as_flattened()
        .iter()
        .for_each(|&end| degrees[end as usize] = degrees[end as usize].saturating_add(1));
    let mut meter = Meter::new(&budget);
    for (vertex, &name) in names.iter().enumerate() {
        meter.spend(8 + name.len())?;
        if name.is_empty() {
            return Err(reader.error_at(name, "this label is empty; give the vertex a name"));
        }
        if is_quoted(source, name) {
            continue;
        }
        let is_hyphenated_edge = degrees[vertex] == 0
            && name
                .split_once(['-', '–', '—'])
                .is_some_and(|(from, to)| is_name(from) && is_name(to));
        if points_backwards(name) {
            return Err(reader.error_at(name, BACKWARDS));
        }
        // Marks of DOT, JSON and lists of neighbours, which would read as some other graph.
        let is_foreign = name.ends_with([':', '}', '=']) || name.starts_with('{');
        // A remark such as `-- note` would be an edge that touches no other.
        let is_remark = || {
            let is_apart =
                |&[from, to]: &[u32; 2]| from as usize == vertex && degrees[to as usize] == 1;
            COMMENT_MARKS.contains(&name) && degrees[vertex] == 1 && edges.iter().any(is_apart)
        };
        if is_foreign
            || is_remark()
            || is_hyphenated_edge
            || holds_arrow(name)
            || matches!(name, "…" | "...")
        {
            let message = format!(
                "{} does not belong in an edge list; write one edge a line, like `a b`",
                quote(name)
            );
            return Err(reader.error_at(name, message));
        }
        let is_number = name.bytes().all(|byte| byte.is_ascii_digit()) || as_number(name).is_some();
        if !is_number && strays.len() <= MOST_STRAYS {
            strays.push(vertex as u32);
        }
        let is_pair =
            || name.starts_with(|c: char| c.is_ascii_digit()) && split_joined(name).is_some();
        let unpadded = name.trim_start_matches('0');
        let is_padded_twin =
            || is_number && unpadded != name && !unpadded.is_empty() && is_name(unpadded);
        if doubtful.len() < MOST_STRAYS && (is_odd(name) || is_pair() || is_padded_twin()) {
            doubtful.push(name);
        }
        spellings.push(u64::from(fingerprint(name)) << 32 | vertex as u64);
    }
    refuse_near_twins(source, names, spellings)?;
    if strays.len() <= MOST_STRAYS && 2 * strays.len() <= names.len() {
        refuse_strays(source, names, edges, &strays)?;
        doubtful.extend(strays.iter().map(|&stray| names[stray as usize]));
    }
    for name in doubtful {
        source.note(name, format!("{} is taken as the name of a vertex", quote(name)));
    }
    Ok(())
}

/// Each spelling is a fingerprint above a vertex. Sorting spares them a hash table.
fn refuse_near_twins(source: &Source<'_>, names: &[&str], mut spellings: Vec<u64>) -> Result<()> {
    spellings.sort_unstable();
    let name = |spelling: &u64| names[*spelling as u32 as usize];
    let is_word = |name: &str| name.chars().nth(SHORTEST_WORD - 1).is_some();
    let are_twins = |one: &str, other: &str| {
        let is_unseen = one.contains(is_invisible) || other.contains(is_invisible);
        (is_unseen || (is_word(one) && is_word(other))) && plain(one).eq(plain(other))
    };
    for alike in spellings.chunk_by(|one, other| one >> 32 == other >> 32) {
        for (index, second) in alike.iter().map(name).enumerate().skip(1) {
            if let Some(first) =
                alike[..index].iter().map(name).find(|first| are_twins(first, second))
            {
                let message = format!(
                    "{} looks like {} on line {}; spell them alike, or quote it if it is another vertex",
                    quote(second),
                    quote(first),
                    source.line_of(first)
                );
                return Err(source.reader().error_at(second, message));
            }
        }
    }
    Ok(())
}

/// A few names among numbers are vertices, as a source and a sink are, if they meet the numbers.
/// Otherwise they are a footer, a remark or a missing value.
fn refuse_strays(
    source: &Source<'_>,
    names: &[&str],
    edges: &[[u32; 2]],
    strays: &[u32],
) -> Result<()> {
    let are_attached = edges.iter().any(|[from, to]| strays.contains(from) != strays.contains(to));
    let mut strays = strays.iter().map(|&stray| names[stray as usize]);
    let Some(stray) = strays.find(|name| !are_attached || is_odd(name)) else { return Ok(()) };
    let message = format!(
        "{} stands among numbered vertices; remove it, or quote it if it is a vertex",
        quote(stray)
    );
    Err(source.reader().error_at(stray, message))
}
