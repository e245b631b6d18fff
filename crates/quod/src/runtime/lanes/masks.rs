//! One bit mask in each vector lane, for loops that keep some lanes and drop the others.
//!
//! The arithmetic is plain Rust over arrays, which the compiler turns into vector instructions.
//! Only packing the chosen lanes side by side differs between processors.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::runtime::Simd;

/// The most lanes of any level.
pub(crate) const WIDEST: usize = 16;

#[derive(Clone, Copy)]
pub(crate) struct Masks<const LANES: usize>(pub(crate) [u32; LANES]);

impl<const LANES: usize> Masks<LANES> {
    #[inline(always)]
    pub(crate) fn splat(mask: u32) -> Self {
        Self([mask; LANES])
    }

    #[inline(always)]
    pub(crate) fn load(from: &[u32], at: usize) -> Self {
        Self(*from[at..].first_chunk().expect("there is room for a last vector"))
    }

    #[inline(always)]
    fn zip(mut self, other: Self, join: impl Fn(u32, u32) -> u32) -> Self {
        for lane in 0..LANES {
            self.0[lane] = join(self.0[lane], other.0[lane]);
        }
        self
    }

    #[inline(always)]
    fn map(self, change: impl Fn(u32) -> u32) -> Self {
        self.zip(self, |mask, _| change(mask))
    }

    /// It is 0 in the lanes where either is.
    #[inline(always)]
    pub(crate) fn min(self, other: Self) -> Self {
        self.zip(other, u32::min)
    }

    /// All bits in the lanes that are 0, and none in the others.
    #[inline(always)]
    pub(crate) fn where_zero(self) -> Self {
        self.map(|mask| if mask == 0 { u32::MAX } else { 0 })
    }

    #[inline(always)]
    pub(crate) fn lowest_bit(self) -> Self {
        self.map(|mask| mask & mask.wrapping_neg())
    }

    /// The place of a lone bit. It is read from a float's exponent, since few processors count
    /// the zeros of a vector.
    #[inline(always)]
    pub(crate) fn place_of_bit(self) -> Self {
        self.map(|bit| ((bit as i32 as f32).to_bits() >> 23).wrapping_sub(127) % 32)
    }

    #[inline(always)]
    pub(crate) fn left(self, places: Self) -> Self {
        self.zip(places, u32::wrapping_shl)
    }

    #[inline(always)]
    pub(crate) fn right(self, places: Self) -> Self {
        self.zip(places, u32::wrapping_shr)
    }
}

macro_rules! lane_by_lane {
    ($($name:ident $function:ident),*) => {$(
        impl<const LANES: usize> $name for Masks<LANES> {
            type Output = Self;

            #[inline(always)]
            fn $function(self, other: Self) -> Self {
                self.zip(other, $name::$function)
            }
        }
    )*};
}

lane_by_lane!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const LANES: usize> Not for Masks<LANES> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self.map(u32::not)
    }
}

/// A processor's way to drop lanes.
pub(crate) trait Packer<const LANES: usize>: Copy {
    type Choice: Copy;

    /// The lanes that are not 0, and how many they are.
    fn choose(self, masks: Masks<LANES>) -> (Self::Choice, usize);

    /// Stores the chosen lanes side by side. What follows them is overwritten.
    fn pack(self, masks: Masks<LANES>, choice: Self::Choice, to: &mut [u32], at: usize);
}

/// A loop that is written once for every number of lanes. `run` must be `#[inline(always)]`.
pub(crate) trait Kernel {
    fn run<const LANES: usize>(self, packer: impl Packer<LANES>);
}

/// It is inlined, since a copy of the kernel would wait for the stores that have just made it.
#[inline(always)]
pub(crate) fn dispatch(simd: Simd, kernel: impl Kernel) {
    match simd {
        Simd::Scalar => kernel.run::<1>(Portable),
        Simd::Baseline => kernel.run::<4>(Portable),
        #[cfg(target_arch = "x86_64")]
        Simd::Avx2(token) => token.vectorize(
            #[inline(always)]
            || kernel.run::<8>(token),
        ),
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512(token) => token.vectorize(
            #[inline(always)]
            || kernel.run::<16>(token),
        ),
    }
}

/// How many bits these masks have together.
pub(crate) fn population(simd: Simd, masks: &[u32]) -> u32 {
    simd.vectorize(
        #[inline(always)]
        || masks.iter().map(|mask| mask.count_ones()).sum(),
    )
}

/// Stores lane by lane. A dropped lane goes where the next chosen one will overwrite it.
#[derive(Clone, Copy)]
struct Portable;

impl<const LANES: usize> Packer<LANES> for Portable {
    type Choice = [usize; LANES];

    #[inline(always)]
    fn choose(self, masks: Masks<LANES>) -> (Self::Choice, usize) {
        let (mut places, mut chosen) = ([0; LANES], 0);
        for (place, mask) in places.iter_mut().zip(masks.0) {
            *place = chosen;
            chosen += usize::from(mask != 0);
        }
        (places, chosen)
    }

    #[inline(always)]
    fn pack(self, masks: Masks<LANES>, places: Self::Choice, to: &mut [u32], at: usize) {
        let to = &mut to[at..at + LANES];
        for (place, mask) in places.into_iter().zip(masks.0) {
            to[place % LANES] = mask;
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::{__m256i, __m512i};

    use bytemuck::cast;
    use pulp::x86::{V3, V4};

    use super::{Masks, Packer};

    /// For each set of lanes to drop, the others in order.
    static KEPT: [[u32; 8]; 256] = {
        let (mut table, mut at) = ([[0; 8]; 256], 0u32);
        while at < 256 * 8 {
            let (dropped, lane) = (at / 8, at % 8);
            table[dropped as usize][(!dropped & ((1 << lane) - 1)).count_ones() as usize] = lane;
            at += 1;
        }
        table
    };

    impl Packer<8> for V3 {
        type Choice = __m256i;

        #[inline(always)]
        fn choose(self, masks: Masks<8>) -> (__m256i, usize) {
            let zero = self.avx2._mm256_cmpeq_epi32(cast(masks.0), cast([0u32; 8]));
            let dropped = self.avx._mm256_movemask_ps(cast(zero)) as u8;
            (cast(KEPT[usize::from(dropped)]), dropped.count_zeros() as usize)
        }

        #[inline(always)]
        fn pack(self, masks: Masks<8>, choice: __m256i, to: &mut [u32], at: usize) {
            let packed = self.avx2._mm256_permutevar8x32_epi32(cast(masks.0), choice);
            to[at..at + 8].copy_from_slice(&cast::<_, [u32; 8]>(packed));
        }
    }

    /// Lanes are compressed in a register, since some processors are very slow to do so into memory.
    impl Packer<16> for V4 {
        /// The numbers of the chosen lanes. A permutation takes half as long as a compression.
        type Choice = __m512i;

        #[inline(always)]
        fn choose(self, masks: Masks<16>) -> (__m512i, usize) {
            let chosen = self.avx512f._mm512_test_epi32_mask(cast(masks.0), cast(masks.0));
            let lanes = cast([0u32, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
            let packed = self.avx512f._mm512_mask_compress_epi32(lanes, chosen, lanes);
            (packed, chosen.count_ones() as usize)
        }

        #[inline(always)]
        fn pack(self, masks: Masks<16>, choice: __m512i, to: &mut [u32], at: usize) {
            let packed = self.avx512f._mm512_permutexvar_epi32(choice, cast(masks.0));
            to[at..at + 16].copy_from_slice(&cast::<_, [u32; 16]>(packed));
        }
    }
}
