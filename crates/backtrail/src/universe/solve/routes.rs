//! A* over walks that learn from their loops, for purses that are barely enough.
//!
//! The search runs from the exit back to the start, with [`Walks`] as its estimate, and aims at the
//! bound. If no walk reaches it, the bound falls. If a path does, it is the best. If a walk with
//! loops does, those loops are forbidden and the search begins again.

use std::{cmp::Reverse, collections::BinaryHeap};

use super::{
    graph::{EXIT, NONE, START},
    labels::{Label, Labels, Watch},
    method::{Fuel, Method, Standing, Task},
    walks::Walks,
};
use crate::{Stop, universe::purse::Toll};

/// Where this much memory has not settled the answer, more rarely does.
const MOST_BYTES: usize = 512 << 20;

pub(super) struct Routes<'a> {
    task: &'a Task,
    watch: Watch,
    walks: Walks<'a>,
    /// The work of the searches since `walks` was begun.
    work: usize,
    /// The work of `walks` at which to try another.
    next_try: usize,
    /// The next pass's target. Where the bound is far lower, as it is when any path will do, one
    /// pass at each level on the way down learns the loops while they are few.
    aim: i64,
    pass: Option<Pass>,
    labels: Labels,
    /// By the trolls and the steps of the whole walk, then the steps that are still a guess.
    open: BinaryHeap<Reverse<(u64, u32)>>,
    /// Scratch: each vertex's latest place in a walk.
    places: Vec<u32>,
    knots: usize,
}

/// One run of A*.
#[derive(Clone, Copy)]
struct Pass {
    target: i64,
    watched: usize,
    /// Once a walk has reached the start, how many labels there may be.
    last_label: Option<usize>,
}

impl Routes<'_> {
    /// How often the latest whole walk entered a cell again.
    pub fn knots(&self) -> usize {
        self.knots
    }

    fn bytes(&self) -> usize {
        let tables = self.walks.labels.bytes() + self.labels.bytes() + self.watch.bytes();
        tables + 32 * self.open.capacity() + 4 * self.places.len()
    }

    #[inline]
    fn consider(&mut self, label: Label, target: i64) {
        self.work += 15;
        let Some(guess) = self.walks.before(&label, &mut self.work) else { return };
        let trolls = label.trolls + guess.trolls;
        if self.task.purse.bars() - i64::from(trolls) >= target
            && let Some(number) = self.labels.insert(label, &mut self.work)
        {
            let short = |steps: u32| u64::from(steps.min(0xffff));
            let steps = short(label.steps + guess.steps) << 16 | short(guess.steps);
            self.open.push(Reverse(((trolls as u64) << 32 | steps, number)));
            self.work += 60;
        }
    }

    /// A label here counts the trolls after its vertex.
    fn extend(&mut self, parent: u32, target: i64) {
        let (label, graph) = (self.labels.get(parent), &self.task.graph);
        let (toll, steps, from) = (graph.toll(label.vertex), label.steps + 1, label.vertex);
        let (balance, trolls) = (label.balance - toll.balance, label.trolls + toll.trolls);
        for &vertex in graph.neighbors(label.vertex).iter().filter(|&&vertex| vertex != EXIT) {
            if let Some(memory) = self.watch.step(&label, vertex) {
                self.consider(
                    Label { vertex, balance, trolls, steps, memory, parent, from },
                    target,
                );
            }
        }
    }

    /// Offers a whole walk without its loops, and forbids them.
    fn learn(&mut self, label: u32, standing: &mut Standing) {
        let graph = &self.task.graph;
        let walk: Vec<_> = self.labels.lineage(label).map(|label| label.vertex).collect();
        let mut loops = Vec::new();
        for (place, &vertex) in (0..).zip(&walk) {
            match std::mem::replace(&mut self.places[vertex as usize], place) {
                NONE => {}
                before => loops.push(before as usize..place as usize),
            }
        }
        let after = |&vertex: &u32| walk.get(self.places[vertex as usize] as usize + 1).copied();
        standing.offer(self.task, &std::iter::successors(Some(START), after).collect::<Vec<_>>());
        walk.iter().for_each(|&vertex| self.places[vertex as usize] = NONE);
        self.work += 20 * walk.len();
        self.knots = loops.len();
        // A walk that goes round twice ties many knots, and one of them is enough to forbid it.
        // Helpful trolls come first, since they are what it came for.
        let helpful = self.task.helpful_sign();
        loops.sort_by_key(|around| (-helpful * graph.sign(walk[around.start]), around.len()));
        let mut is_forbidden = vec![false; walk.len()];
        for around in loops {
            if !is_forbidden[around.clone()].contains(&true) {
                is_forbidden[around.clone()].fill(true);
                let around = &walk[around];
                self.work += self.watch.forbid(graph, around[0], around.iter().copied());
            }
        }
    }

    /// Where no path is known, a few loops near the start can swell the whole estimate. Once they
    /// are forbidden a new one may be far smaller, so that is tried whenever the work has doubled.
    fn try_afresh(&mut self, target: i64, fuel: &mut Fuel) -> Result<(), Stop> {
        self.next_try = 2 * self.walks.work;
        let mut fresh = Walks::new(self.task, true);
        while fresh.work < self.walks.work / 8 {
            fuel.hold(self.bytes() + fresh.labels.bytes())?;
            if !fresh.grow(target, &mut self.watch, fuel)? {
                (self.walks, self.work) = (fresh, 0);
                break;
            }
        }
        Ok(())
    }

    /// Works on the estimate or, once that is complete, begins a pass.
    fn prepare(&mut self, target: i64, fuel: &mut Fuel) -> Result<Option<Pass>, Stop> {
        // What the passes have learned makes a sharper estimate, which is soon worth its cost.
        if self.work > self.walks.work / 3 + 100_000 {
            (self.walks, self.work) = (Walks::new(self.task, true), 0);
        }
        if self.walks.grow(target, &mut self.watch, fuel)? {
            return Ok(None);
        }
        fuel.burn(self.labels.clear())?;
        self.open.clear();
        for balance in target - self.task.purse.gold as i64..=self.walks.labels.highest() {
            self.consider(Label { from: EXIT, ..Label::at(EXIT, balance as i32) }, target);
        }
        Ok(Some(Pass { target, watched: self.watch.size, last_label: None }))
    }

    /// One step of a pass. False if the pass has nothing more to give.
    fn advance(&mut self, pass: &mut Pass, standing: &mut Standing) -> bool {
        let is_over = pass.last_label.is_some_and(|last| self.labels.len() > last);
        let Some(Reverse((_, label))) = self.open.pop().filter(|_| !is_over) else { return false };
        if self.labels.get(label).vertex == START {
            // A few more walks come cheaply after the first, and each teaches something.
            pass.last_label.get_or_insert(self.labels.len() * 3 / 2);
            self.learn(label, standing);
        } else {
            self.extend(label, pass.target);
        }
        true
    }
}

impl<'a> Method<'a> for Routes<'a> {
    fn new(task: &'a Task, fuel: &mut Fuel) -> Result<Self, Stop> {
        let vertices = task.graph.len();
        fuel.hold(28 * vertices)?;
        // Where the obvious paths fail, a first table that allowed every loop would be vast.
        let is_stuck = task.first_paths.iter().all(|path| task.toll(path).is_err());
        Ok(Self {
            task,
            watch: Watch::new(vertices),
            walks: Walks::new(task, is_stuck),
            work: 0,
            next_try: 100_000,
            aim: task.promise(START, Toll::default()),
            pass: None,
            labels: Labels::new(vertices, -(task.purse.gold as i64)),
            open: BinaryHeap::new(),
            places: vec![NONE; vertices],
            knots: 0,
        })
    }

    fn run(&mut self, standing: &mut Standing, fuel: &mut Fuel) -> Result<bool, Stop> {
        while fuel.remains() && !standing.is_settled() {
            if self.bytes() > MOST_BYTES {
                return Ok(false);
            }
            fuel.hold(self.bytes())?;
            let target = self.aim.max(standing.bound);
            let pass = match self.pass.take().filter(|pass| pass.target == target) {
                None if standing.best.gold < 0 && self.walks.work > self.next_try => {
                    self.try_afresh(target, fuel).map(|()| None)?
                }
                None => self.prepare(target, fuel)?,
                pass => pass,
            };
            let Some(mut pass) = pass else { continue };
            let before = self.work;
            if self.advance(&mut pass, standing) {
                self.pass = Some(pass);
            } else if target > standing.bound {
                self.aim = target - 1;
            } else if pass.last_label.is_none() {
                self.aim = target - 1;
                standing.limit(self.aim);
            } else if pass.watched == self.watch.size && !standing.is_settled() {
                return Ok(false);
            }
            fuel.burn(self.work - before + 20)?;
        }
        Ok(true)
    }
}
