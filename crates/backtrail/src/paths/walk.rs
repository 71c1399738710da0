//! The textbook search: extend the path by each step to a place that is not on it.

use std::{ops::Range, sync::Arc};

use super::{Legend, Lists};
use crate::{Fingerprint, Problem};

#[derive(Clone)]
pub(super) struct Trails {
    pub lists: Arc<Lists>,
    pub legend: Arc<dyn Legend>,
}

impl Trails {
    pub fn list_bytes(&self) -> usize {
        5 * self.lists.places() + 4 * self.lists.heads.len()
    }
}

pub(super) struct Trail {
    pub path: Vec<u32>,
    pub on_path: Vec<bool>,
}

impl Trail {
    #[inline(always)]
    pub fn end(&self) -> u32 {
        self.path[self.path.len() - 1]
    }
}

impl AsRef<[u32]> for Trail {
    #[inline(always)]
    fn as_ref(&self) -> &[u32] {
        &self.path
    }
}

impl Problem for Trails {
    type State = Trail;
    type Choice = u32;
    /// The untried part of the end's list.
    type Cursor = Range<u32>;

    fn root(&self) -> Trail {
        let mut trail = Trail { path: Vec::new(), on_path: vec![false; self.lists.places()] };
        self.choose(&mut trail, self.lists.start);
        trail
    }

    #[inline(always)]
    fn is_solution(&self, trail: &Trail) -> bool {
        self.lists.is_target[trail.end() as usize]
    }

    #[inline(always)]
    fn cursor(&self, trail: &Trail) -> Range<u32> {
        self.lists.steps(trail.end())
    }

    #[inline(always)]
    fn next(&self, trail: &Trail, untried: &mut Range<u32>) -> Option<u32> {
        untried.map(|step| self.lists.heads[step as usize]).find(|&to| !trail.on_path[to as usize])
    }

    #[inline(always)]
    fn choose(&self, trail: &mut Trail, to: u32) {
        trail.on_path[to as usize] = true;
        trail.path.push(to);
    }

    #[inline(always)]
    fn undo(&self, trail: &mut Trail, to: u32) {
        trail.path.pop();
        trail.on_path[to as usize] = false;
    }

    fn bytes(&self, trail: &Trail) -> usize {
        trail.on_path.len() + 4 * trail.path.capacity()
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.lists.fingerprint(self.legend.fingerprint()))
    }
}
