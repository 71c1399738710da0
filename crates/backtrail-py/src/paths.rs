//! What mazes and graphs share: simple paths.

use backtrail::{BigUint, Listed, Listing, Result, Search, Stream, paths::Paths};
use pyo3::{
    prelude::*,
    types::{PyList, PyTuple},
};

use crate::{
    job::{Job, Puzzle, line},
    positions::Positions,
    watch::Watched,
};

/// How a path's places look in Python.
pub enum Places {
    Cells(Positions),
    Vertices(Py<PyTuple>),
}

impl Places {
    pub fn list<'py>(&self, py: Python<'py>, path: &[u32]) -> PyResult<Bound<'py, PyList>> {
        match self {
            Self::Cells(positions) => positions.list(py, path),
            Self::Vertices(vertices) => {
                let path = path.iter().map(|&vertex| vertices.bind(py).get_item(vertex as usize));
                PyList::new(py, path.collect::<PyResult<Vec<_>>>()?)
            }
        }
    }
}

/// Paths that are laid out anew for each question, within its limits.
pub struct Routes<F> {
    pub paths: F,
    pub places: Places,
}

impl<F: Fn(&Search) -> Result<Paths> + Clone + Send + Sync + 'static> Routes<F> {
    pub fn offer(self) -> (Job, Watched) {
        let paths = self.paths.clone();
        (Job::of(self), Watched::of(move |search, limit| Ok(paths(search)?.trace(limit))))
    }
}

impl<F: Fn(&Search) -> Result<Paths> + Send + Sync + 'static> Puzzle for Routes<F> {
    type Found = Vec<u32>;

    fn to_python(&self, py: Python, path: Vec<u32>) -> PyResult<Py<PyAny>> {
        Ok(self.places.list(py, &path)?.into_any().unbind())
    }

    fn first(&self, search: &Search) -> Result<Option<Vec<u32>>> {
        (self.paths)(search)?.first(search)
    }

    fn count(&self, search: &Search) -> Result<BigUint> {
        (self.paths)(search)?.count(search)
    }

    fn stream(&self, search: &Search) -> Result<Stream<Vec<u32>>> {
        Ok((self.paths)(search)?.solutions())
    }

    fn write(&self, search: &Search, listing: &mut Listing) -> Result<Listed> {
        (self.paths)(search)?.write(search, listing, line)
    }
}
