//! What a search leaves behind.

use bytemuck::Zeroable;

/// The predecessor of the start.
pub(super) const NONE: u32 = u32::MAX;

pub(super) fn known(number: u32) -> Option<u32> {
    (number != NONE).then_some(number)
}

/// How a vertex was reached.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Reached<C> {
    pub cost: C,
    pub predecessor: u32,
}

/// A sum of weights, stored so that fresh memory reads as infinity and need not be touched.
#[derive(Clone, Copy, Zeroable)]
pub(super) struct Cost(u64);

impl Cost {
    #[inline(always)]
    pub fn new(cost: f64) -> Self {
        Self(cost.to_bits() ^ f64::INFINITY.to_bits())
    }

    #[inline(always)]
    pub fn get(self) -> f64 {
        f64::from_bits(self.0 ^ f64::INFINITY.to_bits())
    }
}

/// The path that ends at `end`, from the place that has no predecessor.
pub(super) fn walk_back(end: u32, predecessor: impl Fn(u32) -> Option<u32>) -> Vec<u32> {
    let mut path: Vec<_> = std::iter::successors(Some(end), |&at| predecessor(at)).collect();
    path.reverse();
    path
}

/// How far each vertex is from a start, and by which way.
pub struct Distances {
    pub(super) found: Found,
    /// The cost of a length of 1.
    pub(super) unit: f64,
}

pub(super) enum Found {
    Hops(Vec<Reached<u32>>),
    Weights(Vec<Reached<Cost>>),
}

impl Distances {
    pub(super) fn cost(&self, vertex: u32) -> Option<f64> {
        match &self.found {
            Found::Hops(all) => known(all[vertex as usize].cost).map(f64::from),
            Found::Weights(all) => {
                Some(all[vertex as usize].cost.get()).filter(|cost| cost.is_finite())
            }
        }
    }

    /// The length of a shortest path to `vertex`, if there is one.
    #[inline]
    pub fn distance(&self, vertex: u32) -> Option<f64> {
        Some(self.cost(vertex)? / self.unit)
    }

    /// The vertex before `vertex` on such a path.
    #[inline]
    pub fn predecessor(&self, vertex: u32) -> Option<u32> {
        self.cost(vertex)?;
        known(match &self.found {
            Found::Hops(all) => all[vertex as usize].predecessor,
            Found::Weights(all) => all[vertex as usize].predecessor,
        })
    }

    /// That path.
    pub fn path(&self, vertex: u32) -> Option<Vec<u32>> {
        self.cost(vertex).map(|_| walk_back(vertex, |at| self.predecessor(at)))
    }
}
