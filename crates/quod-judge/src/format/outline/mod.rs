//! A catalogue problem's format, seen as its solver needs it.
//!
//! An input is a run of cases. A case is a *head*, one line of up to three named numbers, and a
//! *body*, whose size the head gives. With so little to decide, reading is fast and can be tolerant.

mod derive;
mod plain;
mod read;
mod sizes;

use super::{ListRules, Promise};

const MOST_FIELDS: usize = 3;

/// The numbers on a case's first line, padded with zeros.
pub(crate) type Head = [u64; MOST_FIELDS];

/// One case, as a solver sees it. The solver may take its body.
#[derive(Clone, Debug, Default)]
pub(crate) struct Case<'a> {
    /// Its place in the input, from 1.
    pub number: u64,
    pub head: Head,
    /// A body of numbers, in reading order.
    pub values: Vec<u64>,
    /// A solver gets a permutation here instead, in half the memory.
    pub permutation: Vec<u32>,
    /// A body of strings.
    pub words: Vec<&'a str>,
}

#[derive(Clone, Debug)]
pub(crate) struct Outline {
    pub cases: Cases,
    pub fields: Vec<Extent>,
    pub body: Body,
    /// Limits the values in all bodies together.
    pub total: Option<u64>,
    pub promise: Option<Promise>,
    pub blank_line_after_case: bool,
}

/// How an input says where its cases end.
#[derive(Clone, Debug)]
pub(crate) enum Cases {
    One,
    /// Their number comes first.
    Counted(Extent),
    /// A head of zeros follows the last.
    UntilZeros(Extent),
}

/// The range of one named quantity.
#[derive(Clone, Debug)]
pub(crate) struct Extent {
    pub name: String,
    pub least: u64,
    pub most: u64,
    /// With the index of the earlier field.
    pub tie: Option<(Tie, usize)>,
}

/// How an earlier field narrows a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Tie {
    AtMost,
    AtLeast,
    /// At most the squares of a board of that side.
    SquaresOf,
    /// As many edges as a connected graph on that many vertices can have.
    EdgesOn,
}

/// Each `usize` is the index of a field of the head.
#[derive(Clone, Debug)]
pub(crate) enum Body {
    None,
    /// One line of numbers.
    List {
        count: usize,
        value: Extent,
        rules: ListRules,
    },
    /// One line with each of 1..count once.
    Permutation {
        count: usize,
    },
    /// A square of numbers.
    Grid {
        side: usize,
        value: Extent,
    },
    /// Binary strings, one a line.
    Strings {
        count: usize,
        length: usize,
        distinct: bool,
    },
    /// A square of `.` and `*`.
    Board {
        side: u64,
    },
    /// The edges of a connected graph with no loop or repeat, its vertices counted from `first`.
    Edges {
        vertices: usize,
        count: usize,
        first: u64,
    },
}

/// A body as lines of equal length.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shape {
    pub rows: u64,
    pub columns: u64,
    /// Set where a line is one string of these two characters.
    pub symbols: Option<[char; 2]>,
}

impl Shape {
    pub fn cells(self) -> u64 {
        self.rows.saturating_mul(self.columns)
    }

    /// How many values there are to read; a string is one.
    pub fn values(self) -> u64 {
        if self.symbols.is_some() { self.rows } else { self.cells() }
    }
}

impl Extent {
    /// The least and the greatest value under this head. The range may be empty.
    pub fn range(&self, head: Head) -> (u64, u64) {
        let (least, most) = match self.tie.map(|(tie, field)| (tie, head[field])) {
            None => (0, u64::MAX),
            Some((Tie::AtMost, other)) => (0, other),
            Some((Tie::AtLeast, other)) => (other, u64::MAX),
            Some((Tie::SquaresOf, side)) => (0, side.saturating_mul(side)),
            Some((Tie::EdgesOn, vertices)) => {
                let tree = vertices.saturating_sub(1);
                (tree, vertices.saturating_mul(tree) / 2)
            }
        };
        (least.max(self.least), most.min(self.most))
    }
}

impl Body {
    /// The field that says how many values there are.
    pub fn size_field(&self) -> Option<usize> {
        match *self {
            Self::None | Self::Board { .. } => None,
            Self::Grid { side, .. } => Some(side),
            Self::List { count, .. }
            | Self::Permutation { count }
            | Self::Strings { count, .. }
            | Self::Edges { count, .. } => Some(count),
        }
    }
}

impl Outline {
    #[inline]
    pub fn shape(&self, head: Head) -> Shape {
        let (rows, columns, symbols) = match self.body {
            Body::None => (0, 0, None),
            Body::List { count, .. } | Body::Permutation { count } => (1, head[count], None),
            Body::Grid { side, .. } => (head[side], head[side], None),
            Body::Strings { count, length, .. } => (head[count], head[length], Some(['0', '1'])),
            Body::Board { side } => (side, side, Some(['.', '*'])),
            Body::Edges { count, .. } => (head[count], 2, None),
        };
        Shape { rows, columns, symbols }
    }

    /// The least and the greatest value of a cell. A character of a string is 0 or 1.
    pub fn cell_range(&self, head: Head) -> (u64, u64) {
        match self.body {
            Body::List { ref value, .. } | Body::Grid { ref value, .. } => value.range(head),
            Body::Permutation { count } => (1, head[count]),
            Body::Edges { vertices, first, .. } => {
                (first, head[vertices].saturating_sub(1).saturating_add(first))
            }
            _ => (0, 1),
        }
    }
}
