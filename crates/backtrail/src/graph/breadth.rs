//! Breadth-first search, for graphs without weights.

use super::{
    adjacency::{AHEAD, Adjacency},
    reached::{NONE, Reached, known, walk_back},
};
use crate::{Stop, search::Control, simd::vectorized};

/// A bit for each vertex.
#[derive(Clone)]
struct Set(Vec<u64>);

impl Set {
    fn new(vertices: usize) -> Self {
        Self(vec![0; vertices.div_ceil(64)])
    }

    #[inline(always)]
    fn has(&self, vertex: u32) -> bool {
        self.0[vertex as usize / 64] >> (vertex % 64) & 1 != 0
    }

    /// Whether `vertex` was new.
    #[inline(always)]
    fn add(&mut self, vertex: u32) -> bool {
        let word = &mut self.0[vertex as usize / 64];
        let old = std::mem::replace(word, *word | 1 << (vertex % 64));
        old >> (vertex % 64) & 1 == 0
    }
}

/// The distance of each vertex, or [`NONE`], and its predecessor.
///
/// A layer is found from the one before it or, when that has more edges, by having each vertex
/// that is left look for a predecessor: most find one at once (Beamer's bottom-up step).
pub(super) fn distances(
    [forward, backward]: [&Adjacency; 2],
    start: u32,
    control: &Control,
) -> Result<Vec<Reached<u32>>, Stop> {
    let (vertices, mut pacer) = (forward.vertices(), control.pacer());
    let _memory = control.reserve(13 * vertices)?;
    let mut reached = vec![Reached { cost: NONE, predecessor: NONE }; vertices];
    let (mut seen, mut queue) = (Set::new(vertices), Vec::with_capacity(vertices));
    reached[start as usize].cost = 0;
    seen.add(start);
    queue.push(start);
    let (mut done, mut hops, mut edges_left, mut found) = (0, 0, forward.heads.len(), Vec::new());
    vectorized!(control.level(), _simd => {
        while done < queue.len() {
            let (layer, left) = (done..queue.len(), vertices - queue.len());
            (done, hops) = (layer.end, hops + 1);
            let edges: usize = queue[layer.clone()].iter().map(|&v| forward.span(v).len()).sum();
            edges_left -= edges;
            let probes = edges_left.min(left * (edges + edges_left) / edges.max(1));
            if edges > probes + 8 * left + vertices / 64 {
                // Any vertex seen that has an edge to one not seen is in the last layer.
                let before = seen.clone();
                // In this order the lists follow each other in memory, and need no fetching.
                for (first, word) in (0..).step_by(64).zip(&before.0) {
                    pacer.tick()?;
                    let mut unseen = !word & u64::MAX >> 64usize.saturating_sub(vertices - first);
                    while unseen != 0 {
                        let vertex = first as u32 + unseen.trailing_zeros();
                        unseen &= unseen - 1;
                        if let Some(&predecessor) = backward.after(vertex).iter().find(|&&v| before.has(v)) {
                            reached[vertex as usize] = Reached { cost: hops, predecessor };
                            seen.add(vertex);
                            queue.push(vertex);
                        }
                    }
                }
                continue;
            }
            for first in layer.clone().step_by(AHEAD) {
                pacer.tick()?;
                let some = &queue[first..layer.end.min(first + AHEAD)];
                let (length, mut count) = (forward.fetch(some.iter().copied()), 0);
                if found.len() < length {
                    found.resize(length, [0; 2]);
                }
                // Whether a neighbour is new is past guessing, so no branch is taken on that.
                for &from in some {
                    for &to in forward.after(from) {
                        found[count] = [to, from];
                        count += usize::from(seen.add(to));
                    }
                }
                for &[vertex, predecessor] in &found[..count] {
                    reached[vertex as usize] = Reached { cost: hops, predecessor };
                    queue.push(vertex);
                }
            }
        }
        Ok(reached)
    })
}

/// A search from one end of a path.
struct Side<'a> {
    lists: &'a Adjacency,
    /// Each vertex met, with the index here of the one that led to it.
    met: Vec<[u32; 2]>,
    seen: Set,
    /// Where the last layer begins.
    layer: usize,
}

impl Side<'_> {
    /// The path from this side's end to the vertex at `index`.
    fn path_to(&self, index: usize) -> Vec<u32> {
        let before = |index: u32| known(self.met[index as usize][1]);
        walk_back(index as u32, before)
            .into_iter()
            .map(|index| self.met[index as usize][0])
            .collect()
    }
}

/// A shortest path, sought from both ends: always a layer further from that with the smaller one.
pub(super) fn path(
    lists: [&Adjacency; 2],
    ends: [u32; 2],
    control: &Control,
) -> Result<Option<Vec<u32>>, Stop> {
    if ends[0] == ends[1] {
        return Ok(Some(vec![ends[0]]));
    }
    let (vertices, mut pacer) = (lists[0].vertices(), control.pacer());
    let mut memory = control.reserve(vertices / 4)?;
    let [mut near, mut far] = [0, 1].map(|side| {
        let mut seen = Set::new(vertices);
        seen.add(ends[side]);
        Side { lists: lists[side], met: vec![[ends[side], NONE]], seen, layer: 0 }
    });
    loop {
        memory.resize(vertices / 4 + 8 * (near.met.capacity() + far.met.capacity()))?;
        if near.met.len() - near.layer > far.met.len() - far.layer {
            std::mem::swap(&mut near, &mut far);
        }
        let layer = std::mem::replace(&mut near.layer, near.met.len())..near.layer;
        if layer.is_empty() {
            return Ok(None);
        }
        for index in layer.clone() {
            pacer.tick()?;
            if (index - layer.start) % AHEAD == 0 {
                near.lists.fetch(near.met[index..layer.end].iter().take(AHEAD).map(|met| met[0]));
            }
            for &to in near.lists.after(near.met[index][0]) {
                if far.seen.has(to) {
                    let meeting = far.met.iter().rposition(|met| met[0] == to).unwrap_or_default();
                    let mut path = near.path_to(index);
                    path.extend(far.path_to(meeting).into_iter().rev());
                    if path[0] != ends[0] {
                        path.reverse();
                    }
                    return Ok(Some(path));
                } else if near.seen.add(to) {
                    near.met.push([to, index as u32]);
                }
            }
        }
    }
}
