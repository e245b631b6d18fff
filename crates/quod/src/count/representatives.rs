//! One placement for each class under symmetry, for lists and samples.

use super::Setting;
use crate::board::symmetry::{self, Symmetry};
use crate::board::{Board, Square};
use crate::{Budget, Result};

/// Turns the pieces on the rest of the board into a placement of the setting.
#[derive(Debug)]
pub(crate) struct Representatives {
    board: Board,
    required: Vec<Square>,
    group: Vec<Symmetry>,
}

impl Representatives {
    pub(crate) fn new(setting: &Setting, budget: &Budget) -> Result<Self> {
        let board = setting.board.clone();
        let group = if setting.distinct {
            symmetry::group(&setting.piece, &board, budget)?
        } else {
            Vec::new()
        };
        Ok(Self { board, required: setting.required.clone(), group })
    }

    /// Adds the required squares that it lacks; `None` if an earlier placement stands for this one.
    pub(crate) fn apply(&self, mut placement: Vec<Square>) -> Option<Vec<Square>> {
        placement.extend(&self.required);
        placement.sort_unstable();
        placement.dedup();
        let mut image = Vec::new();
        for symmetry in self.group.iter().skip(1) {
            image.clear();
            image.extend(placement.iter().map(|&square| symmetry.apply(&self.board, square)));
            image.sort_unstable();
            if image < placement && self.required.iter().all(|square| image.contains(square)) {
                return None;
            }
        }
        Some(placement)
    }
}
