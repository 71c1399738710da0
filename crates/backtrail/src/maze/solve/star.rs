//! A* from cell to cell in a flat maze, for moves that differ in cost or meet barriers.
//!
//! A move raises the estimate by less than three straight moves, so the queue is a small ring of
//! buckets. Within one the latest comes first: that dives across open ground, and a cell that was
//! taken too early waits again.

use super::metric::{Metric, Spot, bounds, leg};
use crate::{
    Stop,
    maze::{
        Maze,
        bits::ones,
        floor::{DIAGONAL, STRAIGHT},
    },
    search::Control,
};

/// A bucket spans this many bits of cost.
const WIDTH: u32 = 19;
const BUCKETS: usize = 64;
/// Labels lie in blocks of one page of memory, so that a narrow search touches few pages.
const BLOCK: [usize; 2] = [16, 32];
const BLOCK_CELLS: usize = BLOCK[0] * BLOCK[1];

/// From the top: the complement of a cell's cost, the way to it, and whether it is waiting. So
/// fresh memory reads as unreached, and the larger label is the better.
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Label(u64);

impl Label {
    const FLAGS: u64 = 31;

    fn new(cost: u64, way: usize) -> Self {
        Self(!cost << 5 | (way as u64) << 1 | 1)
    }

    fn cost(self) -> u64 {
        !self.0 >> 5
    }

    fn way(self) -> usize {
        (self.0 & Self::FLAGS) as usize >> 1
    }
}

/// The move for a bit of [`Floor::around`](crate::maze::floor::Floor::around).
#[inline(always)]
fn step(way: usize) -> Spot {
    [way as i32 / 3 - 1, way as i32 % 3 - 1]
}

pub(super) struct Star {
    columns: u32,
    blocks_across: usize,
    labels: Vec<Label>,
    /// For each block, whether the latest search wrote to it.
    is_used: Vec<bool>,
    ring: [Vec<Spot>; BUCKETS],
}

impl Star {
    pub fn new(maze: &Maze) -> Self {
        let (columns, ring) = (maze.shape().sizes()[1], std::array::from_fn(|_| Vec::new()));
        let (blocks_across, labels, is_used) = (columns.div_ceil(BLOCK[1]), Vec::new(), Vec::new());
        Self { columns: columns as u32, blocks_across, labels, is_used, ring }
    }

    fn spot(&self, cell: u32) -> Spot {
        [(cell / self.columns) as i32, (cell % self.columns) as i32]
    }

    fn cell(&self, [row, column]: Spot) -> u32 {
        row as u32 * self.columns + column as u32
    }

    #[inline(always)]
    fn slot(&self, at: Spot) -> usize {
        let (row, column) = (at[0] as usize, at[1] as usize);
        let block = row / BLOCK[0] * self.blocks_across + column / BLOCK[1];
        block * BLOCK_CELLS + row % BLOCK[0] * BLOCK[1] + column % BLOCK[1]
    }

    /// The cost of reaching `cell`, after a search without targets.
    pub fn cost(&self, cell: u32) -> Option<u64> {
        let label = self.labels[self.slot(self.spot(cell))];
        (label.0 != 0).then(|| label.cost())
    }

    /// Puts a shortest path to the nearest target, if there is one, in the empty `path`.
    pub fn find(
        &mut self,
        maze: &Maze,
        start: u32,
        targets: &[u32],
        path: &mut Vec<u32>,
        control: &Control,
    ) -> Result<(), Stop> {
        if let [target] = *targets {
            // A single leg needs no search.
            let mut at = self.spot(start);
            path.push(start);
            for next in leg(at, self.spot(target)) {
                let way = 3 * (next[0] - at[0]) + next[1] - at[1] + 4;
                if maze.floor.around(at, maze.diagonal) >> way & 1 == 0 {
                    break;
                }
                path.push(self.cell(next));
                at = next;
            }
            if self.cell(at) == target {
                return Ok(());
            }
            path.clear();
        }
        let Some(end) = self.search(maze, start, targets, control)? else { return Ok(()) };
        let before = |&at: &Spot| {
            let [down, right] = step(self.labels[self.slot(at)].way());
            (self.cell(at) != start).then_some([at[0] - down, at[1] - right])
        };
        path.extend(std::iter::successors(Some(end), before).map(|at| self.cell(at)));
        path.reverse();
        Ok(())
    }

    /// Returns the nearest of `targets`, which are in order. With none, it labels every cell.
    pub fn search(
        &mut self,
        maze: &Maze,
        start: u32,
        targets: &[u32],
        control: &Control,
    ) -> Result<Option<Spot>, Stop> {
        let (mut memory, mut pacer, mut blocks) = (control.reserve(0)?, control.pacer(), 0);
        self.reset(maze.shape().sizes()[0])?;
        let everywhere = [[0; 2], [i32::MAX; 2]];
        let spots = targets.iter().map(|&target| self.spot(target));
        let goal = if targets.is_empty() { everywhere } else { bounds(spots) };
        let (metric, start) = (Metric::new(maze.diagonal), self.spot(start));
        let mut bucket = (metric.towards(start, goal) >> WIDTH) as usize;
        let (mut last, mut best, mut nearest) = (bucket, u64::MAX, None);
        self.relax(start, Label::new(0, 4), bucket, &mut blocks);

        while bucket <= last && (bucket as u64) << WIDTH < best {
            while let Some(at) = self.ring[bucket % BUCKETS].pop() {
                pacer.tick()?;
                let slot = self.slot(at);
                let (label, rest) = (self.labels[slot], metric.towards(at, goal));
                self.labels[slot].0 &= !1;
                if label.0 & 1 == 0 || label.cost() + rest >= best {
                    continue;
                } else if rest == 0 && targets.binary_search(&self.cell(at)).is_ok() {
                    (best, nearest) = (label.cost(), Some(at));
                    continue;
                }
                // Loading is quicker than deciding, so all are compared before any is changed.
                let (ways, mut better) = (maze.floor.around(at, maze.diagonal), 0);
                let offer = |way: usize| {
                    let cost = label.cost()
                        + u64::from(if way.is_multiple_of(2) { DIAGONAL } else { STRAIGHT });
                    ([at[0] + step(way)[0], at[1] + step(way)[1]], cost)
                };
                for way in [0, 1, 2, 3, 5, 6, 7, 8] {
                    let (to, cost) = offer(way);
                    let slot = std::hint::select_unpredictable(ways >> way & 1 == 0, at, to);
                    better |= u64::from(cost < self.labels[self.slot(slot)].cost()) << way;
                }
                for way in ones(better) {
                    let (to, cost) = offer(way);
                    let later = ((cost + metric.towards(to, goal)) >> WIDTH) as usize;
                    self.relax(to, Label::new(cost, way), later, &mut blocks);
                    last = last.max(later);
                }
                memory.resize(blocks * BLOCK_CELLS * size_of::<Label>())?;
            }
            bucket += 1;
        }
        Ok(nearest)
    }

    fn reset(&mut self, rows: usize) -> Result<(), Stop> {
        if self.labels.is_empty() {
            self.is_used = vec![false; rows.div_ceil(BLOCK[0]) * self.blocks_across];
            // Only the pages that are touched count against the limit, but all must be granted.
            let labels = bytemuck::try_zeroed_vec(self.is_used.len() * BLOCK_CELLS);
            self.labels = labels.map_err(|()| Stop::MemoryLimit)?;
        }
        for (block, is_used) in self.labels.chunks_mut(BLOCK_CELLS).zip(&mut self.is_used) {
            if std::mem::take(is_used) {
                block.fill(Label(0));
            }
        }
        self.ring.iter_mut().for_each(Vec::clear);
        Ok(())
    }

    #[inline(always)]
    fn relax(&mut self, at: Spot, label: Label, bucket: usize, blocks: &mut usize) {
        let slot = self.slot(at);
        self.labels[slot] = label;
        *blocks += usize::from(!std::mem::replace(&mut self.is_used[slot / BLOCK_CELLS], true));
        self.ring[bucket % BUCKETS].push(at);
    }
}
