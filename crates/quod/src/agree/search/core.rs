//! A witness for long strings, from a core of their columns.
//!
//! The relaxation leaves fewer fractional columns than there are strings. So nearly all columns
//! may keep its letter, and only those whose two best letters weigh nearly alike are searched
//! again, as a short problem of their own. This is the core of Balas and Zemel for knapsacks. It
//! proves nothing, but where it meets the bound no tree of whole programs is needed.

use super::program::Program;
use super::{MarginSearch, Rows};
use crate::{Budget, Result};

const COLUMNS_PER_STRING: usize = 24;
/// So that a few large kinds do not fill the core.
const COLUMNS_PER_KIND: usize = 4;
/// About a quarter of a second.
const PATIENCE: u64 = 250_000_000;

impl MarginSearch<'_> {
    /// `rounded` is the string nearest to the solution of `root`.
    pub(super) fn search_core(
        &mut self,
        root: &Program<'_>,
        rounded: &[u8],
        goal: Option<i32>,
        budget: &Budget,
    ) -> Result<()> {
        let (rows, count) = (self.rows, self.rows.needs.len());
        let size = COLUMNS_PER_STRING * count;
        if root.lack.len() < count || root.kinds.len() < 2 * size {
            return Ok(());
        }
        let core = most_doubtful(root, size);
        let of_core = |row: &[u8]| core.iter().map(|&column| row[column]).collect::<Vec<u8>>();
        let codes: Vec<u8> = rows.iter().flat_map(of_core).collect();
        let no_needs = vec![0; count];
        let short = Rows { codes: &codes, length: size, letters: rows.letters, needs: &no_needs };
        let start = of_core(rounded);
        // The margins of the short problem are then those of the whole.
        let needs: Vec<i32> = short
            .margins(&start)
            .zip(rows.margins(rounded))
            .map(|(part, all)| part - all)
            .collect();
        let patience = PATIENCE.min(self.patience / 2);
        let mut search = MarginSearch::new(Rows { needs: &needs, ..short }, patience);
        search.upper = search.upper.min(self.upper);
        search.offer(start);
        let outcome = search.run(goal, budget);
        self.patience -= patience - search.patience;
        let mut string = rounded.to_vec();
        core.iter().zip(&search.best).for_each(|(&column, &letter)| string[column] = letter);
        self.offer(string);
        outcome
    }
}

/// The columns in which the second-best letter loses least.
fn most_doubtful(root: &Program<'_>, count: usize) -> Vec<usize> {
    let loss = |kind: usize| {
        let key = root.kinds[kind].key as usize;
        let others = root.columns.picks(kind).filter(|&pick| pick != key);
        let losses = others.map(|pick| (root.picks[key].gain - root.picks[pick].gain).abs());
        losses.fold(f64::INFINITY, f64::min)
    };
    let mut taken = vec![0; root.kinds.len()];
    // Rounding mixes a kind's letters in its last columns.
    let mut columns: Vec<(f64, usize)> = (root.columns.kind_of_column.iter().enumerate().rev())
        .filter_map(|(column, &kind)| {
            taken[kind as usize] += 1;
            (taken[kind as usize] <= COLUMNS_PER_KIND).then(|| (loss(kind as usize), column))
        })
        .collect();
    columns.select_nth_unstable_by(count, |a, b| a.0.total_cmp(&b.0));
    columns[..count].iter().map(|&(_, column)| column).collect()
}
