//! Remembering how each rest can be finished.
//!
//! The same letters are left after many different beginnings. Where they can be finished in few
//! ways, or in none, those ways are worked out once, and the walk does not go below that node.

use hashbrown::HashMap;

use super::{
    format::Pieces,
    store::{Run, Store},
};
use crate::anagram::{
    menu::{Menu, Rest},
    tree::Tree,
};

/// The most text kept for a rest that the walk has met once. Text that is never used again is a
/// waste, so a rest earns more room each time that the walk comes back to it, up to the second size.
const ROOM: (u32, u32) = (1 << 10, 36 << 10);
const ROOM_GROWTH: u32 = 6;
/// Bounds the recursion. A rest that takes more words than this is left to the walk.
const DEEPEST: usize = 24;
/// The steps of work between two polls: about a millisecond.
const STINT: usize = 30_000;

#[derive(Default)]
pub(in crate::anagram) struct Tails<const N: usize> {
    /// For collections and for sequences. `0..n` is no run: it says that the tails exceed `n` bytes.
    known: [HashMap<Rest<N>, Run>; 2],
    pub(super) store: Store,
    /// For each rest being worked out, its words so far, each with the run that finishes it.
    found: Vec<(usize, Run)>,
    steps: usize,
    /// The memory that this may fill before it starts again.
    pub(super) allowance: usize,
    /// The beginning of the line being written.
    pub(super) head: Vec<u8>,
}

/// What the tails are made from.
pub(super) struct Source<'a, const N: usize> {
    pub tree: &'a Tree<N>,
    /// The menu by rarest letter, which is the tree's own unless that is one of sequences.
    pub collections: &'a Menu<N>,
    pub pieces: &'a Pieces,
}

/// Which tails are wanted.
#[derive(Clone, Copy)]
struct Wanted {
    /// Sequences, or collections.
    ordered: bool,
    room: u32,
}

/// Why there is no run of tails.
enum Open {
    /// They take more than this many bytes.
    Many(u32),
    /// The stint ended first, or the recursion. What was learned on the way is kept.
    Unknown,
}

impl<const N: usize> Tails<N> {
    /// Whether it is time to poll and to look at the memory. Starts the next stint if so.
    #[inline]
    pub(super) fn take_break(&mut self) -> bool {
        let due = self.steps > STINT || self.store.is_empty();
        self.steps = if due { 0 } else { self.steps };
        due
    }

    pub(super) fn memory(&self) -> usize {
        let entries: usize = self.known.iter().map(HashMap::capacity).sum();
        self.store.memory() + entries * (size_of::<(Rest<N>, Run)>() + 4)
    }

    pub(super) fn forget(&mut self, pieces: &Pieces) {
        self.known = Default::default();
        self.store.reset(pieces.close());
    }

    /// Whether `rest` is known, or quickly shown, to have no ending.
    pub(super) fn is_dead(&mut self, source: &Source<N>, rest: Rest<N>, depth: usize) -> bool {
        let wanted = Wanted { ordered: false, room: ROOM.0 };
        self.of(source, rest, wanted, depth).is_ok_and(|run| run.is_empty())
    }

    /// Every way to finish a rest that the walk has come to, if they are few.
    #[inline(always)]
    pub(super) fn meet(&mut self, source: &Source<N>, rest: Rest<N>) -> Option<Run> {
        let (ordered, steps) = (source.tree.vocabulary.rules.ordered, self.steps);
        match self.of(source, rest, Wanted { ordered, room: ROOM.0 }, 0) {
            // If that took no work, the rest has been met before.
            Err(Open::Many(room)) if room < ROOM.1 && self.steps == steps => {
                self.learn(source, rest, Wanted { ordered, room: ROOM_GROWTH * room }, 0).ok()
            }
            tails => tails.ok(),
        }
    }

    #[inline(always)]
    fn of(
        &mut self,
        source: &Source<N>,
        rest: Rest<N>,
        wanted: Wanted,
        depth: usize,
    ) -> Result<Run, Open> {
        if rest.letters == 0 {
            return Ok(Store::CLOSE);
        }
        if source.collections.is_hopeless(rest) {
            return Ok(Store::NONE);
        }
        match self.known[usize::from(wanted.ordered)].get(&rest) {
            Some(run) if run.start > 0 => Ok(run.clone()),
            Some(many) if many.end >= wanted.room => Err(Open::Many(many.end)),
            _ => self.learn(source, rest, wanted, depth),
        }
    }

    fn learn(
        &mut self,
        source: &Source<N>,
        rest: Rest<N>,
        wanted: Wanted,
        depth: usize,
    ) -> Result<Run, Open> {
        let ordered = wanted.ordered;
        if self.steps > 2 * STINT || depth > DEEPEST {
            return Err(Open::Unknown);
        }
        // Trying every order would be a slow way to find that none works.
        if ordered && self.is_dead(source, rest, depth) {
            return Ok(Store::NONE);
        }
        let (menu, mark) =
            (if ordered { &*source.tree.menu } else { source.collections }, self.found.len());
        let learned = self.gather(source, menu, rest, wanted, depth).map(|()| {
            let start = self.store.next();
            for (at, run) in &self.found[mark..] {
                self.store.extend(*at, source.pieces.get(menu.word(*at)), run);
            }
            start..self.store.next()
        });
        self.found.truncate(mark);
        let known = match &learned {
            Ok(run) => run.clone(),
            Err(Open::Many(room)) => 0..*room,
            Err(Open::Unknown) => return learned,
        };
        self.known[usize::from(ordered)].insert(rest, known);
        learned
    }

    /// Adds to `found` each word that begins a way to finish `rest`.
    fn gather(
        &mut self,
        source: &Source<N>,
        menu: &Menu<N>,
        rest: Rest<N>,
        wanted: Wanted,
        depth: usize,
    ) -> Result<(), Open> {
        let (mut scan, mut bytes) = (menu.scan(rest, 0), 0);
        // The last word is found by look-up.
        let mut last = (rest.words == 1).then(|| menu.spelling(rest.bag));
        self.steps += 4 + if last.is_some() { 0 } else { menu.choices(rest).len() / 64 };
        while let Some(at) = match &mut last {
            Some(last) => last.next(),
            None => menu.shelf.next(&mut scan, rest.bag),
        } {
            self.steps += 1;
            let run = self.of(source, menu.take(rest, at), wanted, depth + 1)?;
            let run = self.store.from(run, source.tree.after(at, wanted.ordered));
            if !run.is_empty() {
                bytes += self.store.size(source.pieces.get(menu.word(at)).len(), &run);
                if bytes > wanted.room as usize {
                    return Err(Open::Many(wanted.room));
                }
                self.found.push((at, run));
            }
        }
        self.steps += bytes / 16;
        Ok(())
    }
}
