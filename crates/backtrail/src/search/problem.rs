//! What the engine needs to know of a problem.

use super::Fingerprint;

/// A tree of choices, to be walked depth first.
///
/// The tree must be the same every time: threads, checkpoints and shards all find a node again by
/// repeating the choices that led to it.
///
/// ```
/// use backtrail::{Problem, Search};
///
/// /// Ways up a staircase, one or two steps at a time.
/// struct Stairs(u32);
///
/// impl Problem for Stairs {
///     type State = u32;
///     type Choice = u32;
///     type Cursor = std::ops::RangeInclusive<u32>;
///
///     fn root(&self) -> u32 { self.0 }
///     fn is_solution(&self, left: &u32) -> bool { *left == 0 }
///     fn cursor(&self, left: &u32) -> Self::Cursor { 1..=2.min(*left) }
///     fn next(&self, _: &u32, steps: &mut Self::Cursor) -> Option<u32> { steps.next() }
///     fn choose(&self, left: &mut u32, steps: u32) { *left -= steps }
///     fn undo(&self, left: &mut u32, steps: u32) { *left += steps }
/// }
///
/// assert_eq!(Search::new().count(&Stairs(10))?, 89u32.into());
/// # Ok::<(), backtrail::Error>(())
/// ```
pub trait Problem {
    /// A partial solution. Each thread keeps one and changes it in place.
    type State;
    /// One step from a state to a child.
    type Choice: Copy;
    /// A place in the list of a state's choices. It borrows nothing, since the state changes.
    type Cursor;

    /// Whether a single step may suddenly take milliseconds. Then stops are looked for after each.
    const COSTLY: bool = false;

    /// The state before any choice.
    fn root(&self) -> Self::State;

    /// Whether `state` is a solution. The walk does not look below one.
    fn is_solution(&self, state: &Self::State) -> bool;

    /// A cursor at the first choice of `state`, which is not a solution.
    fn cursor(&self, state: &Self::State) -> Self::Cursor;

    /// The next viable choice. `state` is as it was when the cursor was made.
    fn next(&self, state: &Self::State, cursor: &mut Self::Cursor) -> Option<Self::Choice>;

    /// Makes a choice.
    fn choose(&self, state: &mut Self::State, choice: Self::Choice);

    /// Takes back the latest choice. The parent may then be asked for a cursor again, so all that
    /// [`cursor`](Self::cursor) reads must be as it was.
    fn undo(&self, state: &mut Self::State, choice: Self::Choice);

    /// The memory that `state` holds, where that can be large. It counts towards the memory limit.
    fn bytes(&self, _state: &Self::State) -> usize {
        0
    }

    /// What tells this problem from every other. Only checkpoints and shards need it.
    fn fingerprint(&self) -> Option<Fingerprint> {
        None
    }
}

/// A problem whose solutions have scores. Higher is better.
pub trait Optimize: Problem {
    /// The score of a solution.
    fn score(&self, solution: &Self::State) -> i64;

    /// A score that no solution below `state` exceeds. The lower it is, the more is pruned.
    fn bound(&self, _state: &Self::State) -> i64 {
        i64::MAX
    }
}

impl<P: Problem> Problem for &P {
    type State = P::State;
    type Choice = P::Choice;
    type Cursor = P::Cursor;
    const COSTLY: bool = P::COSTLY;

    fn root(&self) -> P::State {
        P::root(self)
    }
    #[inline(always)]
    fn is_solution(&self, state: &P::State) -> bool {
        P::is_solution(self, state)
    }
    #[inline(always)]
    fn cursor(&self, state: &P::State) -> P::Cursor {
        P::cursor(self, state)
    }
    #[inline(always)]
    fn next(&self, state: &P::State, cursor: &mut P::Cursor) -> Option<P::Choice> {
        P::next(self, state, cursor)
    }
    #[inline(always)]
    fn choose(&self, state: &mut P::State, choice: P::Choice) {
        P::choose(self, state, choice);
    }
    #[inline(always)]
    fn undo(&self, state: &mut P::State, choice: P::Choice) {
        P::undo(self, state, choice);
    }
    fn bytes(&self, state: &P::State) -> usize {
        P::bytes(self, state)
    }
    fn fingerprint(&self) -> Option<Fingerprint> {
        P::fingerprint(self)
    }
}

impl<P: Optimize> Optimize for &P {
    #[inline(always)]
    fn score(&self, solution: &P::State) -> i64 {
        P::score(self, solution)
    }
    #[inline(always)]
    fn bound(&self, state: &P::State) -> i64 {
        P::bound(self, state)
    }
}

/// The viable choices of `state`, in order.
pub(crate) fn choices<'a, P: Problem>(
    problem: &'a P,
    state: &'a P::State,
) -> impl Iterator<Item = P::Choice> + 'a {
    let mut cursor = problem.cursor(state);
    std::iter::from_fn(move || problem.next(state, &mut cursor))
}
