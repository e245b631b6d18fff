//! How attacks move from one row to the next, written once for one board and for eight.

/// One bit mask, or one in each vector lane.
pub(super) trait Masks: Copy {
    type Mask: Copy;

    fn splat(self, mask: u32) -> Self::Mask;
    fn or(self, a: Self::Mask, b: Self::Mask) -> Self::Mask;
    /// The bits of `a` that `b` lacks.
    fn without(self, a: Self::Mask, b: Self::Mask) -> Self::Mask;
    fn left(self, a: Self::Mask, places: u32) -> Self::Mask;
    fn right(self, a: Self::Mask, places: u32) -> Self::Mask;
}

#[derive(Clone, Copy)]
pub(super) struct Single;

impl Masks for Single {
    type Mask = u32;

    #[inline(always)]
    fn splat(self, mask: u32) -> u32 {
        mask
    }

    #[inline(always)]
    fn or(self, a: u32, b: u32) -> u32 {
        a | b
    }

    #[inline(always)]
    fn without(self, a: u32, b: u32) -> u32 {
        a & !b
    }

    #[inline(always)]
    fn left(self, a: u32, places: u32) -> u32 {
        a << places
    }

    #[inline(always)]
    fn right(self, a: u32, places: u32) -> u32 {
        a >> places
    }
}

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
    pub(super) fn attacked_in<M: Masks>(self, m: M, state: &State<M::Mask>) -> M::Mask {
        let lines = m.or(state[0], m.or(state[1], state[2]));
        if self.attacks == Attacks::Amazon { m.or(lines, state[3]) } else { lines }
    }

    /// The state of the next row, once this row has `piece`, which may be none.
    #[inline(always)]
    pub(super) fn advance_in<M: Masks>(
        self,
        m: M,
        state: State<M::Mask>,
        piece: M::Mask,
    ) -> State<M::Mask> {
        let (rising, falling) = (m.or(state[1], piece), m.or(state[2], piece));
        let mut next =
            [m.or(state[0], piece), m.left(rising, 1), m.right(falling, 1), state[3], state[4]];
        match self.attacks {
            Attacks::Queen => {}
            Attacks::Amazon => {
                next[3] = m.or(state[4], m.or(m.left(piece, 2), m.right(piece, 2)));
                next[4] = m.or(m.left(piece, 1), m.right(piece, 1));
            }
            Attacks::WrappedQueen => {
                let (last, outside) =
                    (self.columns - 1, m.splat(u32::MAX.unbounded_shl(self.columns)));
                next[1] = m.without(m.or(next[1], m.right(rising, last)), outside);
                next[2] = m.without(m.or(next[2], m.left(falling, last)), outside);
            }
        }
        next
    }

    pub(super) fn attacked(self, state: &State) -> u32 {
        self.attacked_in(Single, state)
    }

    pub(super) fn advance(self, state: State, piece: u32) -> State {
        self.advance_in(Single, state, piece)
    }
}
