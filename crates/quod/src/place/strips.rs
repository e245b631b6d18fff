//! Questions about every length of a strip at once.

use std::ops::RangeInclusive;

use super::{Problem, Question, Recurrence, StripRange};
use crate::{Budget, Result, Solved};

impl Problem {
    /// The least linear recurrence of the counts, as one side of the board varies: the number of
    /// rows for `axis` 0, of columns for 1, and a solid's third side for 2. That side's own value
    /// does not matter. `question` is `Total`, or `Exactly` fewer than 1000 pieces.
    ///
    /// The board must be full, with up to 63 squares across. For S states between two rows it
    /// takes exact counts for up to 2S rows.
    ///
    /// ```
    /// use quod::place::{Problem, Question};
    ///
    /// let (kings, budget) = (Problem::new("king".parse()?, "2x1".parse()?), quod::Budget::new());
    /// let recurrence = kings.recurrence(1, Question::Total, &budget)?.answer;
    /// assert_eq!(recurrence.series(), "(1 + 2*x)/(1 - x - 2*x^2)");
    /// assert_eq!(recurrence.term(10, "1000".parse()?, &budget)?, 365);
    /// # Ok::<(), quod::Error>(())
    /// ```
    pub fn recurrence(
        &self,
        axis: usize,
        question: Question,
        budget: &Budget,
    ) -> Result<Solved<Recurrence>> {
        self.setting.recurrence(axis, question, budget)
    }

    /// A quicker way to answer for a range of sides, if there is one. This is the problem of the
    /// last side, and `question` says whether the earlier ones ask just the same.
    #[doc(hidden)]
    pub fn strip_range(
        &self,
        axis: usize,
        lengths: RangeInclusive<u64>,
        question: (Question, bool),
        budget: &Budget,
    ) -> Result<Option<StripRange>> {
        self.setting.strip_range(axis, lengths, question, budget)
    }
}
