//! What a problem supplies to be watched.

use super::{Scene, Stage};
use crate::{Problem, search::choices};

/// A problem that can put its search into words and, if it likes, into drawings.
pub trait Explain: Problem {
    /// A few words on a state, to follow "explore": `col 3`.
    fn describe(&self, state: &Self::State) -> String;

    /// A few words on a choice that is open in `state`: `row 2`.
    fn label(&self, state: &Self::State, choice: Self::Choice) -> String;

    /// Everything that a person would try in `state`. The viable candidates must be the cursor's
    /// choices, in the cursor's order; by default there are no others.
    fn candidates(&self, state: &Self::State) -> Vec<Candidate<Self::Choice>>
    where
        Self: Sized,
    {
        choices(self, state).map(Candidate::Viable).collect()
    }

    /// A solution as text, on one line or several.
    fn show(&self, solution: &Self::State) -> String {
        self.describe(solution)
    }

    /// The part of the drawing that never changes.
    fn stage(&self) -> Option<Stage> {
        None
    }

    /// What `state` puts on the stage.
    fn scene(&self, _state: &Self::State) -> Scene {
        Scene::default()
    }
}

impl<P: Explain> Explain for &P {
    fn describe(&self, state: &P::State) -> String {
        P::describe(self, state)
    }
    fn label(&self, state: &P::State, choice: P::Choice) -> String {
        P::label(self, state, choice)
    }
    fn candidates(&self, state: &P::State) -> Vec<Candidate<P::Choice>> {
        P::candidates(self, state)
    }
    fn show(&self, solution: &P::State) -> String {
        P::show(self, solution)
    }
    fn stage(&self) -> Option<Stage> {
        P::stage(self)
    }
    fn scene(&self, state: &P::State) -> Scene {
        P::scene(self, state)
    }
}

/// Something to try.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Candidate<C> {
    /// The search makes this choice.
    Viable(C),
    /// The search does not.
    Rejected(Rejection),
}

/// A candidate that breaks a rule.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rejection {
    /// What was tried: `row 1`.
    pub label: String,
    /// Why it fails: `not safe`.
    pub reason: String,
    /// Where on the stage to cross it out.
    pub place: Option<usize>,
}

impl<C> Candidate<C> {
    /// A candidate that breaks a rule, at a place on the stage or at `None`.
    pub fn rejected(
        label: impl Into<String>,
        reason: impl Into<String>,
        place: impl Into<Option<usize>>,
    ) -> Self {
        Self::Rejected(Rejection {
            label: label.into(),
            reason: reason.into(),
            place: place.into(),
        })
    }
}

/// Places and the steps between them, for watching a shortest-path search.
pub trait Network {
    /// Where the search begins.
    fn start(&self) -> usize;

    /// Where it may end. With no targets it finds the distance to every place.
    fn targets(&self) -> Vec<usize>;

    /// The places one step from `place`, each with the step's cost.
    fn steps(&self, place: usize) -> Vec<(usize, f64)>;

    /// What to call a place.
    fn name(&self, place: usize) -> String;

    /// A drawing whose places are numbered as these are.
    fn stage(&self) -> Option<Stage> {
        None
    }
}
