//! The search itself, which has no branch that depends on a board.
//!
//! Each row keeps a stack of partial boards. A pass gives every board of a batch a piece on its
//! lowest open square, and packs together the boards that have more to try, and the children
//! that have a square in each of the next few rows.

use std::cell::RefCell;

use super::rule::{Attacks, Rule, State};
use crate::place::methods::shelf::{BATCH, EMPTY_SHELF, Shelf};
use crate::runtime::Simd;
use crate::runtime::lanes::masks::{self, Kernel, Masks, Packer};
use crate::{Budget, Meter, Result};

/// How many rows below the next one must have a square for a child to live.
const LOOKAHEAD: usize = 2;

/// A row that still needs a piece.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub(super) free: u32,
    /// How many filled rows lie between this one and the next.
    pub(super) skipped: usize,
}

/// Partial boards that are filled down to one row.
#[derive(Clone)]
#[repr(C, align(64))]
struct Stack {
    /// The squares of this row that are still to be tried.
    open: Shelf,
    states: State<Shelf>,
    len: usize,
}

thread_local! {
    /// Tasks are many and short, so each thread keeps its stacks.
    static STACKS: RefCell<Vec<Stack>> = const { RefCell::new(Vec::new()) };
}

/// The ways to give each of `rows` a piece.
pub(super) fn count(rule: Rule, rows: &[Row], budget: &Budget) -> Result<u128> {
    let Some(first) = rows.first() else { return Ok(1) };
    if rows.iter().any(|row| row.free == 0) {
        return Ok(0);
    }
    let mut stacks = STACKS.take();
    if stacks.len() < rows.len() {
        stacks.resize(rows.len(), Stack { open: EMPTY_SHELF, states: [EMPTY_SHELF; 5], len: 0 });
    }
    stacks.iter_mut().for_each(|stack| stack.len = 0);
    stacks[0].states.iter_mut().for_each(|masks| masks[0] = 0);
    (stacks[0].open[0], stacks[0].len) = (first.free, 1);
    let mut descent = Descent { rule, simd: budget.simd(), meter: Meter::new(budget), found: 0 };
    let outcome = descent.work(rows, &mut stacks, 1);
    STACKS.set(stacks);
    outcome.map(|()| descent.found)
}

struct Descent<'a> {
    rule: Rule,
    simd: Simd,
    meter: Meter<'a>,
    found: u128,
}

impl Descent<'_> {
    /// Works until every stack has fewer than `least` boards.
    fn work(&mut self, rows: &[Row], stacks: &mut [Stack], least: usize) -> Result<()> {
        let Some((stack, below)) = stacks.split_first_mut() else { return Ok(()) };
        if rows.len() == 1 {
            self.found += u128::from(masks::population(self.simd, &stack.open[..stack.len]));
            stack.len = 0;
            return Ok(());
        }
        while stack.len >= least {
            let children = &mut below[0];
            masks::dispatch(self.simd, Pass { rule: self.rule, rows, stack, children });
            if below[0].len >= BATCH {
                self.work(&rows[1..], below, BATCH)?;
            }
            self.meter.spend(BATCH / 8)?;
        }
        if least == 1 { self.work(&rows[1..], below, 1) } else { Ok(()) }
    }
}

struct Pass<'a> {
    rule: Rule,
    rows: &'a [Row],
    stack: &'a mut Stack,
    children: &'a mut Stack,
}

impl Kernel for Pass<'_> {
    /// Makes the kind of attacks a constant, so that each gets a loop of its own.
    #[inline(always)]
    fn run<const LANES: usize>(self, packer: impl Packer<LANES>) {
        let skipped = self.rows[0].skipped;
        match self.rule.attacks {
            Attacks::Queen if skipped == 0 => self.run_with(Attacks::Queen, 0, packer),
            Attacks::Queen => self.run_with(Attacks::Queen, skipped, packer),
            Attacks::Amazon => self.run_with(Attacks::Amazon, skipped, packer),
            Attacks::WrappedQueen => self.run_with(Attacks::WrappedQueen, skipped, packer),
        }
    }
}

impl Pass<'_> {
    #[inline(always)]
    fn run_with<const LANES: usize>(
        self,
        attacks: Attacks,
        skipped: usize,
        packer: impl Packer<LANES>,
    ) {
        let Self { rule, rows, stack, children } = self;
        let rule = Rule { attacks, ..rule };
        let (start, end) = (stack.len.saturating_sub(BATCH), stack.len);
        // Lanes past the end have nothing to try, and so vanish.
        stack.open[end..end + LANES].fill(0);
        let none = Masks::splat(0);
        let next_free = Masks::splat(rows[1].free);
        // The free squares of the rows further down, and their distances from the next. Near the
        // end, the last row stands in for those that are missing.
        let (mut ahead, mut distance) = ([(next_free, 0); LOOKAHEAD], 0);
        for (at, place) in ahead.iter_mut().enumerate() {
            let row = (at + 2).min(rows.len() - 1);
            if row == at + 2 {
                distance += 1 + rows[row - 1].skipped as u32;
            }
            *place = (Masks::splat(rows[row].free), distance);
        }
        let (mut kept, mut born) = (start, children.len);
        for at in (start..end).step_by(LANES) {
            let (open, mut state) = (Masks::load(&stack.open, at), [none; 5]);
            for (mask, stored) in state.iter_mut().zip(&stack.states).take(rule.masks()) {
                *mask = Masks::load(stored, at);
            }
            let piece = open.lowest_bit();
            let untried = open ^ piece;
            let mut child = rule.advance_in(state, piece);
            for _ in 0..skipped {
                child = rule.advance_in(child, none);
            }
            let child_open = next_free & !rule.attacked_in(&child);
            kept += stack.store(kept, untried, untried, &state[..rule.masks()], packer);
            let mut alive = piece.min(child_open);
            for (free, distance) in ahead {
                alive = alive.min(free & !rule.attacked_ahead(&child, distance));
            }
            born += children.store(born, alive, child_open, &child[..rule.masks()], packer);
        }
        (stack.len, children.len) = (kept, born);
    }
}

impl Stack {
    /// Stores the boards whose lanes of `alive` are not 0, and tells how many they are.
    #[inline(always)]
    fn store<const LANES: usize>(
        &mut self,
        at: usize,
        alive: Masks<LANES>,
        open: Masks<LANES>,
        state: &[Masks<LANES>],
        packer: impl Packer<LANES>,
    ) -> usize {
        let (choice, count) = packer.choose(alive);
        packer.pack(open, choice, &mut self.open, at);
        for (&mask, stored) in state.iter().zip(&mut self.states) {
            packer.pack(mask, choice, stored, at);
        }
        count
    }
}
