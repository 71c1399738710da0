//! The classic families of graphs. Their vertices are called 0, 1, 2 and so on.

use super::{Builder, Graph};
use crate::{Error, Result};

impl Graph {
    /// Every two vertices are joined.
    pub fn complete(vertices: u32) -> Result<Self> {
        let pairs = (0..vertices).flat_map(|from| (from + 1..vertices).map(move |to| [from, to]));
        Self::numbered(vertices, pairs_of(vertices), pairs)
    }

    /// Each vertex is joined to the next.
    pub fn path(vertices: u32) -> Result<Self> {
        Self::numbered(vertices, vertices.into(), (1..vertices).map(|to| [to - 1, to]))
    }

    /// A path whose last vertex is joined to its first.
    pub fn cycle(vertices: u32) -> Result<Self> {
        if vertices < 3 {
            return Err(Error::input("a cycle has three vertices or more", "ask for more"));
        }
        let edges = (0..vertices).map(|from| [from, (from + 1) % vertices]);
        Self::numbered(vertices, vertices.into(), edges)
    }

    /// Every two vertices are joined with this `probability`. The same seed gives the same graph.
    pub fn random(vertices: u32, probability: f64, seed: u64) -> Result<Self> {
        if !(0.0..=1.0).contains(&probability) {
            let cause = format!("{probability} is no probability");
            return Err(Error::input(cause, "give a number from 0 to 1"));
        }
        // Drawing the gaps between the chosen pairs costs time for each edge, not for each pair.
        let (mut rng, miss) = (fastrand::Rng::with_seed(seed), (-probability).ln_1p());
        let (mut from, mut to) = (0u64, 1u64);
        let edges = std::iter::from_fn(|| {
            from = from.saturating_add(((1.0 - rng.f64()).ln() / miss) as u64);
            while from >= to && to < vertices.into() {
                (from, to) = (from - to, to + 1);
            }
            from += 1;
            (probability > 0.0 && to < vertices.into()).then(|| [from as u32 - 1, to as u32])
        });
        Self::numbered(vertices, (pairs_of(vertices) as f64 * probability) as u64, edges)
    }

    fn numbered(
        vertices: u32,
        expected: u64,
        mut edges: impl Iterator<Item = [u32; 2]>,
    ) -> Result<Self> {
        let mut builder = Builder::numbered(0..vertices, expected)?;
        edges.try_for_each(|ends| builder.edge(ends, None))?;
        Ok(builder.build(false))
    }
}

fn pairs_of(vertices: u32) -> u64 {
    u64::from(vertices) * u64::from(vertices.saturating_sub(1)) / 2
}
