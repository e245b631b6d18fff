//! The census of a torus of any size.
//!
//! The differences form a group. A ride attacks a cyclic subgroup and a leap a single element, so
//! by inclusion and exclusion the attacking differences are a signed sum of cosets. Three cosets of
//! H₁, H₂ and H₃ hold |H₁||H₂||H₃| / |H₁ + H₂ + H₃| triples that add up to zero, or none.

use dashu_int::ops::Gcd;
use dashu_int::{IBig, UBig};

use super::Census;
use crate::board::piece::{Vector, orientations};
use crate::count::job::Job;
use crate::{Meter, Result};

const NANOS_PER_TRIPLE_OF_COSETS: f64 = 500.0;

/// Its parts are from 0 to below the sides, so that their products fit.
type Element = [i128; 2];

/// `start` plus the multiples of `step`, counted `times` times.
#[derive(Clone, Copy)]
struct Coset {
    times: i64,
    start: Element,
    step: Element,
}

struct Torus([i128; 2]);

impl Torus {
    fn element(&self, (down, right): Vector) -> Element {
        [i128::from(down).rem_euclid(self.0[0]), i128::from(right).rem_euclid(self.0[1])]
    }

    /// The size of the subgroup that these generate. Its index is the greatest common divisor of
    /// the areas that they and the two trips round the torus span.
    fn span(&self, steps: &[Element]) -> i128 {
        let [rows, columns] = self.0;
        let mut index = (rows * columns) as u128;
        for (at, &[down, right]) in steps.iter().enumerate() {
            let others = steps[..at].iter().map(|other| down * other[1] - right * other[0]);
            let areas = others.chain([down * columns, right * rows]);
            index = areas.fold(index, |index, area| index.gcd(area.unsigned_abs()));
        }
        rows * columns / index as i128
    }

    /// A generator of the multiples that two elements have in common.
    fn common(&self, one: Element, other: Element) -> Element {
        let times = self.span(&[one, other]) / self.span(&[other]);
        [0, 1].map(|axis| times % self.0[axis] * one[axis] % self.0[axis])
    }

    fn contains(&self, step: Element, element: Element) -> bool {
        self.span(&[step]) == self.span(&[step, element])
    }

    fn add_subgroup(&self, sum: &mut Vec<Coset>, times: i64, step: Element) {
        let is_same = |own| self.contains(own, step) && self.contains(step, own);
        match sum.iter_mut().find(|known| is_same(known.step)) {
            Some(known) => known.times += times,
            None => sum.push(Coset { times, start: [0; 2], step }),
        }
        sum.retain(|coset| coset.times != 0);
    }

    fn attacking(&self, job: &Job<'_>) -> Vec<Coset> {
        let rides: Vec<Element> = job.piece.rides().iter().map(|&by| self.element(by)).collect();
        let mut sum = Vec::new();
        self.add_subgroup(&mut sum, 1, [0; 2]);
        for &ride in &rides {
            for known in sum.clone() {
                self.add_subgroup(&mut sum, -known.times, self.common(known.step, ride));
            }
            self.add_subgroup(&mut sum, 1, ride);
        }
        // A piece never attacks itself.
        self.add_subgroup(&mut sum, -1, [0; 2]);
        for start in orientations(job.piece.leaps()).into_iter().map(|by| self.element(by)) {
            let is_ridden = start == [0; 2] || rides.iter().any(|&ride| self.contains(ride, start));
            if !is_ridden && sum.iter().all(|known| known.start != start) {
                sum.push(Coset { times: 1, start, step: [0; 2] });
            }
        }
        sum
    }
}

pub(super) fn nanos(job: &Job<'_>) -> f64 {
    let cosets = (2 + 2 * job.piece.leaps().len() + 2 * job.piece.rides().len()) as f64;
    NANOS_PER_TRIPLE_OF_COSETS * cosets.powi(job.want.cap() as i32)
}

pub(super) fn census(job: &Job<'_>, meter: &mut Meter<'_>) -> Result<Census> {
    let torus = Torus([job.board.rows().into(), job.board.columns().into()]);
    let cosets = torus.attacking(job);
    let size = |coset: &Coset| IBig::from(torus.span(&[coset.step])) * coset.times;
    let degree: IBig = cosets.iter().map(size).sum();
    let mut closed = IBig::ZERO;
    for one in cosets.iter().filter(|_| job.want.cap() > 2) {
        for two in &cosets {
            meter.spend(200 * cosets.len())?;
            for three in &cosets {
                let steps = [one.step, two.step, three.step];
                let start = [0, 1].map(|axis| {
                    (one.start[axis] + two.start[axis] + three.start[axis]) % torus.0[axis]
                });
                let reached = torus.span(&steps);
                if reached == torus.span(&[steps[0], steps[1], steps[2], start]) {
                    closed += size(one) * size(two) * size(three) / reached;
                }
            }
        }
    }
    let on_all_squares = |each: IBig, repeats: u8| {
        UBig::try_from(each * job.board.area() / repeats).expect("a count is not negative")
    };
    Ok(Census {
        paths: on_all_squares(&degree * (&degree - 1), 2),
        edges: on_all_squares(degree, 2),
        triangles: on_all_squares(closed, 6),
    })
}
