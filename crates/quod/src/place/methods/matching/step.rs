//! One row's effect on one block of the table of subsets.

use bytemuck::{Pod, cast, cast_slice, cast_slice_mut};

use crate::runtime::Simd;

/// A group of this many columns is summed in registers.
pub(super) const GROUP_COLUMNS: usize = 4;
/// Entries are folded at this bit.
pub(super) const FOLD_BITS: u32 = 57;

/// Four entries, which differ in the two lowest columns.
trait Entries: Copy {
    type Quad: Pod;

    fn add(self, a: Self::Quad, b: Self::Quad) -> Self::Quad;
    /// Moves each entry to the set that also has column 0, or column 1, and drops those that had it.
    fn with_column(self, a: Self::Quad, column: usize) -> Self::Quad;
    /// Brings entries near 2⁵⁷, modulo 2⁵⁷ − `gap`.
    fn fold(self, a: Self::Quad, gap: u32) -> Self::Quad;
}

#[derive(Clone, Copy)]
struct Scalar;

impl Entries for Scalar {
    type Quad = [u64; 4];

    #[inline(always)]
    fn add(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        std::array::from_fn(|at| a[at].wrapping_add(b[at]))
    }

    #[inline(always)]
    fn with_column(self, a: [u64; 4], column: usize) -> [u64; 4] {
        if column == 0 { [0, a[0], 0, a[2]] } else { [0, 0, a[0], a[1]] }
    }

    #[inline(always)]
    fn fold(self, a: [u64; 4], gap: u32) -> [u64; 4] {
        a.map(|entry| entry % (1 << FOLD_BITS) + (entry >> FOLD_BITS) * u64::from(gap))
    }
}

#[cfg(target_arch = "x86_64")]
impl Entries for pulp::x86::V3 {
    type Quad = std::arch::x86_64::__m256i;

    #[inline(always)]
    fn add(self, a: Self::Quad, b: Self::Quad) -> Self::Quad {
        self.avx2._mm256_add_epi64(a, b)
    }

    #[inline(always)]
    fn with_column(self, a: Self::Quad, column: usize) -> Self::Quad {
        if column == 0 {
            self.avx2._mm256_bslli_epi128::<8>(a)
        } else {
            self.avx2._mm256_permute2x128_si256::<0x08>(a, a)
        }
    }

    #[inline(always)]
    fn fold(self, a: Self::Quad, gap: u32) -> Self::Quad {
        let low = self.avx2._mm256_and_si256(a, cast([(1u64 << FOLD_BITS) - 1; 4]));
        let high = self.avx2._mm256_srli_epi64::<{ FOLD_BITS as i32 }>(a);
        self.add(low, self.avx2._mm256_mul_epu32(high, cast([u64::from(gap); 4])))
    }
}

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
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = simd.avx2() {
            return token.vectorize(
                #[inline(always)]
                || self.update_in(token, block, set),
            );
        }
        simd.vectorize(|| self.update_in(Scalar, block, set));
    }

    /// Goes from the last group to the first, so that each reads only entries yet to change.
    #[inline(always)]
    fn update_in<E: Entries>(&self, entries: E, block: &mut [u64], set: u32) {
        let (mut in_group, mut in_block, mut others) = ([0; GROUP_COLUMNS], Vec::new(), Vec::new());
        for column in self.row.iter().map(|&column| column as usize) {
            if column < GROUP_COLUMNS {
                in_group[column] += 1;
            } else if column < self.low {
                in_block.push(1 << (column - GROUP_COLUMNS));
            } else if set >> (column - self.low) & 1 == 1 {
                let place = self.places[(set ^ 1 << (column - self.low)) as usize] as usize;
                others.push(cast_slice::<_, [E::Quad; 4]>(&self.smaller[place << self.low..]));
            }
        }
        let (groups, none): (&mut [[E::Quad; 4]], _) = (cast_slice_mut(block), cast([0u64; 4]));
        for at in (0..groups.len()).rev() {
            let own = groups[at];
            let mut sums = own;
            for (column, &copies) in in_group.iter().enumerate() {
                for _ in 0..copies {
                    match column {
                        2 => add(entries, &mut sums, [none, own[0], none, own[2]]),
                        3 => add(entries, &mut sums, [none, none, own[0], own[1]]),
                        _ => {
                            for (sum, quad) in sums.iter_mut().zip(own) {
                                *sum = entries.add(*sum, entries.with_column(quad, column));
                            }
                        }
                    }
                }
            }
            for &bit in &in_block {
                if at & bit != 0 {
                    add(entries, &mut sums, groups[at ^ bit]);
                }
            }
            for other in &others {
                add(entries, &mut sums, other[at]);
            }
            if let Some(gap) = self.gap {
                for sum in &mut sums {
                    *sum = entries.fold(*sum, gap);
                }
            }
            groups[at] = sums;
        }
    }
}

#[inline(always)]
fn add<E: Entries>(entries: E, sums: &mut [E::Quad; 4], terms: [E::Quad; 4]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum = entries.add(*sum, term);
    }
}
