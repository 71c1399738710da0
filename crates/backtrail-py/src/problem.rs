//! A problem written in Python. Its states are values, so undoing a choice is dropping the newest.

use std::{ops::Range, sync::Arc};

use backtrail::{
    BigUint, Fingerprint, Listed, Listing, Optimize, Optimum, Problem, Result, Search, Stream,
    trace::{Candidate, Explain, Ground, Mark, Scene, Stage, Style, Tile, Trace},
};
use pyo3::{
    call::PyCallArgs,
    exceptions::{PyRecursionError, PyRuntimeError, PyStopIteration, PyTypeError, PyValueError},
    intern,
    prelude::*,
    types::{PyBytes, PyFloat, PyFrozenSet, PyInt, PySet, PyString, PyTuple},
};
use serde::{Deserialize, Serialize};

use crate::{
    controls::{named, throw},
    job::{Job, Puzzle, Watched, line},
};

/// More than any real state has; an endless iterator would otherwise take all the memory.
const MOST_CHOICES: usize = 10_000_000;

/// States are Python objects, whose memory cannot be counted, so depth has a limit of its own.
const DEEPEST: usize = 10_000;

#[derive(Clone)]
struct Custom {
    object: Arc<Py<PyAny>>,
    /// Whether it has a `reject` of its own.
    rejects: bool,
}

struct Node {
    state: Py<PyAny>,
    /// Its place among its parent's choices.
    index: u32,
    solved: bool,
    /// Each choice, with the reason if it is rejected.
    choices: Vec<(Py<PyAny>, Option<String>)>,
}

type Path = Vec<Node>;

fn last(path: &Path) -> &Node {
    &path[path.len() - 1]
}

fn is_immutable(state: &Bound<PyAny>) -> bool {
    state.is_instance_of::<PyTuple>()
        || state.is_instance_of::<PyInt>()
        || state.is_instance_of::<PyString>()
        || state.is_instance_of::<PyFrozenSet>()
        || state.is_instance_of::<PyBytes>()
}

fn changed() -> PyErr {
    PyValueError::new_err(
        "choices() must give the same choices in the same order, in every process",
    )
}

/// Runs the user's code, and carries any exception out of the search.
fn attempt<T>(code: impl FnOnce(Python) -> PyResult<T>) -> T {
    /// At exit, Python ends a daemon thread by unwinding it, which must not reach the engine.
    struct Halt;
    impl Drop for Halt {
        fn drop(&mut self) {
            while !std::thread::panicking() {
                std::thread::park();
            }
        }
    }
    let outcome = Python::attach(|py| {
        let halt = Halt;
        let outcome = code(py);
        std::mem::forget(halt);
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
    fn call<'py>(
        &self,
        method: &Bound<'py, PyString>,
        arguments: impl PyCallArgs<'py>,
    ) -> PyResult<Bound<'py, PyAny>> {
        self.object.bind(method.py()).call_method1(method, arguments)
    }

    fn node(&self, state: Bound<PyAny>, index: u32) -> PyResult<Node> {
        let py = state.py();
        let (solved, mut choices) =
            (self.call(intern!(py, "is_solution"), (&state,))?.is_truthy()?, Vec::new());
        if !solved {
            let mut offered = self.call(intern!(py, "choices"), (&state,))?;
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
                let reason = self
                    .rejects
                    .then(|| self.call(intern!(py, "reject"), (&state, &choice)))
                    .transpose()?;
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

    fn child(&self, py: Python, parent: &Node, index: u32) -> PyResult<Node> {
        let viable = parent.choices.get(index as usize).filter(|(_, reason)| reason.is_none());
        let (choice, _) = viable.ok_or_else(changed)?;
        let state = self.call(intern!(py, "choose"), (&parent.state, choice))?;
        let is_changed = || state.is(&parent.state) && !is_immutable(&state);
        if state.is_none() || is_changed() {
            return Err(PyTypeError::new_err(
                "choose() must return the new state, and leave the old one as it is",
            ));
        }
        self.node(state, index)
    }

    fn text(&self, method: &str, path: &Path, choice: Option<u32>) -> String {
        attempt(|py| {
            let (object, node) = (self.object.bind(py), last(path));
            let text = match choice {
                Some(index) => {
                    object.call_method1(method, (&node.state, &node.choices[index as usize].0))
                }
                None => object.call_method1(method, (&node.state,)),
            };
            Ok(text?.str()?.to_string_lossy().into_owned())
        })
    }

    /// The rows of texts that the state draws, if any.
    fn drawing(&self, path: &Path) -> Vec<Vec<String>> {
        attempt(|py| self.object.bind(py).call_method1("_drawing", (&last(path).state,))?.extract())
    }

    /// The Python code holds the GIL, so more threads would only queue for it.
    fn alone(search: &Search) -> Search {
        search.clone().threads(1)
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
        attempt(|py| named("score", &self.call(intern!(py, "score"), (&last(path).state,))?))
    }

    fn bound(&self, path: &Path) -> i64 {
        attempt(|py| {
            let bound = self.call(intern!(py, "bound"), (&last(path).state,))?;
            // Scores are whole, so a fraction adds nothing. The slack is for rounding.
            match bound.cast::<PyFloat>().map(|bound| bound.value()) {
                Ok(bound) if bound.is_nan() => Ok(i64::MAX),
                Ok(bound) => Ok((bound + 1e-9 * bound.abs().clamp(1.0, 1e9)).floor() as i64),
                Err(_) => Ok(named::<Option<i64>>("bound", &bound)?.unwrap_or(i64::MAX)),
            }
        })
    }
}

impl Explain for Custom {
    fn describe(&self, path: &Path) -> String {
        self.text("describe", path, None)
    }

    fn label(&self, path: &Path, index: u32) -> String {
        self.text("label", path, Some(index))
    }

    fn candidates(&self, path: &Path) -> Vec<Candidate<u32>> {
        let candidate = |(index, (_, reason)): (u32, &(_, Option<String>))| match reason {
            Some(reason) => Candidate::rejected(self.label(path, index), reason, None),
            None => Candidate::Viable(index),
        };
        (0..).zip(&last(path).choices).map(candidate).collect()
    }

    fn show(&self, path: &Path) -> String {
        self.text("show", path, None)
    }

    fn stage(&self) -> Option<Stage> {
        let rows = self.drawing(&self.root());
        let columns = rows
            .first()
            .map(Vec::len)
            .filter(|columns| (1..=Stage::MAX_PLACES).contains(&(columns * rows.len())))?;
        Some(Stage::Grid {
            columns,
            tiles: vec![Tile::new(Ground::Open, ""); columns * rows.len()],
        })
    }

    fn scene(&self, path: &Path) -> Scene {
        let cells = self.drawing(path).into_iter().flatten().enumerate();
        let marks = cells
            .filter(|(_, text)| !text.is_empty())
            .map(|(place, text)| Mark::new(place, Style::Piece, text));
        Scene { marks: marks.collect(), caption: self.describe(path), ..Scene::default() }
    }
}

/// A solution: the choices that lead to it and, unless it has travelled, its state.
#[derive(Serialize, Deserialize)]
struct Found {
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
        Ok(Self::alone(search).first(self)?.as_ref().map(found))
    }

    fn count(&self, search: &Search) -> Result<BigUint> {
        Self::alone(search).count(self)
    }

    fn stream(&self, _: &Search) -> Result<Stream<Found>> {
        Ok(Stream::of(self.clone(), found))
    }

    fn write(&self, search: &Search, listing: &mut Listing) -> Result<Listed> {
        Self::alone(search).write(self, listing, |path, out| line(&found(path), out))
    }

    fn best(&self, search: &Search) -> Result<Optimum<Found>> {
        Ok(Self::alone(search).best(self)?.map(|path| found(&path)))
    }
}

/// The questions for a `Problem`, its walk to watch, and its branch and bound to watch.
#[pyfunction]
pub fn problem_job(problem: Py<PyAny>, rejects: bool) -> (Job, Watched, Watched) {
    let custom = Custom { object: Arc::new(problem), rejects };
    let (walked, scored) = (custom.clone(), custom.clone());
    let walk = Watched::of(move |_, limit| Ok(Trace::walk(walked.clone(), limit)));
    (Job::of(custom), walk, Watched::of(move |_, _| Ok(Trace::best(scored.clone()))))
}
