//! Gathering vertices and edges.

use std::{ops::Range, sync::Arc};

use super::{
    Graph, Parts,
    adjacency::{Adjacency, Way},
    names::Names,
};
use crate::{Error, Result, require_memory};

/// The most that a vertex with a short name takes while a graph is built, in bytes.
const VERTEX_BYTES: usize = 48;
/// The same for an edge, without a weight and with one.
const EDGE_BYTES: [usize; 2] = [20, 44];

/// A graph in the making.
///
/// ```
/// let mut builder = backtrail::graph::Builder::default();
/// let ends = [builder.vertex("Oslo")?, builder.vertex("Bergen")?];
/// builder.edge(ends, Some(463.0))?;
/// assert_eq!(builder.build(false).length(&ends), 463.0);
/// # Ok::<(), backtrail::Error>(())
/// ```
#[derive(Default)]
pub struct Builder {
    pub(super) names: Names,
    /// Vertices that are called by these numbers. They are named only once the edges prove sound.
    numbers: Range<u32>,
    pub(super) edges: Vec<[u32; 2]>,
    /// Up to the last edge that was given a weight.
    weights: Vec<f64>,
}

impl Builder {
    /// For a file of this many bytes, whose names may well be numbers.
    pub(super) fn for_file(bytes: usize) -> Self {
        let numbers = bytes.min(Graph::MAX_VERTICES as usize);
        // Where memory is short, fewer numbers are quick.
        let numbers = if require_memory(16 * numbers, "").is_ok() { numbers } else { numbers / 64 };
        Self { names: Names::with_numbers(numbers), ..Self::default() }
    }

    /// With vertices that are named by these numbers, and room for some `edges`.
    pub(super) fn numbered(numbers: Range<u32>, edges: u64) -> Result<Self> {
        Graph::admit(numbers.len() as u64, edges)?;
        require_memory(
            VERTEX_BYTES * numbers.len() + EDGE_BYTES[0] * edges as usize,
            "this graph",
        )?;
        Ok(Self { numbers, ..Self::default() })
    }

    pub(super) fn vertices(&self) -> usize {
        self.names.len() + self.numbers.len()
    }

    /// Makes room for `more` edges, if there is memory to build a graph of that many.
    #[inline]
    pub(super) fn reserve(&mut self, more: usize) -> Result<()> {
        let edges = self.edges.len();
        if edges + more > self.edges.capacity() {
            let room = more.max(edges / 2).max(16);
            let (each, held) =
                (EDGE_BYTES[usize::from(self.is_weighted())], 8 * (edges + self.weights.len()));
            require_memory(each * (edges + room) - held, "this graph")?;
            self.edges.reserve_exact(room);
        }
        Ok(())
    }

    pub(super) fn is_weighted(&self) -> bool {
        !self.weights.is_empty()
    }

    /// Follows each edge by its reverse, except those whose indices are in `one_way`, in order.
    pub(super) fn add_returns(&mut self, one_way: &[u32]) -> Result<()> {
        let (edges, weights) = (std::mem::take(&mut self.edges), std::mem::take(&mut self.weights));
        let mut one_way = one_way.iter().peekable();
        for (index, [from, to]) in edges.into_iter().enumerate() {
            self.edge([from, to], weights.get(index).copied())?;
            if one_way.next_if_eq(&&(index as u32)).is_none() {
                self.edge([to, from], weights.get(index).copied())?;
            }
        }
        Ok(())
    }

    /// The number of the vertex called `name`, which is added if it is new.
    pub fn vertex(&mut self, name: &str) -> Result<u32> {
        let (known, vertex) = (self.names.len(), self.names.add(name));
        if vertex as usize == known {
            Graph::admit(known as u64 + 1, 0)?;
            if known.is_power_of_two() {
                require_memory(VERTEX_BYTES * known, "this graph")?;
            }
        }
        Ok(vertex)
    }

    /// Joins two vertices, given by number. An edge without a weight weighs 1.
    pub fn edge(&mut self, ends: [u32; 2], weight: Option<f64>) -> Result<()> {
        Graph::admit(0, self.edges.len() as u64 + 1)?;
        self.reserve(1)?;
        if let Some(end) = ends.iter().find(|&&end| end as usize >= self.vertices()) {
            return Err(Error::input(format!("there is no vertex number {end}"), "add it first"));
        }
        if let Some(weight) = weight {
            let remedy = "give weights from 0 to 1e290, or count edges with --hops";
            if weight < 0.0 {
                return Err(Error::input(format!("the weight {weight} is negative"), remedy));
            } else if weight.is_nan() || weight > 1e290 {
                return Err(Error::input(format!("{weight:e} is no usable weight"), remedy));
            }
            self.weights.resize(self.edges.len(), 1.0);
            self.weights.push(weight.abs());
        }
        self.edges.push(ends);
        Ok(())
    }

    /// The graph. If it is `directed`, each edge leads from its first end to its second.
    pub fn build(self, directed: bool) -> Graph {
        let Self { mut names, numbers, edges, mut weights } = self;
        if !numbers.is_empty() {
            names = Names::with_numbers(numbers.end as usize);
            numbers.for_each(|number| _ = names.add_number(number));
        }
        if !weights.is_empty() {
            weights.resize(edges.len(), 1.0);
        }
        let unit = make_whole(&mut weights, names.len());
        let lists = |way| Adjacency::new(names.len(), &edges, &weights, way);
        let (forward, backward) = match directed {
            true => (lists(Way::Forward), Some(lists(Way::Backward))),
            false => (lists(Way::Both), None),
        };
        Graph(Arc::new(Parts { names, forward, backward, unit }))
    }
}

/// Multiplies decimal weights by the power of ten that makes them whole, and returns it, so that
/// 0.1 + 0.2 ties with 0.3. Weights with too many digits for exact sums stay as they are.
fn make_whole(weights: &mut [f64], vertices: usize) -> f64 {
    let heaviest = weights.iter().copied().fold(0.0, f64::max);
    let exact = |unit: &f64| heaviest * unit * vertices as f64 <= (1u64 << 53) as f64;
    let mut units = (0..16).map(|digits| 10u64.pow(digits) as f64).take_while(exact);
    let fits = |unit: &f64| weights.iter().all(|&weight| (weight * unit).round() / unit == weight);
    let Some(unit) = units.find(fits) else { return 1.0 };
    weights.iter_mut().for_each(|weight| *weight = (*weight * unit).round());
    unit
}
