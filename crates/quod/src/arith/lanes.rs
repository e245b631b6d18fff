//! Four residues at a time, each lane with its own modulus p below 2⁴⁹.
//!
//! The scalar kind uses integers. The AVX2 kind holds whole numbers in doubles, since a fused
//! multiply-add gives the exact low half of a product, which AVX2's integer multiplies do not.
//! No result is ever rounded: every value is a whole number below 2⁵³.
//!
//! Values may be unreduced. Callers keep what they store within ±2p, by these rules:
//! - `add` and `sub` add the operands' bounds, and may reach 8p;
//! - `reduce` brings that to p/2;
//! - `mul` takes operands whose product is within c·p², c ≤ 7, and gives (1/2 + 3c/16)·p.

use bytemuck::Pod;

use super::Ring;

pub(super) trait Lanes: Copy + Send + Sync {
    /// One residue.
    type Word: Pod + Send + Sync;
    /// Four words.
    type Quad: Pod + Send + Sync;

    /// The same kind of lanes, with other moduli.
    fn with_rings(self, rings: [Ring; 4]) -> Self;
    /// Runs a kernel that is inlined throughout, compiled for these lanes.
    fn vectorize<T>(self, kernel: impl FnOnce() -> T) -> T;
    /// From residues below the moduli.
    fn load(self, residues: [u64; 4]) -> Self::Quad;
    /// To residues below the moduli.
    fn store(self, a: Self::Quad) -> [u64; 4];
    fn add(self, a: Self::Quad, b: Self::Quad) -> Self::Quad;
    fn sub(self, a: Self::Quad, b: Self::Quad) -> Self::Quad;
    fn mul(self, a: Self::Quad, b: Self::Quad) -> Self::Quad;
    fn reduce(self, a: Self::Quad) -> Self::Quad;
    fn transpose(self, rows: [Self::Quad; 4]) -> [Self::Quad; 4];

    #[inline(always)]
    fn splat(self, word: Self::Word) -> Self::Quad {
        bytemuck::cast([word; 4])
    }
}

/// Evaluates `$body` with `$lanes` bound to the kind of lanes that `$simd` selects.
macro_rules! with_lanes {
    ($simd:expr, $rings:expr, |$lanes:ident| $body:expr) => {
        match $simd {
            #[cfg(target_arch = "x86_64")]
            simd if simd.avx2().is_some() => {
                let token = simd.avx2().unwrap();
                let $lanes = $crate::arith::lanes::avx2::Avx2::new(token, $rings);
                $body
            }
            _ => {
                let $lanes = $crate::arith::lanes::Scalar($rings);
                $body
            }
        }
    };
}
pub(super) use with_lanes;

#[derive(Clone, Copy)]
pub(super) struct Scalar(pub(super) [Ring; 4]);

impl Lanes for Scalar {
    type Word = u64;
    type Quad = [u64; 4];

    fn with_rings(self, rings: [Ring; 4]) -> Self {
        Self(rings)
    }

    #[inline(always)]
    fn vectorize<T>(self, kernel: impl FnOnce() -> T) -> T {
        kernel()
    }

    #[inline]
    fn load(self, residues: [u64; 4]) -> [u64; 4] {
        residues
    }

    #[inline]
    fn store(self, a: [u64; 4]) -> [u64; 4] {
        a
    }

    #[inline]
    fn add(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        std::array::from_fn(|lane| self.0[lane].add(a[lane], b[lane]))
    }

    #[inline]
    fn sub(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        std::array::from_fn(|lane| self.0[lane].sub(a[lane], b[lane]))
    }

    #[inline]
    fn mul(self, a: [u64; 4], b: [u64; 4]) -> [u64; 4] {
        std::array::from_fn(|lane| self.0[lane].mul(a[lane], b[lane]))
    }

    #[inline]
    fn reduce(self, a: [u64; 4]) -> [u64; 4] {
        a
    }

    #[inline]
    fn transpose(self, rows: [[u64; 4]; 4]) -> [[u64; 4]; 4] {
        std::array::from_fn(|column| rows.map(|row| row[column]))
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) mod avx2 {
    use std::arch::x86_64::{__m256d, _MM_FROUND_NO_EXC, _MM_FROUND_TO_NEAREST_INT};

    use bytemuck::cast;
    use pulp::x86::V3;

    use super::{Lanes, Ring};

    /// Adding this to a whole number below it leaves that number in the low bits.
    const TWO_TO_52: [f64; 4] = [(1u64 << 52) as f64; 4];

    #[derive(Clone, Copy)]
    pub(in crate::arith) struct Avx2 {
        token: V3,
        moduli: __m256d,
        reciprocals: __m256d,
    }

    impl Avx2 {
        pub(in crate::arith) fn new(token: V3, rings: [Ring; 4]) -> Self {
            let moduli = rings.map(|ring| ring.modulus() as f64);
            Self { token, moduli: cast(moduli), reciprocals: cast(moduli.map(f64::recip)) }
        }
    }

    impl Lanes for Avx2 {
        type Word = f64;
        type Quad = __m256d;

        fn with_rings(self, rings: [Ring; 4]) -> Self {
            Self::new(self.token, rings)
        }

        #[inline(always)]
        fn vectorize<T>(self, kernel: impl FnOnce() -> T) -> T {
            self.token.vectorize(kernel)
        }

        #[inline(always)]
        fn load(self, residues: [u64; 4]) -> __m256d {
            self.sub(self.token.avx._mm256_or_pd(cast(residues), cast(TWO_TO_52)), cast(TWO_TO_52))
        }

        #[inline(always)]
        fn store(self, a: __m256d) -> [u64; 4] {
            use std::arch::x86_64::_CMP_LT_OQ;
            let (avx, a) = (self.token.avx, self.reduce(a));
            let negative = avx._mm256_cmp_pd::<_CMP_LT_OQ>(a, avx._mm256_setzero_pd());
            let residues = self.add(a, avx._mm256_and_pd(negative, self.moduli));
            cast(avx._mm256_xor_pd(self.add(residues, cast(TWO_TO_52)), cast(TWO_TO_52)))
        }

        #[inline(always)]
        fn add(self, a: __m256d, b: __m256d) -> __m256d {
            self.token.avx._mm256_add_pd(a, b)
        }

        #[inline(always)]
        fn sub(self, a: __m256d, b: __m256d) -> __m256d {
            self.token.avx._mm256_sub_pd(a, b)
        }

        /// The product is exactly `high + low`. Three roundings put the quotient off by at most
        /// 3c/16, so the remainder is a small whole number and the last two steps are exact.
        #[inline(always)]
        fn mul(self, a: __m256d, b: __m256d) -> __m256d {
            let high = self.token.avx._mm256_mul_pd(a, b);
            let low = self.token.fma._mm256_fmsub_pd(a, b, high);
            self.add(self.reduce(high), low)
        }

        #[inline(always)]
        fn reduce(self, a: __m256d) -> __m256d {
            const NEAREST: i32 = _MM_FROUND_TO_NEAREST_INT | _MM_FROUND_NO_EXC;
            let avx = self.token.avx;
            let quotient = avx._mm256_round_pd::<NEAREST>(avx._mm256_mul_pd(a, self.reciprocals));
            self.token.fma._mm256_fnmadd_pd(quotient, self.moduli, a)
        }

        #[inline(always)]
        fn transpose(self, [a, b, c, d]: [__m256d; 4]) -> [__m256d; 4] {
            let avx = self.token.avx;
            let (even_ab, odd_ab) = (avx._mm256_unpacklo_pd(a, b), avx._mm256_unpackhi_pd(a, b));
            let (even_cd, odd_cd) = (avx._mm256_unpacklo_pd(c, d), avx._mm256_unpackhi_pd(c, d));
            [
                avx._mm256_permute2f128_pd::<0x20>(even_ab, even_cd),
                avx._mm256_permute2f128_pd::<0x20>(odd_ab, odd_cd),
                avx._mm256_permute2f128_pd::<0x31>(even_ab, even_cd),
                avx._mm256_permute2f128_pd::<0x31>(odd_ab, odd_cd),
            ]
        }
    }
}
