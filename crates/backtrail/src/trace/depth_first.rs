//! The events of the walk. The walk itself runs; the problem's explanations fill in what it skips.

use std::vec;

use super::{
    Candidate, Explain, Rejection,
    event::{Event, Hidden, Observer, Room},
};
use crate::{
    Error, Result,
    search::{Control, Fence, Visit, Walk},
};

/// About what an untold candidate takes, with its texts.
const CANDIDATE_BYTES: usize = 128;

/// The most that a state can lead to: a solution's score, or any other state's bound.
pub(super) type Hope<P> = fn(&P, &<P as crate::Problem>::State) -> i64;

struct Narrator<'a, P: Explain> {
    problem: &'a P,
    observer: &'a mut dyn Observer,
    hope: Option<Hope<P>>,
    limit: Option<u64>,
    /// For each told node on the path, its untold candidates: a viable one's label, or a rejection.
    untold: Vec<vec::IntoIter<Result<String, Rejection>>>,
    /// How many of those there are in all.
    held: usize,
    /// While what is left below the deepest told node is only being counted: its size so far.
    folding: Option<Hidden>,
    /// Whether that part has had a solution yet.
    sampled: bool,
    best: Option<i64>,
    solutions: u64,
}

/// Narrates the search until `limit` solutions are found. Returns how many were.
pub(super) fn narrate<P: Explain>(
    problem: &P,
    limit: Option<u64>,
    hope: Option<Hope<P>>,
    observer: &mut dyn Observer,
    control: &Control,
) -> Result<u64> {
    let (untold, held, folding, sampled, best, solutions) = Default::default();
    let mut narrator = Narrator {
        problem,
        observer,
        hope,
        limit,
        untold,
        held,
        folding,
        sampled,
        best,
        solutions,
    };
    let (mut pacer, mut outcome) = (control.pacer(), Ok(()));
    let mut memory = control.reserve(0)?;
    let paused = Walk::new(problem).advance(Fence::NONE, |_, state, depth| {
        // Telling may block on a slow reader; counting never does.
        let polled = match narrator.folding {
            Some(_) if !P::COSTLY => pacer.tick(),
            _ => memory
                .resize(CANDIDATE_BYTES * (narrator.held + depth))
                .and_then(|()| control.check()),
        };
        match polled.map_err(Error::from).and_then(|()| narrator.visit(state, depth)) {
            Ok(_) if Some(narrator.solutions) == limit => Visit::Pause,
            Ok(visit) => visit,
            Err(error) => {
                outcome = Err(error);
                Visit::Pause
            }
        }
    });
    if !paused {
        narrator.retreat(0)?;
        if let Some(best) = narrator.best {
            narrator.observer.see(Event::Heading { text: &format!("the best score is {best}") })?;
        }
    } else if let Some(hidden) = narrator.folding {
        narrator.observer.see(Event::Fold(Hidden { unfinished: true, ..hidden }))?;
    }
    outcome.map(|()| narrator.solutions)
}

impl<P: Explain> Narrator<'_, P> {
    #[inline]
    fn visit(&mut self, state: &P::State, depth: usize) -> Result<Visit> {
        let solved = self.problem.is_solution(state);
        let hope = self.hope.map(|hope| hope(self.problem, state));
        let beaten = hope.zip(self.best).filter(|(hope, best)| hope <= best);
        let found = solved && beaten.is_none();
        if found {
            (self.best, self.solutions) = (hope, self.solutions + 1);
        }
        if depth > 0 && (self.folding.is_none() || depth < self.untold.len()) {
            self.retreat(depth)?;
            if self.observer.room() == Room::Gone {
                self.held -= std::mem::take(&mut self.untold[depth - 1]).len();
                self.folding = Some(Hidden::default());
            }
        }
        if let Some(hidden) = &mut self.folding {
            hidden.choices += 1;
            hidden.solutions += u64::from(found);
            if found {
                self.tell_sample(state)?;
            }
        } else {
            self.tell(state, depth, solved, beaten)?;
        }
        Ok(if solved || beaten.is_some() { Visit::Skip } else { Visit::Descend })
    }

    fn tell(
        &mut self,
        state: &P::State,
        depth: usize,
        solved: bool,
        beaten: Option<(i64, i64)>,
    ) -> Result<()> {
        let problem = self.problem;
        if depth > 0 {
            let label = self.next_viable()?.ok_or_else(disagreement)?;
            self.observer.see(Event::Place { label: &label })?;
        }
        self.explore(state)?;
        let mut untold = Vec::new();
        if let Some((hope, best)) = beaten {
            let label = format!("{} {hope}", if solved { "scores" } else { "at most" });
            let reason = format!("no better than {best}");
            untold.push(Err(Rejection { label, reason, place: None }));
        } else if solved {
            self.tell_solution(state)?;
        } else if self.observer.room() != Room::Plenty {
            self.folding = Some(Hidden::default());
        } else {
            untold.extend(problem.candidates(state).into_iter().map(|candidate| match candidate {
                Candidate::Viable(choice) => Ok(problem.label(state, choice)),
                Candidate::Rejected(rejection) => Err(rejection),
            }));
        }
        self.held += untold.len();
        self.untold.push(untold.into_iter());
        Ok(())
    }

    /// Shows a solution from inside a fold as a child of the fold's root, if it is the answer, a
    /// new best, or the fold's first while there is room.
    fn tell_sample(&mut self, state: &P::State) -> Result<()> {
        let last = Some(self.solutions) == self.limit;
        let first = !std::mem::replace(&mut self.sampled, true);
        if !(last || self.hope.is_some() || first && self.observer.room() != Room::Gone) {
            return Ok(());
        }
        if let Some(hidden) = &mut self.folding {
            (hidden.choices, hidden.solutions) = (hidden.choices - 1, hidden.solutions - 1);
        }
        if last && let Some(hidden) = self.folding.take() {
            self.observer.see(Event::Fold(Hidden { unfinished: true, ..hidden }))?;
        }
        self.observer.see(Event::Place { label: "…" })?;
        self.explore(state)?;
        self.tell_solution(state)?;
        if last { Ok(()) } else { self.observer.see(Event::Remove) }
    }

    fn tell_solution(&mut self, state: &P::State) -> Result<()> {
        let mut text = self.problem.show(state);
        if let Some(score) = self.best {
            text = format!("{}\nscores {score}, the best so far", text.trim_end());
        }
        self.observer.see(Event::Solution { text: &text })
    }

    fn explore(&mut self, state: &P::State) -> Result<()> {
        let text = &self.problem.describe(state);
        self.observer.see(Event::Explore { text, scene: &|| self.problem.scene(state) })
    }

    /// Finishes the nodes at `depth` and below.
    fn retreat(&mut self, depth: usize) -> Result<()> {
        if let Some(hidden) = self.folding.take() {
            self.sampled = false;
            self.observer.see(Event::Fold(hidden))?;
        }
        while self.untold.len() > depth {
            if self.next_viable()?.is_some() {
                return Err(disagreement());
            }
            self.untold.pop();
            if !self.untold.is_empty() {
                self.observer.see(Event::Remove)?;
            }
        }
        Ok(())
    }

    /// Tells the deepest node's rejections, up to its next viable candidate.
    fn next_viable(&mut self) -> Result<Option<String>> {
        for candidate in self.untold.last_mut().into_iter().flatten() {
            self.held -= 1;
            match candidate {
                Ok(label) => return Ok(Some(label)),
                Err(_) if self.observer.room() == Room::Gone => {}
                Err(rejection) => self.observer.see(Event::Reject(&rejection))?,
            }
        }
        Ok(None)
    }
}

fn disagreement() -> Error {
    Error::input(
        "the problem's viable candidates are not its cursor's choices",
        "make Explain::candidates agree with Problem::next",
    )
}
