//! The cells that matter, as a graph.

use std::ops::Range;

use crate::{
    Stop,
    paths::Blocks,
    search::{Control, Pacer, Reservation},
    universe::{Cell, Universe, flood::Flood, purse::Toll},
};

/// All the escapes together.
pub(super) const EXIT: u32 = 0;
pub(super) const START: u32 = 1;
pub(super) const NONE: u32 = u32::MAX;

/// The cells that lie on some path from the start to an escape. They are one biconnected block once
/// an edge from the exit back to the start is imagined.
#[derive(Default)]
pub(super) struct Graph {
    cells: Vec<u32>,
    /// What each vertex adds to the balance.
    signs: Vec<i8>,
    spans: Vec<Range<u32>>,
    adjacent: Vec<u32>,
}

impl Graph {
    /// `start` must have a path to an escape.
    pub fn new<'a>(
        universe: &Universe,
        start: u32,
        control: &'a Control,
    ) -> Result<(Self, Reservation<'a>), Stop> {
        let pacer = &mut control.pacer();
        let mut memory = control.reserve(4 * universe.cells().len())?;
        let whole = Self::reachable(universe, start, pacer, &mut memory)?;
        let block = whole.into_block(pacer)?;
        memory.resize(block.bytes())?;
        Ok((block, memory))
    }

    fn reachable(
        universe: &Universe,
        start: u32,
        pacer: &mut Pacer,
        memory: &mut Reservation,
    ) -> Result<Self, Stop> {
        let mut graph = Self { cells: vec![NONE, start], signs: vec![0], ..Self::default() };
        graph.spans.push(0..0);
        // Zero, which would be the exit, stands for a cell without a number.
        let (mut numbers, mut beside_exit) = (vec![0; universe.cells().len()], Vec::new());
        numbers[start as usize] = START;
        while let Some(&cell) = graph.cells.get(graph.spans.len()) {
            pacer.tick()?;
            let (vertex, first) = (graph.spans.len() as u32, graph.adjacent.len() as u32);
            if vertex % 4096 == 0 {
                // Finding the block and copying it takes about twice as much again.
                memory.resize(4 * numbers.len() + 4 * graph.bytes())?;
            }
            for next in universe.neighbors(cell) {
                match universe.at(next) {
                    Cell::Bomb => {}
                    Cell::Escape if beside_exit.last() == Some(&vertex) => {}
                    Cell::Escape => {
                        beside_exit.push(vertex);
                        graph.adjacent.push(EXIT);
                    }
                    _ => {
                        if numbers[next as usize] == 0 {
                            numbers[next as usize] = graph.cells.len() as u32;
                            graph.cells.push(next);
                        }
                        graph.adjacent.push(numbers[next as usize]);
                    }
                }
            }
            graph.signs.push(Toll::of(universe.at(cell)).balance as i8);
            // Edges are numbered in 32 bits too.
            u32::try_from(graph.adjacent.len() + beside_exit.len())
                .map_err(|_| Stop::MemoryLimit)?;
            graph.spans.push(first..graph.adjacent.len() as u32);
        }
        let first = graph.adjacent.len() as u32;
        graph.adjacent.extend(beside_exit);
        graph.spans[EXIT as usize] = first..graph.adjacent.len() as u32;
        Ok(graph)
    }

    fn into_block(self, pacer: &mut Pacer) -> Result<Self, Stop> {
        let neighbor = |vertex, index| self.neighbors(vertex).get(index).copied();
        let blocks = Blocks::between([START, EXIT], self.len(), neighbor, pacer)?;
        let numbers = blocks.expect("the start has a path to the exit").numbers;
        let is_inside = |vertex| numbers[vertex as usize] != Blocks::NONE;
        let mut block = self.keep(is_inside, |_, _| true, pacer)?;
        block.cells.iter_mut().for_each(|vertex| *vertex = self.cells[*vertex as usize]);
        Ok(block)
    }

    /// The block that is left with only the vertices `kept` and the edges `joined`.
    pub fn part(
        &self,
        kept: impl Fn(u32) -> bool,
        joined: impl Fn(u32, u32) -> bool,
        pacer: &mut Pacer,
    ) -> Result<Self, Stop> {
        self.keep(kept, joined, pacer)?.into_block(pacer)
    }

    fn keep(
        &self,
        kept: impl Fn(u32) -> bool,
        joined: impl Fn(u32, u32) -> bool,
        pacer: &mut Pacer,
    ) -> Result<Self, Stop> {
        let (mut numbers, mut next) = (Vec::with_capacity(self.len()), 0);
        for vertex in self.vertices() {
            pacer.tick()?;
            numbers.push(if kept(vertex) { next } else { NONE });
            next += u32::from(kept(vertex));
        }
        let mut graph =
            Self { adjacent: Vec::with_capacity(self.adjacent.len()), ..Self::default() };
        for vertex in self.vertices().filter(|&vertex| kept(vertex)) {
            pacer.tick()?;
            let first = graph.adjacent.len() as u32;
            let neighbors = self
                .neighbors(vertex)
                .iter()
                .filter(|&&next| numbers[next as usize] != NONE && joined(vertex, next));
            graph.adjacent.extend(neighbors.map(|&next| numbers[next as usize]));
            graph.spans.push(first..graph.adjacent.len() as u32);
            graph.cells.push(vertex);
            graph.signs.push(self.signs[vertex as usize]);
        }
        Ok(graph)
    }

    /// The cell of a vertex or, in a [`part`](Self::part), its vertex in the whole.
    pub fn cell(&self, vertex: u32) -> u32 {
        self.cells[vertex as usize]
    }

    pub fn bytes(&self) -> usize {
        13 * self.cells.len() + 4 * self.adjacent.len()
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn vertices(&self) -> Range<u32> {
        0..self.len() as u32
    }

    #[inline]
    pub fn neighbors(&self, vertex: u32) -> &[u32] {
        let Range { start, end } = self.spans[vertex as usize];
        &self.adjacent[start as usize..end as usize]
    }

    /// 1 for a silver troll, -1 for a gold one, and otherwise 0.
    #[inline]
    pub fn sign(&self, vertex: u32) -> i32 {
        self.signs[vertex as usize].into()
    }

    #[inline]
    pub fn toll(&self, vertex: u32) -> Toll {
        Toll { balance: self.sign(vertex), trolls: self.sign(vertex).abs() }
    }

    /// How many vertices have this sign.
    pub fn count(&self, sign: i8) -> i64 {
        self.signs.iter().filter(|&&other| other == sign).count() as i64
    }

    /// The fewest vertices with a sign that `counts` after each vertex on a way to the exit, and a
    /// path from the start that has no more.
    pub fn cheapest(
        &self,
        counts: impl Fn(i32) -> bool,
        pacer: &mut Pacer,
    ) -> Result<(Vec<u32>, Vec<u32>), Stop> {
        let (mut ahead, mut onward) = (vec![NONE; self.len()], vec![NONE; self.len()]);
        ahead[EXIT as usize] = 0;
        let mut flood = Flood::default();
        flood.begin(&[EXIT]);
        while let Some(vertex) = flood.pop() {
            pacer.tick()?;
            for &before in self.neighbors(vertex) {
                if ahead[before as usize] == NONE {
                    (ahead[before as usize], onward[before as usize]) = (flood.trolls, vertex);
                    flood.push(before, counts(self.sign(before)));
                }
            }
        }
        let onward = |&vertex: &u32| Some(onward[vertex as usize]).filter(|&next| next != NONE);
        Ok((ahead, std::iter::successors(Some(START), onward).collect()))
    }

    /// The cells of a path from the start to the exit.
    pub fn cells(&self, universe: &Universe, path: &[u32]) -> Vec<u32> {
        let inner = &path[..path.len() - 1];
        let mut cells: Vec<_> = inner.iter().map(|&vertex| self.cells[vertex as usize]).collect();
        let mut beside = universe.neighbors(cells[cells.len() - 1]);
        cells.extend(beside.find(|&cell| universe.at(cell) == Cell::Escape));
        cells
    }
}
