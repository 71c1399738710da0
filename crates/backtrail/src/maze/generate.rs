//! Random mazes.

use fastrand::Rng;

use super::{Maze, bits::Bits, floor::Floor};
use crate::{Error, Result, Shape, require_memory};

/// A kind of random maze.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// Corridors with exactly one way between any two cells.
    Perfect,
    /// A perfect maze with this share of its inner walls knocked through.
    Loops(f64),
    /// Each inner cell is a wall with this probability. There may be no way through.
    Scattered(f64),
}

impl Maze {
    /// A maze inside a wall, from its top left corner to its bottom right. The same seed gives
    /// the same maze.
    pub fn generate([rows, columns]: [usize; 2], pattern: Pattern, seed: u64) -> Result<Self> {
        let shape = Shape::new([rows, columns])?;
        if let Pattern::Loops(share) | Pattern::Scattered(share) = pattern
            && !(0.0..=1.0).contains(&share)
        {
            return Err(Error::input(format!("{share} is no share"), "give a number from 0 to 1"));
        } else if rows.min(columns) < 3 || rows.max(columns) < 4 {
            let cause = format!("a maze of {shape} has no room for its ends inside its wall");
            return Err(Error::input(cause, "give 3 × 5 or more"));
        } else if !matches!(pattern, Pattern::Scattered(_)) && rows * columns % 2 == 0 {
            let remedy = format!("give {} and {}", rows | 1, columns | 1);
            return Err(Error::input("walls and corridors alternate, so sizes are odd", remedy));
        }

        // The trail of the carving reaches about a fifth of the rooms, in a list that doubles.
        require_memory(shape.cells() / 8 + shape.cells() / 2, "this maze")?;
        let (mut open, mut rng) = (Bits::zeros(shape.cells()), Rng::with_seed(seed));
        let (start, target) = (columns + 1, shape.cells() - columns - 2);
        let inner = (1..rows - 1).flat_map(|row| row * columns + 1..(row + 1) * columns - 1);
        match pattern {
            Pattern::Perfect => carve(&mut open, [rows, columns], &mut rng),
            Pattern::Loops(share) => {
                carve(&mut open, [rows, columns], &mut rng);
                // With an odd width, the odd cells are those between two rooms.
                let doors = inner.filter(|cell| cell % 2 == 1 && rng.f64() < share);
                doors.for_each(|cell| open.set(cell, true));
            }
            Pattern::Scattered(share) => inner.for_each(|cell| open.set(cell, rng.f64() >= share)),
        }
        [start, target].into_iter().for_each(|end| open.set(end, true));
        Self::over(Floor::new(shape, open)).with_start(start as u32)?.with_targets(&[target as u32])
    }
}

/// Random depth-first search through the rooms, which are the cells with odd coordinates.
fn carve(open: &mut Bits, [rows, columns]: [usize; 2], rng: &mut Rng) {
    let mut trail = vec![columns as u32 + 1];
    open.set(columns + 1, true);
    while let Some(room) = trail.last().map(|&room| room as usize) {
        let (row, column) = (room / columns, room % columns);
        let around = [
            (row > 1).then(|| room - 2 * columns),
            (row + 2 < rows).then_some(room + 2 * columns),
            (column > 1).then(|| room - 2),
            (column + 2 < columns).then_some(room + 2),
        ];
        let mut fresh = around.into_iter().flatten().filter(|&next| !open.get(next));
        let ways = fresh.clone().count() as u32;
        match fresh.nth(rng.u32(..ways.max(1)) as usize) {
            Some(next) => {
                open.set((room + next) / 2, true);
                open.set(next, true);
                trail.push(next as u32);
            }
            None => drop(trail.pop()),
        }
    }
}
