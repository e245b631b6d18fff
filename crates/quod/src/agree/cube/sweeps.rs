//! The vector kernels of the transform.

pub(super) const VECTOR_CELLS: usize = 32;
pub(super) const UNREACHED: u8 = u8::MAX;

#[inline(always)]
pub(super) fn lower_to(cells: &mut [u8], row: &[u8], agreement: u8) {
    let (blocks, rest) = cells.as_chunks_mut::<VECTOR_CELLS>();
    let (row_blocks, row_rest) = row.as_chunks::<VECTOR_CELLS>();
    for (block, row) in blocks.iter_mut().zip(row_blocks) {
        *block = std::array::from_fn(|at| block[at].min(row[at] + agreement));
    }
    rest.iter_mut().zip(row_rest).for_each(|(cell, more)| *cell = (more + agreement).min(*cell));
}

#[inline(always)]
pub(super) fn binary_position(slab: &mut [u8], stride: usize) {
    for block in slab.chunks_exact_mut(2 * stride) {
        let (zeros, ones) = block.split_at_mut(stride);
        for (zero, one) in zeros.iter_mut().zip(ones) {
            (*zero, *one) = (zero.saturating_add(1).min(*one), one.saturating_add(1).min(*zero));
        }
    }
}

/// Along one position, every cell takes the least value; a cell that alone held it gains 1.
#[inline(always)]
pub(super) fn position(slab: &mut [u8], letters: usize, stride: usize) {
    const RUN: usize = 256;
    let (mut least, mut second) = ([0; RUN], [0; RUN]);
    for block in slab.chunks_exact_mut(letters * stride) {
        for start in (0..stride).step_by(RUN) {
            let width = RUN.min(stride - start);
            let (least, second) = (&mut least[..width], &mut second[..width]);
            for letter in 0..letters {
                let cells = &block[letter * stride + start..][..width];
                for ((least, second), &cell) in least.iter_mut().zip(&mut *second).zip(cells) {
                    let (low, high) =
                        if letter == 0 { (UNREACHED, UNREACHED) } else { (*least, *second) };
                    (*least, *second) = (low.min(cell), high.min(low.max(cell)));
                }
            }
            for letter in 0..letters {
                let cells = &mut block[letter * stride + start..][..width];
                for ((&least, &second), cell) in least.iter().zip(&*second).zip(cells) {
                    *cell =
                        if *cell == least { least.saturating_add(1).min(second) } else { least };
                }
            }
        }
    }
}
