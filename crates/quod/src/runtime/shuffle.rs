//! Table look-ups by byte shuffles, which every instruction set has in its own way.

use bytemuck::cast;

/// An instruction set with byte shuffles.
pub(crate) trait Shuffle: pulp::Simd {
    /// For each index, 0 if its top bit is set, and otherwise the byte of `table` that its low
    /// four bits name.
    fn look_up(self, table: [u8; 16], indices: Self::u8s) -> Self::u8s;

    /// A bit for each lane in which `a` and `b` have a bit in common.
    fn overlap(self, a: Self::u8s, b: Self::u8s) -> u64;
}

#[cfg(target_arch = "x86_64")]
impl Shuffle for pulp::x86::V3 {
    #[inline(always)]
    fn look_up(self, table: [u8; 16], indices: Self::u8s) -> Self::u8s {
        let tables = self.avx2._mm256_broadcastsi128_si256(cast(table));
        cast(self.avx2._mm256_shuffle_epi8(tables, cast(indices)))
    }

    #[inline(always)]
    fn overlap(self, a: Self::u8s, b: Self::u8s) -> u64 {
        let common = self.avx2._mm256_and_si256(cast(a), cast(b));
        let none = self.avx2._mm256_cmpeq_epi8(common, self.avx._mm256_setzero_si256());
        u64::from(!self.avx2._mm256_movemask_epi8(none) as u32)
    }
}

#[cfg(target_arch = "x86_64")]
impl Shuffle for pulp::x86::V4 {
    #[inline(always)]
    fn look_up(self, table: [u8; 16], indices: Self::u8s) -> Self::u8s {
        let tables = self.avx512f._mm512_broadcast_i32x4(cast(table));
        cast(self.avx512bw._mm512_shuffle_epi8(tables, cast(indices)))
    }

    #[inline(always)]
    fn overlap(self, a: Self::u8s, b: Self::u8s) -> u64 {
        self.avx512bw._mm512_test_epi8_mask(cast(a), cast(b))
    }
}

/// NEON and WebAssembly look up 0 for any index past the table, so they must see only these bits.
#[cfg(any(target_arch = "aarch64", target_arch = "wasm32"))]
const INDEX_BITS: [u8; 16] = [0x8F; 16];

#[cfg(target_arch = "aarch64")]
impl Shuffle for pulp::aarch64::Neon {
    #[inline(always)]
    fn look_up(self, table: [u8; 16], indices: Self::u8s) -> Self::u8s {
        cast(self.neon.vqtbl1q_u8(cast(table), self.neon.vandq_u8(cast(indices), cast(INDEX_BITS))))
    }

    #[inline(always)]
    fn overlap(self, a: Self::u8s, b: Self::u8s) -> u64 {
        let (neon, lane_bits) = (self.neon, cast([0x8040_2010_0804_0201_u64; 2]));
        let bits = neon.vandq_u8(neon.vtstq_u8(cast(a), cast(b)), lane_bits);
        let (low, high) = (neon.vget_low_u8(bits), neon.vget_high_u8(bits));
        u16::from_le_bytes([neon.vaddv_u8(low), neon.vaddv_u8(high)]).into()
    }
}

#[cfg(target_arch = "wasm32")]
impl Shuffle for pulp::wasm::Simd128 {
    #[inline(always)]
    fn look_up(self, table: [u8; 16], indices: Self::u8s) -> Self::u8s {
        let simd = self.simd128;
        cast(simd.i8x16_swizzle(cast(table), simd.v128_and(cast(indices), cast(INDEX_BITS))))
    }

    #[inline(always)]
    fn overlap(self, a: Self::u8s, b: Self::u8s) -> u64 {
        let simd = self.simd128;
        simd.i8x16_bitmask(simd.i8x16_ne(simd.v128_and(cast(a), cast(b)), cast([0u8; 16]))).into()
    }
}

/// Lanes in plain Rust, so that any machine can test any width.
#[cfg(test)]
macro_rules! emulate {
    ($($simd:ty),*) => {$(
        impl Shuffle for $simd {
            fn look_up(self, table: [u8; 16], indices: Self::u8s) -> Self::u8s {
                let indices: [u8; <Self as pulp::Simd>::U8_LANES] = cast(indices);
                cast(indices.map(|index| if index < 0x80 { table[usize::from(index % 16)] } else { 0 }))
            }

            fn overlap(self, a: Self::u8s, b: Self::u8s) -> u64 {
                let pairs = bytemuck::bytes_of(&a).iter().zip(bytemuck::bytes_of(&b));
                pairs.enumerate().map(|(lane, (a, b))| u64::from(a & b != 0) << lane).sum()
            }
        }
    )*};
}
#[cfg(test)]
emulate!(pulp::Scalar128b, pulp::Scalar512b);

/// Evaluates `$body` with `$token` bound to the level's [`Shuffle`], or else `$otherwise`.
macro_rules! with_shuffle {
    ($simd:expr, |$token:ident| $body:expr, else $otherwise:expr) => {
        match $simd {
            #[cfg(target_arch = "x86_64")]
            $crate::runtime::Simd::Avx512($token) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::runtime::Simd::Avx2($token) => $body,
            #[cfg(target_arch = "aarch64")]
            $crate::runtime::Simd::Baseline => match pulp::aarch64::Neon::try_new() {
                Some($token) => $body,
                None => $otherwise,
            },
            #[cfg(target_arch = "wasm32")]
            $crate::runtime::Simd::Baseline => match pulp::wasm::Simd128::try_new() {
                Some($token) => $body,
                None => $otherwise,
            },
            _ => $otherwise,
        }
    };
}
pub(crate) use with_shuffle;
