//! Recognising a block as part of a grid.

use crate::paths::count::Block;

/// A sweep of this width needs 400 GB.
const WIDEST: usize = 25;
/// Narrower grids have too few states to gain from arrays.
const NARROWEST: usize = 4;
/// The time grows with the square of the height, and at this size it is days.
const MOST_PLACES: usize = 1 << 20;

/// Which edges of a grid are there.
#[derive(Clone)]
pub(super) struct Grid {
    pub width: usize,
    /// For each row, bit c is the edge from column c to column c + 1.
    across: Vec<u32>,
    /// For each row, bit c is the edge down from column c.
    down: Vec<u32>,
    /// The row and column of each end, the upper one first.
    pub ends: [[usize; 2]; 2],
    /// Any two paths differ by a set of cycles, so there are at most 2 to this power.
    pub cycles: usize,
}

impl Grid {
    /// The block with its rows as they are numbered, and turned on its side, where those are grids.
    pub fn both(block: &Block) -> impl Iterator<Item = Self> {
        let gap = |(one, other, _)| block.place(other) - block.place(one);
        let stride = (block.len() <= MOST_PLACES).then(|| block.pairs().map(gap).max()).flatten();
        [false, true].into_iter().filter_map(move |turned| {
            let stride = stride?;
            Self::laid_out(block, |vertex| {
                let place = block.place(vertex);
                let [row, column] = [place / stride, place % stride].map(|at| at as usize);
                if turned { [column, row] } else { [row, column] }
            })
        })
    }

    fn laid_out(block: &Block, position: impl Fn(u32) -> [usize; 2]) -> Option<Self> {
        let (mut least, mut most) = ([usize::MAX; 2], [0; 2]);
        for at in block.vertices().map(&position) {
            least = [0, 1].map(|axis| least[axis].min(at[axis]));
            most = [0, 1].map(|axis| most[axis].max(at[axis]));
        }
        let [height, width] = [0, 1].map(|axis| most[axis] - least[axis] + 1);
        if !(NARROWEST..=WIDEST).contains(&width) || height > block.len() {
            return None;
        }

        let within = |vertex| [0, 1].map(|axis| position(vertex)[axis] - least[axis]);
        let (mut across, mut down, mut edges) = (vec![0; height], vec![0; height], 0);
        for (one, other, ways) in block.pairs() {
            let [row, column] = within(one);
            match (within(other), ways) {
                (far, 1) if far == [row, column + 1] => across[row] |= 1 << column,
                (far, 1) if far == [row + 1, column] => down[row] |= 1 << column,
                _ => return None,
            }
            edges += 1;
        }
        let mut ends = block.ends.map(within);
        ends.sort_unstable();
        Some(Self { width, across, down, ends, cycles: edges + 1 - block.len() })
    }

    pub fn height(&self) -> usize {
        self.across.len()
    }

    /// Whether an edge joins this cell to the next in its row.
    pub fn goes_across(&self, row: usize, column: usize) -> bool {
        self.across[row] >> column & 1 == 1
    }

    pub fn goes_down(&self, row: usize, column: usize) -> bool {
        self.down[row] >> column & 1 == 1
    }
}
