//! Tests 32 splits at a time against the set of values that are still missing.
//!
//! A value is stored as two bytes, each of which respects XOR: the index of its byte within a
//! page of 1024 values, and its bit with its page. Byte shuffles look 128 values up at a time.

use std::ops::Range;

use crate::runtime::Simd;

/// How many splits one pass of the kernel tests.
const WIDTH: usize = 128;
/// Above this, the shuffles cost more than marking each split.
const MAX_BOUND: usize = 4096;
/// After this many splits for each value, so few values are missing that a look-up seldom finds one.
pub(super) const MARKED_PER_VALUE: usize = 3;

/// The two bytes of every value, forwards and backwards.
#[derive(Default)]
pub(super) struct ValueBytes {
    forwards: [Vec<u8>; 2],
    /// Heap n is n + 1 places from the end.
    backwards: [Vec<u8>; 2],
}

impl ValueBytes {
    /// A set of values has room for at least this many.
    pub(super) const LEAST_BOUND: usize = 128;

    /// Catches up with `values`.
    pub(super) fn record(&mut self, values: &[u32]) {
        let bytes: [fn(u32) -> u32; 2] =
            [|value| value >> 3 & 127, |value| value & 7 | value >> 10 << 3];
        for ((forwards, backwards), byte) in
            self.forwards.iter_mut().zip(&mut self.backwards).zip(bytes)
        {
            let mut known = forwards.len();
            forwards.extend(values[known..].iter().map(|&value| byte(value) as u8));
            if backwards.len() < values.len() {
                (*backwards, known) = (vec![0; 2 * values.len()], 0);
            }
            let (end, new) = (backwards.len() - known, &forwards[known..]);
            backwards[..end].iter_mut().rev().zip(new).for_each(|(back, forth)| *back = *forth);
        }
    }

    /// The last of `parts`, which [`add_splits`](Self::add_splits) takes on once the first have been marked.
    pub(super) fn worth_looking_up(parts: Range<usize>, bound: usize, simd: Simd) -> Range<usize> {
        let is_quick = bound <= MAX_BOUND && !matches!(simd, Simd::Scalar | Simd::Baseline);
        let count = if is_quick {
            parts.len().saturating_sub(MARKED_PER_VALUE * bound) / WIDTH * WIDTH
        } else {
            0
        };
        parts.end - count..parts.end
    }

    /// Adds to `set` the values of the splits of `total` with these smaller parts.
    pub(super) fn add_splits(&self, total: usize, parts: Range<usize>, set: &mut [u8], simd: Simd) {
        if parts.is_empty() {
            return;
        }
        let start = self.backwards[0].len() - 1 - (total - parts.start);
        let smaller = self.forwards.each_ref().map(|bytes| &bytes[parts.clone()]);
        let larger = self.backwards.each_ref().map(|bytes| &bytes[start..][..parts.len()]);
        for (page, set) in (0..).zip(set.chunks_mut(128)) {
            #[cfg(target_arch = "x86_64")]
            if let Some(token) = simd.avx2() {
                token.vectorize(
                    #[inline(always)]
                    || avx2::add_splits(token, smaller, larger, page, set),
                );
                continue;
            }
            (0..parts.len()).for_each(|split| add(smaller, larger, split, page, set));
        }
    }
}

/// Adds the value of one split to `set`, if it lies on this page.
#[inline(always)]
fn add(smaller: [&[u8]; 2], larger: [&[u8]; 2], split: usize, page: u8, set: &mut [u8]) {
    let bit = smaller[1][split] ^ larger[1][split] ^ page << 3;
    if bit < 8 {
        set[usize::from(smaller[0][split] ^ larger[0][split])] |= 1 << bit;
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::__m256i;

    use bytemuck::cast;
    use pulp::x86::V3;

    use super::{WIDTH, add};

    const VECTORS: usize = WIDTH / 32;
    /// Finds are collected over this many passes and then added together, since a branch on each
    /// would mostly be mispredicted.
    const PASSES: usize = 8;

    #[inline(always)]
    pub(super) fn add_splits(
        token: V3,
        smaller: [&[u8]; 2],
        larger: [&[u8]; 2],
        page: u8,
        set: &mut [u8],
    ) {
        let [small_indices, small_places, large_indices, large_places] =
            [smaller[0], smaller[1], larger[0], larger[1]]
                .map(|bytes| bytes.as_chunks::<WIDTH>().0);
        let mut finds = [(0, 0_u64); 2 * PASSES];
        for round in (0..small_indices.len()).step_by(PASSES) {
            let first = first_open(set);
            let tables = &set.as_chunks::<16>().0[first..];
            if tables.is_empty() {
                return;
            }
            let mut count = 0;
            for pass in round..small_indices.len().min(round + PASSES) {
                let indices = xor(token, &small_indices[pass], &large_indices[pass]);
                let places = xor(token, &small_places[pass], &large_places[pass]);
                let halves = missing(token, (indices, places), (first, tables), page);
                for (half, splits) in halves.into_iter().enumerate() {
                    finds[count % (2 * PASSES)] = (pass * WIDTH + 64 * half, splits);
                    count += usize::from(splits != 0);
                }
            }
            // One find of each entry at a time, so that no step waits for the one before.
            while count > 0 {
                for entry in 0..std::mem::take(&mut count) {
                    let (start, splits) = finds[entry % (2 * PASSES)];
                    add(smaller, larger, start + splits.trailing_zeros() as usize, page, set);
                    let rest = splits & (splits - 1);
                    finds[count % (2 * PASSES)] = (start, rest);
                    count += usize::from(rest != 0);
                }
            }
        }
    }

    /// A bit for each split whose value lies on this page and is in none of the `tables`.
    /// Those begin with the page's table number `first`.
    #[inline(always)]
    fn missing(
        token: V3,
        (mut indices, places): ([__m256i; VECTORS], [__m256i; VECTORS]),
        (first, tables): (usize, &[[u8; 16]]),
        page: u8,
    ) -> [u64; VECTORS / 2] {
        let (avx, avx2) = (token.avx, token.avx2);
        let bits: __m256i = cast([0x8040_2010_0804_0201_u64, 0, 0x8040_2010_0804_0201, 0]);
        let (zero, mut before) = (avx._mm256_setzero_si256(), avx._mm256_set1_epi8(-1));
        let (mut absent, mut lowered_by) =
            ([zero; VECTORS], avx._mm256_set1_epi8(16 * first as i8));
        // A negative index looks up 0, so an index sums the differences up to its own table.
        for &table in tables {
            let table = avx2._mm256_broadcastsi128_si256(cast(table));
            let difference = avx2._mm256_xor_si256(table, before);
            for vector in 0..VECTORS {
                indices[vector] = avx2._mm256_sub_epi8(indices[vector], lowered_by);
                let found = avx2._mm256_shuffle_epi8(difference, indices[vector]);
                absent[vector] = avx2._mm256_xor_si256(absent[vector], found);
            }
            (before, lowered_by) = (table, avx._mm256_set1_epi8(16));
        }
        let mut splits = [0; VECTORS / 2];
        for vector in 0..VECTORS {
            // On another page the place is 8 or more, and looks up 0.
            let place =
                avx2._mm256_xor_si256(places[vector], avx._mm256_set1_epi8((page << 3) as i8));
            let bit = avx2._mm256_shuffle_epi8(
                bits,
                avx2._mm256_adds_epu8(place, avx._mm256_set1_epi8(0x70)),
            );
            let known = avx2._mm256_cmpeq_epi8(avx2._mm256_and_si256(absent[vector], bit), zero);
            splits[vector / 2] |=
                u64::from(!avx2._mm256_movemask_epi8(known) as u32) << (vector % 2 * 32);
        }
        splits
    }

    /// The first table of 128 values from which one is missing.
    #[inline(always)]
    fn first_open(set: &[u8]) -> usize {
        set.as_chunks::<16>().0.iter().take_while(|&&table| table == [u8::MAX; 16]).count()
    }

    #[inline(always)]
    fn xor(token: V3, a: &[u8; WIDTH], b: &[u8; WIDTH]) -> [__m256i; VECTORS] {
        let (a, b) = (a.as_chunks::<32>().0, b.as_chunks::<32>().0);
        let mut result = [token.avx._mm256_setzero_si256(); VECTORS];
        for vector in 0..VECTORS {
            result[vector] = token.avx2._mm256_xor_si256(cast(a[vector]), cast(b[vector]));
        }
        result
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::testing::{both_kernels, seeded};

    proptest! {
        #![proptest_config(seeded(40))]

        /// Real games take long to reach a second page, so the values here are arbitrary.
        #[test]
        fn every_page_matches_plain_marking(
            bits in 7..=12_u32,
            full_tables in 0..12_usize,
            mut values in prop::collection::vec(any::<u32>(), 1500..3000),
        ) {
            values.iter_mut().for_each(|value| *value >>= 32 - bits);
            let (mut bytes, total, parts) = (ValueBytes::default(), values.len(), 5..5 + 5 * WIDTH);
            bytes.record(&values[..1000]);
            bytes.record(&values);
            let start: Vec<u8> = (0..1 << bits >> 3).map(|byte| if byte / 16 < full_tables { 255 } else { 0 }).collect();
            let mut expected = start.clone();
            for value in parts.clone().map(|part| values[part] ^ values[total - part]) {
                expected[value as usize / 8] |= 1 << (value % 8);
            }
            for budget in both_kernels() {
                let mut set = start.clone();
                bytes.add_splits(total, parts.clone(), &mut set, budget.simd());
                prop_assert_eq!(&set, &expected);
            }
        }
    }
}
