//! The walk in words and drawings. It takes a corridor between walls as one step.

use std::{convert::Infallible, ops::Range};

use super::{Dive, Trails, walk::Trail};
use crate::{
    Problem,
    trace::{Candidate, Explain, Mark, Scene, Stage, Style},
};

pub(super) struct Watched {
    trails: Trails,
    /// In a search for one path: the only place from which each place is entered.
    parents: Option<Vec<u32>>,
}

impl Watched {
    pub fn new(trails: Trails, first_only: bool) -> Self {
        let parents = first_only.then(|| {
            let Ok(dive) = Dive::new(&trails.lists, || Ok::<_, Infallible>(()));
            dive.parents
        });
        Self { trails, parents }
    }

    fn is_given_up(&self, from: u32, to: u32) -> bool {
        self.parents.as_ref().is_some_and(|parents| parents[to as usize] != from)
    }

    /// `to`, and the places after it for as long as walls leave one way to go and that is viable.
    fn corridor(&self, trail: &Trail, to: u32) -> Vec<u32> {
        let onward = |&(before, here): &(u32, u32)| {
            let next = match *self.trails.lists.after(here) {
                [back, next] | [next, back] if back == before => next,
                _ => return None,
            };
            let is_viable = !trail.on_path[next as usize] && !self.is_given_up(here, next);
            (is_viable && !self.trails.legend.obstacles(here).is_empty()).then_some((here, next))
        };
        std::iter::successors(Some((trail.end(), to)), onward).map(|(_, place)| place).collect()
    }
}

impl Problem for Watched {
    type State = Trail;
    type Choice = u32;
    type Cursor = Range<u32>;

    fn root(&self) -> Trail {
        self.trails.root()
    }

    fn is_solution(&self, trail: &Trail) -> bool {
        self.trails.is_solution(trail)
    }

    fn cursor(&self, trail: &Trail) -> Range<u32> {
        self.trails.cursor(trail)
    }

    fn next(&self, trail: &Trail, untried: &mut Range<u32>) -> Option<u32> {
        std::iter::from_fn(|| self.trails.next(trail, untried))
            .find(|&to| !self.is_given_up(trail.end(), to))
    }

    fn choose(&self, trail: &mut Trail, to: u32) {
        self.corridor(trail, to).into_iter().for_each(|place| self.trails.choose(trail, place));
    }

    fn undo(&self, trail: &mut Trail, to: u32) {
        while trail.on_path[to as usize] {
            self.trails.undo(trail, trail.end());
        }
    }
}

impl Explain for Watched {
    fn describe(&self, trail: &Trail) -> String {
        let name = self.trails.legend.name(trail.end());
        let onward = self.trails.lists.after(trail.end()).iter();
        match onward.filter(|&&to| !trail.on_path[to as usize]).count() {
            0 | 1 => name,
            ways => format!("{name}, a junction of {ways} ways"),
        }
    }

    fn label(&self, trail: &Trail, to: u32) -> String {
        let label = self.trails.legend.label(trail.end(), to);
        match self.corridor(trail, to).len() {
            1 => label,
            steps => format!("{label}, {steps} steps"),
        }
    }

    fn candidates(&self, trail: &Trail) -> Vec<Candidate<u32>> {
        let steps = self.trails.lists.after(trail.end()).iter().map(|&to| {
            let reason = match () {
                () if trail.on_path[to as usize] => "already on the path",
                () if self.is_given_up(trail.end(), to) => "tried before",
                () => return Candidate::Viable(to),
            };
            Candidate::rejected(self.trails.legend.label(trail.end(), to), reason, to as usize)
        });
        let obstacles = self.trails.legend.obstacles(trail.end());
        obstacles.into_iter().map(Candidate::Rejected).chain(steps).collect()
    }

    fn show(&self, trail: &Trail) -> String {
        self.trails.legend.show(&trail.path)
    }

    fn stage(&self) -> Option<Stage> {
        self.trails.legend.stage()
    }

    fn scene(&self, trail: &Trail) -> Scene {
        let steps = trail.path.len() - 1;
        Scene {
            marks: vec![Mark::new(trail.end() as usize, Style::Piece, "")],
            route: trail.path.iter().map(|&place| place as usize).collect(),
            caption: format!("{steps} step{} from the start", if steps == 1 { "" } else { "s" }),
        }
    }
}
