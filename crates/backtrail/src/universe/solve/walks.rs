//! The affordable walks from the start, as lower bounds on the trolls before each vertex.
//!
//! They are listed in order of [`Task::promise`], and only as far as a target needs.

use std::collections::VecDeque;

use super::{
    graph::{EXIT, START},
    labels::{Label, Labels, Watch},
    method::{Fuel, Task},
};
use crate::{Stop, universe::purse::Toll};

/// How many steps back to look for a loop.
const LONGEST_LOOP: usize = 24;

pub(super) struct Walks<'a> {
    task: &'a Task,
    pub labels: Labels,
    /// The labels to extend: first those whose promise is `promise`, then one less, and so on.
    waiting: VecDeque<VecDeque<u32>>,
    promise: i64,
    /// Whether to look for loops, which makes a better table at a higher price.
    is_wary: bool,
    /// The work that the table has taken.
    pub work: usize,
}

impl<'a> Walks<'a> {
    pub fn new(task: &'a Task, is_wary: bool) -> Self {
        let labels = Labels::new(task.graph.len(), -(task.purse.gold as i64));
        let promise = task.promise(START, Toll::default());
        let mut walks = Self { task, labels, waiting: VecDeque::new(), promise, is_wary, work: 0 };
        walks.arrive(Label::at(START, 0), promise);
        walks
    }

    /// The shortest walk from the start that could go on as `rest` does.
    #[inline]
    pub fn before(&self, rest: &Label, work: &mut usize) -> Option<&Label> {
        let walks = self.labels.find(rest.vertex, rest.balance).inspect(|_| *work += 4);
        let fitting = walks.filter(|walk| walk.from != rest.from && walk.memory & rest.memory == 0);
        fitting.min_by_key(|walk| (walk.trolls, walk.steps))
    }

    /// Extends the table a little. False if it holds all the walks that promise `target`.
    pub fn grow(&mut self, target: i64, watch: &mut Watch, fuel: &mut Fuel) -> Result<bool, Stop> {
        let (before, mut is_growing) = (self.work, true);
        for _ in 0..16 {
            match self
                .waiting
                .front_mut()
                .filter(|_| self.promise >= target)
                .map(VecDeque::pop_front)
            {
                Some(Some(label)) => self.extend(label, watch),
                Some(None) => {
                    self.waiting.pop_front();
                    self.promise -= 1;
                }
                None => is_growing = false,
            }
        }
        fuel.burn(self.work - before).map(|()| is_growing)
    }

    fn extend(&mut self, parent: u32, watch: &mut Watch) {
        let (task, label) = (self.task, self.labels.get(parent));
        if self.is_wary && task.graph.sign(label.vertex) == task.helpful_sign() {
            self.look_back(parent, watch);
        }
        for &vertex in task.graph.neighbors(label.vertex) {
            self.work += 8;
            let toll =
                Toll { balance: label.balance, trolls: label.trolls } + task.graph.toll(vertex);
            let (gold, silver) = (i64::from(toll.gold()), i64::from(toll.trolls - toll.gold()));
            let is_possible = gold <= task.gold_trolls && silver <= task.silver_trolls;
            if vertex != START
                && is_possible
                && task.purse.affords(toll)
                && let promise @ 0.. = task.promise(vertex, toll)
                && let Some(memory) = watch.step(&label, vertex)
            {
                let (Toll { balance, trolls }, steps, from) = (toll, label.steps + 1, label.vertex);
                self.arrive(
                    Label { vertex, balance, trolls, steps, memory, parent, from },
                    promise,
                );
            }
        }
    }

    #[inline]
    fn arrive(&mut self, label: Label, promise: i64) {
        if let Some(number) = self.labels.insert(label, &mut self.work)
            && label.vertex != EXIT
        {
            let behind = (self.promise - promise) as usize;
            self.waiting.resize_with(self.waiting.len().max(behind + 1), VecDeque::new);
            self.waiting[behind].push_back(number);
        }
    }

    /// Forbids a short loop that has just changed metal at the same troll again.
    fn look_back(&mut self, number: u32, watch: &mut Watch) {
        let (graph, label) = (&self.task.graph, self.labels.get(number));
        let earlier = || self.labels.lineage(label.parent).take(LONGEST_LOOP);
        self.work += 3 * LONGEST_LOOP;
        if let Some((length, again)) =
            earlier().enumerate().find(|(_, it)| it.vertex == label.vertex)
            && (label.balance - again.balance).signum() == graph.sign(label.vertex)
        {
            self.work +=
                watch.forbid(graph, label.vertex, earlier().take(length).map(|it| it.vertex));
        }
    }
}
