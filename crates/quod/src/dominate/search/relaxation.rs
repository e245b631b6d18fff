//! A lower bound on the missing pieces, from the linear relaxation of set cover.
//!
//! Give each missing target a price y ≥ 0, and each open candidate the reduced cost r = its weight
//! less the prices that it covers. Every cover then costs at least Σ y + Σ min(r, 0), and r more if
//! it takes a candidate with r > 0. That holds for any prices, so floating point only *suggests*
//! them, by the primal-dual method of Pock and Chambolle (2011). The bound is summed in integers.

use super::partial::{Decision, Partial};
use crate::dominate::cover::Cover;
use crate::{Meter, Result};

/// One piece, in the integers of the bound.
const UNIT: i64 = 1 << 20;
/// How much longer the strides of the shares are than those of the prices.
const BALANCE: f32 = 2.0;
/// The rounds between two looks at the bound.
const ROUNDS_PER_LOOK: usize = 8;

/// Where the last search for prices ended. The next one starts there.
#[derive(Clone, Debug, Default)]
pub(super) struct Point {
    prices: Vec<f32>,
    /// How much of each candidate a fractional cover takes.
    pub(super) shares: Vec<f32>,
}

/// An open candidate that covers a missing target.
#[derive(Clone, Debug)]
struct Column {
    candidate: u32,
    /// Where its targets end in `entries`.
    end: u32,
    weight: f32,
    stride: f32,
    share: f32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Relaxation {
    pub(super) point: Point,
    columns: Vec<Column>,
    /// The missing targets, which `entries` and the next three number from 0.
    rows: Vec<u32>,
    entries: Vec<u32>,
    prices: Vec<f32>,
    strides: Vec<f32>,
    loads: Vec<f32>,
    row_of: Vec<u32>,
    reduced_costs: Vec<i64>,
}

impl Relaxation {
    pub(super) fn new(cover: &Cover) -> Self {
        let point =
            Point { prices: vec![0.0; cover.targets()], shares: vec![0.0; cover.candidates()] };
        Self { point, row_of: vec![0; cover.targets()], ..Self::default() }
    }

    /// A number of pieces that the missing targets need. The search for a better one ends after
    /// `rounds`, or once it exceeds `enough`.
    pub(super) fn bound(
        &mut self,
        cover: &Cover,
        partial: &Partial,
        (rounds, enough): (usize, u64),
        meter: &mut Meter<'_>,
    ) -> Result<u64> {
        self.gather(cover, partial);
        let (mut best, mut best_prices) = (f32::MIN, self.prices.clone());
        for round in 0..rounds {
            let before =
                (round % ROUNDS_PER_LOOK == ROUNDS_PER_LOOK - 1).then(|| self.prices.clone());
            let value = self.improve();
            meter.spend(self.entries.len())?;
            if let Some(before) = before.filter(|_| value > best) {
                (best, best_prices) = (value, before);
                if value > enough as f32 + 0.01 {
                    break;
                }
            }
        }
        for (&target, &price) in self.rows.iter().zip(&self.prices) {
            self.point.prices[target as usize] = price;
        }
        for column in &self.columns {
            self.point.shares[column.candidate as usize] = column.share;
        }
        self.prices = best_prices;
        Ok((self.certify(cover).max(0) as u64).div_ceil(UNIT as u64))
    }

    /// After [`bound`](Self::bound): the decisions that every cover of `spare` pieces agrees with.
    pub(super) fn forced(&mut self, cover: &Cover, spare: u64) -> Vec<Decision> {
        let slack = spare as i64 * UNIT - self.certify(cover);
        let costs = self.columns.iter().zip(&self.reduced_costs);
        let decision = |(column, &cost): (&Column, &i64)| match cost {
            1.. => Decision::Ban(column.candidate),
            _ => Decision::Take(column.candidate),
        };
        costs.filter(|(_, cost)| cost.abs() > slack).map(decision).collect()
    }

    /// Lists the problem that is left.
    fn gather(&mut self, cover: &Cover, partial: &Partial) {
        self.rows.clear();
        self.rows.extend(partial.missing_targets());
        (0..).zip(&self.rows).for_each(|(row, &target)| self.row_of[target as usize] = row);
        self.prices.clear();
        self.prices.extend(self.rows.iter().map(|&target| self.point.prices[target as usize]));
        self.strides.clear();
        self.strides.resize(self.rows.len(), 0.0);
        self.loads.clone_from(&self.strides);
        self.columns.clear();
        self.entries.clear();
        for candidate in partial.open() {
            let start = self.entries.len();
            let missing = cover.covered_by(candidate).iter().filter(|&&at| partial.is_missing(at));
            self.entries.extend(missing.map(|&target| self.row_of[target as usize]));
            self.entries[start..].iter().for_each(|&row| self.strides[row as usize] += 1.0);
            if self.entries.len() > start {
                self.columns.push(Column {
                    candidate,
                    end: self.entries.len() as u32,
                    weight: cover.weight(candidate) as f32,
                    stride: BALANCE / (self.entries.len() - start) as f32,
                    share: self.point.shares[candidate as usize],
                });
            }
        }
        self.strides.iter_mut().for_each(|stride| *stride = 1.0 / (BALANCE * stride.max(1.0)));
    }

    /// One round. It returns about the bound of the prices that it started with.
    fn improve(&mut self) -> f32 {
        let (mut value, mut start) = (self.prices.iter().sum::<f32>(), 0);
        for column in &mut self.columns {
            let rows = &self.entries[start..column.end as usize];
            start = column.end as usize;
            let cost = column.weight - rows.iter().map(|&at| self.prices[at as usize]).sum::<f32>();
            value += cost.min(0.0);
            let share = (column.share - column.stride * cost).clamp(0.0, 1.0);
            let ahead = 2.0 * share - column.share;
            column.share = share;
            if ahead != 0.0 {
                rows.iter().for_each(|&row| self.loads[row as usize] += ahead);
            }
        }
        for ((price, load), stride) in
            self.prices.iter_mut().zip(&mut self.loads).zip(&self.strides)
        {
            *price = (*price + stride * (1.0 - std::mem::take(load))).max(0.0);
        }
        value
    }

    /// The exact bound of the prices, once they are rounded, and the reduced costs.
    fn certify(&mut self, cover: &Cover) -> i64 {
        let rounded = |price: f32| ((price * UNIT as f32) as i64).clamp(0, UNIT << 14);
        let (mut bound, mut start) = (self.prices.iter().copied().map(rounded).sum::<i64>(), 0);
        self.reduced_costs.clear();
        for column in &self.columns {
            let rows = &self.entries[start..column.end as usize];
            start = column.end as usize;
            let worth: i64 = rows.iter().map(|&row| rounded(self.prices[row as usize])).sum();
            let cost = cover.weight(column.candidate) as i64 * UNIT - worth;
            self.reduced_costs.push(cost);
            bound += cost.min(0);
        }
        bound
    }
}

/// The size of a set of targets of which no candidate covers two. Each needs a piece of its own.
pub(super) fn packing_bound(cover: &Cover) -> u64 {
    let mut used = vec![false; cover.candidates()];
    let mut packed = 0;
    for target in 0..cover.targets() as u32 {
        if cover.coverers_of(target).iter().all(|&candidate| !used[candidate as usize]) {
            cover.coverers_of(target).iter().for_each(|&candidate| used[candidate as usize] = true);
            packed += 1;
        }
    }
    packed
}
