//! Dividing a tree: among shards before the walk, and among threads during it.

use super::{Address, Fence, Visit, Walk};
use crate::search::{Control, Pacer, Problem, Shard, Span, Stop, choices};

/// Enough subtrees for each shard that their uneven sizes average out.
const UNITS_PER_SHARD: u64 = 256;
const MOST_UNITS: u64 = 1 << 20;

/// A tree cut into subtrees, numbered left to right.
pub(super) struct Subtrees {
    pub total: u64,
    /// The roots of those that this shard owns.
    pub own: Vec<Address>,
}

impl Subtrees {
    /// Cuts wherever the numbers of choices along a branch multiply to some threshold, and raises
    /// that until there are enough subtrees. Stored shards rely on this: it must not change.
    pub fn cut<P: Problem>(problem: &P, control: &Control) -> Result<Self, Stop> {
        let Some(shard) = control.shard() else {
            return Ok(Self { total: 1, own: vec![Address::new()] });
        };
        let wanted = (UNITS_PER_SHARD * u64::from(shard.count())).min(MOST_UNITS);
        let mut threshold = u128::from(wanted);
        loop {
            let (subtrees, bottomed) = Self::at(problem, threshold, shard, &mut control.pacer())?;
            if subtrees.total >= wanted || bottomed || threshold >= 1 << 90 {
                return Ok(subtrees);
            }
            threshold *= 4;
        }
    }

    /// The cut at one threshold, and whether the whole tree lies above it.
    fn at<P: Problem>(
        problem: &P,
        threshold: u128,
        shard: Shard,
        pacer: &mut Pacer,
    ) -> Result<(Self, bool), Stop> {
        let (mut subtrees, mut bottomed) = (Self { total: 0, own: Vec::new() }, true);
        let (mut walk, mut products, mut ticked) = (Walk::new(problem), vec![1u128], Ok(()));
        while walk.advance(Fence::NONE, |problem, state, depth| {
            ticked = pacer.tick();
            if ticked.is_err() || problem.is_solution(state) || products[depth] >= threshold {
                return Visit::Pause;
            }
            products.truncate(depth + 1);
            products.push(products[depth] * choices(problem, state).count() as u128);
            Visit::Descend
        }) {
            ticked?;
            bottomed &= problem.is_solution(&walk.state);
            if shard.owns(subtrees.total) {
                subtrees.own.push(walk.address());
            }
            subtrees.total += 1;
            if !walk.step_over(Fence::NONE) {
                break;
            }
        }
        Ok((subtrees, bottomed))
    }
}

impl<P: Problem> Walk<P> {
    /// Divides what is left of `span` into about `pieces` spans, in order.
    ///
    /// The work just done is the measure of a good piece: below the level where it made headway
    /// subtrees are too small to hand out, and at that level a piece is as many as it got through.
    pub(super) fn divide(
        &mut self,
        span: &Span,
        fence: Fence,
        pieces: usize,
        pacer: &mut Pacer,
    ) -> Vec<Span> {
        let address = self.address();
        let piece = |from, fence| Span { unit: span.unit, from, fence: Some(fence) };
        let began = |level: usize| span.from.get(level).copied().unwrap_or(0);
        let headway = (0..address.len()).find(|&level| address[level] != began(level));
        let lowest = headway.unwrap_or(address.len().saturating_sub(1));

        let mut rest = vec![piece(address.clone(), fence)];
        while rest.len() < pieces && self.depth() > fence.depth && pacer.tick().is_ok() {
            let Some(mut frame) = self.leave() else { break };
            let depth = self.depth();
            if depth > lowest {
                continue;
            }
            let end = if depth == fence.depth { fence.end } else { u64::MAX };
            let step = if depth == lowest { (frame.index - began(depth)).max(1) } else { 1 };
            let mut siblings = (frame.index + 1..end)
                .take_while(|_| self.problem.next(&self.state, &mut frame.cursor).is_some())
                .step_by(step as usize);
            while rest.len() < pieces
                && let Some(index) = siblings.next()
            {
                let last = rest.len() - 1;
                rest[last].fence = Some(Fence { depth, end: index });
                rest.push(piece([&address[..depth], &[index]].concat(), fence));
            }
        }
        rest
    }
}
