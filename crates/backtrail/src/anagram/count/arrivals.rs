//! The cells of a block that rests arrive in when some letters are taken.

use fearless_simd::{prelude::*, u64x8};

use super::number::{LANES, Number};

/// Rows are made at least this long. Longer ones hold more cells that a word does not fit.
const ROW: usize = 48;

pub(super) struct Arrivals {
    rows: Vec<u32>,
    /// All ones for each such cell of a row.
    mask: Vec<u64>,
}

impl Arrivals {
    /// Each axis, from the outermost, has its extent and the number of its letters that are taken.
    pub fn new(axes: impl DoubleEndedIterator<Item = (usize, usize)>) -> Self {
        let (mut rows, mut mask, mut stride) = (vec![0], vec![u64::MAX], 1);
        for (extent, taken) in axes.rev() {
            let lengths = (mask.len(), rows.len());
            for copy in 1..extent - taken {
                if stride < ROW {
                    mask.resize(copy * stride, 0);
                    mask.extend_from_within(..lengths.0);
                } else {
                    rows.extend_from_within(..lengths.1);
                    rows[copy * lengths.1..]
                        .iter_mut()
                        .for_each(|row| *row += (copy * stride) as u32);
                }
            }
            stride *= extent;
        }
        mask.resize(mask.len().next_multiple_of(LANES), 0);
        Self { rows, mask }
    }

    pub fn bytes(&self) -> usize {
        128 + 4 * self.rows.capacity() + 8 * self.mask.capacity()
    }

    /// Adds `weight` times the `source` to those cells of the `target`.
    #[inline(always)]
    pub fn add<S: Simd, T: Number>(&self, simd: S, target: &mut [T], source: &[T], weight: &T) {
        let (masks, weight) = (self.mask.as_chunks::<LANES>().0, weight.clone());
        for &row in &self.rows {
            let row = row as usize..row as usize + self.mask.len();
            let (targets, sources) = (
                target[row.clone()].as_chunks_mut::<LANES>().0,
                source[row].as_chunks::<LANES>().0,
            );
            for ((targets, sources), mask) in targets.iter_mut().zip(sources).zip(masks) {
                T::add_lanes(simd, targets, sources, &weight, u64x8::from_slice(simd, mask));
            }
        }
    }
}
