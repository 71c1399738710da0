//! Graphs. Python keeps the vertices' objects, and the library knows them by number.

use backtrail::{
    Search,
    graph::{self, Builder, Reading},
};
use numpy::{IntoPyArray, PyArray1, PyReadonlyArray1, PyReadonlyArray2};
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyDict, PyList, PyTuple},
};

use crate::{
    controls::{Controls, named, raise, run, verdict},
    job::Job,
    paths::{Places, Routes},
    watch::Watched,
};

#[pyclass(frozen, module = "backtrail._native")]
pub struct Graph {
    pub graph: graph::Graph,
    #[pyo3(get)]
    pub vertices: Py<PyTuple>,
}

/// Adds a vertex under the name that traces show. A cell's is what a maze would call it.
fn add(builder: &mut Builder, vertex: &Bound<PyAny>, number: usize) -> PyResult<()> {
    let mut name =
        match vertex.cast::<PyTuple>().ok().and_then(|cell| cell.extract::<Vec<u64>>().ok()) {
            Some(cell) => cell.iter().map(u64::to_string).collect::<Vec<_>>().join(","),
            None => vertex.str()?.to_string_lossy().into_owned(),
        };
    // Different objects may print alike.
    while builder.vertex(&name).map_err(raise)? as usize != number {
        name += &format!(" ({number})");
    }
    Ok(())
}

impl Graph {
    fn numbered(py: Python, graph: backtrail::Result<graph::Graph>) -> PyResult<Self> {
        let graph = graph.map_err(raise)?;
        Ok(Self { vertices: PyTuple::new(py, 0..graph.vertices())?.unbind(), graph })
    }

    fn vertex(&self, number: u32) -> PyResult<u32> {
        match (number as usize) < self.graph.vertices() {
            true => Ok(number),
            false => Err(PyValueError::new_err(format!("there is no vertex number {number}"))),
        }
    }

    fn places(&self, py: Python) -> Places {
        Places::Vertices(self.vertices.clone_ref(py))
    }
}

type Arrays<'py> = (Bound<'py, PyArray1<u32>>, Option<Bound<'py, PyArray1<f64>>>);

#[pymethods]
impl Graph {
    /// Each edge is two vertices, or two and a weight.
    #[new]
    fn new(edges: &Bound<PyAny>, vertices: &Bound<PyAny>, directed: bool) -> PyResult<Self> {
        let (py, mut builder) = (edges.py(), Builder::default());
        let numbers = PyDict::new(py);
        let number =
            |builder: &mut Builder, vertex: &Bound<PyAny>| match numbers.get_item(vertex)? {
                Some(number) => number.extract::<u32>(),
                None => {
                    let number = numbers.len();
                    add(builder, vertex, number)?;
                    numbers.set_item(vertex, number).map(|()| number as u32)
                }
            };
        for vertex in vertices.try_iter()? {
            number(&mut builder, &vertex?)?;
        }
        for edge in edges.try_iter()? {
            py.check_signals()?;
            let edge = edge?;
            let (from, to, weight) = match &named::<Vec<Bound<PyAny>>>("an edge", &edge)?[..] {
                [from, to] => (from.clone(), to.clone(), None),
                [from, to, weight] => (from.clone(), to.clone(), Some(named("a weight", weight)?)),
                _ => {
                    return Err(PyValueError::new_err(format!(
                        "the edge {edge:?} is not two vertices and perhaps a weight"
                    )));
                }
            };
            let ends = [number(&mut builder, &from)?, number(&mut builder, &to)?];
            builder.edge(ends, weight).map_err(raise)?;
        }
        Ok(Self {
            graph: py.detach(|| builder.build(directed)),
            vertices: numbers.keys().to_tuple().unbind(),
        })
    }

    /// `ends` has a row for each edge, of indices into `vertices`.
    #[staticmethod]
    fn from_arrays(
        vertices: Bound<PyTuple>,
        ends: PyReadonlyArray2<u32>,
        weights: Option<PyReadonlyArray1<f64>>,
        directed: bool,
    ) -> PyResult<Self> {
        let mut builder = Builder::default();
        vertices
            .iter()
            .enumerate()
            .try_for_each(|(number, vertex)| add(&mut builder, &vertex, number))?;
        let (ends, weights) =
            (ends.as_slice()?, weights.as_ref().map(|weights| weights.as_slice()).transpose()?);
        let graph = vertices.py().detach(|| {
            for (index, &ends) in ends.as_chunks().0.iter().enumerate() {
                builder.edge(ends, weights.and_then(|weights| weights.get(index).copied()))?;
            }
            Ok(builder.build(directed))
        });
        Ok(Self { graph: graph.map_err(raise)?, vertices: vertices.unbind() })
    }

    /// What `from_arrays` takes, with the ends in one run.
    fn arrays<'py>(&self, py: Python<'py>) -> Arrays<'py> {
        let ends: Vec<_> = self.graph.edges().flat_map(|(from, to, _)| [from, to]).collect();
        let weights = || self.graph.edges().map(|edge| edge.2).collect::<Vec<_>>().into_pyarray(py);
        (ends.into_pyarray(py), self.graph.is_weighted().then(weights))
    }

    #[staticmethod]
    fn read(
        py: Python,
        bytes: &[u8],
        name: &str,
        directed: bool,
        weighted: Option<bool>,
    ) -> PyResult<Self> {
        let graph = py.detach(|| graph::Graph::parse(bytes, Reading { directed, weighted }));
        let graph = graph.map_err(|error| raise(error.in_file(name)))?;
        Ok(Self { vertices: PyTuple::new(py, graph.names().collect::<Vec<_>>())?.unbind(), graph })
    }

    #[staticmethod]
    fn generate(
        kind: &str,
        n: &Bound<PyAny>,
        probability: f64,
        seed: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let (py, n, seed) = (n.py(), named("n", n)?, named("seed", seed)?);
        Self::numbered(
            py,
            py.detach(|| match kind {
                "complete" => graph::Graph::complete(n),
                "path" => graph::Graph::path(n),
                "cycle" => graph::Graph::cycle(n),
                _ => graph::Graph::random(n, probability, seed),
            }),
        )
    }

    fn is_directed(&self) -> bool {
        self.graph.is_directed()
    }

    fn is_weighted(&self) -> bool {
        self.graph.is_weighted()
    }

    fn neighbors<'py>(&self, py: Python<'py>, vertex: u32) -> PyResult<Bound<'py, PyList>> {
        let mut seen = std::collections::HashSet::new();
        let near = self.graph.neighbors(self.vertex(vertex)?).map(|edge| edge.0);
        self.places(py).list(py, &near.filter(|&to| seen.insert(to)).collect::<Vec<_>>())
    }

    fn shortest_path<'py>(
        &self,
        start: u32,
        target: u32,
        controls: &Controls<'py>,
    ) -> PyResult<Option<Bound<'py, PyList>>> {
        let (py, ends) = (controls.py(), [self.vertex(start)?, self.vertex(target)?]);
        let path = run(controls, |search| self.graph.shortest_path(search, ends))?;
        path.map(|path| self.places(py).list(py, &path)).transpose()
    }

    fn distances(&self, start: u32, controls: &Controls) -> PyResult<Distances> {
        let start = self.vertex(start)?;
        let found = run(controls, |search| self.graph.distances(search, start))?;
        Ok(Distances { found, vertices: self.graph.vertices() as u32 })
    }

    fn paths(
        &self,
        py: Python,
        start: u32,
        target: u32,
        shortest: bool,
    ) -> PyResult<(Job, Watched)> {
        let (graph, ends) = (self.graph.clone(), [self.vertex(start)?, self.vertex(target)?]);
        let paths = move |search: &Search| {
            if shortest { graph.shortest_paths(search, ends) } else { graph.paths(search, ends) }
        };
        Ok(Routes { paths, places: self.places(py) }.offer())
    }

    fn watched(&self, start: u32, target: Option<u32>) -> PyResult<Watched> {
        let (graph, start) = (self.graph.clone(), self.vertex(start)?);
        let target = target.map(|target| self.vertex(target)).transpose()?;
        Ok(Watched::of(move |_, _| Ok(graph.trace(start, target))))
    }

    fn check(&self, path: Vec<u32>, start: u32, target: u32) -> PyResult<Option<String>> {
        let names =
            path.into_iter().map(|vertex| Ok(self.graph.name(self.vertex(vertex)?).to_owned()));
        let names: Vec<_> = names.collect::<PyResult<_>>()?;
        Ok(verdict(self.graph.check([self.vertex(start)?, self.vertex(target)?], &names, None)))
    }
}

#[pyclass(frozen, module = "backtrail._native")]
pub struct Distances {
    found: graph::Distances,
    vertices: u32,
}

#[pymethods]
impl Distances {
    fn distance(&self, vertex: u32) -> Option<f64> {
        (vertex < self.vertices).then(|| self.found.distance(vertex))?
    }

    fn predecessor(&self, vertex: u32) -> Option<u32> {
        (vertex < self.vertices).then(|| self.found.predecessor(vertex))?
    }

    fn array<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_iter(
            py,
            (0..self.vertices).map(|vertex| self.found.distance(vertex).unwrap_or(-1.0)),
        )
    }
}
