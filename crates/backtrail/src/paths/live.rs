//! The walk without dead ends: it takes a step only if a target can still be reached from there.
//!
//! Asking that afresh at each step would cost a search of the whole map, so two kinds of knowledge
//! are kept. They only save time: which steps are viable never depends on them.

use std::{cell::RefCell, ops::Range};

use super::{Lists, Trails};
use crate::{Fingerprint, Problem};

/// On a map of more bytes, a few thousand searches in a row would delay a stop.
pub(super) const LARGEST_SMALL_MAP: usize = 1 << 18;

/// It is `LARGE` if a single step may search many places.
pub(super) struct Live<const LARGE: bool>(pub Trails);

pub(super) struct LiveTrail {
    pub path: Vec<u32>,
    known: RefCell<Knowledge>,
}

impl LiveTrail {
    #[inline(always)]
    fn end(&self) -> u32 {
        self.path[self.path.len() - 1]
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Status {
    Unknown,
    /// It reaches a target without touching the path.
    Sure,
    /// It is on the path, or the path has cut it off.
    Closed,
}

struct Knowledge {
    status: Vec<Status>,
    /// The sure places other than targets. Each reaches a target through earlier ones alone, so
    /// when the path takes one, only those after it fall into doubt.
    sure: Vec<u32>,
    /// The places that are cut off, each with how long the path was when that came to light.
    cut_off: Vec<(u32, u32)>,
    /// A search's places, each with the index of the one that led to it.
    queue: Vec<(u32, u32)>,
}

impl Knowledge {
    #[inline(always)]
    fn reaches_target(&mut self, lists: &Lists, place: u32, length: u32) -> bool {
        match self.status[place as usize] {
            Status::Sure => true,
            Status::Closed => false,
            Status::Unknown => self.search(lists, place, length),
        }
    }

    /// Breadth first, to the nearest sure place.
    fn search(&mut self, lists: &Lists, from: u32, length: u32) -> bool {
        let Self { status, sure, cut_off, queue } = self;
        queue.clear();
        queue.push((from, u32::MAX));
        status[from as usize] = Status::Closed;
        let mut at = 0;
        while let Some(&(place, _)) = queue.get(at) {
            for &to in lists.after(place) {
                match status[to as usize] {
                    Status::Closed => {}
                    Status::Unknown => {
                        status[to as usize] = Status::Closed;
                        queue.push((to, at as u32));
                    }
                    Status::Sure => {
                        queue.iter().for_each(|&(seen, _)| status[seen as usize] = Status::Unknown);
                        while let Some(&(place, before)) = queue.get(at) {
                            status[place as usize] = Status::Sure;
                            sure.push(place);
                            at = before as usize;
                        }
                        return true;
                    }
                }
            }
            at += 1;
        }
        cut_off.extend(queue.iter().map(|&(place, _)| (place, length)));
        false
    }
}

impl AsRef<[u32]> for LiveTrail {
    #[inline(always)]
    fn as_ref(&self) -> &[u32] {
        &self.path
    }
}

impl<const LARGE: bool> Problem for Live<LARGE> {
    type State = LiveTrail;
    type Choice = u32;
    type Cursor = Range<u32>;
    const COSTLY: bool = LARGE;

    fn root(&self) -> LiveTrail {
        let lists = &self.0.lists;
        let status = |&is_target: &bool| if is_target { Status::Sure } else { Status::Unknown };
        let mut status: Vec<_> = lists.is_target.iter().map(status).collect();
        status[lists.start as usize] = Status::Closed;
        let (sure, cut_off, queue) = Default::default();
        LiveTrail {
            path: vec![lists.start],
            known: Knowledge { status, sure, cut_off, queue }.into(),
        }
    }

    #[inline(always)]
    fn is_solution(&self, live: &LiveTrail) -> bool {
        self.0.lists.is_target[live.end() as usize]
    }

    #[inline(always)]
    fn cursor(&self, live: &LiveTrail) -> Range<u32> {
        self.0.lists.steps(live.end())
    }

    #[inline(always)]
    fn next(&self, live: &LiveTrail, untried: &mut Range<u32>) -> Option<u32> {
        let (lists, mut known) = (&*self.0.lists, live.known.borrow_mut());
        let mut steps = untried.map(|step| lists.heads[step as usize]);
        steps.find(|&to| known.reaches_target(lists, to, live.path.len() as u32))
    }

    #[inline(always)]
    fn choose(&self, live: &mut LiveTrail, to: u32) {
        live.path.push(to);
        let Knowledge { status, sure, .. } = live.known.get_mut();
        if !self.0.lists.is_target[to as usize] {
            while status[to as usize] == Status::Sure
                && let Some(place) = sure.pop()
            {
                status[place as usize] = Status::Unknown;
            }
            status[to as usize] = Status::Closed;
        }
    }

    #[inline(always)]
    fn undo(&self, live: &mut LiveTrail, to: u32) {
        let (lists, length) = (&self.0.lists, live.path.len() as u32);
        live.path.pop();
        let Knowledge { status, sure, cut_off, .. } = live.known.get_mut();
        while let Some((place, _)) = cut_off.pop_if(|&mut (_, since)| since == length) {
            status[place as usize] = Status::Unknown;
        }
        if lists.after(to).iter().any(|&next| status[next as usize] == Status::Sure) {
            status[to as usize] = Status::Sure;
            sure.push(to);
        } else if !lists.is_target[to as usize] {
            status[to as usize] = Status::Unknown;
        }
    }

    fn bytes(&self, live: &LiveTrail) -> usize {
        let Knowledge { status, sure, cut_off, queue } = &*live.known.borrow();
        status.len()
            + 4 * (live.path.capacity() + sure.capacity())
            + 8 * (cut_off.capacity() + queue.capacity())
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.0.fingerprint()?.method("live steps", 1))
    }
}
