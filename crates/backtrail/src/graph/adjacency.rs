//! Adjacency lists in two flat arrays.

use std::{convert::Infallible, hint::black_box, ops::Range};

use crate::counting;

/// How many lists to start loading at once, since each is a miss of the cache.
pub(super) const AHEAD: usize = 32;

pub(super) struct Adjacency {
    /// Where each vertex's list begins in `heads`, and then where the last one ends.
    offsets: Vec<u32>,
    pub heads: Vec<u32>,
    /// One for each head, or none at all.
    pub costs: Vec<f64>,
}

/// Which way each edge is listed.
#[derive(Clone, Copy)]
pub(super) enum Way {
    Forward,
    Backward,
    Both,
}

impl Adjacency {
    /// Each list keeps the order of `edges`.
    pub fn new(vertices: usize, edges: &[[u32; 2]], costs: &[f64], way: Way) -> Self {
        match way {
            Way::Forward => Self::sorted(vertices, edges, costs, [0]),
            Way::Backward => Self::sorted(vertices, edges, costs, [1]),
            Way::Both => Self::sorted(vertices, edges, costs, [0, 1]),
        }
    }

    /// Lists each edge at these of its `ends`, by two counting sorts that both stay in the cache:
    /// into groups of vertices, and then within each group.
    fn sorted<const N: usize>(
        vertices: usize,
        edges: &[[u32; 2]],
        costs: &[f64],
        ends: [usize; N],
    ) -> Self {
        let bits = (vertices / 256).max(256).ilog2().min(u16::BITS);
        let (mut heads, mut placed) = (vec![0; N * edges.len()], vec![0.0; N * costs.len()]);
        let mut tails = vec![0u16; heads.len()];
        let arcs = edges.as_flattened().iter().enumerate().skip(ends[0]).step_by(2 / N);
        let arcs = arcs.map(|(end, &tail)| ((tail >> bits) as usize, (end, tail)));
        let Ok(groups) =
            counting::sort((vertices >> bits) + 1, arcs, unstoppable, |at, (end, tail)| {
                (heads[at], tails[at]) =
                    (edges.as_flattened()[end ^ 1], (tail % (1 << bits)) as u16);
                if let Some(&cost) = costs.get(end / 2) {
                    placed[at] = cost;
                }
            });

        let mut offsets = Vec::with_capacity(groups.len() << bits);
        for group in groups.windows(2) {
            let span = group[0] as usize..group[1] as usize;
            if !placed.is_empty() {
                sort_group(&mut placed[span.clone()], &tails[span.clone()], bits);
            }
            let starts = sort_group(&mut heads[span.clone()], &tails[span], bits);
            offsets.extend(starts[..1 << bits].iter().map(|start| group[0] + start));
        }
        offsets.truncate(vertices + 1);
        Self { offsets, heads, costs: placed }
    }

    pub fn vertices(&self) -> usize {
        self.offsets.len() - 1
    }

    /// Starts loading the lists of some vertices. Returns how long they are in all.
    #[inline(always)]
    pub fn fetch(&self, vertices: impl Iterator<Item = u32>) -> usize {
        let (mut length, mut sample) = (0, 0);
        for span in vertices.map(|vertex| self.span(vertex)) {
            length += span.len();
            for at in [span.start, span.end.wrapping_sub(1)] {
                sample ^= self.heads.get(at).map_or(0, |&head| head.into());
                sample ^= self.costs.get(at).map_or(0, |cost| cost.to_bits());
            }
        }
        black_box(sample);
        length
    }

    #[inline(always)]
    pub fn span(&self, vertex: u32) -> Range<usize> {
        self.offsets[vertex as usize] as usize..self.offsets[vertex as usize + 1] as usize
    }

    #[inline(always)]
    pub fn after(&self, vertex: u32) -> &[u32] {
        &self.heads[self.span(vertex)]
    }

    /// The heads of a vertex's edges, with their costs.
    #[inline(always)]
    pub fn steps(&self, vertex: u32) -> impl Iterator<Item = (u32, f64)> {
        self.span(vertex).map(|at| (self.heads[at], self.costs.get(at).copied().unwrap_or(1.0)))
    }
}

/// Sorts `items` by their `keys` of so many `bits`. Returns where each key's items begin.
fn sort_group<T: Copy>(items: &mut [T], keys: &[u16], bits: u32) -> Vec<u32> {
    let unsorted = items.to_vec();
    let keyed = keys.iter().zip(&unsorted).map(|(&key, &item)| (usize::from(key), item));
    let Ok(starts) = counting::sort(1 << bits, keyed, unstoppable, |at, item| items[at] = item);
    starts
}

/// Loading a graph is no search, so nothing stops it.
fn unstoppable() -> Result<(), Infallible> {
    Ok(())
}
