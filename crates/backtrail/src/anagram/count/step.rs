//! Using up one letter in the arrays, on every thread.
//!
//! Words with the same outer letters lead from each block to the same other block, and so link the
//! blocks into chains that have nothing to do with each other. Threads share out the chains, and
//! then all go on to the next such group of words. Groups that each take over half of some letter
//! need not wait for one another: no block that one of them writes is read by any.

use std::{
    ops::Range,
    sync::{
        PoisonError,
        atomic::{AtomicUsize, Ordering::*},
    },
};

use fearless_simd::Simd;
use hashbrown::HashMap;

use super::{
    Class, Sweep,
    arrivals::Arrivals,
    dense::{Block, layer},
    number::Number,
};
use crate::{
    Stop,
    anagram::bag::Bag,
    search::{Pacer, Reservation},
    simd::vectorized,
};

/// The fewest cells times classes that are worth a thread.
const WORTH_A_THREAD: usize = 10_000_000;

pub(super) struct Step<'s, 'a, const N: usize, T> {
    sweep: &'s Sweep<'a, N, T>,
    blocks: &'s [Block<T>],
    /// The outer letters of each block's rests.
    rests: Vec<Bag<N>>,
    cells: usize,
    /// In order of their rounds, and there of their groups.
    moves: Vec<Move<N>>,
    /// By how far a rest moves within its block, which tells the inner letters that are taken.
    arrivals: HashMap<usize, Arrivals>,
    _memory: Reservation<'a>,
}

/// Taking a word of a class.
struct Move<const N: usize> {
    class: Class<N>,
    outer: Bag<N>,
    /// The first outer letter of which it takes over half.
    most_of: Option<usize>,
    /// How many blocks a rest moves by, and how many cells within its block.
    leap: usize,
    shift: usize,
}

impl<'s, 'a, const N: usize, T: Number> Step<'s, 'a, N, T> {
    /// The `outer` axes, of which the first is the letter's, tell the blocks apart.
    pub fn new(
        sweep: &'s Sweep<'a, N, T>,
        blocks: &'s [Block<T>],
        outer: Range<usize>,
        classes: Vec<Class<N>>,
    ) -> Result<Self, Stop> {
        let (packing, mut pacer) = (&sweep.menu.packing, sweep.control.pacer());
        let inner = outer.end..packing.places();
        let mut rests = vec![Bag::EMPTY];
        for place in outer.clone().rev() {
            let (one, known) = (packing.pack([place]), rests.len());
            (0..known * (sweep.extent(place) - 1)).for_each(|at| rests.push(rests[at] + one));
        }

        let (mut moves, mut arrivals) = (Vec::new(), HashMap::default());
        let mut bytes = size_of_val(&rests[..]) + classes.len() * size_of::<Move<N>>();
        let mut memory = sweep.control.reserve(bytes)?;
        for class in classes {
            pacer.tick()?;
            let need = |place| packing.count(class.bag, place);
            let (leap, shift) = (sweep.index(class.bag, &outer), sweep.index(class.bag, &inner));
            for taken in 1..=class.copies {
                let axis = |place| (sweep.extent(place), taken * need(place));
                arrivals.entry(taken * shift).or_insert_with(|| {
                    let new = Arrivals::new(inner.clone().map(axis));
                    bytes += new.bytes();
                    new
                });
            }
            memory.resize(bytes)?;
            let most_of = outer.clone().find(|&place| 2 * need(place) >= sweep.extent(place));
            moves.push(Move { outer: rests[leap], most_of, leap, shift, class });
        }
        moves.sort_by_key(|taking| (taking.most_of, taking.leap));
        Ok(Self {
            sweep,
            blocks,
            rests,
            cells: sweep.cells(&inner),
            moves,
            arrivals,
            _memory: memory,
        })
    }

    /// `report` hears the share that is done.
    pub fn run(&self, report: impl Fn(f64) + Sync) -> Result<(), Stop> {
        let is_with = |a: &Move<N>, b: &Move<N>| {
            a.leap == b.leap || a.most_of.is_some() && a.most_of == b.most_of
        };
        let rounds: Vec<_> = self.moves.chunk_by(is_with).collect();
        let size = (self.blocks.len() * self.cells).saturating_mul(self.moves.len());
        let control = self.sweep.control;
        let threads =
            control.threads().min(size / WORTH_A_THREAD).min(self.blocks.len() / 2).max(1);
        // An odd number deals each part its share of every kind of block.
        let parts = self.blocks.len().min((16 * threads) | 1);

        let (taken, finished, done) = <(AtomicUsize, AtomicUsize, AtomicUsize)>::default();
        let work = || {
            let mut pacer = control.pacer();
            loop {
                let task = taken.fetch_add(1, Relaxed);
                let Some(round) = rounds.get(task / parts) else { return Ok(()) };
                let _finish = Finish(&finished);
                while finished.load(Acquire) < task - task % parts {
                    pacer.tick()?;
                    std::thread::yield_now();
                }
                for head in (task % parts..self.blocks.len()).step_by(parts) {
                    pacer.tick()?;
                    for group in round.chunk_by(|a, b| a.leap == b.leap) {
                        self.chain(head, group, &mut pacer)?;
                    }
                }
                if threads > 1 || size > WORTH_A_THREAD {
                    let done = done.fetch_add(round.len(), Relaxed);
                    report(done as f64 / (parts * self.moves.len()) as f64);
                }
            }
        };
        control.together(threads, work).into_iter().collect()
    }

    /// Takes a group's words along the chain of blocks that ends in `head`, if one does.
    #[inline]
    fn chain(&self, head: usize, group: &[Move<N>], pacer: &mut Pacer) -> Result<(), Stop> {
        let (packing, outer) = (&self.sweep.menu.packing, group[0].outer);
        if packing.fits(outer, self.rests[head]) {
            return Ok(());
        }
        let (mut room, mut links) = (self.rests[self.rests.len() - 1] - self.rests[head], 0);
        while packing.fits(outer, room) {
            (room, links) = (room - outer, links + 1);
        }
        if links == 0 {
            return Ok(());
        }
        vectorized!(self.sweep.control.level(), simd => {
            for taking in group {
                // Each block draws on later ones, which this class has not yet changed.
                for link in 0..links {
                    for taken in 1..=taking.class.copies.min(links - link) {
                        self.add(simd, head + link * taking.leap, taking, taken, pacer)?;
                    }
                }
            }
            Ok(())
        })
    }

    /// Adds to the block `to` the ways to reach it with `taken` words of a class.
    #[inline(always)]
    fn add<S: Simd>(
        &self,
        simd: S,
        to: usize,
        taking: &Move<N>,
        taken: usize,
        pacer: &mut Pacer,
    ) -> Result<(), Stop> {
        let mut target = self.blocks[to].write().unwrap_or_else(PoisonError::into_inner);
        let source = self.blocks[to + taken * taking.leap].read();
        let source = source.unwrap_or_else(PoisonError::into_inner);
        let (shift, rise) = (taken * taking.shift, if self.sweep.budget > 0 { taken } else { 0 });
        let (arrivals, ways) = (&self.arrivals[&shift], self.sweep.ways.of(taking.class.size));
        for (used, (cells, weight)) in source.iter().zip(&ways[taken - 1]).enumerate() {
            if !cells.is_empty() {
                // Big numbers are slow, and may follow many quick steps.
                if T::BYTES * self.cells > 1 << 16 {
                    pacer.poll()?
                } else {
                    pacer.tick()?
                }
                arrivals.add(
                    simd,
                    layer(&mut target, used + rise, self.cells),
                    &cells[shift..],
                    weight,
                );
            }
        }
        Ok(())
    }
}

/// Counts a task as finished however it ends, so that no thread waits for it for ever.
struct Finish<'a>(&'a AtomicUsize);

impl Drop for Finish<'_> {
    fn drop(&mut self) {
        self.0.fetch_add(1, Release);
    }
}
