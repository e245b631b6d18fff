//! The strings as the search sees them.

/// Strings as codes, one after another, with the agreement that each needs.
#[derive(Clone, Copy)]
pub(in crate::agree) struct Rows<'a> {
    pub(in crate::agree) codes: &'a [u8],
    pub(in crate::agree) length: usize,
    /// The size of the alphabet. A code from here on is missing, and agrees with anything.
    pub(in crate::agree) letters: usize,
    pub(in crate::agree) needs: &'a [i32],
}

impl<'a> Rows<'a> {
    #[inline(always)]
    pub(super) fn row(self, string: usize) -> &'a [u8] {
        &self.codes[string * self.length..][..self.length]
    }

    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = &'a [u8]> {
        self.codes.chunks_exact(self.length)
    }

    #[inline(always)]
    pub(super) fn is_missing(self, code: u8) -> bool {
        code > (self.letters - 1) as u8
    }

    /// What a string needs from the letters that are not missing.
    pub(super) fn need_of_known(self, string: usize) -> i32 {
        let missing = self.row(string).iter().filter(|&&code| self.is_missing(code)).count();
        self.needs[string] - missing as i32
    }

    pub(super) fn margin(self, string: usize, candidate: &[u8]) -> i32 {
        let pairs = self.row(string).iter().zip(candidate);
        pairs.map(|(&held, &ours)| i32::from(held == ours || self.is_missing(held))).sum::<i32>()
            - self.needs[string]
    }

    pub(super) fn margins(self, candidate: &[u8]) -> impl Iterator<Item = i32> {
        (0..self.needs.len()).map(move |string| self.margin(string, candidate))
    }
}
