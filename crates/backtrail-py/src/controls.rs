//! Running a search for Python: its keyword arguments, the GIL, Ctrl-C and exceptions.

use std::{
    panic::{AssertUnwindSafe, catch_unwind, resume_unwind},
    path::PathBuf,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    time::Duration,
};

use backtrail::{BigUint, BrokenRule, Error, Search, Shard, Stop};
use pyo3::{
    exceptions::{PyOverflowError, PyTypeError, PyValueError},
    prelude::*,
    types::PyDict,
};

pub type Controls<'py> = Bound<'py, PyDict>;

/// How far a search has come. `str()` puts it in a few words.
#[pyclass(frozen, module = "backtrail")]
pub struct Progress(backtrail::Progress);

#[pymethods]
impl Progress {
    /// Seconds since the question was asked.
    #[getter]
    fn elapsed(&self) -> f64 {
        self.0.elapsed.as_secs_f64()
    }

    /// The part that is done, from 0 to 1, if the method knows it.
    #[getter]
    fn share(&self) -> Option<f64> {
        self.0.share
    }

    /// An estimate of the seconds left.
    #[getter]
    fn remaining(&self) -> Option<f64> {
        self.0.remaining.as_ref().map(Duration::as_secs_f64)
    }

    /// The solutions found so far.
    #[getter]
    fn solutions(&self) -> Option<u128> {
        self.0.solutions
    }

    /// The best score so far.
    #[getter]
    fn best(&self) -> Option<i64> {
        self.0.best
    }

    /// No solution scores better than this.
    #[getter]
    fn bound(&self) -> Option<i64> {
        self.0.bound
    }

    fn __str__(&self) -> String {
        backtrail_cli::describe_progress(&self.0)
    }
}

/// A search that hears Python's signals.
pub struct Runner {
    pub search: Search,
    stop: Arc<AtomicBool>,
    /// What a signal handler or the progress callback raised.
    raised: Arc<OnceLock<PyErr>>,
}

/// An argument's value, with its name in any complaint.
pub fn named<'a, 'py, T: FromPyObject<'a, 'py>>(
    name: &str,
    value: &'a Bound<'py, PyAny>,
) -> PyResult<T> {
    value.extract::<T>().map_err(|error| {
        let (py, error): (_, PyErr) = (value.py(), error.into());
        let complaint = match error.is_instance_of::<PyOverflowError>(py) {
            true => format!("{name} cannot be {value:?}: it is out of range"),
            false => format!("{name} cannot be {value:?}: {}", error.value(py)),
        };
        match error.is_instance_of::<PyTypeError>(py) {
            true => PyTypeError::new_err(complaint),
            false => PyValueError::new_err(complaint),
        }
    })
}

impl Runner {
    pub fn new(controls: &Controls) -> PyResult<Self> {
        let (mut search, mut callback) = (Search::new(), None::<Option<Py<PyAny>>>);
        for (name, value) in controls.iter() {
            let name = &*name.extract::<std::borrow::Cow<str>>()?;
            search = match name {
                "threads" | "memory_limit" | "checkpoint" | "plain" | "time_limit" | "progress"
                    if value.is_none() =>
                {
                    search
                }
                "threads" => search.threads(named::<std::num::NonZeroUsize>(name, &value)?.get()),
                "memory_limit" => search.memory_limit(named(name, &value)?),
                "checkpoint" => search.checkpoint(named::<PathBuf>(name, &value)?),
                "plain" => search.plain(named(name, &value)?),
                "time_limit" => search.time_limit(match named::<f64>(name, &value)? {
                    seconds @ 0.0.. => {
                        Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
                    }
                    _ => return Err(PyValueError::new_err("time_limit must be 0 seconds or more")),
                }),
                "progress" if value.is_callable() || !named::<bool>(name, &value)? => {
                    callback = Some(value.is_callable().then(|| value.unbind()));
                    search
                }
                "progress" => search,
                _ => {
                    return Err(PyTypeError::new_err(format!(
                        "unexpected keyword argument {name:?}"
                    )));
                }
            };
        }

        let (stop, raised) = (Arc::<AtomicBool>::default(), Arc::<OnceLock<PyErr>>::default());
        let (flag, slot, bar) =
            (Arc::clone(&stop), Arc::clone(&raised), OnceLock::<Py<PyAny>>::new());
        let listener = move |progress: &backtrail::Progress| {
            let told = Python::attach(|py| {
                py.check_signals()?;
                let callback = match (&callback, bar.get()) {
                    (Some(Some(callback)), _) | (None, Some(callback)) => callback,
                    (None, None) if progress.elapsed >= Duration::from_secs(1) => {
                        let new = py.import("backtrail._notebook")?.call_method0("ProgressBar")?;
                        bar.get_or_init(|| new.unbind())
                    }
                    _ => return Ok(()),
                };
                callback.call1(py, (Progress(progress.clone()),)).map(drop)
            });
            if let Err(error) = told {
                slot.get_or_init(|| error);
                flag.store(true, Relaxed);
            }
        };
        Ok(Self { search: search.stop_flag(Arc::clone(&stop)).on_progress(listener), stop, raised })
    }

    pub fn shard(mut self, index: u32, count: u32) -> PyResult<Self> {
        self.search = self.search.shard(Shard::new(index, count).map_err(raise)?);
        Ok(self)
    }

    /// Searches without the GIL.
    pub fn run<T: Send>(
        &self,
        py: Python,
        ask: impl FnOnce(&Search) -> backtrail::Result<T> + Send,
    ) -> PyResult<T> {
        let answer = py.detach(|| catch_unwind(AssertUnwindSafe(|| ask(&self.search))));
        let answer = answer.map_err(|payload| match payload.downcast::<PyErr>() {
            Ok(thrown) => *thrown,
            Err(panic) => resume_unwind(panic),
        })?;
        match self.raised.get().filter(|_| self.stop.load(Relaxed)) {
            Some(error) => Err(error.clone_ref(py)),
            None => answer.map_err(raise),
        }
    }
}

pub fn run<T: Send>(
    controls: &Controls,
    ask: impl FnOnce(&Search) -> backtrail::Result<T> + Send,
) -> PyResult<T> {
    let mut runner = Runner::new(controls)?;
    runner.search = runner.search.started();
    runner.run(controls.py(), ask)
}

/// Carries an exception from a user's code out through the engine, to [`Runner::run`]. Unwinding
/// leaves nothing half done to be folded into a count or a checkpoint.
pub fn throw(error: PyErr) -> ! {
    resume_unwind(Box::new(error))
}

/// The exception for an error of the library's, whose messages name the command's flags.
pub fn raise(error: Error) -> PyErr {
    match error {
        Error::Input(bad) => PyValueError::new_err(in_keywords(&bad.to_string())),
        Error::Io { place, source } => {
            std::io::Error::new(source.kind(), format!("{place}: {source}")).into()
        }
        Error::Stopped(known) => {
            stopped(known.reason, &known.to_string(), known.at_least, None, None)
        }
    }
}

fn in_keywords(message: &str) -> String {
    const KEYWORDS: [(&str, &str); 12] = [
        ("--checkpoint and --shard", "checkpoint= and executor="),
        ("--plain", "plain=True"),
        ("--unique", "unique=True"),
        ("--weighted", "weighted=True"),
        ("--hops", "weighted=False (in Graph(...), weight=None)"),
        ("--diagonal", "diagonal=True"),
        ("--directed", "directed=True"),
        ("--ordered", "ordered=True"),
        ("--wall", "wall="),
        ("--threshold", "threshold="),
        ("--from", "start="),
        ("--to", "target="),
    ];
    KEYWORDS.iter().fold(message.into(), |message, (flag, keyword)| message.replace(flag, keyword))
}

pub fn stopped(
    reason: Stop,
    message: &str,
    at_least: BigUint,
    best: Option<Py<PyAny>>,
    bound: Option<i64>,
) -> PyErr {
    let reason = match reason {
        Stop::TimeLimit => "time",
        Stop::MemoryLimit => "memory",
        Stop::Interrupted => "interrupt",
    };
    let error = Python::attach(|py| {
        let class = py.import("backtrail._controls")?.getattr("Stopped")?;
        class.call1((message, reason, at_least, best, bound)).map(PyErr::from_value)
    });
    error.unwrap_or_else(|error| error)
}

/// A stopped optimisation.
pub fn unproved(reason: Stop, best: Option<Py<PyAny>>, bound: i64) -> PyErr {
    let message = format!("{reason} before the best was proved; the bound is {bound}");
    stopped(reason, &message, u8::from(best.is_some()).into(), best, Some(bound))
}

pub fn verdict(checked: Result<(), BrokenRule>) -> Option<String> {
    checked.err().map(|rule| rule.0)
}
