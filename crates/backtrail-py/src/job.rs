//! The questions that every puzzle takes alike.

use std::sync::Arc;

use backtrail::{BigUint, Error, Listed, Listing, Optimum, Result, Search, Stream};
use pyo3::{exceptions::PyValueError, prelude::*, types::PyBytes};
use serde::{Serialize, de::DeserializeOwned};

use crate::{
    controls::{Controls, Runner, run, unproved},
    solutions::Solutions,
};

/// A puzzle with many solutions, and how they reach Python.
pub trait Puzzle: Send + Sync + 'static {
    /// A solution as it travels from a worker.
    type Found: Serialize + DeserializeOwned + Send + 'static;

    /// Whether an iterator may find solutions before they are asked for.
    const READS_AHEAD: bool = true;

    fn to_python(&self, py: Python, found: Self::Found) -> PyResult<Py<PyAny>>;
    fn first(&self, search: &Search) -> Result<Option<Self::Found>>;
    fn count(&self, search: &Search) -> Result<BigUint>;
    fn stream(&self, search: &Search) -> Result<Stream<Self::Found>>;
    /// Writes each solution with [`line`].
    fn write(&self, search: &Search, listing: &mut Listing) -> Result<Listed>;

    fn best(&self, _search: &Search) -> Result<Optimum<Self::Found>> {
        Err(Error::input("this puzzle's solutions have no scores", "ask another question"))
    }
}

pub fn line(found: &(impl Serialize + ?Sized), out: &mut Vec<u8>) {
    backtrail::text::write_json(out, found);
    out.push(b'\n');
}

/// A [`Puzzle`] without its type.
trait AnyPuzzle: Send + Sync {
    fn count(&self, search: &Search) -> Result<BigUint>;
    fn solutions(self: Arc<Self>, limit: Option<u64>, controls: &Controls) -> PyResult<Solutions>;
    fn first(&self, controls: &Controls) -> PyResult<Option<Py<PyAny>>>;
    fn best(&self, controls: &Controls) -> PyResult<Option<Py<PyAny>>>;
    /// Answers `question` in the form of a shard's result.
    fn answer(&self, search: &Search, question: &str, limit: Option<u64>) -> Result<Vec<u8>>;
    fn revive(&self, py: Python, line: &[u8]) -> PyResult<Py<PyAny>>;
}

impl<P: Puzzle> AnyPuzzle for P {
    fn count(&self, search: &Search) -> Result<BigUint> {
        Puzzle::count(self, search)
    }

    fn solutions(self: Arc<Self>, limit: Option<u64>, controls: &Controls) -> PyResult<Solutions> {
        Solutions::new(controls.py(), self, Runner::new(controls)?, limit)
    }

    fn first(&self, controls: &Controls) -> PyResult<Option<Py<PyAny>>> {
        let found = run(controls, |search| Puzzle::first(self, search))?;
        found.map(|found| self.to_python(controls.py(), found)).transpose()
    }

    fn best(&self, controls: &Controls) -> PyResult<Option<Py<PyAny>>> {
        let convert = |found| self.to_python(controls.py(), found);
        match run(controls, |search| Puzzle::best(self, search))? {
            Optimum::Proved(best) => convert(best).map(Some),
            Optimum::Unsolvable => Ok(None),
            Optimum::Stopped { reason, best, bound } => {
                Err(unproved(reason, best.map(convert).transpose()?, bound))
            }
        }
    }

    fn answer(&self, search: &Search, question: &str, limit: Option<u64>) -> Result<Vec<u8>> {
        let (mut lines, mut best, began) = (Vec::new(), Vec::new(), std::time::Instant::now());
        match question {
            "count" => drop(Puzzle::count(self, search)?),
            "all" => {
                self.write(
                    search,
                    &mut Listing::to_writer(&mut lines).limit(limit).form("python"),
                )?;
            }
            _ => match Puzzle::best(self, search)? {
                Optimum::Proved(found) => line(&found, &mut best),
                Optimum::Unsolvable => {}
                Optimum::Stopped { reason, .. } => return Err(reason.into()),
            },
        }
        let mut receipt = search
            .take_receipt()
            .ok_or_else(|| Error::input("this is no job for shards", "ask it whole"))?;
        receipt.add_line(&best);
        lines.append(&mut best);
        lines.extend(receipt.closing_line(().into(), began.elapsed().as_secs_f64()).bytes());
        Ok(lines)
    }

    fn revive(&self, py: Python, line: &[u8]) -> PyResult<Py<PyAny>> {
        let found = serde_json::from_slice(line)
            .map_err(|error| PyValueError::new_err(error.to_string()))?;
        self.to_python(py, found)
    }
}

#[pyclass(frozen, module = "backtrail._native")]
pub struct Job(Arc<dyn AnyPuzzle>);

impl Job {
    pub fn of(puzzle: impl Puzzle) -> Self {
        Self(Arc::new(puzzle))
    }
}

#[pymethods]
impl Job {
    fn first(&self, controls: &Controls) -> PyResult<Option<Py<PyAny>>> {
        self.0.first(controls)
    }

    fn count(&self, controls: &Controls) -> PyResult<BigUint> {
        run(controls, |search| self.0.count(search))
    }

    fn best(&self, controls: &Controls) -> PyResult<Option<Py<PyAny>>> {
        self.0.best(controls)
    }

    fn solutions(&self, limit: Option<u64>, controls: &Controls) -> PyResult<Solutions> {
        Arc::clone(&self.0).solutions(limit, controls)
    }

    fn identify(
        &self,
        question: &str,
        limit: Option<u64>,
        controls: &Controls,
    ) -> PyResult<String> {
        run(controls, |search| search.identify(|search| self.0.answer(search, question, limit)))
    }

    fn shard<'py>(
        &self,
        question: &str,
        limit: Option<u64>,
        part: (u32, u32),
        controls: &Controls<'py>,
    ) -> PyResult<Bound<'py, PyBytes>> {
        let runner = Runner::new(controls)?.shard(part.0, part.1)?;
        let result = runner.run(controls.py(), |search| self.0.answer(search, question, limit))?;
        Ok(PyBytes::new(controls.py(), &result))
    }

    fn revive(&self, py: Python, line: &[u8]) -> PyResult<Py<PyAny>> {
        self.0.revive(py, line)
    }
}
