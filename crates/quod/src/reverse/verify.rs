//! Checks a witness from the definition.

use super::{Segment, Sort};
use crate::{Budget, Flaw, Meter, Result};

impl Sort {
    /// `None` if reversing `segments` in turn reaches the goal. They need not be the fewest.
    /// Each segment costs its length.
    ///
    /// ```
    /// use quod::reverse::{Segment, Sort};
    ///
    /// let (sort, budget) = (Sort::new("1 -3 -2".parse()?), quod::Budget::new());
    /// assert!(sort.verify(&[Segment { first: 1, last: 2 }], &budget)?.is_none());
    /// assert!(sort.verify(&[], &budget)?.is_some());
    /// # Ok::<(), quod::Error>(())
    /// ```
    pub fn verify(&self, segments: &[Segment], budget: &Budget) -> Result<Option<Flaw>> {
        self.require_one_shape()?;
        let mut values = self.permutation.values().to_vec();
        let mut meter = Meter::new(budget);
        for (step, &segment) in (1u64..).zip(segments) {
            if let Some(fault) = self.fault_of(segment) {
                return Ok(Some(Flaw(format!("reversal {step} {fault}"))));
            }
            meter.spend(values.len())?;
            segment.reverse(&mut values, self.permutation.is_signed());
        }
        let sorted = || (self.permutation.least()..).take(values.len()).collect();
        let goal = self.goal.as_ref().map_or_else(sorted, |goal| goal.values().to_vec());
        if self.circular {
            self.turn_towards(&mut values, &goal);
        }
        let misplaced = values.iter().zip(&goal).find(|(value, wanted)| value != wanted);
        Ok(misplaced.map(|(&value, &wanted)| {
            let (value, wanted) = (self.label(value), self.label(wanted));
            Flaw(format!("the reversals leave {value} where {wanted} belongs"))
        }))
    }

    /// Why `segment` may not be reversed, if it may not.
    #[doc(hidden)]
    pub fn fault_of(&self, Segment { first, last }: Segment) -> Option<String> {
        let length = self.permutation.values().len();
        if first.max(last) >= length || (first > last && !self.circular) {
            return Some(format!("is not a segment of these {length} values"));
        }
        (self.prefix && first > 0).then(|| "does not start at the top of the stack".into())
    }

    /// Turns and flips a ring, so that it begins as `goal` does if it can.
    fn turn_towards(&self, values: &mut [i32], goal: &[i32]) {
        let is_signed = self.permutation.is_signed();
        let start = values.iter().position(|value| value.abs() == goal[0].abs()).unwrap_or(0);
        values.rotate_left(start);
        let is_flipped =
            if is_signed { values[0] != goal[0] } else { values.get(1) != goal.get(1) };
        if is_flipped {
            Segment { first: 0, last: values.len() - 1 }.reverse(values, is_signed);
            values.rotate_right(1);
        }
    }
}

impl Segment {
    /// Reverses it in `values`, over the end if `first` is beyond `last`. It must lie within them.
    #[doc(hidden)]
    pub fn reverse(self, values: &mut [i32], flips_signs: bool) {
        if self.first > self.last {
            let last = values.len() - self.first + self.last;
            values.rotate_left(self.first);
            Self { first: 0, last }.reverse(values, flips_signs);
            return values.rotate_right(self.first);
        }
        let part = &mut values[self.first..=self.last];
        part.reverse();
        if flips_signs {
            part.iter_mut().for_each(|value| *value = -*value);
        }
    }
}
