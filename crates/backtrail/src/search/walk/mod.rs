//! The depth-first walk, over an explicit stack.
//!
//! Invariant: `state` is the root with the choices of `frames` made in order, and each frame's
//! cursor stands just past its choice. So the frames' indices are the node's address, and
//! everything left of that address has been seen.

mod job;
mod solutions;
mod split;

pub(crate) use job::{Best, Count, First, Goal, List, WalkJob};
pub use solutions::{Solutions, Stream};

use super::{Pacer, Problem};
use crate::{Error, Result};

/// A node's place in the tree: which child to take at each level, counted from 0.
pub(crate) type Address = Vec<u64>;

/// The right edge of a part of the tree: the walk ends rather than go on to child number `end` of
/// its ancestor at `depth`. Below the root, the child before that one exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Fence {
    pub depth: usize,
    pub end: u64,
}

impl Fence {
    /// The whole tree.
    pub const NONE: Self = Self { depth: 0, end: u64::MAX };

    /// The subtree at `address`.
    fn around(address: &[u64]) -> Self {
        match address.split_last() {
            Some((index, parent)) => Self { depth: parent.len(), end: index + 1 },
            None => Self::NONE,
        }
    }
}

/// What a visitor wants done with the node that it was shown.
pub(crate) enum Visit {
    /// Go on to its children.
    Descend,
    /// Go on to the next node that is not below it.
    Skip,
    /// Stay: the next call shows this node again.
    Pause,
}

struct Frame<P: Problem> {
    cursor: P::Cursor,
    choice: P::Choice,
    index: u64,
}

/// A position in a problem's tree.
pub(crate) struct Walk<P: Problem> {
    pub problem: P,
    pub state: P::State,
    frames: Vec<Frame<P>>,
}

impl<P: Problem> Frame<P> {
    /// The frame of the first choice, if there is one. The choice is not made yet.
    #[inline(always)]
    fn first(problem: &P, state: &P::State) -> Option<Self> {
        let mut cursor = problem.cursor(state);
        let choice = problem.next(state, &mut cursor)?;
        Some(Self { cursor, choice, index: 0 })
    }
}

impl<P: Problem> Walk<P> {
    pub fn new(problem: P) -> Self {
        Self { state: problem.root(), problem, frames: Vec::new() }
    }

    pub fn depth(&self) -> usize {
        self.frames.len()
    }

    pub fn address(&self) -> Address {
        self.frames.iter().map(|frame| frame.index).collect()
    }

    /// The memory that the stack and the state hold.
    pub fn bytes(&self) -> usize {
        self.frames.capacity() * size_of::<Frame<P>>() + self.problem.bytes(&self.state)
    }

    /// Shows `visit` each node and its depth, from the current one on, until it pauses (true) or
    /// the fence is met (false).
    #[inline(always)]
    pub fn advance(
        &mut self,
        fence: Fence,
        mut visit: impl FnMut(&P, &P::State, usize) -> Visit,
    ) -> bool {
        loop {
            if let Some(paused) = self.advance_in_place(fence, &mut visit) {
                return paused;
            }
        }
    }

    /// The same, but it also pauses, with `None`, whenever the stack has to grow. A loop that never
    /// comes back from the allocator keeps more in registers.
    #[inline(always)]
    pub fn advance_in_place(
        &mut self,
        fence: Fence,
        mut visit: impl FnMut(&P, &P::State, usize) -> Visit,
    ) -> Option<bool> {
        let Self { problem, state, frames } = self;

        // The deepest frame stays out of the stack, and so in registers, as in a recursion.
        let mut top = match frames.pop() {
            Some(top) => top,
            None => match visit(problem, state, 0) {
                Visit::Pause => return Some(true),
                Visit::Descend if let Some(child) = Frame::first(problem, state) => {
                    problem.choose(state, child.choice);
                    child
                }
                _ => return Some(false),
            },
        };
        loop {
            match visit(problem, state, frames.len() + 1) {
                Visit::Pause => {
                    frames.push(top);
                    return Some(true);
                }
                Visit::Descend if let Some(child) = Frame::first(problem, state) => {
                    if frames.len() == frames.capacity() {
                        problem.choose(state, child.choice);
                        frames.extend([top, child]);
                        return None;
                    }
                    frames.push(std::mem::replace(&mut top, child));
                    problem.choose(state, top.choice);
                    continue;
                }
                _ => {}
            }
            loop {
                problem.undo(state, top.choice);
                top.index += 1;
                if frames.len() == fence.depth && top.index == fence.end {
                    return Some(false);
                }
                if let Some(choice) = problem.next(state, &mut top.cursor) {
                    problem.choose(state, choice);
                    top.choice = choice;
                    break;
                }
                let Some(parent) = frames.pop() else { return Some(false) };
                top = parent;
            }
        }
    }

    /// Moves to the next node that is not below this one. False if the fence comes first.
    #[inline]
    pub fn step_over(&mut self, fence: Fence) -> bool {
        let mut order = Visit::Skip;
        self.advance(fence, |_, _, _| std::mem::replace(&mut order, Visit::Pause))
    }

    /// Moves to the node at `address`, keeping the choices that the two have in common.
    pub fn seek(&mut self, address: &[u64], pacer: &mut Pacer) -> Result<()> {
        let common = self.frames.iter().zip(address).take_while(|(frame, i)| frame.index == **i);
        let common = common.count();
        while self.depth() > common {
            pacer.tick()?;
            self.leave();
        }
        for &index in &address[common..] {
            pacer.tick()?;
            self.require(false)?;
            self.enter(index)?;
        }
        Ok(())
    }

    /// Fails unless this node is a solution, or unless it is none, as an address says.
    pub fn require(&self, solved: bool) -> Result<()> {
        if self.problem.is_solution(&self.state) == solved { Ok(()) } else { Err(changed()) }
    }

    /// Enters child number `index` of a node that is no solution.
    pub fn enter(&mut self, index: u64) -> Result<()> {
        let Self { problem, state, frames } = self;
        let mut cursor = problem.cursor(state);
        let mut choices = std::iter::from_fn(|| problem.next(state, &mut cursor));
        let choice = choices.nth(index as usize).ok_or_else(changed)?;
        problem.choose(state, choice);
        frames.push(Frame { cursor, choice, index });
        Ok(())
    }

    /// Goes up to the parent, and returns the frame of the node that was left.
    fn leave(&mut self) -> Option<Frame<P>> {
        let frame = self.frames.pop()?;
        self.problem.undo(&mut self.state, frame.choice);
        Some(frame)
    }
}

fn changed() -> Error {
    Error::input(
        "the search tree lacks a node that it had before",
        "a problem must offer the same choices every time",
    )
}
