//! Counting the paths of an undirected map without walking them.
//!
//! Every path crosses the same chain of blocks, so their counts multiply. Each block is swept with
//! a frontier: by [`dense`] arrays if it is a grid with few holes, else by [`hashed`] states.

mod block;
mod chain;
mod dense;
mod frontier;
mod hashed;
mod order;
#[cfg(test)]
mod tests;

use self::{block::Block, chain::Chain, dense::Dense, order::Order};
use super::Lists;
use crate::{BigUint, Error, Result, Stop, Stopped, search::Control};

/// How each block is to be counted.
#[derive(Default)]
pub(super) struct Plan {
    /// The counts of the blocks that are done.
    counts: Product,
    sweeps: Vec<Sweep>,
}

enum Sweep {
    Dense(Dense),
    Hashed(Block, Order),
}

impl Sweep {
    /// A rough guess at the time that it takes, in nanoseconds.
    fn cost(&self) -> f64 {
        match self {
            Self::Dense(dense) => dense.cost,
            Self::Hashed(_, order) => order.cost,
        }
    }

    fn width(&self) -> usize {
        match self {
            Self::Dense(dense) => dense.width(),
            Self::Hashed(_, order) => order.width,
        }
    }
}

impl Plan {
    /// `None` if the map is directed, or if some block is too wide for a frontier.
    pub fn of(lists: &Lists, control: &Control) -> Result<Option<Self>, Stop> {
        let mut plan = Self::default();
        if !chain::is_undirected(lists, control)? {
            return Ok(None);
        } else if lists.is_target[lists.start as usize] {
            return Ok(Some(plan));
        }
        let Some(mut chain) = Chain::new(lists, control)? else {
            plan.counts.include(BigUint::ZERO);
            return Ok(Some(plan));
        };
        let (mut memory, mut pacer) = (control.reserve(0)?, control.pacer());
        for number in 0..chain.len() {
            let block = chain.block(number, &mut memory, &mut pacer)?;
            let dense = Dense::all(&block).min_by(|one, other| one.cost.total_cmp(&other.cost));
            let block = block.contracted(&mut pacer)?;
            if let Some(ways) = block.direct_ways() {
                plan.counts.include(ways.into());
                continue;
            }
            let rival = dense.as_ref().map_or(f64::INFINITY, |dense| dense.cost);
            plan.sweeps.push(match (Order::choose(&block, rival, control)?, dense) {
                (Some(order), _) if order.cost < rival => Sweep::Hashed(block, order),
                (_, Some(dense)) => Sweep::Dense(dense),
                (_, None) => return Ok(None),
            });
        }
        Ok(Some(plan))
    }

    pub fn count(mut self, control: &Control) -> Result<BigUint> {
        let (whole, mut done) = (self.sweeps.iter().map(Sweep::cost).sum::<f64>(), 0.0);
        for sweep in &self.sweeps {
            let report = move |share: f64| {
                control.report(|progress| {
                    progress.share = Some((done + share * sweep.cost()) / whole)
                });
            };
            let ways = control.check().and_then(|()| match sweep {
                Sweep::Dense(dense) => dense.count(control, &report),
                Sweep::Hashed(block, order) => hashed::count(block, order, control, &report),
            });
            self.counts.include(ways.map_err(|reason| {
                let detail = Some(format!("the sweep's frontier is {} places wide", sweep.width()));
                Error::from(Stopped { detail, ..Stopped::new(reason) })
            })?);
            done += sweep.cost();
        }
        Ok(self.counts.0.into_iter().rev().product())
    }
}

/// Factors of falling length. Multiplying only those of like length keeps a long chain of blocks
/// from taking quadratic time.
#[derive(Default)]
struct Product(Vec<BigUint>);

impl Product {
    fn include(&mut self, mut factor: BigUint) {
        while let Some(last) = self.0.pop_if(|last| last.bits() <= 2 * factor.bits()) {
            factor *= last;
        }
        self.0.push(factor);
    }
}
