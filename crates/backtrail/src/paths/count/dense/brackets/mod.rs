//! The sweep of a grid that is crossed from its first row to its last.
//!
//! Pieces of path cannot cross, so a state is a string of brackets. Nearly all such strings occur,
//! and they are kept in arrays without keys, as Iwashita, Nakazawa, Kawahara, Uno and Minato
//! proposed in 2013. Here a state is split in two halves, so that an edge in one half adds whole
//! rows of a matrix in vectors. The sweep snakes to and fro, and transposes once in each row.

mod edges;
mod layout;
mod program;
mod turn;

use fearless_simd::Level;

use self::{edges::Modular, layout::states, program::Program};
use super::{Grid, halves::Symbol, moduli::Moduli};
use crate::{
    BigUint, Stop,
    search::{Control, Pacer},
    simd::{Eight, vectorized},
};

/// A rough guess at the time in nanoseconds, if the ends allow this sweep.
pub(super) fn cost(grid: &Grid) -> Option<f64> {
    let steps = grid.width * grid.height() * (grid.cycles / 62 + 1);
    let is_crossed = grid.ends.map(|[row, _]| row) == [0, grid.height() - 1];
    is_crossed.then(|| (0.25 * states(grid.width) as f64 + 500.0) * steps as f64 + 2e5)
}

/// The number of paths. `report` hears the share that is done.
pub(super) fn count(
    grid: &Grid,
    threads: usize,
    control: &Control,
    report: &(dyn Fn(f64) + Sync),
) -> Result<BigUint, Stop> {
    // Ask before building the program, which is itself large for a grid that cannot fit.
    drop(control.reserve(16 * states(grid.width))?);
    let program = Program::new(grid.width, control)?;
    // Below 2⁶³, so that a sum of two residues fits a word.
    let moduli = Moduli::new(grid, (1..1 << 63).rev(), control)?;
    moduli.count(threads, Table::bytes(&program), control, report, || {
        let mut table = Table::new(&program, control);
        move |modulus, row_done: &dyn Fn()| table.sweep(grid, modulus, row_done)
    })
}

struct Table<'a> {
    program: &'a Program,
    main: Vec<Eight>,
    full: Vec<Eight>,
    /// Where a transposition goes.
    spare: Vec<Eight>,
    level: Level,
    pacer: Pacer<'a>,
}

/// The number at `index` of the row that begins at vector `start`.
#[inline(always)]
fn number(array: &mut [Eight], start: usize, index: usize) -> &mut u64 {
    &mut array[start + index / 8].0[index % 8]
}

impl<'a> Table<'a> {
    fn sizes(program: &Program) -> [usize; 2] {
        let [left, right] = &program.sides;
        [left.main.vectors.max(right.main.vectors), left.full.vectors.max(right.full.vectors)]
    }

    fn bytes(program: &Program) -> usize {
        let [main, full] = Self::sizes(program);
        size_of::<Eight>() * (2 * main + full)
    }

    fn new(program: &'a Program, control: &'a Control) -> Self {
        let [main, full] = Self::sizes(program);
        let [main, full, spare] = [main, full, main].map(Vec::with_capacity);
        Self { program, main, full, spare, level: control.level(), pacer: control.pacer() }
    }

    /// The number of paths through `grid`, modulo `modulus`.
    fn sweep(&mut self, grid: &Grid, modulus: u64, row_done: &dyn Fn()) -> Result<u64, Stop> {
        let (sides, [[_, start], [_, target]]) = (&self.program.sides, grid.ends);
        zero(&mut self.main, sides[0].main.vectors, &mut self.pacer)?;
        zero(&mut self.full, sides[0].full.vectors, &mut self.pacer)?;
        *self.lone_bracket(0, start) = 1;
        for row in 0..grid.height() {
            // In from one edge to the middle, then out to the other edge.
            let (first, second) = (row % 2, 1 - row % 2);
            let column = |side: usize, at: usize| if side == 0 { at } else { grid.width - 1 - at };
            let inwards = (0..sides[first].main.active - 1).map(|at| (first, at, Some(at + 1)));
            let middle = sides[second].main.active - 1;
            let outwards = (0..=middle).rev().map(|at| (second, at, at.checked_sub(1)));
            for (side, at, next) in inwards.chain(outwards) {
                if (side, at) == (second, middle) {
                    self.turn_to(second)?;
                }
                let here = column(side, at);
                let next = next.filter(|&next| grid.goes_across(row, here.min(column(side, next))));
                let vertex = &sides[side].vertices[at];
                vectorized!(self.level, simd => match next {
                    Some(next) => self.take(Modular(simd, modulus), &sides[side], &vertex.edges[usize::from(next > at)]),
                    None => self.release(Modular(simd, modulus), &vertex.releases),
                })?;
                // After the last row, nothing is read but the one state that counts.
                if row + 1 < grid.height() && !grid.goes_down(row, here) {
                    self.end_pieces(&sides[side], at, next)?;
                }
            }
            row_done();
        }
        let side = grid.height() % 2;
        Ok(*self.lone_bracket(side, if side == 0 { target } else { grid.width - 1 - target }))
    }

    /// The state with one bracket, `at` positions from the active half's edge of the grid.
    fn lone_bracket(&mut self, side: usize, at: usize) -> &mut u64 {
        let (halves, layout) = (&self.program.halves, &self.program.sides[side].main);
        let mut frontier = vec![Symbol::Blank; layout.active + layout.passive];
        frontier[at] = Symbol::Open;
        let (active, passive) = frontier.split_at_mut(layout.active);
        passive.reverse();
        let height = isize::from(at < layout.active);
        number(
            &mut self.main,
            layout.part(height, halves.rank(active), 1 - height),
            halves.rank(passive),
        )
    }
}

fn zero(array: &mut Vec<Eight>, vectors: usize, pacer: &mut Pacer) -> Result<(), Stop> {
    array.clear();
    while array.len() < vectors {
        pacer.poll()?;
        array.resize(vectors.min(array.len() + (1 << 18)), Eight::default());
    }
    Ok(())
}
