//! A Python problem's tree. Its states are values, so undoing a choice is dropping the newest.

use std::{ops::Range, sync::Arc};

use backtrail::{Fingerprint, Optimize, Problem};
use pyo3::{
    exceptions::{PyRecursionError, PyRuntimeError, PyStopIteration, PyTypeError, PyValueError},
    intern,
    prelude::*,
    types::{PyBytes, PyFloat, PyFrozenSet, PyInt, PySet, PyString, PyTuple},
};

use super::exit::guarded;
use crate::controls::{named, throw};

/// More than any real state has; an endless iterator would otherwise take all the memory.
const MOST_CHOICES: usize = 10_000_000;

/// States are Python objects, whose memory cannot be counted, so depth has a limit of its own.
const DEEPEST: usize = 10_000;

#[derive(Clone)]
pub struct Custom {
    pub object: Arc<Py<PyAny>>,
    methods: Arc<Methods>,
}

/// Those that every step calls, looked up once.
struct Methods {
    is_solution: Py<PyAny>,
    choices: Py<PyAny>,
    choose: Py<PyAny>,
    /// Only if the problem has one of its own.
    reject: Option<Py<PyAny>>,
}

pub struct Node {
    pub state: Py<PyAny>,
    /// Its place among its parent's choices.
    pub index: u32,
    pub solved: bool,
    /// Each choice, with the reason if it is rejected.
    pub choices: Vec<(Py<PyAny>, Option<String>)>,
}

pub type Path = Vec<Node>;

pub fn last(path: &Path) -> &Node {
    &path[path.len() - 1]
}

fn is_immutable(state: &Bound<PyAny>) -> bool {
    state.is_instance_of::<PyTuple>()
        || state.is_instance_of::<PyInt>()
        || state.is_instance_of::<PyString>()
        || state.is_instance_of::<PyFrozenSet>()
        || state.is_instance_of::<PyBytes>()
}

pub fn changed() -> PyErr {
    PyValueError::new_err(
        "choices() must give the same choices in the same order, in every process",
    )
}

/// Runs the user's code, and carries any exception out of the search.
pub fn attempt<T>(code: impl FnOnce(Python) -> PyResult<T>) -> T {
    let outcome = Python::attach(|py| {
        let outcome = guarded(py, || code(py));
        // Coming out of an iterator, this one would pass for the end of the solutions.
        outcome.map_err(|error| match error.is_instance_of::<PyStopIteration>(py) {
            true => {
                let wrapper = PyRuntimeError::new_err("the problem raised StopIteration");
                wrapper.set_cause(py, Some(error));
                wrapper
            }
            false => error,
        })
    });
    outcome.unwrap_or_else(|error| throw(error))
}

impl Custom {
    pub fn new(object: Bound<PyAny>, rejects: bool) -> PyResult<Self> {
        let method = |name| object.getattr(name).map(Bound::unbind);
        let methods = Methods {
            is_solution: method("is_solution")?,
            choices: method("choices")?,
            choose: method("choose")?,
            reject: rejects.then(|| method("reject")).transpose()?,
        };
        Ok(Self { object: Arc::new(object.unbind()), methods: Arc::new(methods) })
    }

    pub fn call<'py>(
        &self,
        method: &Bound<'py, PyString>,
        path: &Path,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.object.bind(method.py()).call_method1(method, (&last(path).state,))
    }

    pub fn node(&self, state: Bound<PyAny>, index: u32) -> PyResult<Node> {
        let py = state.py();
        let (solved, mut choices) =
            (self.methods.is_solution.bind(py).call1((&state,))?.is_truthy()?, Vec::new());
        if !solved {
            let mut offered = self.methods.choices.bind(py).call1((&state,))?;
            if offered.is_instance_of::<PySet>() || offered.is_instance_of::<PyFrozenSet>() {
                // A set's order differs from one process to the next.
                offered =
                    py.import("backtrail._fingerprint")?.call_method1("in_order", (offered,))?;
            }
            if offered.is_none() {
                return Err(PyTypeError::new_err("choices() returned None; return a list"));
            }
            for choice in offered.try_iter()? {
                let choice = choice?;
                let reject = self.methods.reject.as_ref();
                let reason =
                    reject.map(|reject| reject.bind(py).call1((&state, &choice))).transpose()?;
                let reason = match reason {
                    Some(reason) if reason.is_truthy()? => {
                        Some(reason.extract().unwrap_or_else(|_| "rejected".into()))
                    }
                    _ => None,
                };
                choices.push((choice.unbind(), reason));
                if choices.len() > MOST_CHOICES {
                    return Err(PyValueError::new_err(format!(
                        "a state has over {MOST_CHOICES} choices"
                    )));
                }
            }
        }
        Ok(Node { state: state.unbind(), index, solved, choices })
    }

    pub fn child(&self, py: Python, parent: &Node, index: u32) -> PyResult<Node> {
        let viable = parent.choices.get(index as usize).filter(|(_, reason)| reason.is_none());
        let (choice, _) = viable.ok_or_else(changed)?;
        let state = self.methods.choose.bind(py).call1((&parent.state, choice))?;
        let is_changed = || state.is(&parent.state) && !is_immutable(&state);
        if state.is_none() || is_changed() {
            return Err(PyTypeError::new_err(
                "choose() must return the new state, and leave the old one as it is",
            ));
        }
        self.node(state, index)
    }
}

impl Problem for Custom {
    type State = Path;
    type Choice = u32;
    type Cursor = Range<u32>;
    const COSTLY: bool = true;

    fn root(&self) -> Path {
        vec![attempt(|py| self.node(self.object.bind(py).call_method0("root")?, 0))]
    }

    fn is_solution(&self, path: &Path) -> bool {
        last(path).solved
    }

    fn cursor(&self, path: &Path) -> Range<u32> {
        0..last(path).choices.len() as u32
    }

    fn next(&self, path: &Path, untried: &mut Range<u32>) -> Option<u32> {
        untried.find(|&index| last(path).choices[index as usize].1.is_none())
    }

    fn choose(&self, path: &mut Path, index: u32) {
        if path.len() > DEEPEST {
            throw(PyRecursionError::new_err(format!(
                "the search is {DEEPEST} choices deep; does choices() ever run out?"
            )));
        }
        path.push(attempt(|py| self.child(py, last(path), index)));
    }

    fn undo(&self, path: &mut Path, _: u32) {
        Python::attach(|_| drop(path.pop()));
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        let bytes: Vec<u8> =
            attempt(|py| self.object.bind(py).call_method0("fingerprint")?.extract());
        Some(Fingerprint::new("python").bytes(bytes))
    }
}

impl Optimize for Custom {
    fn score(&self, path: &Path) -> i64 {
        attempt(|py| named("score", &self.call(intern!(py, "score"), path)?))
    }

    fn bound(&self, path: &Path) -> i64 {
        attempt(|py| {
            let bound = self.call(intern!(py, "bound"), path)?;
            // Scores are whole, so a fraction adds nothing. The slack is for rounding.
            match bound.cast::<PyFloat>().map(|bound| bound.value()) {
                Ok(bound) if bound.is_nan() => Ok(i64::MAX),
                Ok(bound) => Ok((bound + 1e-9 * bound.abs().clamp(1.0, 1e9)).floor() as i64),
                Err(_) => Ok(named::<Option<i64>>("bound", &bound)?.unwrap_or(i64::MAX)),
            }
        })
    }
}
