//! The placements of rooks on a rectangle that a turn or a reflection keeps.

use dashu_int::UBig;

use crate::board::Board;
use crate::board::symmetry::Symmetry;
use crate::{Budget, Result};

/// The counts for 0 to `cap` rooks.
pub(super) fn counts(
    board: &Board,
    symmetry: Symmetry,
    cap: u64,
    budget: &Budget,
) -> Result<Vec<UBig>> {
    let (rows, columns) = (board.rows(), board.columns());
    let mut counts = vec![UBig::ZERO; cap as usize + 4];
    counts[0] = UBig::ONE;
    // The rooks of a turn come in orbits, with perhaps one more on the centre.
    let mut turned = |orbit: u64, choices: &dyn Fn(u64) -> u128| {
        let mut ways = UBig::ONE;
        for orbits in 0..=cap / orbit {
            budget.check()?;
            let at = (orbit * orbits) as usize;
            counts[at + 1] = &ways * (rows % 2 * (columns % 2));
            counts[at] = ways.clone();
            ways = ways * choices(orbits) / (orbits + 1);
        }
        Ok(())
    };
    let left = |side: u64, used: u64| u128::from((side / 2).saturating_sub(used));
    match symmetry.matrix() {
        // An orbit takes a pair of opposite rows and one of columns, in two ways.
        [[-1, 0], [0, -1]] => turned(2, &|used| 2 * left(rows, used) * left(columns, used))?,
        // A rook would attack its mirror image, so one at most stands on the axis.
        [[-1, 0], _] => counts[1] = (rows % 2 * columns).into(),
        [[1, 0], _] => counts[1] = (columns % 2 * rows).into(),
        // An orbit takes two pairs of opposite rows, in two ways.
        [[_, down], [right, _]] if down != right => {
            turned(4, &|used| left(rows, 2 * used) * left(rows, 2 * used + 1))?;
        }
        // The rooks are an involution of the k rows in use.
        _ => {
            let (mut chosen, mut involutions) = (UBig::ONE, [UBig::ZERO, UBig::ONE]);
            for k in 1..=cap {
                budget.check()?;
                chosen = chosen * (rows + 1 - k) / k;
                involutions[0] = &involutions[1] + &involutions[0] * (k - 1);
                involutions.swap(0, 1);
                counts[k as usize] = &chosen * &involutions[1];
            }
        }
    }
    counts.truncate(cap as usize + 1);
    Ok(counts)
}
