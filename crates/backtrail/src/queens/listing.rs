//! Listing an empty board's solutions in the plain search's order, at the kernel's speed.
//!
//! The plain walk fills the first columns. The kernel finishes each such position in whatever
//! order suits it, and the endings are sorted. So addresses, checkpoints and shards are the plain
//! walk's own.

use std::cell::RefCell;

use fearless_simd::{Level, prelude::*};

use super::{
    batches::{Boards, Kernel, MOST_LINES, Rules},
    plain::{Columns, Position},
    symmetry,
};
use crate::{
    Stream,
    search::{Batch, Fence, Goal, Visit, Walk},
    simd::vectorized,
};

/// A note holds six rows of five bits; the last queen's row is the one left over.
const ROWS_PER_NOTE: usize = 6;
const MOST_FILLED: usize = 2 * ROWS_PER_NOTE + 1;

/// Finishes positions with the kernel.
struct Finisher {
    kernel: Kernel<2>,
    endings: Endings,
}

struct Endings {
    allowed: [u32; MOST_LINES + 1],
    /// The rows of all but the last queen, the first in the highest bits.
    found: Vec<u64>,
}

impl Finisher {
    fn new() -> Self {
        Self {
            kernel: Kernel::new(MOST_FILLED),
            endings: Endings { allowed: [0; _], found: Vec::new() },
        }
    }

    /// Passes `each` the solutions below `position`, in order.
    fn finish(
        &mut self,
        level: Level,
        problem: &Columns,
        position: &Position,
        mut each: impl FnMut(&[u32]),
    ) {
        let (size, filled) = (problem.size, position.queens.len());
        let Self { kernel, endings } = self;
        for column in filled..size {
            endings.allowed[size - column] = problem.safe(position, column, 0);
        }
        let free =
            position.queens.iter().fold(u32::MAX >> (32 - size), |free, row| free ^ 1 << row);
        endings.found.clear();
        kernel.start(size - filled, Boards { free, left: 0, right: 0, notes: [0; 2] }, endings);
        vectorized!(level, simd => while kernel.step(simd, endings) {});
        endings.found.sort_unstable();

        let mut queens = [0; 32];
        queens[..filled].copy_from_slice(&position.queens);
        for &(mut ending) in &endings.found {
            let mut spare = free;
            for queen in queens[filled..size - 1].iter_mut().rev() {
                (*queen, ending) = (ending as u32 % 32, ending / 32);
                spare ^= 1 << *queen;
            }
            queens[size - 1] = spare.trailing_zeros();
            if !problem.unique || symmetry::is_first_of_class(&queens[..size]) {
                each(&queens[..size]);
            }
        }
    }
}

impl Rules<2> for Endings {
    const LOOK: usize = 9;

    #[inline(always)]
    fn allowed(&self, line: usize) -> u32 {
        self.allowed[line]
    }

    #[inline(always)]
    fn placed<S: Simd>(
        &self,
        simd: S,
        line: usize,
        queen: S::u32s,
        child: &mut Boards<S::u32s, 2>,
    ) -> S::mask32s {
        // As a float, a lone bit has its position in the exponent, offset by 127.
        let exponent = queen.cast_signed().to_float::<S::f32s>().bitcast::<S::u32s>() >> 23;
        let row = (exponent + 1) & 31;
        let [low, high] = child.notes;
        child.notes =
            if line - 2 < ROWS_PER_NOTE { [low << 5 | row, high] } else { [low, high << 5 | row] };
        S::mask32s::splat(simd, true)
    }

    #[inline(always)]
    fn finished<S: Simd>(&mut self, _: S, boards: Boards<S::u32s, 2>, live: S::mask32s) {
        let [low, high] = [boards.notes[0].compress(live), boards.notes[1].compress(live)];
        let count = super::batches::lanes(live);
        let endings = low.as_slice().iter().zip(high.as_slice());
        let len = self.found.len();
        self.found.extend(
            endings.map(|(&low, &high)| u64::from(high) << (5 * ROWS_PER_NOTE) | u64::from(low)),
        );
        self.found.truncate(len + count);
    }
}

/// Passes `each` the solutions below `position`, unless it is too early to leave them to the kernel.
fn finish(
    level: Level,
    problem: &Columns,
    position: &Position,
    mut each: impl FnMut(&[u32]),
) -> Visit {
    thread_local! {
        static FINISHER: RefCell<Finisher> = RefCell::new(Finisher::new());
    }
    // A narrow board gives the kernel fewer columns, so that threads have enough to share.
    let most = MOST_FILLED.min(problem.size.saturating_sub(3));
    match problem.size - position.queens.len() {
        0 => each(&position.queens),
        left if (2..=most).contains(&left) => {
            FINISHER.with_borrow_mut(|finisher| finisher.finish(level, problem, position, each));
        }
        _ => return Visit::Descend,
    }
    Visit::Skip
}

/// The same list, a position's solutions at a time as they are asked for.
pub(super) fn solutions(problem: Columns) -> Stream<Vec<u32>> {
    let (size, mut walk, mut more) = (problem.size, Walk::new(problem), true);
    let (mut found, mut given) = (Vec::new(), 0);
    Stream::from_fn(move |search| {
        if more && given == found.len() {
            let control = search.begin_undivided("a lazy iterator")?;
            let (mut pacer, mut ticked) = (control.pacer(), Ok(()));
            found.clear();
            given = 0;
            more = walk.advance(Fence::NONE, |problem, position, _| {
                ticked = pacer.tick();
                match ticked.is_ok() && found.is_empty() {
                    true => finish(control.level(), problem, position, |rows| found.extend(rows)),
                    false => Visit::Pause,
                }
            });
            ticked?;
        }
        let rows = found.get(given..given + size);
        given += rows.map_or(0, <[_]>::len);
        Ok(rows.map(<[_]>::to_vec))
    })
}

/// The goal of a listing whose last columns go to the kernel.
pub(super) struct List<F> {
    pub level: Level,
    pub render: F,
}

impl<F: Fn(&[u32], &mut Vec<u8>) + Sync> Goal<Columns> for List<F> {
    fn visit(
        &self,
        problem: &Columns,
        position: &Position,
        _: &mut Option<i64>,
        batch: &mut Batch,
    ) -> Visit {
        let record = |queens: &[u32]| batch.record(|bytes| (self.render)(queens, bytes));
        finish(self.level, problem, position, record)
    }

    fn satisfied(&self, batch: &Batch) -> bool {
        batch.is_full()
    }
}
