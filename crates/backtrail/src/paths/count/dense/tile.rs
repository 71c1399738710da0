//! Transposing a square of numbers in registers.

use fearless_simd::prelude::*;

/// The columns of a square with as many rows as a vector has lanes.
#[inline(always)]
pub(super) fn transposed<S: Simd, V: SimdBase<S>, const N: usize>(mut tile: [V; N]) -> [V; N] {
    for _ in 0..N.ilog2() {
        let before = tile;
        for at in 0..N / 2 {
            tile[2 * at] = before[at].zip_low(before[at + N / 2]);
            tile[2 * at + 1] = before[at].zip_high(before[at + N / 2]);
        }
    }
    tile
}
