//! `backtrail._native`: conversions between Python and the library. The public classes, with their
//! documentation, are in python/backtrail.

mod anagram;
mod controls;
mod graph;
mod job;
mod maze;
mod paths;
mod positions;
mod problem;
mod queens;
mod shards;
mod solutions;
mod universe;
mod watch;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        anagram::{Anagrams, Dictionary, LetterInventory},
        controls::Progress,
        graph::{Distances, Graph},
        job::Job,
        maze::Maze,
        problem::problem_job,
        queens::Queens,
        shards::Merge,
        solutions::Solutions,
        universe::{Escape, Universe},
        watch::Watched,
    };

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");

    #[pymodule_init]
    fn init(module: &Bound<PyModule>) -> PyResult<()> {
        let before_exit = wrap_pyfunction!(crate::problem::before_exit, module)?;
        module.py().import("atexit")?.call_method1("register", (before_exit,)).map(drop)
    }

    /// Writes a file whole or not at all.
    #[pyfunction]
    fn save(py: Python, file: std::path::PathBuf, contents: &[u8]) -> PyResult<()> {
        let saved = py.detach(|| backtrail::WholeFile::save(&file, contents));
        saved.map_err(|error| crate::controls::raise(backtrail::Error::io(file, error)))
    }

    /// Runs the command, and returns its exit status.
    #[pyfunction]
    fn command(py: Python, arguments: Vec<std::ffi::OsString>) -> u8 {
        py.detach(|| backtrail_cli::run(arguments))
    }
}
