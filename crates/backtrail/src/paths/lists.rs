//! The steps that a path may take, as adjacency lists.

use std::ops::Range;

use super::Map;
use crate::{
    Error, Fingerprint, Result, Stop, counting,
    search::{Control, Pacer},
};

/// No list has a repeat or a loop, and a target's list is empty.
pub(super) struct Lists {
    pub start: u32,
    pub is_target: Vec<bool>,
    /// Where each place's list begins in `heads`, and then where the last one ends.
    pub offsets: Vec<u32>,
    pub heads: Vec<u32>,
}

impl Lists {
    /// The steps of `map` that `keep` accepts, given their two ends and their cost.
    pub fn new(
        map: &impl Map,
        start: u32,
        targets: &[u32],
        keep: impl Fn(u32, u32, f64) -> bool,
        control: &Control,
    ) -> Result<Self> {
        let (places, mut pacer) = (map.places(), control.pacer());
        let mut memory = control.reserve(9 * places)?;
        let mut is_target = vec![false; places];
        targets.iter().for_each(|&target| is_target[target as usize] = true);
        let (mut offsets, mut heads) = (Vec::with_capacity(places + 1), Vec::new());
        // For each place, one more than the latest place that listed it.
        let mut listed_by = vec![0; places];
        offsets.push(0);
        for from in 0..places as u32 {
            pacer.tick()?;
            if !is_target[from as usize] {
                map.steps(from, |to, cost| {
                    if to != from && listed_by[to as usize] != from + 1 && keep(from, to, cost) {
                        listed_by[to as usize] = from + 1;
                        heads.push(to);
                    }
                });
            }
            memory.resize(9 * places + 4 * heads.capacity())?;
            offsets.push(u32::try_from(heads.len()).map_err(|_| {
                Error::input("there are too many steps to list paths", "ask for a shortest path")
            })?);
        }
        Ok(Self { start, is_target, offsets, heads })
    }

    pub fn places(&self) -> usize {
        self.is_target.len()
    }

    #[inline(always)]
    pub fn after(&self, place: u32) -> &[u32] {
        let place = place as usize;
        &self.heads[self.offsets[place] as usize..self.offsets[place + 1] as usize]
    }

    /// Where a place's list lies in `heads`.
    #[inline(always)]
    pub fn steps(&self, place: u32) -> Range<u32> {
        self.offsets[place as usize]..self.offsets[place as usize + 1]
    }

    /// For each place, those with a step into it.
    pub fn reversed(&self, pacer: &mut Pacer) -> Result<Self, Stop> {
        let into = |from| self.after(from).iter().map(move |&to| (to as usize, from));
        let (steps, mut heads) =
            ((0..self.places() as u32).flat_map(into), vec![0; self.heads.len()]);
        let offsets =
            counting::sort(self.places(), steps, || pacer.tick(), |at, from| heads[at] = from)?;
        Ok(Self { start: self.start, is_target: self.is_target.clone(), offsets, heads })
    }

    /// Without the steps into places from which no target can be reached.
    pub fn towards_targets(mut self, control: &Control) -> Result<Self> {
        let (places, mut pacer) = (self.places(), control.pacer());
        let _memory = control.reserve(14 * places + 4 * self.heads.len())?;
        let reversed = self.reversed(&mut pacer)?;
        let mut useful = self.is_target.clone();
        let mut waiting: Vec<_> = (0..places as u32).filter(|&at| useful[at as usize]).collect();
        while let Some(place) = waiting.pop() {
            pacer.tick()?;
            for &from in reversed.after(place) {
                if !std::mem::replace(&mut useful[from as usize], true) {
                    waiting.push(from);
                }
            }
        }

        let (mut read, mut kept) = (0, 0);
        for end in &mut self.offsets[1..] {
            pacer.tick()?;
            for step in read..*end as usize {
                self.heads[kept] = self.heads[step];
                kept += usize::from(useful[self.heads[step] as usize]);
            }
            (read, *end) = (*end as usize, kept as u32);
        }
        self.heads.truncate(kept);
        Ok(self)
    }

    pub fn fingerprint(&self, puzzle: Fingerprint) -> Fingerprint {
        let targets = (0..).zip(&self.is_target).filter_map(|(at, &is)| is.then_some(at));
        let lists = self.offsets.iter().chain(&self.heads).copied();
        lists.chain([self.start]).chain(targets).map(u64::from).fold(puzzle, Fingerprint::number)
    }
}
