//! The frontier sweep for any narrow graph.
//!
//! Vertices are added one at a time. What has been swept holds pieces of path, and all that matters
//! to the rest is where those pieces end on the frontier. So equal states merge, and their numbers
//! of ways add. Only two layers of states exist at a time.

use super::{
    Block, Order,
    frontier::{CLOSED, State, Step, steps},
};
use crate::{
    BigUint, Stop,
    search::{Control, Pacer, Reservation},
};

/// States with their numbers of ways, each number `limbs` words long.
struct Layer<S> {
    states: Vec<S>,
    ways: Vec<u64>,
    limbs: usize,
}

/// Adds `factor` times `from` to `to`, which is long enough.
#[inline(always)]
fn add(to: &mut [u64], from: &[u64], factor: u64) {
    let (low, high) = to.split_at_mut(from.len());
    let mut carry = 0;
    for (to, &from) in low.iter_mut().zip(from) {
        (*to, carry) = from.carrying_mul_add(factor, *to, carry);
    }
    for to in high {
        (*to, carry) = to.carrying_mul_add(1, 0, carry);
    }
}

struct Sweep<'a, S> {
    layer: Layer<S>,
    next: Layer<S>,
    /// Open addressing: one more than the index of a state in `next`.
    table: Vec<u32>,
    total: BigUint,
    memory: Reservation<'a>,
    pacer: Pacer<'a>,
}

impl<S: State> Sweep<'_, S> {
    #[inline(always)]
    fn home(&self, state: S) -> usize {
        let state: u128 = state.into();
        let folded = state as u64 ^ ((state >> 64) as u64).wrapping_mul(0xD6E8_FEB8_6659_FD93);
        (folded.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> (self.table.len().leading_zeros() + 1))
            as usize
    }

    /// Makes the table, and room in `next`, for `states` of them.
    #[cold]
    fn make_room(&mut self, states: usize) -> Result<(), Stop> {
        let slots = (2 * states).next_power_of_two().max(2);
        let (room, limbs) = (slots / 2, self.next.limbs);
        let bytes = |layer: &Layer<S>, room: usize, limbs: usize| {
            layer.states.capacity().max(room) * size_of::<S>()
                + 8 * layer.ways.capacity().max(room * limbs)
        };
        let needed = bytes(&self.layer, 0, 0)
            + bytes(&self.next, room, limbs)
            + 4 * slots.max(self.table.capacity());
        self.memory.resize(if room > u32::MAX as usize { usize::MAX } else { needed })?;
        self.next.states.reserve_exact(room - self.next.states.len());
        self.next.ways.reserve_exact(room * limbs - self.next.ways.len());
        self.table.clear();
        while self.table.len() < slots {
            self.pacer.poll()?;
            self.table.resize(slots.min(self.table.len() + (1 << 22)), 0);
        }
        for (index, &state) in (1..).zip(&self.next.states) {
            self.pacer.tick()?;
            let mut at = self.home(state);
            while self.table[at] != 0 {
                at = (at + 1) & (slots - 1);
            }
            self.table[at] = index;
        }
        Ok(())
    }

    /// `LIMBS` is both layers' length of number, or 0 if that is not known when compiling.
    fn advance<const LIMBS: usize>(&mut self, step: &Step) -> Result<(), Stop> {
        let [old, new] = if LIMBS == 0 { [self.layer.limbs, self.next.limbs] } else { [LIMBS; 2] };
        let most_successors = step.most_successors();
        let mut whole = vec![0; new];
        self.make_room(self.layer.states.len() + most_successors)?;
        for index in 0..self.layer.states.len() {
            self.pacer.tick()?;
            if 2 * (self.next.states.len() + most_successors) > self.table.len() {
                self.make_room(self.next.states.len() + most_successors)?;
            }
            step.apply(
                self.layer.states[index],
                #[inline(always)]
                |state, factor| {
                    let ways = &self.layer.ways[index * old..][..old];
                    let Some(state) = state else { return add(&mut whole, ways, factor) };
                    let mut at = self.home(state);
                    let found = loop {
                        match self.table[at] as usize {
                            0 => {
                                self.next.states.push(state);
                                self.next.ways.extend(std::iter::repeat_n(0, new));
                                self.table[at] = self.next.states.len() as u32;
                                break self.next.states.len() - 1;
                            }
                            held if self.next.states[held - 1] == state => break held - 1,
                            _ => at = (at + 1) & (self.table.len() - 1),
                        }
                    };
                    add(&mut self.next.ways[found * new..][..new], ways, factor);
                },
            );
        }
        self.total += BigUint::new(
            whole.iter().flat_map(|&limb| [limb as u32, (limb >> 32) as u32]).collect(),
        );
        Ok(())
    }

    fn run(&mut self, step: &Step) -> Result<(), Stop> {
        let Layer { ways, limbs, .. } = &self.layer;
        let tops: u128 =
            ways.iter().skip(limbs - 1).step_by(*limbs).map(|&top| u128::from(top) + 1).sum();
        let bits = 2 + (tops as f64 * step.growth()).max(1.0).log2() as usize;
        self.next.limbs = limbs + bits / 64;
        self.next.states.clear();
        self.next.ways.clear();
        match (self.layer.limbs, self.next.limbs) {
            (1, 1) => self.advance::<1>(step),
            (2, 2) => self.advance::<2>(step),
            (3, 3) => self.advance::<3>(step),
            _ => self.advance::<0>(step),
        }?;
        std::mem::swap(&mut self.layer, &mut self.next);
        Ok(())
    }
}

/// The number of paths between the graph's ends. `report` hears the share that is done.
pub(super) fn count(
    graph: &Block,
    order: &Order,
    control: &Control,
    report: &dyn Fn(f64),
) -> Result<BigUint, Stop> {
    if order.width <= <u64 as State>::SLOTS {
        count_in::<u64>(graph, order, control, report)
    } else {
        count_in::<u128>(graph, order, control, report)
    }
}

fn count_in<S: State>(
    graph: &Block,
    order: &Order,
    control: &Control,
    report: &dyn Fn(f64),
) -> Result<BigUint, Stop> {
    let mut sweep = Sweep {
        layer: Layer { states: vec![S::from(CLOSED)], ways: vec![1], limbs: 1 },
        next: Layer { states: Vec::new(), ways: Vec::new(), limbs: 1 },
        table: Vec::new(),
        total: BigUint::ZERO,
        memory: control.reserve(0)?,
        pacer: control.pacer(),
    };
    for (done, step) in steps(graph, order).enumerate() {
        report(done as f64 / order.vertices.len() as f64);
        sweep.run(&step)?;
    }
    Ok(sweep.total)
}
