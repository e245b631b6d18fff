//! One bit mask in each vector lane, for searches that keep a board in each.
//!
//! The arithmetic is plain Rust over arrays, which the compiler turns into vector instructions.
//! Only packing the chosen lanes side by side differs between processors.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use crate::runtime::Simd;

/// How many boards one pass takes.
pub(super) const BATCH: usize = 256;
pub(super) const WIDEST: usize = 16;
/// A stack is drained below one batch before it gains another. A store writes a whole vector.
const CAPACITY: usize = 2 * BATCH + WIDEST;

/// The same mask of each board of a stack.
pub(super) type Shelf = [u32; CAPACITY];
pub(super) const EMPTY_SHELF: Shelf = [0; CAPACITY];

#[derive(Clone, Copy)]
pub(super) struct Masks<const LANES: usize>(pub(super) [u32; LANES]);

impl<const LANES: usize> Masks<LANES> {
    #[inline(always)]
    pub(super) fn splat(mask: u32) -> Self {
        Self([mask; LANES])
    }

    #[inline(always)]
    pub(super) fn load(from: &Shelf, at: usize) -> Self {
        Self(*from[at..].first_chunk().expect("a shelf has room for a last vector"))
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
    pub(super) fn min(self, other: Self) -> Self {
        self.zip(other, u32::min)
    }

    /// All bits in the lanes that are 0, and none in the others.
    #[inline(always)]
    pub(super) fn where_zero(self) -> Self {
        self.map(|mask| if mask == 0 { u32::MAX } else { 0 })
    }

    #[inline(always)]
    pub(super) fn lowest_bit(self) -> Self {
        self.map(|mask| mask & mask.wrapping_neg())
    }

    /// The place of a lone bit. It is read from a float's exponent, since few processors count
    /// the zeros of a vector.
    #[inline(always)]
    pub(super) fn place_of_bit(self) -> Self {
        self.map(|bit| ((bit as i32 as f32).to_bits() >> 23).wrapping_sub(127) % 32)
    }

    #[inline(always)]
    pub(super) fn left(self, places: Self) -> Self {
        self.zip(places, u32::wrapping_shl)
    }

    #[inline(always)]
    pub(super) fn right(self, places: Self) -> Self {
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
pub(super) trait Packer<const LANES: usize>: Copy {
    type Choice: Copy;

    /// The lanes that are not 0, and how many they are.
    fn choose(self, masks: Masks<LANES>) -> (Self::Choice, usize);

    /// Stores the chosen lanes side by side. What follows them is overwritten.
    fn pack(self, masks: Masks<LANES>, choice: Self::Choice, to: &mut Shelf, at: usize);
}

/// A loop that is written once for every number of lanes. `run` must be `#[inline(always)]`.
pub(super) trait Kernel {
    fn run<const LANES: usize>(self, packer: impl Packer<LANES>);
}

pub(super) fn dispatch(simd: Simd, kernel: impl Kernel) {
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
pub(super) fn population(simd: Simd, masks: &[u32]) -> u32 {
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
    fn pack(self, masks: Masks<LANES>, places: Self::Choice, to: &mut Shelf, at: usize) {
        let to = &mut to[at..at + LANES];
        for (place, mask) in places.into_iter().zip(masks.0) {
            to[place % LANES] = mask;
        }
    }
}

#[cfg(target_arch = "x86_64")]
mod x86 {
    use std::arch::x86_64::__m256i;

    use bytemuck::cast;
    use pulp::x86::{V3, V4};

    use super::{Masks, Packer, Shelf};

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
        fn pack(self, masks: Masks<8>, choice: __m256i, to: &mut Shelf, at: usize) {
            let packed = self.avx2._mm256_permutevar8x32_epi32(cast(masks.0), choice);
            to[at..at + 8].copy_from_slice(&cast::<_, [u32; 8]>(packed));
        }
    }

    impl Packer<16> for V4 {
        type Choice = u16;

        #[inline(always)]
        fn choose(self, masks: Masks<16>) -> (u16, usize) {
            let chosen = self.avx512f._mm512_test_epi32_mask(cast(masks.0), cast(masks.0));
            (chosen, chosen.count_ones() as usize)
        }

        /// It compresses in a register, since some processors are very slow to do so into memory.
        #[inline(always)]
        fn pack(self, masks: Masks<16>, chosen: u16, to: &mut Shelf, at: usize) {
            let masks = cast(masks.0);
            let packed = self.avx512f._mm512_mask_compress_epi32(masks, chosen, masks);
            to[at..at + 16].copy_from_slice(&cast::<_, [u32; 16]>(packed));
        }
    }
}
