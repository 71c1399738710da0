//! Random universes.

use super::{Cell, Universe};
use crate::{Error, Result, Shape};

/// What to put in a random universe. The shares are of all its cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Recipe {
    /// The share of bombs.
    pub bombs: f64,
    /// The share of gold trolls.
    pub gold: f64,
    /// The share of silver trolls.
    pub silver: f64,
    /// How many escapes there are.
    pub escapes: usize,
    /// The same seed gives the same universe.
    pub seed: u64,
}

impl Default for Recipe {
    fn default() -> Self {
        Self { bombs: 0.2, gold: 0.15, silver: 0.15, escapes: 1, seed: 0 }
    }
}

impl Universe {
    /// A random universe with the start in its first corner and an escape in the opposite one.
    /// Bombs never seal the start off.
    pub fn random(shape: Shape, recipe: &Recipe) -> Result<Self> {
        let &Recipe { bombs, gold, silver, escapes, seed } = recipe;
        let shares = [bombs, gold, silver];
        if !shares.iter().all(|&share| share >= 0.0) || bombs + gold + silver > 1.0 + 1e-9 {
            let cause = format!("{bombs}, {gold} and {silver} cannot be shares of the cells");
            return Err(Error::input(cause, "give shares from 0 to 1 that add up to 1 or less"));
        }
        let last = shape.cells() - 1;
        if !(1..=last).contains(&escapes) {
            let cause = format!("a universe of {shape} cannot hold a start and {escapes} escapes");
            return Err(Error::input(cause, "give 1 escape or more, and more cells than that"));
        }
        crate::require_memory(shape.cells(), "this universe")?;
        let mut rng = fastrand::Rng::with_seed(seed);
        let kind = |draw: f64| match draw {
            _ if draw < bombs => Cell::Bomb,
            _ if draw < bombs + gold => Cell::Gold,
            _ if draw < bombs + gold + silver => Cell::Silver,
            _ => Cell::Empty,
        };
        let mut cells: Vec<_> = (0..=last).map(|_| kind(rng.f64())).collect();

        // Defuse a random staircase between the corners, taking each axis by its steps left.
        let mut axes: Vec<_> = shape.axes().map(|(size, stride)| (size - 1, stride)).collect();
        let mut cell = 0;
        for steps in (1..=axes.iter().map(|axis| axis.0 as u32).sum()).rev() {
            let mut draw = rng.u32(..steps) as usize;
            let mut drawn = |left| draw.checked_sub(left).map(|rest| draw = rest).is_none();
            if let Some((left, stride)) = axes.iter_mut().find(|axis| drawn(axis.0)) {
                (*left, cell) = (*left - 1, cell + *stride);
            }
            if cells[cell] == Cell::Bomb {
                cells[cell] = kind(bombs + (1.0 - bombs) * rng.f64());
            }
        }
        (cells[0], cells[last]) = (Cell::Empty, Cell::Escape);
        // Floyd's sampling places the other escapes without retries.
        for top in last + 1 - escapes..last {
            let cell = rng.u32(1..=top as u32) as usize;
            let free = if cells[cell] == Cell::Escape { top } else { cell };
            cells[free] = Cell::Escape;
        }
        let mut universe = Self::new(shape, cells)?;
        universe.start = Some(0);
        Ok(universe)
    }
}
