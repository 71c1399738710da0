//! The walk as a job for the runner: it works in short turns and hands back what is left.

use std::{
    borrow::Cow,
    time::{Duration, Instant},
};

use super::{Fence, Visit, Walk, split::Subtrees};
use crate::{
    Result,
    search::{
        Batch, Control, Fingerprint, Incumbent, Job, Optimize, Outlook, Pacer, Problem,
        Reservation, Span, Turn, choices,
    },
};

/// The first turn is short so that a small search ends before any thread is started.
const FIRST_TURN: Duration = Duration::from_micros(125);
const LONGEST_TURN: Duration = Duration::from_millis(2);

/// A thread's address is held by its turn, by the queue, and by the spans that the turn leaves.
const ADDRESS_COPIES: usize = 4;

/// What a walk is for.
pub(crate) trait Goal<P: Problem>: Sync {
    /// Looks at a node. To mark a solution as the best so far, raise `best` and pause. After any
    /// other pause, the job polls its control and shows the same node again.
    fn visit(
        &self,
        problem: &P,
        state: &P::State,
        best: &mut Option<i64>,
        batch: &mut Batch,
    ) -> Visit;

    /// Whether the turn has found all that it should.
    fn satisfied(&self, _batch: &Batch) -> bool {
        false
    }

    fn bound(&self, _problem: &P, _state: &P::State) -> Option<i64> {
        None
    }
}

pub(crate) struct Count;
pub(crate) struct First;
pub(crate) struct Best;
pub(crate) struct List<F>(pub F);

impl<P: Problem> Goal<P> for Count {
    #[inline(always)]
    fn visit(
        &self,
        problem: &P,
        state: &P::State,
        _: &mut Option<i64>,
        batch: &mut Batch,
    ) -> Visit {
        if !problem.is_solution(state) {
            return Visit::Descend;
        }
        batch.count += 1;
        Visit::Skip
    }
}

impl<P: Problem, F: Fn(&P::State, &mut Vec<u8>) + Sync> Goal<P> for List<F> {
    #[inline(always)]
    fn visit(
        &self,
        problem: &P,
        state: &P::State,
        _: &mut Option<i64>,
        batch: &mut Batch,
    ) -> Visit {
        if !problem.is_solution(state) {
            return Visit::Descend;
        }
        batch.record(|bytes| self.0(state, bytes));
        Visit::Skip
    }

    #[inline(always)]
    fn satisfied(&self, batch: &Batch) -> bool {
        batch.is_full()
    }
}

impl<P: Problem> Goal<P> for First {
    #[inline(always)]
    fn visit(
        &self,
        problem: &P,
        state: &P::State,
        best: &mut Option<i64>,
        batch: &mut Batch,
    ) -> Visit {
        if !problem.is_solution(state) {
            return Visit::Descend;
        }
        (*best, batch.count) = (Some(0), 1);
        Visit::Pause
    }

    #[inline(always)]
    fn satisfied(&self, batch: &Batch) -> bool {
        batch.count > 0
    }
}

impl<P: Optimize> Goal<P> for Best {
    /// `best` always comes from further left, so ties are pruned and the leftmost wins.
    #[inline(always)]
    fn visit(&self, problem: &P, state: &P::State, best: &mut Option<i64>, _: &mut Batch) -> Visit {
        if !problem.is_solution(state) {
            return if Some(problem.bound(state)) > *best { Visit::Descend } else { Visit::Skip };
        }
        let score = Some(problem.score(state));
        if score <= *best {
            return Visit::Skip;
        }
        *best = score;
        Visit::Pause
    }

    fn bound(&self, problem: &P, state: &P::State) -> Option<i64> {
        Some(if problem.is_solution(state) { problem.score(state) } else { problem.bound(state) })
    }
}

pub(crate) struct WalkJob<'a, P, G> {
    problem: &'a P,
    goal: G,
    subtrees: Subtrees,
    shards: u64,
}

pub(crate) struct Walker<'a, P: Problem> {
    walk: Walk<&'a P>,
    pacer: Pacer<'a>,
    stack: Reservation<'a>,
    turn: Duration,
}

impl<'a, P: Problem, G: Goal<P>> WalkJob<'a, P, G> {
    pub fn new(problem: &'a P, goal: G, control: &Control) -> Result<Self> {
        let subtrees = Subtrees::cut(problem, control)?;
        let shards = control.shard().map_or(1, |shard| shard.count().into());
        Ok(Self { problem, goal, subtrees, shards })
    }

    fn root_of(&self, unit: u64) -> &[u64] {
        &self.subtrees.own[(unit / self.shards) as usize]
    }

    /// Visits at most `fuel` nodes. False if the fence was met.
    #[inline(never)]
    fn stride(
        &self,
        walk: &mut Walk<&P>,
        fence: Fence,
        mut fuel: u32,
        best: &mut Option<i64>,
        batch: &mut Batch,
    ) -> bool {
        let before = *best;
        let paused = walk.advance_in_place(
            fence,
            #[inline(always)]
            |problem, state, _| {
                if fuel == 0 || self.goal.satisfied(batch) {
                    return Visit::Pause;
                }
                fuel -= 1;
                self.goal.visit(problem, state, best, batch)
            },
        );
        match *best {
            Some(score) if *best != before => {
                batch.best = Some(Incumbent { score, address: walk.address() });
                walk.step_over(fence)
            }
            _ => paused.unwrap_or(true),
        }
    }
}

impl<'a, P: Problem + Sync, G: Goal<P>> Job<'a> for WalkJob<'a, P, G> {
    type Worker = Walker<'a, P>;

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.problem.fingerprint()
    }

    fn units(&self) -> u64 {
        self.subtrees.total
    }

    fn worker(&self, control: &'a Control) -> Result<Self::Worker> {
        let (walk, stack) = (Walk::new(self.problem), control.reserve(0)?);
        Ok(Walker { walk, pacer: control.pacer(), stack, turn: FIRST_TURN })
    }

    fn work(&self, walker: &mut Self::Worker, turn: &Turn, batch: &mut Batch) -> Result<()> {
        let Walker { walk, pacer, stack, .. } = walker;
        let root = self.root_of(turn.span.unit);
        let fence = turn.span.fence.unwrap_or(Fence::around(root));
        let mut span = Cow::Borrowed(turn.span);
        if span.from.is_empty() && !root.is_empty() {
            span.to_mut().from = root.to_vec();
        }

        let began = Instant::now();
        walk.seek(&span.from, pacer)?;
        // In a very deep tree, finding the place must stay a small share of the turn.
        let upkeep = began.elapsed() + Duration::from_nanos(4 * span.from.len() as u64);
        let deadline = began + walker.turn.max(16 * upkeep);
        let mut best = turn.best;
        loop {
            if !self.stride(
                walk,
                fence,
                if P::COSTLY { 1 } else { pacer.stride() },
                &mut best,
                batch,
            ) {
                return Ok(());
            }
            let stopped = stack
                .resize(walk.bytes() + ADDRESS_COPIES * size_of::<u64>() * walk.depth())
                .and_then(|()| pacer.poll())
                .is_err();
            if stopped || pacer.polled_at() >= deadline || self.goal.satisfied(batch) {
                break;
            }
        }
        walker.turn = LONGEST_TURN.min(2 * walker.turn);
        batch.rest = walk.divide(&span, fence, turn.pieces, pacer);
        Ok(())
    }

    /// The share supposes that siblings are of equal size. The bound is that of the highest node
    /// with work still below it.
    fn outlook(&self, next: &Span) -> Outlook {
        const PATIENCE: Duration = Duration::from_millis(10);
        /// A node's choices may have no end.
        const MOST_CHILDREN: usize = 1 << 20;
        let (problem, began) = (self.problem, Instant::now());
        let (mut state, top) = (problem.root(), self.root_of(next.unit).len());
        let mut outlook = Outlook { share: 0.0, bound: self.goal.bound(problem, &state) };
        let (mut weight, mut rightmost) = (1.0, self.shards == 1);
        for (depth, &index) in next.from.iter().enumerate() {
            if weight < 1e-9 || began.elapsed() > PATIENCE || problem.is_solution(&state) {
                break;
            }
            let children: Vec<_> = choices(problem, &state).take(MOST_CHILDREN).collect();
            let counted = children.len() < MOST_CHILDREN;
            let Some(&choice) = children.get(index as usize).filter(|_| counted) else { break };
            problem.choose(&mut state, choice);
            if depth >= top {
                weight /= children.len() as f64;
                outlook.share += weight * index as f64;
            }
            rightmost &= index as usize + 1 == children.len();
            if rightmost {
                outlook.bound = outlook.bound.min(self.goal.bound(problem, &state));
            }
        }
        outlook
    }
}
