//! The path with the fewest trolls, in time linear in the cells and a byte for each.

use super::{Cell, Universe, flood::Flood};
use crate::{Stop, search::Control};

/// A cell's mark is its kind until it is reached, and then this plus the direction that leads back.
/// One array for both halves the cache misses, which are nearly all the cost.
const REACHED: u8 = 8;
const EMPTY: u8 = Cell::Empty as u8;
const ESCAPE: u8 = Cell::Escape as u8;
const GOLD: u8 = Cell::Gold as u8;
const SILVER: u8 = Cell::Silver as u8;

/// The path from `start` to an escape that meets the fewest trolls, if bombs leave any.
pub(super) fn fewest_trolls(
    universe: &Universe,
    start: u32,
    control: &Control,
) -> Result<Option<Vec<u32>>, Stop> {
    let cells = universe.cells().len();
    let mut memory = control.reserve(cells)?;
    let mut marks = Vec::with_capacity(cells);
    for run in universe.cells().chunks(1 << 22) {
        control.check()?;
        marks.extend(run.iter().map(|&cell| cell as u8));
    }
    marks[start as usize] = REACHED;
    let (mut flood, mut pacer, mut reached) = (Flood::default(), control.pacer(), 0usize);
    flood.begin(&[start]);
    while let Some(cell) = flood.pop() {
        pacer.tick()?;
        for direction in universe.directions(cell) {
            let next = universe.step(cell, direction);
            let mark = &mut marks[next as usize];
            let kind = *mark;
            match kind {
                EMPTY => flood.push(next, false),
                GOLD | SILVER => flood.push(next, true),
                ESCAPE => {}
                _ => continue,
            }
            *mark = REACHED + (direction ^ 1);
            if kind == ESCAPE {
                let before = |&cell: &u32| {
                    (cell != start).then(|| universe.step(cell, marks[cell as usize] - REACHED))
                };
                let path = std::iter::successors(Some(next), before);
                let mut path: Vec<_> =
                    path.map(|cell| pacer.tick().map(|()| cell)).collect::<Result<_, _>>()?;
                path.reverse();
                return Ok(Some(path));
            }
        }
        reached += 1;
        if reached % (1 << 16) == 0 {
            memory.resize(cells + flood.bytes())?;
            control.report(|progress| progress.share = Some(reached as f64 / cells as f64));
        }
    }
    Ok(None)
}
