//! Where each string of brackets lies in an array.
//!
//! A half's height is how many of its brackets are still open at the middle. Those pair off with
//! the other half's, innermost first, and one is left over: the piece that comes from the start.
//! So the two heights differ by one.

use crate::paths::count::dense::halves::Halves;

/// How many states a frontier of this width has.
pub(super) fn states(width: usize) -> usize {
    let halves = Halves::new(width, 0);
    (0..width as isize)
        .map(|height| {
            halves.count(width - 1, height)
                * (halves.count(1, height - 1) + halves.count(1, height + 1))
        })
        .sum()
}

/// Where the states with halves of two given lengths lie, in vectors of eight numbers.
///
/// There is a matrix for each height of the *active* half, with a row for each such half. A row
/// holds the passive halves that are one lower, then those that are one higher.
pub(super) struct Layout {
    pub active: usize,
    pub passive: usize,
    /// For each height: where its matrix begins, and how long the two parts of its rows are.
    matrices: Vec<(usize, [usize; 2])>,
    pub vectors: usize,
}

impl Layout {
    pub fn new(halves: &Halves, active: usize, passive: usize) -> Self {
        let (mut matrices, mut vectors) = (Vec::new(), 0);
        for height in 0..=active as isize {
            let parts =
                [height - 1, height + 1].map(|other| halves.count(passive, other).div_ceil(8));
            matrices.push((vectors, parts));
            vectors += halves.count(active, height) * (parts[0] + parts[1]);
        }
        Self { active, passive, matrices, vectors }
    }

    pub fn row_length(&self, height: isize) -> usize {
        self.matrices[height as usize].1.iter().sum()
    }

    /// Where the row of the active half with this height and rank has the passive halves of the
    /// height `other`.
    pub fn part(&self, height: isize, rank: usize, other: isize) -> usize {
        let (start, [lower, _]) = self.matrices[height as usize];
        start + rank * self.row_length(height) + if other > height { lower } else { 0 }
    }
}
