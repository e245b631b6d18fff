//! Which values of a row are the ends of its edge.

use crate::text::Reader;

const END_NAMES: [[&str; 2]; 12] = [
    ["from", "to"],
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["node1", "node2"],
    ["parent", "child"],
    ["u", "v"],
    ["src", "dest"],
    ["start", "end"],
    ["tail", "head"],
    ["node_1", "node_2"],
    ["id_1", "id_2"],
];
/// The pairs from here on are also good names for vertices, so they need a third column.
const FIRST_DOUBTFUL: usize = 6;
const INDEX_NAMES: [&str; 5] = ["", "id", "index", "edge", "no"];
const MAX_COLUMNS: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Columns {
    /// Two ends, with a weight after them if the first edge has one.
    Unnamed,
    /// KONECT's: two ends, then as many numbers as the first edge has.
    Konect,
    Named {
        width: usize,
        ends: [usize; 2],
    },
}

impl Columns {
    /// The columns that `line` names, if it does.
    pub(super) fn named_by(line: &str) -> Option<Self> {
        let separator = [',', ';', '\t'].into_iter().find(|&separator| line.contains(separator));
        let cell = |cell: &str| cell.trim().trim_matches(['"', '\'']).to_lowercase();
        let cells: Vec<String> = match separator {
            Some(separator) => {
                let filled = line.trim_end().trim_end_matches(separator);
                filled.split(separator).take(MAX_COLUMNS).map(cell).collect()
            }
            None => Reader::words(line).take(MAX_COLUMNS).map(cell).collect(),
        };
        let width = cells.len();
        let known = &END_NAMES[..if width == 2 { FIRST_DOUBTFUL } else { END_NAMES.len() }];
        let place = |name: &str| cells.iter().position(|cell| cell == name);
        let ends = known.iter().find_map(|[from, to]| Some([place(from)?, place(to)?]));
        // Prose such as `Roads from town to town` has no separators, and is no row of names.
        let ends = ends.filter(|&ends| separator.is_some() || (ends == [0, 1] && width <= 3));
        let is_indexed = width == 3 && separator.is_some() && INDEX_NAMES.contains(&&*cells[0]);
        Some(Self::Named { width, ends: ends.or(is_indexed.then_some([1, 2]))? })
    }
}
