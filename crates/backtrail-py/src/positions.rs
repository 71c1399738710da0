//! Cells as tuples of coordinates.

use std::sync::Mutex;

use backtrail::Shape;
use pyo3::{
    prelude::*,
    types::{PyList, PyTuple},
};

/// The coordinates of cells, as a list of tuples.
pub fn positions<'py>(
    py: Python<'py>,
    shape: &Shape,
    cells: &[u32],
) -> PyResult<Bound<'py, PyList>> {
    let mut position = Vec::new();
    let tuples = cells.iter().map(|&cell| {
        position.clear();
        position.extend(shape.position(cell as usize));
        PyTuple::new(py, &position)
    });
    PyList::new(py, tuples.collect::<PyResult<Vec<_>>>()?)
}

/// The same for a list of paths, which share most of their cells and so can share their tuples.
pub struct Positions {
    shape: Shape,
    /// The latest path.
    latest: Mutex<(Vec<u32>, Vec<Py<PyAny>>)>,
}

impl Positions {
    pub fn new(shape: &Shape) -> Self {
        Self { shape: shape.clone(), latest: Mutex::default() }
    }

    pub fn list<'py>(&self, py: Python<'py>, path: &[u32]) -> PyResult<Bound<'py, PyList>> {
        let Ok(mut latest) = self.latest.try_lock() else {
            return positions(py, &self.shape, path);
        };
        let (cells, tuples) = &mut *latest;
        let head = cells.iter().zip(path).take_while(|(old, new)| old == new).count();
        let tails = cells[head..].iter().rev().zip(path[head..].iter().rev());
        let tail = tails.take_while(|(old, new)| old == new).count();
        let (old, new) = (head..cells.len() - tail, &path[head..path.len() - tail]);
        tuples.splice(old.clone(), positions(py, &self.shape, new)?.iter().map(Bound::unbind));
        cells.splice(old, new.iter().copied());
        PyList::new(py, &*tuples)
    }
}
