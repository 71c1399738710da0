//! The cheapest collections, by searches under a limit that rises from round to round.
//!
//! The rounds find nothing until they are nearly done, which for a paragraph is never. So a long
//! search gives a share of its work to a dive: one without that limit, among the likeliest words.

use std::collections::BTreeSet;

use super::{
    branch::{Branching, Found},
    crew::Crew,
};
use crate::{
    Problem, Stop,
    anagram::tree::{Draft, Tree},
    search::{Control, Fence, Reservation, Visit, Walk},
};

/// The stacks of a round, and so the most threads that it can keep busy.
const STACKS: usize = 64;
const DIVE_STACKS: usize = 8;
const DIVE_WORDS: usize = 4096;
/// The rounds have this much work to themselves.
const HEAD_START: u64 = 10_000_000;
/// A round of less work than this says nothing of how the next will grow.
const TRIFLE: u64 = 100_000;

pub(super) struct Best<'a> {
    wanted: usize,
    /// Whether words are the phrase's own, which are not wanted.
    is_own: &'a dyn Fn(&[u32]) -> bool,
    pub met_own_words: bool,
    pub found: BTreeSet<Found>,
    /// Every collection that costs less than this has been met.
    pub settled: i64,
    control: &'a Control<'a>,
    memory: Reservation<'a>,
    bytes: usize,
}

impl<'a> Best<'a> {
    pub fn new(
        wanted: usize,
        is_own: &'a dyn Fn(&[u32]) -> bool,
        control: &'a Control,
    ) -> Result<Self, Stop> {
        let (found, memory) = (BTreeSet::new(), control.reserve(0)?);
        Ok(Self {
            wanted,
            is_own,
            met_own_words: false,
            found,
            settled: 0,
            control,
            memory,
            bytes: 0,
        })
    }

    pub fn search<const N: usize>(&mut self, branching: &Branching<N>) -> Result<(), Stop> {
        if branching.is_spelled() {
            return self.keep([Found { cost: 0, words: Vec::new() }]);
        }
        let (control, columns) = (self.control, &branching.columns);
        let Some(root) = branching.root(control)? else { return Ok(()) };
        let limit =
            |best: &Self, most: i64| best.limit().min(most).div_euclid(columns.unit) * columns.unit;

        let (mut dive, mut spent) = (None, 0);
        let (mut rise, mut last_work) = (1000, 0);
        self.settled = root.floor.max(0.0) as i64;
        while self.settled <= limit(self, columns.ceiling) {
            control.report(|progress| progress.bound = Some(self.settled));
            let target = limit(self, columns.ceiling.min(self.settled + rise.max(columns.unit)));
            let mut round = Crew::new(branching, root.within(target), STACKS, control)?;
            while !round.is_done() {
                self.shift(&mut round, limit(self, target))?;
                let share = if self.found.len() < self.wanted { 2 } else { 8 };
                let Some(due) = (spent + round.work).checked_sub(HEAD_START) else { continue };
                let dive = match &mut dive {
                    Some(dive) => dive,
                    None => dive.insert(Crew::new(
                        branching,
                        root.narrowed(DIVE_WORDS),
                        DIVE_STACKS,
                        control,
                    )?),
                };
                while dive.work < due / share && !dive.is_done() {
                    self.shift(dive, limit(self, columns.ceiling))?;
                }
            }
            self.settled = limit(self, target) + columns.unit;
            rise = next_rise(rise, last_work, round.work).min(columns.ceiling);
            (spent, last_work) = (spent + round.work, round.work);
        }
        Ok(())
    }

    /// Goes through every collection. Where they have few words, that beats ranking many of them.
    pub fn sift<const N: usize>(&mut self, tree: Tree<N>, costs: &[i64]) -> Result<(), Stop> {
        let (mut pacer, mut outcome) = (self.control.pacer(), Ok(()));
        let mut visit = |tree: &Tree<N>, draft: &Draft<N>| {
            pacer.tick()?;
            let mut offer = |last: Option<usize>| {
                let places = draft.path.iter().map(|&(at, _)| at).chain(last);
                let mut words = Vec::from_iter(places.map(|at| tree.menu.word(at)));
                words.sort_unstable();
                let cost = words.iter().map(|&word| costs[word as usize]).sum();
                if cost <= self.limit() { self.keep([Found { cost, words }]) } else { Ok(()) }
            };
            if tree.is_solution(draft) {
                offer(None)?;
            } else if draft.rest.words == 1 {
                let mut lasts =
                    tree.menu.spelling(draft.rest.bag).filter(|&at| at >= tree.resume(draft));
                lasts.try_for_each(|at| offer(Some(at)))?;
            } else {
                return Ok(Visit::Descend);
            }
            Ok(Visit::Skip)
        };
        Walk::new(tree).advance(Fence::NONE, |tree, draft, _| {
            visit(tree, draft).unwrap_or_else(|stop| {
                outcome = Err(stop);
                Visit::Pause
            })
        });
        outcome
    }

    /// The most that another collection may cost and still be wanted.
    fn limit(&self) -> i64 {
        match self.found.len() < self.wanted {
            true => i64::MAX,
            false => self.found.last().map_or(0, |worst| worst.cost) - 1,
        }
    }

    fn shift<const N: usize>(&mut self, crew: &mut Crew<N>, limit: i64) -> Result<(), Stop> {
        let outcome = crew.shift(limit);
        self.keep(crew.found()).and(outcome)
    }

    fn keep(&mut self, news: impl IntoIterator<Item = Found>) -> Result<(), Stop> {
        // There is room for its words as strings too.
        let bytes = |found: &Found| 160 + 64 * found.words.len();
        for found in news.into_iter().filter(|found| found.cost >= self.settled) {
            let size = bytes(&found);
            if (self.is_own)(&found.words) {
                self.met_own_words = true;
            } else if self.found.insert(found) {
                self.bytes += size;
            }
            if self.found.len() > self.wanted {
                self.bytes -= self.found.pop_last().as_ref().map_or(0, bytes);
            }
        }
        self.control.report(|progress| progress.best = self.found.first().map(|best| best.cost));
        self.memory.resize(self.bytes)
    }
}

/// The last round is most of the work only if each takes a good deal more than the one before.
fn next_rise(rise: i64, last_work: u64, work: u64) -> i64 {
    match 10 * work / last_work.max(TRIFLE) {
        // Nearly every collection is within the limit already.
        ..12 if work > TRIFLE => 8 * rise,
        ..20 => 2 * rise,
        20..60 => rise,
        _ => (2 * rise / 3).max(50),
    }
}
