//! Mazes.

use std::sync::Mutex;

use backtrail::{
    Listing, Search, Shape,
    maze::{self, Format, Pattern, Queries, Reading, Router, Values},
};
use numpy::{IntoPyArray, PyArrayMethods, PyReadonlyArrayDyn, PyUntypedArrayMethods};
use pyo3::{
    exceptions::PyValueError,
    prelude::*,
    types::{PyBytes, PyList, PyTuple},
};

use crate::{
    controls::{Controls, named, raise, run, verdict},
    graph::Graph,
    job::{Job, line},
    paths::{Places, Routes},
    positions::{Positions, positions},
    watch::Watched,
};

#[pyclass(frozen, module = "backtrail._native")]
pub struct Maze {
    maze: maze::Maze,
    /// Working memory that earlier queries left.
    routers: Mutex<Vec<Router>>,
}

type Object<'py> = Bound<'py, PyAny>;

impl Maze {
    fn of(maze: backtrail::Result<maze::Maze>) -> PyResult<Self> {
        Ok(Self { maze: maze.map_err(raise)?, routers: Mutex::default() })
    }

    fn cell(&self, name: &str, position: &Object) -> PyResult<u32> {
        self.maze.cell(&named::<Vec<usize>>(name, position)?).map_err(raise)
    }

    fn cells(&self, name: &str, positions: &Object) -> PyResult<Vec<u32>> {
        positions.try_iter()?.map(|position| self.cell(name, &position?)).collect()
    }
}

fn format(svg: bool, scale: Option<usize>) -> Format {
    if svg { Format::Svg } else { scale.map_or(Format::Png, Format::ScaledPng) }
}

#[pymethods]
impl Maze {
    /// `walls` holds bytes of 0 and 1, in C order.
    #[new]
    fn new(py: Python, walls: PyReadonlyArrayDyn<u8>) -> PyResult<Self> {
        let (shape, bytes) = (Shape::new(walls.shape()).map_err(raise)?, walls.as_slice()?);
        let walls = bytemuck::checked::try_cast_slice(bytes);
        let walls =
            walls.map_err(|_| PyValueError::new_err("a maze's array holds only 0 and 1"))?;
        Self::of(py.detach(|| maze::Maze::new(shape, walls)))
    }

    #[staticmethod]
    fn read(
        py: Python,
        bytes: &[u8],
        name: &str,
        wall: Option<String>,
        threshold: Option<u8>,
        ends: [Option<String>; 2],
    ) -> PyResult<Self> {
        let [from, to] = ends;
        let reading = Reading { wall, threshold, from, to };
        Self::of(
            py.detach(|| maze::Maze::parse(bytes, &reading)).map_err(|error| error.in_file(name)),
        )
    }

    #[staticmethod]
    fn generate(
        py: Python,
        size: &Object,
        loops: Option<f64>,
        walls: Option<f64>,
        seed: &Object,
    ) -> PyResult<Self> {
        let pattern = match (loops, walls) {
            (Some(_), Some(_)) => {
                return Err(PyValueError::new_err("give loops or walls, not both"));
            }
            _ => loops
                .map(Pattern::Loops)
                .or(walls.map(Pattern::Scattered))
                .unwrap_or(Pattern::Perfect),
        };
        let (size, seed) = (named("the size", size)?, named("seed", seed)?);
        Self::of(py.detach(|| maze::Maze::generate(size, pattern, seed)))
    }

    #[staticmethod]
    fn from_graph(graph: &Graph) -> PyResult<Self> {
        Self::of(maze::Maze::from_graph(&graph.graph))
    }

    fn to_graph(&self, py: Python) -> PyResult<Graph> {
        let (shape, graph) =
            (self.maze.shape(), py.detach(|| self.maze.to_graph()).map_err(raise)?);
        let open: Vec<_> =
            (0..shape.cells() as u32).filter(|&cell| self.maze.is_open(cell)).collect();
        Ok(Graph { graph, vertices: positions(py, shape, &open)?.to_tuple().unbind() })
    }

    fn with_diagonals(&self) -> PyResult<Self> {
        Self::of(self.maze.clone().with_diagonals(true))
    }

    fn with_ends(&self, start: Option<Object>, targets: Option<Object>) -> PyResult<Self> {
        let mut maze = Ok(self.maze.clone());
        if let Some(start) = start.map(|start| self.cell("start", &start)).transpose()? {
            maze = maze.and_then(|maze| maze.with_start(start));
        }
        if let Some(targets) = targets.map(|targets| self.cells("target", &targets)).transpose()? {
            maze = maze.and_then(|maze| maze.with_targets(&targets));
        }
        Self::of(maze)
    }

    fn prepared(&self, controls: &Controls) -> PyResult<Self> {
        Self::of(Ok(run(controls, |search| self.maze.prepared(search))?))
    }

    fn shape<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.maze.shape().sizes())
    }

    fn walls<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let shape = self.maze.shape();
        let walls: Vec<_> =
            (0..shape.cells() as u32).map(|cell| !self.maze.is_open(cell)).collect();
        Ok(walls.into_pyarray(py).reshape(shape.sizes())?.into_any())
    }

    /// The start, if there is one, and the targets.
    fn ends<'py>(&self, py: Python<'py>) -> PyResult<[Bound<'py, PyList>; 2]> {
        let (start, targets) = (self.maze.start().ok(), self.maze.targets().unwrap_or_default());
        Ok([
            positions(py, self.maze.shape(), start.as_slice())?,
            positions(py, self.maze.shape(), targets)?,
        ])
    }

    fn shortest_path<'py>(&self, controls: &Controls<'py>) -> PyResult<Option<Bound<'py, PyList>>> {
        let path = run(controls, |search| self.maze.shortest_path(search))?;
        path.map(|path| positions(controls.py(), self.maze.shape(), &path)).transpose()
    }

    /// The same between two cells, in memory that is kept for the next query.
    fn route<'py>(
        &self,
        start: &Object,
        target: &Object,
        controls: &Controls<'py>,
    ) -> PyResult<Option<Bound<'py, PyList>>> {
        let ends = [self.cell("start", start)?, self.cell("target", target)?];
        let spare = self.routers.lock().ok().and_then(|mut routers| routers.pop());
        let mut router = spare.unwrap_or_else(|| self.maze.router());
        let path = run(controls, |search| Ok(router.path(search, ends)?.map(<[_]>::to_vec)))?;
        if let Ok(mut routers) = self.routers.lock() {
            routers.push(router);
        }
        path.map(|path| positions(controls.py(), self.maze.shape(), &path)).transpose()
    }

    fn distances<'py>(&self, controls: &Controls<'py>) -> PyResult<Object<'py>> {
        let (py, sizes) = (controls.py(), self.maze.shape().sizes());
        Ok(match run(controls, |search| self.maze.distances(search))?.into_values() {
            Values::Moves(moves) => moves.into_pyarray(py).reshape(sizes)?.into_any(),
            Values::Lengths(lengths) => lengths.into_pyarray(py).reshape(sizes)?.into_any(),
        })
    }

    /// The queries in a scenario file, and whether they imply diagonal moves.
    fn queries<'py>(
        &self,
        py: Python<'py>,
        bytes: &[u8],
        name: &str,
    ) -> PyResult<(Bound<'py, PyList>, bool)> {
        let queries =
            Queries::parse(bytes, &self.maze).map_err(|error| raise(error.in_file(name)))?;
        Ok((positions(py, self.maze.shape(), queries.ends.as_flattened())?, queries.diagonal))
    }

    /// A line of JSON for each query: its length, or null. `ends` holds each start, then its target.
    fn lengths<'py>(
        &self,
        ends: &Object,
        controls: &Controls<'py>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (ends, mut lines) = (self.cells("a query's end", ends)?, Vec::new());
        run(controls, |search: &Search| {
            let listing = &mut Listing::to_writer(&mut lines);
            self.maze.answer(search, ends.as_chunks().0, false, listing, |answer, out| {
                line(&answer.length, out)
            })
        })?;
        Ok(PyBytes::new(controls.py(), &lines))
    }

    fn paths(&self, shortest: bool) -> (Job, Watched) {
        let (maze, places) = (self.maze.clone(), Places::Cells(Positions::new(self.maze.shape())));
        let paths = move |search: &Search| {
            if shortest { maze.shortest_paths(search) } else { maze.paths(search) }
        };
        Routes { paths, places }.offer()
    }

    fn watched(&self) -> Watched {
        let maze = self.maze.clone();
        Watched::of(
            move |_, _| if maze.targets().is_ok() { maze.trace() } else { maze.trace_distances() },
        )
    }

    fn length(&self, path: &Object) -> PyResult<f64> {
        Ok(self.maze.length(&self.cells("a step", path)?))
    }

    fn check(&self, path: Vec<Vec<i64>>) -> PyResult<Option<String>> {
        self.maze.start().and(self.maze.targets()).map_err(raise)?;
        Ok(verdict(self.maze.check(&path, None)))
    }

    fn draw(&self, path: &Object) -> PyResult<String> {
        self.maze.draw(&self.cells("a step", path)?).map_err(raise)
    }

    fn picture<'py>(
        &self,
        path: &Object<'py>,
        svg: bool,
        scale: Option<usize>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let (cells, mut bytes) = (self.cells("a step", path)?, Vec::new());
        path.py()
            .detach(|| self.maze.write_picture(&cells, format(svg, scale), &mut bytes))
            .map_err(raise)?;
        Ok(PyBytes::new(path.py(), &bytes))
    }

    fn heat_map<'py>(&self, svg: bool, controls: &Controls<'py>) -> PyResult<Bound<'py, PyBytes>> {
        let mut bytes = Vec::new();
        run(controls, |search| {
            self.maze.write_heat_map(&self.maze.distances(search)?, format(svg, None), &mut bytes)
        })?;
        Ok(PyBytes::new(controls.py(), &bytes))
    }
}
