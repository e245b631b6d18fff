//! The run-time choice between vector and scalar kernels.

use std::sync::OnceLock;

#[cfg(target_arch = "x86_64")]
use pulp::x86::{V3, V4};

/// Which kernels a job runs. All levels give the same results.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Simd {
    Scalar,
    /// The 128 bits that the target always has: NEON, WebAssembly's, or SSE2.
    Baseline,
    /// The token proves that the processor has AVX2, FMA, BMI2 and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2(V3),
    /// The same, and AVX-512 F, BW, CD, DQ and VL.
    #[cfg(target_arch = "x86_64")]
    Avx512(V4),
}

impl Simd {
    /// The levels that this processor has, from the narrowest.
    pub(crate) fn available() -> Vec<Self> {
        let levels = [Self::Scalar, Self::Baseline].into_iter();
        #[cfg(target_arch = "x86_64")]
        let levels =
            levels.chain(V3::try_new().map(Self::Avx2)).chain(V4::try_new().map(Self::Avx512));
        levels.collect()
    }

    /// The level that `QUOD_SIMD` names if the processor has it, and otherwise the widest.
    pub(crate) fn detect() -> Self {
        static CHOICE: OnceLock<Simd> = OnceLock::new();
        *CHOICE.get_or_init(|| {
            let wanted = std::env::var("QUOD_SIMD").unwrap_or_default();
            let levels = Self::available();
            let named = levels.iter().find(|level| level.name().eq_ignore_ascii_case(&wanted));
            named.or(levels.last()).copied().unwrap_or(Self::Scalar)
        })
    }

    /// What `QUOD_SIMD` calls this level.
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Scalar => "off",
            Self::Baseline if cfg!(target_arch = "aarch64") => "neon",
            Self::Baseline if cfg!(target_arch = "x86_64") => "sse2",
            Self::Baseline => "simd128",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(_) => "avx512",
        }
    }

    /// The token for AVX2, which AVX-512 includes.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(crate) fn avx2(self) -> Option<V3> {
        match self {
            Self::Avx2(token) => Some(token),
            Self::Avx512(token) => Some(*token),
            Self::Scalar | Self::Baseline => None,
        }
    }

    /// Runs plain Rust compiled for this level, up to 256 bits, so that its loops vectorise.
    /// The closure and all that it calls in its hot loop must be `#[inline(always)]`.
    #[inline(always)]
    pub(crate) fn vectorize<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if let Some(token) = self.avx2() {
            return token.vectorize(kernel);
        }
        kernel()
    }

    /// Like [`vectorize`](Self::vectorize), for loops long enough to gain from 512 bits.
    #[inline(always)]
    pub(crate) fn vectorize_widest<T>(self, kernel: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx512(token) = self {
            return token.vectorize(kernel);
        }
        self.vectorize(kernel)
    }
}
