//! Dijkstra's method, for graphs with weights.
//!
//! In a large graph each vertex is several misses of the cache, so the nearest few are taken
//! together and their misses overlap. The first of them is settled. Any other may yet improve,
//! and then waits again.

use std::{cmp::Reverse, collections::BinaryHeap, hint::black_box};

use super::{
    adjacency::{AHEAD, Adjacency},
    reached::{Cost, NONE, Reached, known, walk_back},
};
use crate::{Stop, search::Control};

/// Vertices by cost, as bits: numbers that are not negative sort as their bits do. Only the
/// nearest are kept in order, in a heap that fits the cache.
#[derive(Default)]
struct Waiting {
    near: BinaryHeap<Reverse<(u64, u32)>>,
    /// None is nearer than `horizon`, and none in the heap is farther.
    far: Vec<(u64, u32)>,
    horizon: u64,
}

impl Waiting {
    #[inline(always)]
    fn push(&mut self, cost: f64, vertex: u32) {
        let entry = (cost.to_bits(), vertex);
        if entry.0 < self.horizon { self.near.push(Reverse(entry)) } else { self.far.push(entry) }
    }

    /// Moves a share of the far vertices into the heap, if that is empty.
    fn refill(&mut self) {
        if self.near.is_empty() && !self.far.is_empty() {
            let kept = self.far.len() - self.far.len().min(64 + self.far.len() / 8);
            self.horizon = self.far.select_nth_unstable_by_key(kept, |entry| Reverse(entry.0)).1.0;
            self.near.extend(self.far.drain(kept..).map(Reverse));
        }
    }

    fn len(&self) -> usize {
        self.near.len() + self.far.len()
    }
}

/// A search from one vertex.
struct Growth<'a> {
    lists: &'a Adjacency,
    reached: Vec<Reached<Cost>>,
    waiting: Waiting,
    taken: Vec<(u64, u32)>,
    /// A cost, and the two ends of the edge that offers it.
    offers: Vec<(f64, u32, u32)>,
}

impl<'a> Growth<'a> {
    fn new(lists: &'a Adjacency, start: u32) -> Self {
        let (mut reached, mut waiting) =
            (bytemuck::zeroed_vec(lists.vertices()), Waiting::default());
        reached[start as usize] = Reached { cost: Cost::new(0.0), predecessor: NONE };
        waiting.push(0.0, start);
        Self { lists, reached, waiting, taken: Vec::new(), offers: Vec::new() }
    }

    fn bytes(&self) -> usize {
        16 * (self.reached.len() + self.waiting.near.capacity() + self.waiting.far.capacity())
    }

    /// Every vertex that costs less than this is settled.
    fn radius(&mut self) -> f64 {
        self.waiting.refill();
        self.waiting.near.peek().map_or(f64::INFINITY, |entry| f64::from_bits(entry.0.0))
    }

    /// Takes the nearest few vertices, and tells `improved` of each that they lead to for less.
    #[inline(always)]
    fn step(&mut self, mut improved: impl FnMut(u32, f64)) {
        let Self { lists, reached, waiting, taken, offers } = self;
        let count = (waiting.len() / 256).clamp(1, AHEAD);
        taken.clear();
        taken.extend((0..count).map_while(|_| waiting.near.pop()).map(|entry| entry.0));

        let cost_of = |vertex: u32| reached[vertex as usize].cost.get().to_bits();
        black_box(taken.iter().fold(0, |sample, entry| sample ^ cost_of(entry.1)));
        taken.retain(|&(cost, vertex)| cost == cost_of(vertex));
        lists.fetch(taken.iter().map(|entry| entry.1));
        for &(cost, from) in &*taken {
            offers.extend(
                lists.steps(from).map(|(to, step)| (f64::from_bits(cost) + step, from, to)),
            );
        }
        black_box(offers.iter().fold(0, |sample, offer| sample ^ cost_of(offer.2)));
        for (cost, predecessor, to) in offers.drain(..) {
            if cost < reached[to as usize].cost.get() {
                reached[to as usize] = Reached { cost: Cost::new(cost), predecessor };
                waiting.push(cost, to);
                improved(to, cost);
            }
        }
    }

    fn path_to(&self, vertex: u32) -> Vec<u32> {
        walk_back(vertex, |at| known(self.reached[at as usize].predecessor))
    }
}

/// The cost of each vertex, and its predecessor.
pub(super) fn distances(
    lists: &Adjacency,
    start: u32,
    control: &Control,
) -> Result<Vec<Reached<Cost>>, Stop> {
    let (mut memory, mut pacer) = (control.reserve(16 * lists.vertices())?, control.pacer());
    let mut growth = Growth::new(lists, start);
    while growth.radius().is_finite() {
        pacer.tick()?;
        memory.resize(growth.bytes())?;
        growth.step(|_, _| {});
    }
    Ok(growth.reached)
}

/// A shortest path, sought from both ends until their radii add up to the best one met.
pub(super) fn path(
    lists: [&Adjacency; 2],
    ends: [u32; 2],
    control: &Control,
) -> Result<Option<Vec<u32>>, Stop> {
    let (mut memory, mut pacer) = (control.reserve(32 * lists[0].vertices())?, control.pacer());
    let [mut out, mut back] = [0, 1].map(|side| Growth::new(lists[side], ends[side]));
    let (mut least, mut meeting) = (back.reached[ends[0] as usize].cost.get(), ends[0]);
    while out.radius() + back.radius() < least {
        pacer.tick()?;
        memory.resize(out.bytes() + back.bytes())?;
        let (near, far) = if out.waiting.len() <= back.waiting.len() {
            (&mut out, &back)
        } else {
            (&mut back, &out)
        };
        near.step(|vertex, cost| {
            let whole = cost + far.reached[vertex as usize].cost.get();
            if whole < least {
                (least, meeting) = (whole, vertex);
            }
        });
    }
    Ok(least.is_finite().then(|| {
        let rest = back.path_to(meeting).into_iter().rev().skip(1);
        out.path_to(meeting).into_iter().chain(rest).collect()
    }))
}
