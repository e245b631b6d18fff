//! Actual placements: one that is found, lists, checks and samples.

mod find;
mod sample;

pub(super) use find::find;
pub use sample::Samples;

use super::Problem;
use crate::board::{Conflict, Square};
use crate::count::{Placements, Question};
use crate::{Budget, Outcome, Result};

impl Problem {
    /// The placements that `question` counts, each with its squares row by row.
    ///
    /// They are found one at a time, on a board of up to 2³⁰ squares.
    ///
    /// ```
    /// use quod::place::{Board, Problem, Question};
    ///
    /// let queens = Problem::new("queen".parse()?, Board::square(4)?);
    /// let mut all = queens.list(Question::Max, &quod::Budget::new())?;
    /// assert_eq!(all.next(), Some(Ok(vec![(0, 1), (1, 3), (2, 0), (3, 2)])));
    /// # Ok::<(), quod::Error>(())
    /// ```
    pub fn list(&self, question: Question, budget: &Budget) -> Result<Placements> {
        Placements::new(&self.setting, self.setting.size_of(question, budget)?, budget)
    }

    /// `None` if the pieces stand on free squares, take the required ones, and attack no other.
    ///
    /// The time is linear in the number of pieces, plus the area of a board with walls.
    ///
    /// ```
    /// use quod::place::{Board, Conflict, Problem};
    ///
    /// let bishops = Problem::new("bishop".parse()?, Board::square(8)?);
    /// let conflict = bishops.verify(&[(0, 0), (0, 1), (7, 7)], &quod::Budget::new())?;
    /// assert_eq!(conflict, Some(Conflict::Attack((0, 0), (7, 7))));
    /// # Ok::<(), quod::Error>(())
    /// ```
    pub fn verify(&self, placement: &[Square], budget: &Budget) -> Result<Option<Conflict>> {
        self.setting.verify(placement, budget)
    }

    /// One of the placements that `question` is about, or `None`. It counts nothing first, and
    /// checks what it finds. Unless the question is `Exactly`, that is one of as many pieces as fit,
    /// which a limit may leave unproven.
    ///
    /// ```
    /// use quod::place::{Board, Problem, Question};
    ///
    /// let queens = Problem::new("queen".parse()?, Board::square(100)?).require((0, 0))?;
    /// let found = queens.find(Question::Exactly(100), &quod::Budget::new())?.proven()?;
    /// assert_eq!(found.answer.map(|placement| placement.len()), Some(100));
    /// # Ok::<(), quod::Error>(())
    /// ```
    pub fn find(
        &self,
        question: Question,
        budget: &Budget,
    ) -> Result<Outcome<Option<Vec<Square>>>> {
        (self.setting.family.find)(&self.setting, question, budget)
    }
}
