//! The frontier sweep for a grid with few holes, where nearly every state occurs and so needs no
//! key.
//!
//! [`brackets`] has the fewest states, but needs the ends on opposite sides. [`arrows`] has about
//! three times as many, and takes any ends.

mod arrows;
mod brackets;
mod grid;
mod halves;
mod moduli;
mod tile;

use self::grid::Grid;
use super::Block;
use crate::{BigUint, Stop, search::Control};

/// A sweep of fewer nanoseconds is over before a thread has started.
const SHORTEST_SHARED: f64 = 1e6;

type Count = fn(&Grid, usize, &Control, &(dyn Fn(f64) + Sync)) -> Result<BigUint, Stop>;

/// A grid, and a way to sweep it.
pub(super) struct Dense {
    grid: Grid,
    count: Count,
    /// A rough guess at the time, in nanoseconds.
    pub cost: f64,
}

impl Dense {
    /// Every way to sweep the block, if its places are numbered as a grid's cells.
    pub fn all(block: &Block) -> impl Iterator<Item = Self> {
        Grid::both(block).flat_map(|grid| {
            let methods = [
                (brackets::cost(&grid), brackets::count as Count),
                (arrows::cost(&grid), arrows::count),
            ];
            methods.into_iter().filter_map(move |(cost, count)| {
                Some(Self { cost: cost?, grid: grid.clone(), count })
            })
        })
    }

    pub fn width(&self) -> usize {
        self.grid.width
    }

    /// The number of paths. `report` hears the share that is done.
    pub fn count(&self, control: &Control, report: &(dyn Fn(f64) + Sync)) -> Result<BigUint, Stop> {
        let threads = if self.cost < SHORTEST_SHARED { 1 } else { control.threads() };
        (self.count)(&self.grid, threads, control, report)
    }
}
