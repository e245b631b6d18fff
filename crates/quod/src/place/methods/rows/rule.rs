//! How attacks move from one row to the next, written once for any number of boards.

use crate::runtime::lanes::masks::Masks;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Attacks {
    Queen,
    Amazon,
    /// Diagonals leave by one side and return by the other.
    WrappedQueen,
}

/// What earlier pieces attack in the current row: along columns, along each diagonal, and by
/// knight's moves. The last mask has the knight's moves into the row after.
pub(super) type State<M = u32> = [M; 5];

#[derive(Clone, Copy)]
pub(super) struct Rule {
    pub(super) attacks: Attacks,
    pub(super) columns: u32,
}

impl Rule {
    /// How many masks of the state are in use.
    #[inline(always)]
    pub(super) fn masks(self) -> usize {
        if self.attacks == Attacks::Amazon { 5 } else { 3 }
    }

    #[inline(always)]
    pub(super) fn attacked_in<const LANES: usize>(
        self,
        state: &State<Masks<LANES>>,
    ) -> Masks<LANES> {
        let lines = state[0] | state[1] | state[2];
        if self.attacks == Attacks::Amazon { lines | state[3] } else { lines }
    }

    /// Some or all of what is attacked so many rows further down, which are fewer than the columns.
    #[inline(always)]
    pub(super) fn attacked_ahead<const LANES: usize>(
        self,
        state: &State<Masks<LANES>>,
        rows: u32,
    ) -> Masks<LANES> {
        let places = Masks::splat(rows);
        let lines = state[0] | state[1].left(places) | state[2].right(places);
        match self.attacks {
            Attacks::Amazon if rows == 1 => lines | state[4],
            Attacks::WrappedQueen if rows > 0 => {
                let around = Masks::splat(self.columns - rows);
                lines | state[1].right(around) | state[2].left(around)
            }
            _ => lines,
        }
    }

    /// The state of the next row, once this row has `piece`, which may be none.
    #[inline(always)]
    pub(super) fn advance_in<const LANES: usize>(
        self,
        state: State<Masks<LANES>>,
        piece: Masks<LANES>,
    ) -> State<Masks<LANES>> {
        let (one, two) = (Masks::splat(1), Masks::splat(2));
        let (rising, falling) = (state[1] | piece, state[2] | piece);
        let mut next = [state[0] | piece, rising.left(one), falling.right(one), state[3], state[4]];
        match self.attacks {
            Attacks::Queen => {}
            Attacks::Amazon => {
                next[3] = state[4] | piece.left(two) | piece.right(two);
                next[4] = piece.left(one) | piece.right(one);
            }
            Attacks::WrappedQueen => {
                let last = Masks::splat(self.columns - 1);
                let inside = Masks::splat(!u32::MAX.unbounded_shl(self.columns));
                next[1] = (next[1] | rising.right(last)) & inside;
                next[2] = (next[2] | falling.left(last)) & inside;
            }
        }
        next
    }

    pub(super) fn attacked(self, state: &State) -> u32 {
        self.attacked_in(&state.map(Masks::<1>::splat)).0[0]
    }

    pub(super) fn advance(self, state: State, piece: u32) -> State {
        self.advance_in(state.map(Masks::<1>::splat), Masks::splat(piece)).map(|mask| mask.0[0])
    }
}
