//! The lazy iterator.

use std::{
    collections::VecDeque,
    sync::{Arc, Mutex},
    time::{Duration, Instant},
};

use pyo3::{exceptions::PyRuntimeError, prelude::*};

use crate::{controls::Runner, job::Puzzle};

/// How long to go on after a solution, for those close behind it. Each trip to the search gives up
/// the GIL, and beside a busy thread it takes 5 ms to come back.
const READ_AHEAD: Duration = Duration::from_micros(200);

type Next = dyn FnMut(Python) -> PyResult<Option<Py<PyAny>>> + Send;

/// Empty once it has raised: the walk may have been left in the middle of a step.
#[pyclass(frozen, module = "backtrail._native")]
pub struct Solutions(Mutex<Option<Box<Next>>>);

impl Solutions {
    pub fn new<P: Puzzle>(
        py: Python,
        puzzle: Arc<P>,
        runner: Runner,
        limit: Option<u64>,
    ) -> PyResult<Self> {
        let mut stream = runner.run(py, |search| puzzle.stream(search))?;
        let (mut ready, mut left, mut given) = (VecDeque::new(), limit.unwrap_or(u64::MAX), 0);
        let next = move |py: Python| {
            if ready.is_empty() && left > 0 {
                // No more are read ahead than have been taken, so the first few stay quick.
                let most = if P::READS_AHEAD { left.min(given + 1) } else { 1 };
                runner.run(py, |search| {
                    ready.extend(stream.next_within(search)?);
                    let (began, hurried) =
                        (Instant::now(), search.clone().time_limit(READ_AHEAD).started());
                    while (1..most).contains(&(ready.len() as u64))
                        && began.elapsed() < READ_AHEAD
                        && let Ok(Some(found)) = stream.next_within(&hurried)
                    {
                        ready.push_back(found);
                    }
                    Ok(())
                })?;
                (left, given) = (left - ready.len() as u64, given + ready.len() as u64);
            }
            ready.pop_front().map(|found| puzzle.to_python(py, found)).transpose()
        };
        Ok(Self(Mutex::new(Some(Box::new(next)))))
    }
}

#[pymethods]
impl Solutions {
    fn __iter__(this: Py<Self>) -> Py<Self> {
        this
    }

    fn __next__(&self, py: Python) -> PyResult<Option<Py<PyAny>>> {
        let busy = |_| PyRuntimeError::new_err("this iterator is already running");
        let mut slot = self.0.try_lock().map_err(busy)?;
        let Some(next) = &mut *slot else {
            return Err(PyRuntimeError::new_err(
                "this search has failed, so its list is incomplete",
            ));
        };
        py.check_signals()?;
        next(py).inspect_err(|_| *slot = None)
    }
}
