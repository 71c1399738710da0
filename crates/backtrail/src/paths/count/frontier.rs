//! The states of a frontier, and how adding a vertex changes them.

use std::ops::{BitAnd, BitOr, Not, Shl, Shr};

use super::{Block, Order};

/// The most vertices that a frontier can hold.
pub(super) const WIDEST: usize = <u128 as State>::SLOTS;

/// A code for each slot of the frontier. [`CLOSED`] takes no more edges. Slot `i` holds `i + 1`
/// while its vertex is untouched, and `j + 1` if it ends a piece whose other end is in slot `j`.
/// [`State::END`] marks a piece that runs to an end of the whole path.
pub(super) trait State:
    Copy
    + Eq
    + From<u8>
    + Into<u128>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + Not<Output = Self>
    + Shl<usize, Output = Self>
    + Shr<usize, Output = Self>
{
    const BITS: usize;
    const SLOTS: usize;
    const END: u8 = (1 << Self::BITS) - 1;

    #[inline(always)]
    fn get(self, slot: u8) -> u8 {
        (self >> (Self::BITS * usize::from(slot))).into() as u8 & Self::END
    }

    #[inline(always)]
    fn set(self, slot: u8, code: u8) -> Self {
        let shift = Self::BITS * usize::from(slot);
        self & !(Self::from(Self::END) << shift) | Self::from(code) << shift
    }

    /// Tells the end with the code `end` that its piece now runs to `other`.
    #[inline(always)]
    fn link(self, end: u8, other: u8) -> Self {
        if end == Self::END { self } else { self.set(end - 1, other) }
    }
}

pub(super) const CLOSED: u8 = 0;

impl State for u64 {
    const BITS: usize = 4;
    const SLOTS: usize = 14;
}

impl State for u128 {
    const BITS: usize = 5;
    const SLOTS: usize = 25;
}

/// An edge from the new vertex back to the frontier.
#[derive(Clone, Copy)]
struct Edge {
    slot: u8,
    ways: u64,
    /// Whether it is the last edge of the vertex in that slot.
    last: bool,
}

/// The adding of one vertex.
pub(super) struct Step {
    back: Vec<Edge>,
    /// The slots that are left with one edge: too few to pass through.
    narrowed: Vec<u8>,
    /// The new vertex's slot, if it has edges ahead.
    slot: Option<u8>,
    is_end: bool,
}

pub(super) fn steps<'a>(graph: &'a Block, order: &'a Order) -> impl Iterator<Item = Step> + 'a {
    // For each slot, its vertex and how many edges that has left.
    let mut slots = vec![(0, 0); order.width];
    order.vertices.iter().map(move |&vertex| {
        let edges = graph.edges(vertex);
        let (mut back, mut narrowed) = (Vec::new(), Vec::new());
        for (slot, (swept, left)) in (0..).zip(&mut slots).filter(|(_, (_, left))| *left > 0) {
            if let Ok(at) = edges.binary_search_by_key(swept, |edge| edge.0) {
                *left -= 1;
                back.push(Edge { slot, ways: edges[at].1.into(), last: *left == 0 });
                narrowed.extend((*left == 1).then_some(slot));
            }
        }
        let ahead = edges.len() - back.len();
        let slot = slots.iter().position(|&(_, left)| left == 0).filter(|_| ahead > 0);
        if let Some(slot) = slot {
            slots[slot] = (vertex, ahead);
            narrowed.extend((ahead == 1).then_some(slot as u8));
        }
        Step {
            back,
            narrowed,
            slot: slot.map(|slot| slot as u8),
            is_end: graph.ends.contains(&vertex),
        }
    })
}

impl Step {
    /// Passes `emit` each state that can follow, with its number of ways; `None` for a whole path.
    #[inline(always)]
    pub fn apply<S: State>(&self, state: S, mut emit: impl FnMut(Option<S>, u64)) {
        // The far ends of the pieces that the new vertex continues. An end of the path has one.
        let (mut ends, mut taken) = ([S::END; 2], usize::from(self.is_end));
        let (mut base, mut ways, mut open, mut joined) = (state, 1, 0u32, CLOSED);
        for (index, edge) in self.back.iter().enumerate() {
            let code = state.get(edge.slot);
            if !edge.last {
                open |= u32::from(code != CLOSED) << index;
            } else if code != CLOSED {
                // A piece that ends on a vertex with no other edge left must come this way.
                if taken == 2 || code == joined {
                    return;
                }
                (ends[taken], joined, ways) = (code, edge.slot + 1, ways * edge.ways);
                (base, taken) = (base.set(edge.slot, CLOSED), taken + 1);
            }
        }

        self.settle(base, &ends[..taken], ways, &mut emit);
        while taken < 2 && open != 0 {
            let edge = self.back[open.trailing_zeros() as usize];
            open &= open - 1;
            let code = state.get(edge.slot);
            if code == joined {
                continue;
            }
            let (base, ways) = (base.set(edge.slot, CLOSED), ways * edge.ways);
            ends[taken] = code;
            self.settle(base, &ends[..=taken], ways, &mut emit);
            let mut others = if taken == 0 { open } else { 0 };
            while others != 0 {
                let second = self.back[others.trailing_zeros() as usize];
                others &= others - 1;
                let other = state.get(second.slot);
                if other != edge.slot + 1 {
                    self.settle(
                        base.set(second.slot, CLOSED),
                        &[code, other],
                        ways * second.ways,
                        &mut emit,
                    );
                }
            }
        }
    }

    /// Places the new vertex, which continues the pieces with these far `ends`.
    #[inline(always)]
    fn settle<S: State>(
        &self,
        state: S,
        ends: &[u8],
        ways: u64,
        emit: &mut impl FnMut(Option<S>, u64),
    ) {
        let mut state = match (ends, self.slot) {
            ([], None) => state,
            ([], Some(slot)) => state.set(slot, slot + 1),
            (&[end], Some(slot)) => state.set(slot, end).link(end, slot + 1),
            (&[one, other], _) if one != other => state.link(one, other).link(other, one),
            ([_, _], _) => {
                let idle = |slot| [CLOSED, slot + 1].contains(&state.get(slot));
                return if (0..S::SLOTS as u8).all(idle) {
                    emit(None, ways)
                };
            }
            _ => return,
        };
        for &slot in &self.narrowed {
            state = if state.get(slot) == slot + 1 { state.set(slot, CLOSED) } else { state };
        }
        emit(Some(state), ways);
    }

    pub fn most_successors(&self) -> usize {
        1 + self.back.len() * self.back.len()
    }

    /// By how much at most it multiplies the ways of all states together.
    pub fn growth(&self) -> f64 {
        let ways = 1.0 + self.back.iter().map(|edge| edge.ways as f64).sum::<f64>();
        ways * ways
    }
}
