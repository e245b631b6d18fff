//! Table look-ups by byte shuffles, which every instruction set has in its own way.

use bytemuck::Pod;
#[cfg(any(target_arch = "x86_64", target_arch = "aarch64", target_feature = "simd128"))]
use bytemuck::cast;

use crate::runtime::Simd;

/// Arithmetic on vectors of bytes. The vectors are the processor's own types, since the compiler
/// takes arrays of bytes apart.
pub(crate) trait Shuffler: Copy {
    type Vector: Pod;

    /// The table in every 16 lanes.
    fn repeat(self, table: [u8; 16]) -> Self::Vector;

    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn wrapping_sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// For each index, 0 if its top bit is set, and otherwise the byte of the repeated `table`
    /// that its low four bits name.
    fn look_up(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector;

    /// A bit for each lane in which `a` and `b` have a bit in common.
    fn overlap(self, a: Self::Vector, b: Self::Vector) -> u64;
}

/// A loop that is written once for every width. It takes `KERNEL_BYTES` at a time, which make so
/// many `VECTORS`. `run` must be `#[inline(always)]`.
pub(crate) trait Kernel {
    fn run<const VECTORS: usize, S: Shuffler>(self, shuffler: S);
}

pub(crate) const KERNEL_BYTES: usize = 128;

/// Whether this level shuffles bytes. The others do so in plain Rust, which is slow.
pub(crate) fn is_quick(simd: Simd) -> bool {
    match simd {
        Simd::Scalar => false,
        Simd::Baseline => cfg!(any(target_arch = "aarch64", target_feature = "simd128")),
        #[cfg(target_arch = "x86_64")]
        Simd::Avx2(_) | Simd::Avx512(_) => true,
    }
}

pub(crate) fn dispatch(simd: Simd, kernel: impl Kernel) {
    match simd {
        #[cfg(target_arch = "x86_64")]
        Simd::Avx512(token) => token.vectorize(
            #[inline(always)]
            || kernel.run::<2, _>(token),
        ),
        #[cfg(target_arch = "x86_64")]
        Simd::Avx2(token) => token.vectorize(
            #[inline(always)]
            || kernel.run::<4, _>(token),
        ),
        #[cfg(target_arch = "aarch64")]
        Simd::Baseline => {
            kernel.run::<8, _>(pulp::aarch64::Neon::try_new().expect("this target has NEON"));
        }
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        Simd::Baseline => {
            kernel.run::<8, _>(pulp::wasm::Simd128::try_new().expect("this target has vectors"));
        }
        _ => kernel.run::<8, _>(Emulated::<16>),
    }
}

/// Lanes in plain Rust, so that any machine can run any width.
#[derive(Clone, Copy)]
pub(crate) struct Emulated<const LANES: usize>;

impl<const LANES: usize> Shuffler for Emulated<LANES> {
    type Vector = [u8; LANES];

    fn repeat(self, table: [u8; 16]) -> Self::Vector {
        std::array::from_fn(|lane| table[lane % 16])
    }

    fn xor(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        std::array::from_fn(|lane| a[lane] ^ b[lane])
    }

    fn wrapping_sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        std::array::from_fn(|lane| a[lane].wrapping_sub(b[lane]))
    }

    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        std::array::from_fn(|lane| a[lane].min(b[lane]))
    }

    fn look_up(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector {
        indices.map(|index| if index < 0x80 { table[usize::from(index % 16)] } else { 0 })
    }

    fn overlap(self, a: Self::Vector, b: Self::Vector) -> u64 {
        (0..LANES).map(|lane| u64::from(a[lane] & b[lane] != 0) << lane).sum()
    }
}

#[cfg(target_arch = "x86_64")]
impl Shuffler for pulp::x86::V3 {
    type Vector = std::arch::x86_64::__m256i;

    instructions!(
        xor = avx2._mm256_xor_si256,
        wrapping_sub = avx2._mm256_sub_epi8,
        min = avx2._mm256_min_epu8,
        look_up = avx2._mm256_shuffle_epi8
    );

    #[inline(always)]
    fn repeat(self, table: [u8; 16]) -> Self::Vector {
        self.avx2._mm256_broadcastsi128_si256(cast(table))
    }

    #[inline(always)]
    fn overlap(self, a: Self::Vector, b: Self::Vector) -> u64 {
        let common = self.avx2._mm256_and_si256(a, b);
        let none = self.avx2._mm256_cmpeq_epi8(common, self.avx._mm256_setzero_si256());
        u64::from(!self.avx2._mm256_movemask_epi8(none) as u32)
    }
}

#[cfg(target_arch = "x86_64")]
impl Shuffler for pulp::x86::V4 {
    type Vector = std::arch::x86_64::__m512i;

    instructions!(
        xor = avx512f._mm512_xor_si512,
        wrapping_sub = avx512bw._mm512_sub_epi8,
        min = avx512bw._mm512_min_epu8,
        look_up = avx512bw._mm512_shuffle_epi8
    );

    #[inline(always)]
    fn repeat(self, table: [u8; 16]) -> Self::Vector {
        self.avx512f._mm512_broadcast_i32x4(cast(table))
    }

    #[inline(always)]
    fn overlap(self, a: Self::Vector, b: Self::Vector) -> u64 {
        self.avx512bw._mm512_test_epi8_mask(a, b)
    }
}

/// NEON and WebAssembly look up 0 for any index past the table, so they must see only these bits.
#[cfg(any(target_arch = "aarch64", target_feature = "simd128"))]
const INDEX_BITS: [u8; 16] = [0x8F; 16];

#[cfg(target_arch = "aarch64")]
impl Shuffler for pulp::aarch64::Neon {
    type Vector = std::arch::aarch64::uint8x16_t;

    instructions!(xor = neon.veorq_u8, wrapping_sub = neon.vsubq_u8, min = neon.vminq_u8);

    #[inline(always)]
    fn repeat(self, table: [u8; 16]) -> Self::Vector {
        cast(table)
    }

    #[inline(always)]
    fn look_up(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector {
        self.neon.vqtbl1q_u8(table, self.neon.vandq_u8(indices, cast(INDEX_BITS)))
    }

    #[inline(always)]
    fn overlap(self, a: Self::Vector, b: Self::Vector) -> u64 {
        let (neon, lane_bits) = (self.neon, cast([0x8040_2010_0804_0201_u64; 2]));
        let bits = neon.vandq_u8(neon.vtstq_u8(a, b), lane_bits);
        let (low, high) = (neon.vget_low_u8(bits), neon.vget_high_u8(bits));
        u16::from_le_bytes([neon.vaddv_u8(low), neon.vaddv_u8(high)]).into()
    }
}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
impl Shuffler for pulp::wasm::Simd128 {
    type Vector = std::arch::wasm32::v128;

    instructions!(
        xor = simd128.v128_xor,
        wrapping_sub = simd128.u8x16_sub,
        min = simd128.u8x16_min
    );

    #[inline(always)]
    fn repeat(self, table: [u8; 16]) -> Self::Vector {
        cast(table)
    }

    #[inline(always)]
    fn look_up(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector {
        self.simd128.i8x16_swizzle(table, self.simd128.v128_and(indices, cast(INDEX_BITS)))
    }

    #[inline(always)]
    fn overlap(self, a: Self::Vector, b: Self::Vector) -> u64 {
        let simd = self.simd128;
        simd.i8x16_bitmask(simd.i8x16_ne(simd.v128_and(a, b), cast([0u8; 16]))).into()
    }
}
