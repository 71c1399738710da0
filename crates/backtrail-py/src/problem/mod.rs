//! A problem written in Python, and its questions.

mod exit;
mod explain;
mod tree;

use backtrail::{BigUint, Listed, Listing, Optimum, Result, Search, Stream, trace::Trace};
use pyo3::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::exit::before_exit;
use self::tree::{Custom, Path, changed, last};
use crate::{
    job::{Job, Puzzle, line},
    watch::Watched,
};

/// Asks on one thread that keeps the GIL: the Python code needs it at every step, and lets other
/// Python threads take their turns by itself.
fn alone<T>(search: &Search, ask: impl FnOnce(Search) -> T) -> T {
    Python::attach(|_| ask(search.clone().threads(1)))
}

/// A solution: the choices that lead to it and, unless it has travelled, its state.
#[derive(Serialize, Deserialize)]
pub struct Found {
    choices: Vec<u32>,
    #[serde(skip)]
    state: Option<Py<PyAny>>,
}

fn found(path: &Path) -> Found {
    let state = Python::attach(|py| last(path).state.clone_ref(py));
    Found { choices: path[1..].iter().map(|node| node.index).collect(), state: Some(state) }
}

impl Puzzle for Custom {
    type Found = Found;
    const READS_AHEAD: bool = false;

    fn to_python(&self, py: Python, found: Found) -> PyResult<Py<PyAny>> {
        if let Some(state) = found.state {
            return Ok(state);
        }
        let root = self.node(self.object.bind(py).call_method0("root")?, 0)?;
        let node =
            found.choices.into_iter().try_fold(root, |node, index| self.child(py, &node, index))?;
        node.solved.then_some(node.state).ok_or_else(changed)
    }

    fn first(&self, search: &Search) -> Result<Option<Found>> {
        Ok(alone(search, |search| search.first(self))?.as_ref().map(found))
    }

    fn count(&self, search: &Search) -> Result<BigUint> {
        alone(search, |search| search.count(self))
    }

    fn stream(&self, _: &Search) -> Result<Stream<Found>> {
        let mut stream = Stream::of(self.clone(), found);
        Ok(Stream::from_fn(move |search| Python::attach(|_| stream.next_within(search))))
    }

    fn write(&self, search: &Search, listing: &mut Listing) -> Result<Listed> {
        alone(search, |search| search.write(self, listing, |path, out| line(&found(path), out)))
    }

    fn best(&self, search: &Search) -> Result<Optimum<Found>> {
        Ok(alone(search, |search| search.best(self))?.map(|path| found(&path)))
    }
}

/// The questions for a `Problem`, its walk to watch, and its branch and bound to watch.
#[pyfunction]
pub fn problem_job(problem: Bound<PyAny>, rejects: bool) -> PyResult<(Job, Watched, Watched)> {
    let custom = Custom::new(problem, rejects)?;
    let (walked, scored) = (custom.clone(), custom.clone());
    let walk = Watched::of(move |_, limit| Ok(Trace::walk(walked.clone(), limit)));
    Ok((Job::of(custom), walk, Watched::of(move |_, _| Ok(Trace::best(scored.clone())))))
}
