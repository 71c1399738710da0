//! One search on several threads, with the same outcome on any number of them.
//!
//! The search is a fixed number of stacks. In a shift each does a fixed amount of work, under the
//! limit that held when the shift began. Between shifts, an empty stack takes a node from another.

use std::sync::{Mutex, PoisonError};

use super::{
    branch::{Branching, Found, Node},
    simplex::Simplex,
};
use crate::{
    Stop,
    search::{Control, Reservation},
};

/// The work of one stack in a shift. It starts small, so that a small search soon has a good limit.
const STINTS: (u64, u64) = (100_000, 2_000_000);

pub(super) struct Crew<'a, const N: usize> {
    branching: &'a Branching<'a, N>,
    stacks: Vec<Stack<N>>,
    pub work: u64,
    control: &'a Control<'a>,
    memory: Reservation<'a>,
}

#[derive(Default)]
struct Stack<const N: usize> {
    nodes: Vec<Node<N>>,
    found: Vec<Found>,
}

impl<'a, const N: usize> Crew<'a, N> {
    pub fn new(
        branching: &'a Branching<N>,
        root: Node<N>,
        stacks: usize,
        control: &'a Control,
    ) -> Result<Self, Stop> {
        let mut stacks: Vec<_> = (0..stacks).map(|_| Stack::default()).collect();
        stacks[0].nodes.push(root);
        Ok(Self { branching, stacks, work: 0, control, memory: control.reserve(0)? })
    }

    pub fn is_done(&self) -> bool {
        self.stacks.iter().all(|stack| stack.nodes.is_empty())
    }

    /// What the shifts have found since the last call, even one that was stopped.
    pub fn found(&mut self) -> impl Iterator<Item = Found> {
        self.stacks.iter_mut().flat_map(|stack| stack.found.drain(..))
    }

    pub fn shift(&mut self, limit: i64) -> Result<(), Stop> {
        self.share_out();
        let Self { branching, control, .. } = *self;
        let stint = (self.work / 256).clamp(STINTS.0, STINTS.1);
        let busy = Vec::from_iter(self.stacks.iter_mut().filter(|stack| !stack.nodes.is_empty()));
        let threads = control.threads().min(busy.len() / 4).max(1);
        let busy = Mutex::new(busy);
        let work = || {
            let mut simplex = Simplex::new(&branching.columns, control)?;
            let take = || busy.lock().unwrap_or_else(PoisonError::into_inner).pop();
            while let Some(Stack { nodes, found }) = take() {
                let end = simplex.work + stint;
                while simplex.work < end && !nodes.is_empty() {
                    found.extend(branching.step(nodes, limit, &mut simplex)?);
                }
            }
            Ok(simplex.work)
        };
        self.work += control.together(threads, work).into_iter().sum::<Result<u64, Stop>>()?;
        self.memory.resize(self.stacks.iter().flat_map(|stack| &stack.nodes).map(Node::bytes).sum())
    }

    /// The nodes nearest the root have the most work below them.
    fn share_out(&mut self) {
        while let Some(empty) = self.stacks.iter().position(|stack| stack.nodes.is_empty()) {
            let givers = self.stacks.iter_mut().filter(|stack| stack.nodes.len() > 1);
            let Some(giver) = givers.min_by_key(|stack| stack.nodes[0].words.len()) else { break };
            let node = giver.nodes.remove(0);
            self.stacks[empty].nodes.push(node);
        }
    }
}
