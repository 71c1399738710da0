//! The walk without dead ends, for a map whose places fit a mask.
//!
//! How a path can go on depends only on its end and on the region still open to it, and far fewer
//! such pairs occur than paths. So each pair's viable steps are worked out once. The tree is the
//! same as [`Live`](super::Live)'s.

use std::ops::Range;

use hashbrown::HashMap;

use super::{Live, Trails};
use crate::{Fingerprint, Problem};

/// A bit for each place that the start can reach.
type Region = u128;

/// How many steps a thread remembers before it forgets them all. Tests forget often.
const MOST_STEPS: usize = if cfg!(test) { 1 << 7 } else { 1 << 18 };

pub(super) struct Regions {
    trails: Trails,
    /// By bit: its place, and the bits that it leads to, in order and as a mask.
    places: Vec<(u32, Vec<u8>, Region)>,
    targets: Region,
}

/// A viable step, and where the steps after it are once they are known.
#[derive(Clone, Copy)]
struct Step {
    place: u32,
    first: u32,
    onward: u8,
    kind: Kind,
    bit: u8,
}

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Target,
    Known,
    Unknown,
}

pub(super) struct Way {
    path: Vec<u32>,
    /// For each place on the path, the index of the step that entered it.
    entered: Vec<u32>,
    steps: Vec<Step>,
    /// For each step, what can be reached after it.
    regions: Vec<Region>,
    known: HashMap<(u8, Region), (u32, u8)>,
}

impl Regions {
    /// About the most memory that one thread's state takes.
    pub const BYTES: usize = 160 * MOST_STEPS;

    /// `None` if the start reaches too many places.
    pub fn of(trails: &Trails) -> Option<Self> {
        let (lists, mut places, mut targets) = (&trails.lists, Vec::new(), 0);
        let mut queue = vec![lists.start];
        while let Some(&place) = queue.get(places.len()) {
            let mut bits = Vec::new();
            for to in lists.after(place) {
                let bit = queue.iter().position(|seen| seen == to).unwrap_or(queue.len());
                queue.extend((bit == queue.len()).then_some(to));
                bits.push(Some(bit as u8).filter(|&bit| u32::from(bit) < Region::BITS)?);
            }
            targets |= Region::from(lists.is_target[place as usize]) << places.len();
            let mask = bits.iter().fold(0, |mask, bit| mask | 1 << bit);
            places.push((place, bits, mask));
        }
        Some(Self { trails: trails.clone(), places, targets })
    }

    /// Adds the step to `bit`, unless no target can be reached from there within `open`.
    fn offer(&self, way: &mut Way, bit: u8, open: Region) {
        let (open, mut region) = (open & !(1 << bit), 0);
        let mut waiting: Region = 1 << bit;
        while waiting != 0 {
            let new = self.places[waiting.trailing_zeros() as usize].2 & open & !region;
            (region, waiting) = (region | new, waiting & (waiting - 1) | new);
        }
        if (region | 1 << bit) & self.targets != 0 {
            let kind = if self.targets >> bit & 1 == 1 { Kind::Target } else { Kind::Unknown };
            let place = self.places[usize::from(bit)].0;
            way.steps.push(Step { place, first: 0, onward: 0, kind, bit });
            way.regions.push(region);
        }
    }

    /// Finds the steps that follow the one at `index`.
    #[inline(never)]
    fn expand(&self, way: &mut Way, index: usize) {
        let (bit, region, first) = (way.steps[index].bit, way.regions[index], way.steps.len());
        let (first, onward) = match way.known.get(&(bit, region)) {
            Some(&span) => span,
            None => {
                let bits = self.places[usize::from(bit)].1.iter();
                bits.filter(|&&to| region >> to & 1 == 1)
                    .for_each(|&to| self.offer(way, to, region));
                let span = (first as u32, (way.steps.len() - first) as u8);
                way.known.insert((bit, region), span);
                span
            }
        };
        way.steps[index] = Step { first, onward, kind: Kind::Known, ..way.steps[index] };
    }

    /// Starts the tables afresh, with just the steps along the path.
    #[cold]
    fn restart(&self, way: &mut Way) {
        way.known.clear();
        way.entered.clear();
        let kind = if self.targets & 1 == 1 { Kind::Target } else { Kind::Unknown };
        way.steps = vec![Step { place: self.places[0].0, first: 0, onward: 0, kind, bit: 0 }];
        way.regions = vec![!1];
        let mut index = 0;
        for at in 0..way.path.len() {
            index +=
                way.steps[index..].iter().take_while(|step| step.place != way.path[at]).count();
            way.entered.push(index as u32);
            if way.steps[index].kind == Kind::Unknown {
                self.expand(way, index);
            }
            index = way.steps[index].first as usize;
        }
    }
}

impl Way {
    #[inline(always)]
    fn last(&self) -> &Step {
        &self.steps[self.entered[self.entered.len() - 1] as usize]
    }
}

impl AsRef<[u32]> for Way {
    #[inline(always)]
    fn as_ref(&self) -> &[u32] {
        &self.path
    }
}

impl Problem for Regions {
    type State = Way;
    /// Counted from the first of the end's steps, since a restart moves those.
    type Choice = u8;
    type Cursor = Range<u8>;

    fn root(&self) -> Way {
        let (entered, steps, regions, known) = Default::default();
        let mut way = Way { path: vec![self.places[0].0], entered, steps, regions, known };
        self.restart(&mut way);
        way
    }

    #[inline(always)]
    fn is_solution(&self, way: &Way) -> bool {
        way.last().kind == Kind::Target
    }

    #[inline(always)]
    fn cursor(&self, way: &Way) -> Range<u8> {
        0..way.last().onward
    }

    #[inline(always)]
    fn next(&self, _: &Way, untried: &mut Range<u8>) -> Option<u8> {
        untried.next()
    }

    #[inline(always)]
    fn choose(&self, way: &mut Way, choice: u8) {
        let index = way.last().first + u32::from(choice);
        let Step { place, kind, .. } = way.steps[index as usize];
        way.path.push(place);
        way.entered.push(index);
        if kind == Kind::Unknown {
            if way.steps.len() < MOST_STEPS {
                self.expand(way, index as usize)
            } else {
                self.restart(way)
            }
        }
    }

    #[inline(always)]
    fn undo(&self, way: &mut Way, _: u8) {
        way.path.pop();
        way.entered.pop();
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Live::<false>(self.trails.clone()).fingerprint()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Search, Solutions, graph::Graph};

    #[test]
    fn forgetting_midway_changes_nothing() {
        let paths = Graph::random(14, 0.35, 2).unwrap().paths(&Search::new(), [0, 13]).unwrap();
        let mut remembering = Solutions::new(Regions::of(&paths.trails).unwrap());
        let (mut plain, mut count) = (Solutions::new(&paths.trails), 0);
        while let Some(trail) = plain.advance() {
            assert_eq!(remembering.advance().map(AsRef::as_ref), Some(trail.as_ref()));
            count += 1;
        }
        assert!(remembering.advance().is_none() && count > 4 * MOST_STEPS, "{count}");
    }
}
