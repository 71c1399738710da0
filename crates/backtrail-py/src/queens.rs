//! Queens.

use backtrail::{
    BigUint, Listed, Listing, Result, Search, Stream,
    queens::{self, Board},
    text,
};
use pyo3::{IntoPyObjectExt, prelude::*};

use crate::{
    controls::{named, raise, verdict},
    job::{Job, Puzzle, line},
    watch::Watched,
};

#[pyclass(frozen, module = "backtrail._native")]
pub struct Queens(queens::Queens);

#[pymethods]
impl Queens {
    /// `board` is a size, or the bytes of a position's text.
    #[new]
    fn new(board: &Bound<PyAny>, unique: bool) -> PyResult<Self> {
        let queens = match board.extract::<&[u8]>() {
            Ok(bytes) => Board::parse(&text::decode(bytes)).map(queens::Queens::completing),
            Err(_) => queens::Queens::new(named("n", board)?),
        };
        queens
            .and_then(|queens| if unique { queens.unique() } else { Ok(queens) })
            .map(Self)
            .map_err(raise)
    }

    fn size(&self) -> usize {
        self.0.size()
    }

    fn clash(&self) -> Option<((usize, usize), (usize, usize))> {
        self.0.clash().map(Into::into)
    }

    fn check(&self, queens: Vec<i64>) -> Option<String> {
        verdict(self.0.check(&queens))
    }

    fn job(&self) -> Job {
        Job::of(self.0.clone())
    }

    fn watched(&self) -> Watched {
        let queens = self.0.clone();
        Watched::of(move |_, limit| queens.trace(limit))
    }

    #[staticmethod]
    fn draw(rows: Vec<u32>) -> Option<String> {
        rows.iter().all(|&row| (row as usize) < rows.len()).then(|| {
            let mut text = Vec::new();
            queens::write_board(&rows, &mut text);
            String::from_utf8_lossy(&text).into()
        })
    }
}

impl Puzzle for queens::Queens {
    type Found = Vec<u32>;

    fn to_python(&self, py: Python, rows: Vec<u32>) -> PyResult<Py<PyAny>> {
        rows.into_py_any(py)
    }

    fn first(&self, search: &Search) -> Result<Option<Vec<u32>>> {
        self.first(search)
    }

    fn count(&self, search: &Search) -> Result<BigUint> {
        self.count(search)
    }

    fn stream(&self, _: &Search) -> Result<Stream<Vec<u32>>> {
        self.solutions()
    }

    fn write(&self, search: &Search, listing: &mut Listing) -> Result<Listed> {
        self.write(search, listing, line)
    }
}
