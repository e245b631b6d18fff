//! A proven period for the count of riders on n×n.
//!
//! K riders are a lattice point of (n + 1) times the open unit cube in 2K dimensions, off one
//! hyperplane for each pair of pieces and each line. So their count is a quasi-polynomial for every
//! n, whose period divides the common denominator of the points in which those hyperplanes and the
//! cube's faces meet (Chaiken, Hanusa and Zaslavsky). A symmetry adds equations. On a torus each
//! system of attacks has a number of solutions that depends on n through divisors of its minors.

use std::sync::{Mutex, PoisonError};

use dashu_int::ops::Gcd;

use crate::board::piece::Vector;
use crate::board::symmetry::Turn;
use crate::count::order;
use crate::{Budget, Meter, Result};

const MAX_PIECES: usize = 4;
/// No more choices of hyperplanes than this are gone through.
const MAX_CHOICES: f64 = 2e8;
const NANOS_PER_CHOICE: f64 = 10.0;
const MAX_PERIOD: u64 = 1 << 20;
/// The homogeneous coordinate, which is the side of the cube.
const SCALE: usize = 2 * MAX_PIECES;

/// A point, or the coefficients of an equation. Piece i has the coordinates 2i and 2i + 1.
type Row = [i64; SCALE + 1];

#[derive(Clone, PartialEq)]
pub(super) struct Arrangement {
    /// One shortest move along each line.
    pub(super) lines: Vec<Vector>,
    pub(super) pieces: usize,
    pub(super) turn: Option<Turn>,
    pub(super) is_torus: bool,
}

fn row(terms: &[(usize, i64)]) -> Row {
    let mut row = Row::default();
    terms.iter().for_each(|&(at, term)| row[at] += term);
    row
}

impl Arrangement {
    fn hyperplanes(&self) -> Vec<Row> {
        let mut planes = Vec::new();
        for (one, other) in (0..self.pieces).flat_map(|one| (0..one).map(move |other| (one, other)))
        {
            planes.extend(self.lines.iter().map(|&(down, right)| {
                row(&[
                    (2 * one, right),
                    (2 * one + 1, -down),
                    (2 * other, -right),
                    (2 * other + 1, down),
                ])
            }));
        }
        for at in 0..2 * self.pieces {
            planes.push(row(&[(at, 1)]));
            planes.extend((!self.is_torus).then(|| row(&[(at, 1), (SCALE, -1)])));
        }
        planes
    }

    fn choices(&self) -> f64 {
        order::choose(self.hyperplanes().len() as f64, 2 * self.pieces as u64)
    }

    /// What [`period`](Self::period) costs.
    pub(super) fn nanos(&self) -> f64 {
        let is_tried = self.pieces <= MAX_PIECES && self.choices() <= MAX_CHOICES;
        if is_tried { NANOS_PER_CHOICE * self.choices() } else { 0.0 }
    }

    /// `None` if the period is too long, or too hard to find.
    pub(super) fn period(&self, budget: &Budget) -> Result<Option<u64>> {
        // A plan is made several times over, and a range of boards makes one for each.
        static KNOWN: Mutex<Vec<(Arrangement, Option<u64>)>> = Mutex::new(Vec::new());
        let known = || KNOWN.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(&(_, period)) = known().iter().find(|(other, _)| other == self) {
            return Ok(period);
        }
        if self.nanos() == 0.0 {
            return Ok(None);
        }
        let mut corners =
            Corners { is_torus: self.is_torus, period: Some(1), meter: Meter::new(budget) };
        let hyperplanes = self.hyperplanes();
        for equations in self.symmetric_equations() {
            match equations.iter().try_fold(Flat::whole(self.pieces), Flat::within) {
                Some(flat) => corners.visit(&flat, &hyperplanes)?,
                None => corners.period = None,
            }
        }
        known().push((self.clone(), corners.period));
        Ok(corners.period)
    }

    /// For each way in which the turn can permute the pieces, the equations that say so.
    fn symmetric_equations(&self) -> Vec<Vec<Row>> {
        let Some(turn) = self.turn else { return vec![Vec::new()] };
        let equation = |piece: usize, image: usize, axis: usize| {
            let [down, right] = turn[axis].map(i64::from);
            // A reflected coordinate x becomes the side less x.
            let reflected = (down + right).min(0);
            row(&[
                (2 * image + axis, 1),
                (2 * piece, -down),
                (2 * piece + 1, -right),
                (SCALE, reflected),
            ])
        };
        let maps = (0..self.pieces.pow(self.pieces as u32)).map(|code| {
            let image = |piece: usize| code / self.pieces.pow(piece as u32) % self.pieces;
            (0..self.pieces).map(image).collect::<Vec<_>>()
        });
        let equations = |images: Vec<usize>| {
            let both = |(piece, image)| [0, 1].map(|axis| equation(piece, image, axis));
            images.into_iter().enumerate().flat_map(both).collect()
        };
        maps.filter(|map| (0..self.pieces).all(|at| map.contains(&at))).map(equations).collect()
    }
}

/// The solutions of some equations, by Bareiss's elimination: every entry is a minor of theirs.
#[derive(Clone, Copy)]
struct Flat {
    basis: [Row; SCALE + 1],
    dimension: usize,
    last_pivot: i64,
}

impl Flat {
    fn whole(pieces: usize) -> Self {
        let unit = |at: usize| row(&[(if at < 2 * pieces { at } else { SCALE }, 1)]);
        Self { basis: std::array::from_fn(unit), dimension: 2 * pieces + 1, last_pivot: 1 }
    }

    /// The part that satisfies one more equation; `None` if its numbers grow too large.
    fn within(mut self, equation: &Row) -> Option<Self> {
        // These bounds keep the sums and products below in 64 bits.
        let is_small = |row: &Row| row.iter().fold(0, |all, term| all | term.abs()) < 1 << 19;
        let mut values = Row::default();
        for (value, vector) in values.iter_mut().zip(&self.basis[..self.dimension]) {
            (is_small(vector) && is_small(equation)).then_some(())?;
            *value = vector.iter().zip(equation).map(|(a, b)| a * b).sum();
        }
        let Some(at) = values.iter().position(|&value| value != 0) else { return Some(self) };
        self.dimension -= 1;
        self.basis.swap(at, self.dimension);
        values.swap(at, self.dimension);
        let (pivot, dropped) = (values[self.dimension], self.basis[self.dimension]);
        for (vector, value) in self.basis[..self.dimension].iter_mut().zip(values) {
            for (term, other) in vector.iter_mut().zip(dropped) {
                *term = pivot * *term - value * other;
            }
            if self.last_pivot.abs() > 1 {
                vector.iter_mut().for_each(|term| *term /= self.last_pivot);
            }
        }
        Some(Self { last_pivot: pivot, ..self })
    }
}

/// Goes through the points in which hyperplanes meet.
struct Corners<'a> {
    is_torus: bool,
    period: Option<u64>,
    meter: Meter<'a>,
}

impl Corners<'_> {
    fn visit(&mut self, flat: &Flat, hyperplanes: &[Row]) -> Result<()> {
        if flat.basis[..flat.dimension].iter().all(|vector| vector[SCALE] == 0) {
            return Ok(());
        }
        if flat.dimension == 1 {
            self.note(&flat.basis[0]);
            return Ok(());
        }
        self.meter.spend(20 * hyperplanes.len())?;
        for at in 0..(hyperplanes.len() + 2).saturating_sub(flat.dimension) {
            match self.period.and_then(|_| flat.within(&hyperplanes[at])) {
                Some(part) if part.dimension == flat.dimension => {}
                Some(part) => self.visit(&part, &hyperplanes[at + 1..])?,
                None => self.period = None,
            }
        }
        Ok(())
    }

    fn note(&mut self, point: &Row) {
        let (scale, sign) = (point[SCALE].unsigned_abs(), point[SCALE].signum());
        let is_inside = || point.iter().all(|&at| (0..=scale as i64).contains(&(at * sign)));
        let Some(period) = self.period.filter(|period| !period.is_multiple_of(scale)) else {
            return;
        };
        let denominator = match self.is_torus {
            true => scale,
            false if !is_inside() => return,
            false => scale / point.iter().fold(scale, |common, at| common.gcd(at.unsigned_abs())),
        };
        let multiple = denominator.checked_mul(period / period.gcd(denominator));
        self.period = multiple.filter(|&period| period <= MAX_PERIOD);
    }
}
