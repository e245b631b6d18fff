//! One row's effect on one block of the table of subsets.

use crate::runtime::Simd;

/// A group of this many columns is summed in registers.
pub(super) const GROUP_COLUMNS: usize = 4;
/// Entries are folded at this bit.
pub(super) const FOLD_BITS: u32 = 57;

/// The entries that differ only in a group's columns. Loops over them compile to a few vector
/// instructions at any width.
type Group = [u64; 1 << GROUP_COLUMNS];

pub(super) struct Step<'a> {
    pub(super) row: &'a [u32],
    /// How many columns vary within a block.
    pub(super) low: usize,
    pub(super) gap: Option<u32>,
    /// The blocks with one high column fewer, and each set's place among them.
    pub(super) smaller: &'a [u64],
    pub(super) places: &'a [u32],
}

impl Step<'_> {
    /// Updates the block whose high columns are `set`.
    pub(super) fn update(&self, simd: Simd, block: &mut [u64], set: u32) {
        simd.vectorize_widest(
            #[inline(always)]
            || self.update_groups(block.as_chunks_mut().0, set),
        );
    }

    /// Goes from the last group to the first, so that each reads only entries yet to change.
    #[inline(always)]
    fn update_groups(&self, groups: &mut [Group], set: u32) {
        let (mut in_group, mut in_block, mut others) = ([0; GROUP_COLUMNS], Vec::new(), Vec::new());
        for column in self.row.iter().map(|&column| column as usize) {
            if column < GROUP_COLUMNS {
                in_group[column] += 1;
            } else if column < self.low {
                in_block.push(1 << (column - GROUP_COLUMNS));
            } else if set >> (column - self.low) & 1 == 1 {
                let place = self.places[(set ^ 1 << (column - self.low)) as usize] as usize;
                others.push(self.smaller[place << self.low..].as_chunks().0);
            }
        }
        for at in (0..groups.len()).rev() {
            let own = groups[at];
            let mut sums = own;
            add_with_column::<0>(&mut sums, &own, in_group[0]);
            add_with_column::<1>(&mut sums, &own, in_group[1]);
            add_with_column::<2>(&mut sums, &own, in_group[2]);
            add_with_column::<3>(&mut sums, &own, in_group[3]);
            for &bit in &in_block {
                if at & bit != 0 {
                    add(&mut sums, &groups[at ^ bit]);
                }
            }
            for other in &others {
                add(&mut sums, &other[at]);
            }
            if let Some(gap) = self.gap {
                // This brings entries near 2⁵⁷, modulo 2⁵⁷ − gap.
                for sum in &mut sums {
                    *sum = *sum % (1 << FOLD_BITS) + (*sum >> FOLD_BITS) * u64::from(gap);
                }
            }
            groups[at] = sums;
        }
    }
}

#[inline(always)]
fn add(sums: &mut Group, terms: &Group) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum = sum.wrapping_add(*term);
    }
}

/// Adds `copies` of each entry without the column to the entry that has it too.
#[inline(always)]
fn add_with_column<const COLUMN: usize>(sums: &mut Group, own: &Group, copies: usize) {
    if copies == 0 {
        return;
    }
    let mut moved: Group = [0; _];
    for (set, entry) in moved.iter_mut().enumerate() {
        *entry = if set >> COLUMN & 1 == 1 { own[set ^ 1 << COLUMN] } else { 0 };
    }
    for _ in 0..copies {
        add(sums, &moved);
    }
}
