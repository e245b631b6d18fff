//! What all games share: moves, and the verdict on a position.

use std::fmt;

use super::{Period, Quotient};
use crate::{Budget, Flaw, Meter, Result, Solved};

/// Who wins when both sides play their best.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Winner {
    /// The player to move.
    First,
    /// The other player.
    Second,
    /// Neither: each can keep the game going for ever.
    Draw,
}

impl fmt::Display for Winner {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::First => "first",
            Self::Second => "second",
            Self::Draw => "draw",
        })
    }
}

/// Who wins a position, and how.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Verdict<M> {
    /// Who wins.
    pub winner: Winner,
    /// The Grundy value, where one is known. Misère play has none.
    pub value: Option<u64>,
    /// A move that wins. In misère play, a player who cannot move wins without one.
    pub winning_move: Option<M>,
    /// The value of each heap, where the verdict is their XOR.
    #[doc(hidden)]
    pub parts: Vec<u64>,
    /// The period that gave those values.
    #[doc(hidden)]
    pub period: Option<Period>,
    /// The misère quotient that gave the verdict.
    #[doc(hidden)]
    pub quotient: Option<Quotient>,
}

impl<M> Verdict<M> {
    pub(super) fn new(winner: Winner, value: Option<u64>, winning_move: Option<M>) -> Self {
        Self { winner, value, winning_move, parts: Vec::new(), period: None, quotient: None }
    }

    pub(super) fn of_value(value: u64, winning_move: Option<M>) -> Self {
        Self::new(
            if value == 0 { Winner::Second } else { Winner::First },
            Some(value),
            winning_move,
        )
    }

    /// The verdict on a game without draws, from its first winning move.
    pub(super) fn of_moves(game: &impl Game<Move = M>, mut winning: Moves<M>) -> Result<Self> {
        let winning_move = winning.next().transpose()?;
        let wins = winning_move.is_some() || (game.is_misere() && game.moves().next().is_none());
        Ok(Self::new(if wins { Winner::First } else { Winner::Second }, None, winning_move))
    }
}

/// A lazy list of moves. An error, such as a time-out, is its last item.
pub struct Moves<M>(Option<Box<dyn Iterator<Item = Result<M>> + Send>>);

impl<M: 'static> Moves<M> {
    pub(super) fn new(moves: impl Iterator<Item = M> + Send + 'static) -> Self {
        Self::fallible(moves.map(Ok))
    }

    pub(super) fn fallible(moves: impl Iterator<Item = Result<M>> + Send + 'static) -> Self {
        Self(Some(Box::new(moves)))
    }

    /// A list that could not even be started holds only its error.
    pub(super) fn or_error(moves: Result<Self>) -> Self {
        moves.unwrap_or_else(|error| Self::fallible([error].into_iter().map(Err)))
    }

    /// The moves that pass a quick `test`, which may be very few of very many.
    pub(super) fn select(
        mut self,
        test: impl Fn(&M) -> bool + Send + 'static,
        budget: &Budget,
    ) -> Self {
        const STEPS_PER_MOVE: usize = 4;
        let budget = budget.clone();
        Self::fallible(std::iter::from_fn(move || {
            let mut meter = Meter::new(&budget);
            self.find_map(|found| match meter.spend(STEPS_PER_MOVE).and(found) {
                Ok(found) if !test(&found) => None,
                found => Some(found),
            })
        }))
    }

    /// The moves that pass a `test` that looks at the budget itself.
    pub(super) fn keep(self, mut test: impl FnMut(&M) -> Result<bool> + Send + 'static) -> Self {
        Self::fallible(self.filter_map(move |found| {
            found.and_then(|found| Ok(test(&found)?.then_some(found))).transpose()
        }))
    }
}

impl<M> Iterator for Moves<M> {
    type Item = Result<M>;

    fn next(&mut self) -> Option<Result<M>> {
        let next = self.0.as_mut()?.next();
        if !matches!(next, Some(Ok(_))) {
            self.0 = None;
        }
        next
    }
}

impl<M> fmt::Debug for Moves<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Moves").finish_non_exhaustive()
    }
}

/// Keeps [`Game`] to this crate's types, so that it can grow.
pub trait Sealed {
    /// Equal for positions of one game that play alike.
    fn key(&self) -> Vec<u64>;
}

/// A position in which both players have the same moves.
pub trait Game: Clone + Sealed {
    /// One move.
    type Move: Clone + fmt::Debug + Eq + Send + 'static;

    /// Who wins, with the value and a winning move.
    fn solve(&self, budget: &Budget) -> Result<Solved<Verdict<Self::Move>>>;

    /// Every move after which the opponent loses.
    fn winning_moves(&self, budget: &Budget) -> Result<Moves<Self::Move>>;

    /// Every legal move.
    fn moves(&self) -> Moves<Self::Move>;

    /// The position after a move, or the reason why the move is illegal.
    fn play(&self, chosen: &Self::Move) -> Result<Self>;

    /// Whether the player who makes the last move loses.
    fn is_misere(&self) -> bool;

    /// `None` if `winner` wins, and `winning_move`, if given, is legal and wins.
    ///
    /// It plays out every position that can be reached, so it is for small games.
    /// [`play`](Self::play) checks the legality of a move at any size.
    ///
    /// ```
    /// use quod::game::{Game, HeapMove, Heaps, Winner};
    ///
    /// let (nim, budget) = (Heaps::new("nim".parse()?, [3, 4, 5])?, quod::Budget::new());
    /// let flaw = |leaves| nim.verify(Winner::First, Some(&HeapMove::new(0, [leaves])), &budget);
    /// assert!(flaw(1)?.is_none() && flaw(2)?.is_some() && flaw(7)?.is_some());
    /// # Ok::<(), quod::Error>(())
    /// ```
    fn verify(
        &self,
        winner: Winner,
        winning_move: Option<&Self::Move>,
        budget: &Budget,
    ) -> Result<Option<Flaw>> {
        super::verify::verify(self, winner, winning_move, budget)
    }
}
