//! `WIDTH` residues at a time, each lane with its own modulus p below 2⁴⁹.
//!
//! The scalar kind uses integers. The vector kind holds whole numbers in doubles, since a fused
//! multiply-add gives the exact low half of a product, which integer vector multiplies do not.
//! No result is ever rounded: every value is a whole number below 2⁵³. SSE2 and WebAssembly have
//! no fused multiply-add, so they take the scalar kind.
//!
//! Values may be unreduced. Callers keep what they store within ±2p, by these rules:
//! - `add` and `sub` add the operands' bounds, and may reach 12p;
//! - `reduce` brings that to p/2;
//! - `mul` takes operands whose product is within c·p², c ≤ 4, and gives (1/2 + c/8)·p.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::Ring;

pub(super) trait Lanes: Copy + Send + Sync {
    /// A power of two, from 4 to [`WIDEST`].
    const WIDTH: usize;
    /// One residue.
    type Word: Pod + Send + Sync;
    /// A word for each lane.
    type Vector: Pod + Send + Sync;

    /// The same kind of lanes, with other moduli.
    fn with_rings(self, ring_of_lane: impl Fn(usize) -> Ring) -> Self;
    /// Runs a kernel that is inlined throughout, compiled for these lanes.
    fn vectorize<T>(self, kernel: impl FnOnce() -> T) -> T;
    /// From the bits of residues below the moduli.
    fn load(self, residues: Self::Vector) -> Self::Vector;
    /// To the bits of residues below the moduli.
    fn store(self, a: Self::Vector) -> Self::Vector;
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn reduce(self, a: Self::Vector) -> Self::Vector;

    /// Swaps each odd block of `SIZE` lanes in `a` with the even block before it in `b`.
    #[inline(always)]
    fn swap_blocks<const SIZE: usize>(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        swap_words::<Self, SIZE>(a, b)
    }

    /// The same residue in every lane.
    #[inline(always)]
    fn constant(self, residue: u64) -> Self::Vector {
        self.load(from_lanes(|_| residue))
    }

    #[inline(always)]
    fn splat(self, word: Self::Word) -> Self::Vector {
        from_lanes(|_| word)
    }

    /// The columns of a square of `WIDTH` vectors.
    #[inline(always)]
    fn transpose(self, rows: &[Self::Vector]) -> [Self::Vector; WIDEST] {
        let mut square = [Zeroable::zeroed(); WIDEST];
        square[..Self::WIDTH].copy_from_slice(&rows[..Self::WIDTH]);
        transpose_round::<Self, 1>(self, &mut square);
        transpose_round::<Self, 2>(self, &mut square);
        transpose_round::<Self, 4>(self, &mut square);
        square
    }
}

#[inline(always)]
fn swap_words<L: Lanes, const SIZE: usize>(a: L::Vector, b: L::Vector) -> [L::Vector; 2] {
    let (a, b): (&[L::Word], &[L::Word]) = (words(&a), words(&b));
    [
        from_lanes(|lane| if lane & SIZE == 0 { a[lane] } else { b[lane - SIZE] }),
        from_lanes(|lane| if lane & SIZE == 0 { a[lane + SIZE] } else { b[lane] }),
    ]
}

/// Swaps the off-diagonal blocks of one size.
#[inline(always)]
fn transpose_round<L: Lanes, const SIZE: usize>(lanes: L, square: &mut [L::Vector; WIDEST]) {
    for row in 0..L::WIDTH {
        if SIZE < L::WIDTH && row & SIZE == 0 {
            [square[row], square[row + SIZE]] =
                lanes.swap_blocks::<SIZE>(square[row], square[row + SIZE]);
        }
    }
}

pub(super) const WIDEST: usize = 8;

/// A vector from the word in each lane.
#[inline(always)]
pub(super) fn from_lanes<V: Pod, W: Pod>(word: impl Fn(usize) -> W) -> V {
    let mut vector = [V::zeroed()];
    for (lane, slot) in cast_slice_mut(&mut vector).iter_mut().enumerate() {
        *slot = word(lane);
    }
    vector[0]
}

/// The word in each lane.
#[inline(always)]
pub(super) fn words<V: Pod, W: Pod>(vector: &V) -> &[W] {
    cast_slice(std::slice::from_ref(vector))
}

/// Evaluates `$body` with `$lanes` bound to the kind of lanes that `$simd` selects, modulo `$ring`.
macro_rules! with_lanes {
    ($simd:expr, $ring:expr, |$lanes:ident| $body:expr) => {
        match $simd {
            #[cfg(target_arch = "x86_64")]
            $crate::runtime::Simd::Avx512(token) => {
                let $lanes = $crate::arith::lanes::Doubles::<_, 1>::new(token, |_| $ring);
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::runtime::Simd::Avx2(token) => {
                let $lanes = $crate::arith::lanes::Doubles::<_, 1>::new(token, |_| $ring);
                $body
            }
            #[cfg(target_arch = "aarch64")]
            $crate::runtime::Simd::Baseline => {
                let token = pulp::aarch64::Neon::try_new().expect("the target has NEON");
                let $lanes = $crate::arith::lanes::Doubles::<_, 2>::new(token, |_| $ring);
                $body
            }
            _ => {
                let $lanes = $crate::arith::lanes::Scalar([$ring; 4]);
                $body
            }
        }
    };
}
pub(super) use with_lanes;

#[derive(Clone, Copy)]
pub(super) struct Scalar(pub(super) [Ring; 4]);

impl Lanes for Scalar {
    const WIDTH: usize = 4;
    type Word = u64;
    type Vector = [u64; 4];

    fn with_rings(self, ring_of_lane: impl Fn(usize) -> Ring) -> Self {
        Self(std::array::from_fn(ring_of_lane))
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
}

/// Adding this to a whole number below it leaves that number in the low bits.
const TWO_TO_52: f64 = (1u64 << 52) as f64;

/// Adding this to a number within ±2⁵¹ rounds it to a whole one.
const ROUNDER: f64 = 1.5 * TWO_TO_52;

/// Lanes of doubles, in `REGISTERS` registers of the instruction set `S`.
#[derive(Clone, Copy)]
#[cfg_attr(not(any(target_arch = "x86_64", target_arch = "aarch64")), expect(dead_code))]
pub(super) struct Doubles<S: pulp::Simd, const REGISTERS: usize> {
    simd: S,
    moduli: [S::f64s; REGISTERS],
    reciprocals: [S::f64s; REGISTERS],
}

/// Evaluates `$body` for each register `$at`. Unlike a closure, it is sure to be inlined.
macro_rules! each_register {
    (|$at:ident| $body:expr) => {{
        let mut vector = [Zeroable::zeroed(); REGISTERS];
        for ($at, register) in vector.iter_mut().enumerate() {
            *register = $body;
        }
        vector
    }};
}

impl<S: pulp::Simd, const REGISTERS: usize> Doubles<S, REGISTERS>
where
    [S::f64s; REGISTERS]: Pod,
{
    pub(super) fn new(simd: S, ring_of_lane: impl Fn(usize) -> Ring) -> Self {
        let modulus = |lane| ring_of_lane(lane).modulus() as f64;
        let reciprocals = from_lanes(|lane| modulus(lane).recip());
        Self { simd, moduli: from_lanes(modulus), reciprocals }
    }
}

impl<S: pulp::Simd, const REGISTERS: usize> Lanes for Doubles<S, REGISTERS>
where
    [S::f64s; REGISTERS]: Pod,
{
    const WIDTH: usize = REGISTERS * S::F64_LANES;
    type Word = f64;
    type Vector = [S::f64s; REGISTERS];

    fn with_rings(self, ring_of_lane: impl Fn(usize) -> Ring) -> Self {
        Self::new(self.simd, ring_of_lane)
    }

    #[inline(always)]
    fn vectorize<T>(self, kernel: impl FnOnce() -> T) -> T {
        self.simd.vectorize(kernel)
    }

    #[inline(always)]
    fn load(self, residues: Self::Vector) -> Self::Vector {
        let (simd, offset) = (self.simd, self.simd.splat_f64s(TWO_TO_52));
        each_register!(|at| simd.sub_f64s(simd.or_f64s(residues[at], offset), offset))
    }

    #[inline(always)]
    fn store(self, a: Self::Vector) -> Self::Vector {
        let (simd, a) = (self.simd, self.reduce(a));
        let (zero, offset) = (simd.splat_f64s(0.0), simd.splat_f64s(TWO_TO_52));
        each_register!(|at| {
            let lift = simd.select_f64s(simd.less_than_f64s(a[at], zero), self.moduli[at], zero);
            simd.xor_f64s(simd.add_f64s(simd.add_f64s(a[at], lift), offset), offset)
        })
    }

    #[inline(always)]
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        each_register!(|at| self.simd.add_f64s(a[at], b[at]))
    }

    #[inline(always)]
    fn sub(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        each_register!(|at| self.simd.sub_f64s(a[at], b[at]))
    }

    /// Moving words one by one would compile to gathers, which are several times slower.
    #[inline(always)]
    fn swap_blocks<const SIZE: usize>(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2] {
        if SIZE >= S::F64_LANES {
            return swap_words::<Self, SIZE>(a, b);
        }
        let simd = self.simd;
        let is_even = simd.equal_u64s(from_lanes(|lane| (lane & SIZE) as u64), simd.splat_u64s(0));
        let back = S::F64_LANES - SIZE;
        [
            each_register!(|at| simd.select_f64s(
                is_even,
                a[at],
                simd.rotate_right_f64s(b[at], SIZE)
            )),
            each_register!(|at| simd.select_f64s(
                is_even,
                simd.rotate_right_f64s(a[at], back),
                b[at]
            )),
        ]
    }

    /// The product is exactly `high − excess`. Two roundings put the quotient off by at most c/8,
    /// so the remainder is a small whole number and the last two steps are exact.
    #[inline(always)]
    fn mul(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
        let high = each_register!(|at| self.simd.mul_f64s(a[at], b[at]));
        let excess = each_register!(|at| self.simd.negate_mul_add_f64s(a[at], b[at], high[at]));
        self.sub(self.reduce(high), excess)
    }

    #[inline(always)]
    fn reduce(self, a: Self::Vector) -> Self::Vector {
        let (simd, rounder) = (self.simd, self.simd.splat_f64s(ROUNDER));
        each_register!(|at| {
            let quotient =
                simd.sub_f64s(simd.mul_add_f64s(a[at], self.reciprocals[at], rounder), rounder);
            simd.negate_mul_add_f64s(quotient, self.moduli[at], a[at])
        })
    }
}
