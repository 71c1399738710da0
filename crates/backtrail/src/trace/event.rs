//! The one stream of events behind every view.

use serde::Serialize;

use super::{Mark, Rejection, Scene};
use crate::Result;

/// A step of a search. The search always stands on a node, at first the root.
pub(super) enum Event<'a> {
    /// The search looks at the node where it stands.
    Explore { text: &'a str, scene: &'a dyn Fn() -> Scene },
    /// A candidate of this node fails.
    Reject(&'a Rejection),
    /// A choice is made: the search now stands on a new child.
    Place { label: &'a str },
    /// The choice is taken back: the search stands on the parent.
    Remove,
    /// This node is a solution.
    Solution { text: &'a str },
    /// Some of the search below this node went untold, for lack of room.
    Fold(Hidden),
    /// A part of the search begins, such as a layer of a frontier, or its result is told.
    Heading { text: &'a str },

    /// A breadth-first search finds a way to `mark.place`, which becomes a child of this node. With no predecessor,
    /// that place is the root.
    Reach { name: &'a str, distance: &'a str, predecessor: Option<&'a str>, mark: Mark },
    /// It goes to the node of `mark.place`, to look at its neighbours.
    Expand { name: &'a str, mark: Mark },
    /// It passes these places on the way back from the target, and stands on the last.
    WalkBack { text: &'a str, places: &'a [usize] },
}

/// The size of a part of the search that is not shown.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub(super) struct Hidden {
    pub choices: u64,
    pub solutions: u64,
    /// The search ended in this part, so the counts are not the whole subtree's.
    pub unfinished: bool,
}

impl std::fmt::Display for Hidden {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let plural = |count| if count == 1 { "" } else { "s" };
        let Self { choices, solutions, unfinished } = *self;
        write!(
            f,
            "{choices} more choice{}, {solutions} more solution{}",
            plural(choices),
            plural(solutions)
        )?;
        f.write_str(if unfinished { " so far" } else { "" })
    }
}

pub(super) trait Observer {
    fn see(&mut self, event: Event) -> Result<()>;

    fn room(&self) -> Room {
        Room::Plenty
    }
}

/// How much more an observer wants to be told.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Room {
    /// Everything.
    Plenty,
    /// Each further child of a told node, but only the counts of what lies below it.
    Scarce,
    /// For each told node, only the counts of all that is left below it.
    Gone,
}
