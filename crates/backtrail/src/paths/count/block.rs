//! A part of the map that every path enters at one place and leaves at another.

use std::ops::Range;

use crate::{Stop, search::Pacer};

/// Contraction ends once a round removes less than one vertex in this many.
const LEAST_GAIN: usize = 256;

/// A simple graph, whose vertices are numbered in the order of their places on the map.
pub(super) struct Block {
    pub ends: [u32; 2],
    places: Vec<u32>,
    /// Where each vertex's edges begin, and then where the last one's end.
    offsets: Vec<usize>,
    /// Each vertex's neighbours in order, with the number of ways to each.
    edges: Vec<(u32, u32)>,
}

impl Block {
    /// A block that is yet to be given its vertices.
    pub fn new(ends: [u32; 2]) -> Self {
        Self { ends, places: Vec::new(), offsets: vec![0], edges: Vec::new() }
    }

    pub fn bytes(vertices: usize, steps: usize) -> usize {
        16 * vertices + 8 * steps
    }

    /// Adds a vertex. Edges to the same neighbour become one; false if its ways would overflow.
    pub fn push(&mut self, place: u32, edges: impl Iterator<Item = (u32, u32)>) -> bool {
        let first = self.edges.len();
        self.edges.extend(edges);
        self.edges[first..].sort_unstable();
        let mut kept = first;
        for index in first..self.edges.len() {
            let (to, ways) = self.edges[index];
            match &mut self.edges[first..kept] {
                [.., (last, total)] if *last == to => match total.checked_add(ways) {
                    Some(sum) => *total = sum,
                    None => return false,
                },
                _ => (self.edges[kept], kept) = ((to, ways), kept + 1),
            }
        }
        self.edges.truncate(kept);
        self.offsets.push(kept);
        self.places.push(place);
        true
    }

    pub fn len(&self) -> usize {
        self.places.len()
    }

    pub fn vertices(&self) -> Range<u32> {
        0..self.len() as u32
    }

    pub fn place(&self, vertex: u32) -> u32 {
        self.places[vertex as usize]
    }

    #[inline]
    pub fn edges(&self, vertex: u32) -> &[(u32, u32)] {
        &self.edges[self.offsets[vertex as usize]..self.offsets[vertex as usize + 1]]
    }

    pub fn neighbors(&self, vertex: u32) -> impl Iterator<Item = u32> {
        self.edges(vertex).iter().map(|&(to, _)| to)
    }

    /// Each edge once: its lower end, its higher end and its ways.
    pub fn pairs(&self) -> impl Iterator<Item = (u32, u32, u32)> {
        let all = |one| self.edges(one).iter().map(move |&(other, ways)| (one, other, ways));
        self.vertices().flat_map(all).filter(|&(one, other, _)| one < other)
    }

    /// The number of paths, if nothing is left but the two ends.
    pub fn direct_ways(&self) -> Option<u32> {
        (self.len() == 2).then(|| self.edges[0].1)
    }

    /// With each corridor as one edge. Edges side by side then merge, which may make new corridors.
    pub fn contracted(mut self, pacer: &mut Pacer) -> Result<Self, Stop> {
        while let Some(smaller) = self.without_corridors(pacer)? {
            self = smaller;
        }
        Ok(self)
    }

    /// `None` if that would gain too little, or give an edge too many ways.
    fn without_corridors(&self, pacer: &mut Pacer) -> Result<Option<Self>, Stop> {
        let is_junction =
            |vertex: &u32| self.edges(*vertex).len() > 2 || self.ends.contains(vertex);
        let (mut numbers, mut junctions) = (vec![0; self.len()], 0);
        for vertex in self.vertices().filter(is_junction) {
            pacer.tick()?;
            (numbers[vertex as usize], junctions) = (junctions, junctions + 1);
        }
        if (self.len() - junctions as usize) * LEAST_GAIN < self.len() {
            return Ok(None);
        }

        let (mut block, mut edges) =
            (Self::new(self.ends.map(|end| numbers[end as usize])), vec![]);
        for vertex in self.vertices().filter(is_junction) {
            for &(mut at, mut ways) in self.edges(vertex) {
                let mut before = vertex;
                pacer.tick()?;
                while !is_junction(&at) {
                    pacer.tick()?;
                    let both = self.edges(at);
                    let (next, more) = both[usize::from(both[0].0 == before)];
                    let Some(product) = ways.checked_mul(more) else { return Ok(None) };
                    (before, at, ways) = (at, next, product);
                }
                edges.push((numbers[at as usize], ways));
            }
            if !block.push(self.place(vertex), edges.drain(..)) {
                return Ok(None);
            }
        }
        Ok(Some(block))
    }
}
