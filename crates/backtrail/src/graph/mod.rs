//! Graphs: distances, shortest paths and simple paths.
//!
//! Vertices have names, and numbers from 0 in the order in which the names first appear. A path
//! is the numbers of its vertices, so repeated edges make no new paths.

mod adjacency;
mod breadth;
mod builder;
mod check;
mod dijkstra;
mod generate;
mod names;
mod reached;
mod read;
mod watch;

use std::sync::Arc;

use self::{adjacency::Adjacency, names::Names, reached::Found};
pub use self::{builder::Builder, reached::Distances, read::Reading};
pub(crate) use self::{check::check_length, watch::Ends};
use crate::{
    Error, Result, Search, Stop,
    paths::{Map, Paths},
    search::Control,
    trace::Trace,
};

/// A graph, ready for any number of questions from any number of threads. It picks the method
/// for each. A vertex number that it does not have is a panic, like an index out of range.
#[derive(Clone)]
pub struct Graph(Arc<Parts>);

struct Parts {
    names: Names,
    forward: Adjacency,
    /// The edges into each vertex, if the graph is directed.
    backward: Option<Adjacency>,
    /// The cost of a weight of 1.
    unit: f64,
}

impl Graph {
    /// The most vertices that a graph may have.
    pub const MAX_VERTICES: u64 = 200_000_000;
    /// The most edges that a graph may have.
    pub const MAX_EDGES: u64 = 1_000_000_000;

    fn admit(vertices: u64, edges: u64) -> Result<()> {
        let (what, limit) = match () {
            () if vertices > Self::MAX_VERTICES => ("vertices", Self::MAX_VERTICES),
            () if edges > Self::MAX_EDGES => ("edges", Self::MAX_EDGES),
            () => return Ok(()),
        };
        Err(Error::input(format!("the graph has too many {what}"), format!("the limit is {limit}")))
    }

    /// How many vertices there are.
    pub fn vertices(&self) -> usize {
        self.0.names.len()
    }

    /// The name of a vertex.
    pub fn name(&self, vertex: u32) -> &str {
        self.0.names.get(vertex)
    }

    /// The names of all the vertices, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        (0..self.vertices() as u32).map(|vertex| self.name(vertex))
    }

    /// The number of the vertex called `name`.
    pub fn vertex(&self, name: &str) -> Result<u32> {
        self.0.names.find(name).ok_or_else(|| {
            let folded = name.trim().to_lowercase();
            let alike = self.names().find(|other| other.to_lowercase() == folded);
            let remedy = match (alike, self.names().next()) {
                (Some(alike), _) => format!("did you mean {alike:?}?"),
                (None, Some(first)) => format!("spell it as the graph does, as in {first:?}"),
                (None, None) => "add it first".into(),
            };
            Error::input(format!("the graph has no vertex {name:?}"), remedy)
        })
    }

    /// Where each edge from `vertex` leads, and its weight.
    pub fn neighbors(&self, vertex: u32) -> impl Iterator<Item = (u32, f64)> {
        self.0.forward.steps(vertex).map(|(to, cost)| (to, cost / self.0.unit))
    }

    /// The two ends and the weight of each edge, by its first end.
    pub fn edges(&self) -> impl Iterator<Item = (u32, u32, f64)> {
        (0..self.vertices() as u32).flat_map(move |from| {
            // An undirected edge is listed at both its ends, and so a loop twice at one.
            let mut odd_loop = false;
            self.neighbors(from).filter_map(move |(to, weight)| {
                odd_loop ^= from == to;
                let once = self.is_directed() || from < to || from == to && odd_loop;
                once.then_some((from, to, weight))
            })
        })
    }

    /// Whether edges lead one way.
    pub fn is_directed(&self) -> bool {
        self.0.backward.is_some()
    }

    /// Whether edges have weights.
    pub fn is_weighted(&self) -> bool {
        !self.0.forward.costs.is_empty()
    }

    /// The length of a path, by the lightest edge for each step.
    #[inline]
    pub fn length(&self, path: &[u32]) -> f64 {
        if !self.is_weighted() {
            return path.len().saturating_sub(1) as f64;
        }
        let lightest = |step: &[u32]| {
            let edges = self.0.forward.steps(step[0]).filter(|&(to, _)| to == step[1]);
            edges.fold(f64::INFINITY, |least, (_, cost)| cost.min(least))
        };
        path.windows(2).map(lightest).fold(0.0, |sum, cost| sum + cost) / self.0.unit
    }

    /// A shortest path, or `None` if there is no path.
    pub fn shortest_path(&self, search: &Search, [from, to]: [u32; 2]) -> Result<Option<Vec<u32>>> {
        let control = search.begin_undivided("the search for a shortest path")?;
        Ok(match self.is_weighted() {
            true => dijkstra::path(self.lists(), [from, to], &control)?,
            false => breadth::path(self.lists(), [from, to], &control)?,
        })
    }

    /// The distance and the predecessor of every vertex.
    pub fn distances(&self, search: &Search, from: u32) -> Result<Distances> {
        let control = search.begin_undivided("the search for distances")?;
        Ok(self.explore(from, &control)?)
    }

    fn explore(&self, from: u32, control: &Control) -> Result<Distances, Stop> {
        let found = match self.is_weighted() {
            true => Found::Weights(dijkstra::distances(&self.0.forward, from, control)?),
            false => Found::Hops(breadth::distances(self.lists(), from, control)?),
        };
        Ok(Distances { found, unit: self.0.unit })
    }

    /// The edges out of each vertex, and into it.
    fn lists(&self) -> [&Adjacency; 2] {
        [&self.0.forward, self.0.backward.as_ref().unwrap_or(&self.0.forward)]
    }

    /// The simple paths between two vertices.
    pub fn paths(&self, search: &Search, [from, to]: [u32; 2]) -> Result<Paths> {
        Paths::new(self.clone(), from, &[to], &search.begin()?)
    }

    /// The shortest of those.
    pub fn shortest_paths(&self, search: &Search, [from, to]: [u32; 2]) -> Result<Paths> {
        let control = search.begin()?;
        let distances = self.explore(from, &control)?;
        Paths::shortest(self.clone(), from, &[to], |vertex| distances.cost(vertex), &control)
    }

    /// The textbook search for a shortest path or, with no target, for every distance.
    pub fn trace(&self, from: u32, to: Option<u32>) -> Trace<'static> {
        Trace::layers(Ends { map: self.clone(), start: from, targets: Vec::from_iter(to) })
    }
}

impl Map for Graph {
    fn places(&self) -> usize {
        self.vertices()
    }

    #[inline(always)]
    fn steps(&self, vertex: u32, mut step: impl FnMut(u32, f64)) {
        self.0.forward.steps(vertex).for_each(|(to, cost)| step(to, cost));
    }

    fn unit(&self) -> f64 {
        self.0.unit
    }
}
