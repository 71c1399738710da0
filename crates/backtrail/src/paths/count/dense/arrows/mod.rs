//! The sweep of a grid whose ends may lie anywhere.
//!
//! Brackets would have to mark which pieces run to the ends, which makes many more states. Arrows
//! record only which way each piece crosses the frontier, and nothing of how they are joined. That
//! lets closed loops in, so each loop is made to count `i` one way round and `−i` the other, where
//! `i² = −1`: together, nothing. Physicists know this as the vertex form of a loop model.

mod layout;
mod rules;
mod sums;

use fearless_simd::Level;

use self::{
    layout::Layout,
    rules::{STATUSES, Status, Step},
    sums::{LANES, Ring, Term},
};
use super::{
    Grid,
    halves::{Halves, SYMBOLS},
    moduli::Moduli,
};
use crate::{
    BigUint, Stop,
    search::{Control, Pacer},
    simd::vectorized,
};

/// [`Ring::moduli`] are enough for a count of this many bits.
const MOST_CYCLES: usize = 24_000;

/// A rough guess at the time in nanoseconds, if there are moduli enough.
pub(super) fn cost(grid: &Grid) -> Option<f64> {
    let steps = grid.width * grid.height() * (grid.cycles / 30 + 1);
    let step = 0.14 * states(grid.width) as f64 + 450.0 * grid.width as f64;
    (grid.cycles <= MOST_CYCLES).then_some(step * steps as f64)
}

/// No layout has more states.
fn states(width: usize) -> usize {
    STATUSES.len() * Halves::new(width, width).count(width - 1, 0)
}

/// The number of paths. `report` hears the share that is done.
pub(super) fn count(
    grid: &Grid,
    threads: usize,
    control: &Control,
    report: &(dyn Fn(f64) + Sync),
) -> Result<BigUint, Stop> {
    let (halves, size) = (Halves::new(grid.width, grid.width), states(grid.width) + LANES);
    Moduli::new(grid, Ring::moduli(), control)?.count(threads, 8 * size, control, report, || {
        let [numbers, spare] = [size; 2].map(|size| vec![0; size]);
        let (layout, level) = (Layout::new(&halves, [0, 0], 0, 0), control.level());
        let mut table = Table { layout, numbers, spare, level, pacer: control.pacer() };
        move |modulus, row_done: &dyn Fn()| table.sweep(grid, Ring::new(modulus), row_done)
    })
}

/// The weight of each state, and room for the next.
struct Table<'a> {
    layout: Layout<'a>,
    numbers: Vec<u32>,
    spare: Vec<u32>,
    level: Level,
    pacer: Pacer<'a>,
}

impl<'a> Table<'a> {
    /// The number of paths through `grid`, in `ring`.
    fn sweep(&mut self, grid: &Grid, ring: Ring, row_done: &dyn Fn()) -> Result<u64, Stop> {
        let (halves, others) = (self.layout.halves, grid.width - 1);
        // It begins as if it had finished an empty row above the grid.
        self.layout = Layout::new(halves, [others, 0], 0, 0);
        for numbers in self.numbers.chunks_mut(1 << 20) {
            self.pacer.poll()?;
            numbers.fill(0);
        }
        self.numbers[self.layout.blank(Status::Full)] = 1;
        for row in 0..=grid.height() {
            for at in 0..if row < grid.height() { grid.width } else { 1 } {
                if self.layout.along == 1 && 2 * at >= others {
                    self.transpose()?;
                }
                self.advance(&Step::new(grid, row, at, self.layout.total), ring)?;
                if at == 0 {
                    // What was behind is now ahead, and lies just as it did.
                    self.layout = Layout::new(halves, [0, others], self.layout.total, 1);
                }
            }
            if row > 0 {
                row_done();
            }
        }
        Ok(self.numbers[self.layout.blank(Status::Idle)].into())
    }

    /// Works out each rectangle of the next states from the few that lead to it.
    fn advance(&mut self, step: &Step, ring: Ring) -> Result<(), Stop> {
        let Self { layout: old, numbers, spare, level, pacer } = self;
        let (halves, shift) = (old.halves, usize::from(step.is_across));
        let lengths = [old.lengths[0] + shift, old.lengths[1] - shift];
        let new = Layout::new(halves, lengths, old.total + step.source, old.along);
        // A step across adds the arrow below one cell, and takes away that above the next.
        let (arrows, mut terms) = (&SYMBOLS[..1 + 2 * shift], Vec::new());
        for (status, heights @ [behind, ahead]) in new.matrices() {
            for &down in arrows {
                let before = behind - down.rise();
                let size = [halves.count(old.lengths[0], before), halves.count(lengths[1], ahead)];
                if size.contains(&0) {
                    continue;
                }
                terms.clear();
                for (from, &up) in
                    STATUSES.into_iter().flat_map(|it| arrows.iter().map(move |up| (it, up)))
                {
                    if let Some((to, power)) = step.outcome(from, down.rise(), up.rise(), heights)
                        && to == status
                    {
                        let first = halves.first_ending(old.lengths[1], ahead + up.rise(), up);
                        terms.push(Term { rows: old.rows(from, before, [0, first]), power });
                    }
                }
                let to =
                    new.rows(status, behind, [halves.first_ending(lengths[0], behind, down), 0]);
                let size = new.oriented(size);
                vectorized!(*level, simd => ring.sum(simd, (numbers, &terms), (spare, to), size, pacer))?;
            }
        }
        self.take_spare(new);
        Ok(())
    }

    /// Lays the longer half along the rows, so that they fill vectors.
    fn transpose(&mut self) -> Result<(), Stop> {
        let Self { layout: old, numbers, spare, level, pacer } = self;
        let new = Layout::new(old.halves, old.lengths, old.total, 1 - old.along);
        for (status, heights) in old.matrices() {
            let [from, to] = [&*old, &new].map(|layout| layout.rows(status, heights[0], [0, 0]));
            let size = old.oriented(old.size(heights));
            vectorized!(*level, simd => sums::transpose(simd, (numbers, from), (spare, to), size, pacer))?;
        }
        self.take_spare(new);
        Ok(())
    }

    fn take_spare(&mut self, layout: Layout<'a>) {
        std::mem::swap(&mut self.numbers, &mut self.spare);
        self.layout = layout;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_moduli_last_for_the_largest_count() {
        let is_prime = |&n: &u64| (2..=n.isqrt()).all(|factor| n % factor != 0);
        let needed = MOST_CYCLES / 30 + 1;
        let primes: Vec<_> = Ring::moduli().filter(is_prime).take(needed).collect();
        assert!(primes.len() == needed && primes[needed - 1] > 1 << 30);
    }
}
