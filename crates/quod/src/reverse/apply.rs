//! The smallest permutation that one reversal reaches, over and over.
//!
//! The best reversal brings the first misplaced value home. A step costs O(N) on an array and
//! O(√N) on runs of it. After at most N − 1 steps nothing changes any more.

use super::runs::Runs;
use super::{ApplyMethod as Method, Permutation, Segment};
use crate::{Budget, Result, Solved};

/// Runs copy the array twice, which costs as much as this many plain steps.
const FEW_STEPS: u64 = 4;

/// Replaces a permutation by the smallest that one reversal reaches, some number of times.
///
/// ```
/// use quod::reverse::{Apply, Permutation, Segment};
///
/// let permutation: Permutation = "1 2 6 4 5 3".parse()?;
/// let applied = Apply::new(permutation).solve(&quod::Budget::new())?.answer;
/// assert_eq!(applied.permutation.values(), [1, 2, 3, 5, 4, 6]);
/// assert_eq!(applied.segments, [Segment { first: 2, last: 5 }]);
/// # Ok::<(), quod::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Apply {
    permutation: Permutation,
    steps: u64,
    method: Option<Method>,
}

/// Where the steps led.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Applied {
    /// The permutation after the last step.
    pub permutation: Permutation,
    /// The segment of each step, until the permutation is sorted. Later steps change nothing.
    pub segments: Vec<Segment>,
}

impl Apply {
    /// One step. The permutation must be unsigned.
    pub fn new(permutation: Permutation) -> Self {
        let permutation = permutation.without_plus_signs();
        Self { permutation, steps: 1, method: None }
    }

    /// Takes this many steps.
    #[must_use]
    pub fn steps(self, steps: u64) -> Self {
        Self { steps, ..self }
    }

    /// The names of the methods that apply to this problem. Names may change between releases.
    pub fn methods(&self) -> Vec<&'static str> {
        Method::names(Method::ALL)
    }

    /// Uses the named method, to cross-check. The error for an unknown name lists the known ones.
    pub fn method(self, name: &str) -> Result<Self> {
        Ok(Self { method: Some(Method::named(name)?), ..self })
    }

    /// How many steps are taken.
    pub fn step_count(&self) -> u64 {
        self.steps
    }

    /// The given permutation.
    pub fn permutation(&self) -> &Permutation {
        &self.permutation
    }

    /// Takes the steps, in O(N + min(S, N) √N) time.
    pub fn solve(&self, budget: &Budget) -> Result<Solved<Applied>> {
        self.permutation.require_unsigned()?;
        let (values, least) = (self.permutation.values(), self.permutation.least());
        let steps = self.steps.min(values.len() as u64);
        let method =
            self.method.unwrap_or(if steps <= FEW_STEPS { Method::Array } else { Method::Runs });
        let bytes_per_value = if method == Method::Array { 4.0 } else { 12.0 };
        budget
            .reserve(bytes_per_value * values.len() as f64 + 16.0 * steps as f64, "these steps")?;
        let run = if method == Method::Array { on_array } else { on_runs };
        let (values, segments) = run(values, least, steps as usize, budget)?;
        Ok(Solved::new(
            Applied { permutation: self.permutation.rearranged(values), segments },
            method.name(),
        ))
    }
}

fn on_array(
    values: &[i32],
    least: i32,
    steps: usize,
    budget: &Budget,
) -> Result<(Vec<i32>, Vec<Segment>)> {
    let (mut values, mut segments) = (values.to_vec(), Vec::new());
    for (first, home) in (0..values.len()).zip(least..) {
        if segments.len() == steps {
            break;
        }
        if values[first] != home {
            budget.advance(segments.len() as u64, steps as u64)?;
            let last = first + values[first..].iter().take_while(|&&value| value != home).count();
            values[first..=last].reverse();
            segments.push(Segment { first, last });
        }
    }
    Ok((values, segments))
}

fn on_runs(
    values: &[i32],
    least: i32,
    steps: usize,
    budget: &Budget,
) -> Result<(Vec<i32>, Vec<Segment>)> {
    let (mut unsorted, mut spare, mut segments, mut first) =
        (values.to_vec(), Vec::new(), Vec::new(), 0);
    while !unsorted.is_empty() && segments.len() < steps {
        budget.advance(segments.len() as u64, steps as u64)?;
        let mut runs = Runs::new(unsorted.len());
        budget.simd().vectorize(
            #[inline(always)]
            || {
                let batch = unsorted.len().min(2 * unsorted.len().isqrt());
                for place in places_of_smallest(&unsorted, least + first as i32, batch) {
                    if segments.len() == steps {
                        break;
                    }
                    let before = runs.reverse_before_and_remove(place);
                    if before > 0 {
                        segments.push(Segment { first, last: first + before });
                    }
                    first += 1;
                }
                runs.write(&unsorted, &mut spare);
            },
        );
        std::mem::swap(&mut unsorted, &mut spare);
    }
    Ok(((least..).take(first).chain(unsorted).collect(), segments))
}

/// Where the `count` values from `least` on stand. No value is smaller.
#[inline(always)]
fn places_of_smallest(values: &[i32], least: i32, count: usize) -> Vec<i32> {
    const BLOCK: usize = 32;
    let (mut places, end) = (vec![0; count], least + count as i32);
    let mut note = |start: usize, block: &[i32]| {
        for (place, &value) in (start as i32..).zip(block).filter(|&(_, &value)| value < end) {
            places[(value - least) as usize] = place;
        }
    };
    let (blocks, rest) = values.as_chunks::<BLOCK>();
    for (index, block) in blocks.iter().enumerate() {
        if block.iter().fold(0, |signs, value| signs | (value - end)) < 0 {
            note(index * BLOCK, block);
        }
    }
    note(values.len() - rest.len(), rest);
    places
}
