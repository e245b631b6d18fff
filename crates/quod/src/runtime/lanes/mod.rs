//! Vectors of any width, for the kernels that the compiler cannot vectorise from plain loops.
//!
//! | Module | A lane holds | For |
//! |---|---|---|
//! | [`bytes`] | a byte | table look-ups |
//! | [`masks`] | 32 bits | searches with a board in each lane |
//! | [`words`] | 64 bits | sweeps with a state in each lane |

/// Implements the operations that are one instruction on two vectors.
#[allow(unused_macros, reason = "not every target has vectors")]
macro_rules! instructions {
    ($($name:ident = $set:ident.$instruction:ident),*) => {$(
        #[inline(always)]
        fn $name(self, a: Self::Vector, b: Self::Vector) -> Self::Vector {
            self.$set.$instruction(a, b)
        }
    )*};
}

pub(crate) mod bytes;
pub(crate) mod masks;
pub(crate) mod words;
