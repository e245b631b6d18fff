//! Whether any of many sets contains a given one.

use crate::{Allowance, Result};

/// Sets stored by member, so that one word tests 64 of them for containing a given set.
pub(super) struct Supersets {
    vertices: usize,
    count: usize,
    /// For each block of sets and each vertex, which of the sets hold it.
    holders: Vec<[u64; 4]>,
}

impl Supersets {
    const BLOCK: usize = 256;

    pub(super) fn new(vertices: usize) -> Self {
        Self { vertices, count: 0, holders: Vec::new() }
    }

    pub(super) fn insert(&mut self, members: &[usize]) {
        let (block, slot) = (self.count / Self::BLOCK, self.count % Self::BLOCK);
        self.holders.resize((block + 1) * self.vertices, [0; 4]);
        for &member in members {
            self.holders[block * self.vertices + member][slot / 64] |= 1 << (slot % 64);
        }
        self.count += 1;
    }

    pub(super) fn cover(&self, members: &[usize], allowance: &mut Allowance<'_>) -> Result<bool> {
        for block in self.holders.chunks_exact(self.vertices) {
            let mut common = [u64::MAX; 4];
            let mut chunks = members.chunks(4);
            while common != [0; 4] {
                let Some(chunk) = chunks.next() else { return Ok(true) };
                for &member in chunk {
                    common = std::array::from_fn(|word| common[word] & block[member][word]);
                }
            }
            allowance.spend(4)?;
        }
        Ok(false)
    }
}
