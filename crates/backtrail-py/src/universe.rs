//! The universe.

use backtrail::{
    BigUint, Listed, Listing, Optimum, Result, Search, Shape, Stream,
    universe::{self, Cell, Claim, Journey, Purse, Recipe},
};
use pyo3::{
    IntoPyObjectExt,
    exceptions::{PyTypeError, PyValueError},
    prelude::*,
    types::{PyBool, PyBytes, PyString},
};

use crate::{
    controls::{Controls, named, raise, run, verdict},
    job::{Job, Puzzle, line},
    positions::Positions,
    watch::Watched,
};

/// In the order of Python's constants.
const CELLS: [Cell; 5] = [Cell::Empty, Cell::Escape, Cell::Gold, Cell::Silver, Cell::Bomb];

type Object<'py> = Bound<'py, PyAny>;

fn stranger(shape: &Shape, cell: usize, value: impl std::fmt::Debug) -> PyErr {
    let position: Vec<_> = shape.position(cell).collect();
    PyValueError::new_err(format!(
        "the cell at {position:?} is {value:?}, not EMPTY, ESCAPE, GOLD, SILVER or BOMB"
    ))
}

/// The cells of nested sequences, unpacked a level at a time.
fn flatten(shape: &Shape, nested: &Object) -> PyResult<Vec<Cell>> {
    let (mut rows, mut cells) = (vec![nested.clone()], Vec::new());
    for (axis, &size) in shape.sizes().iter().enumerate() {
        for row in std::mem::take(&mut rows) {
            nested.py().check_signals()?;
            if row.is_instance_of::<PyString>() || row.len().is_err() {
                return Err(PyTypeError::new_err(format!(
                    "axis {axis} of the universe is {row:?}, not a list"
                )));
            } else if row.len()? != size {
                return Err(PyValueError::new_err(format!(
                    "axis {axis} of the universe has {} items, not {size}",
                    row.len()?
                )));
            }
            for item in row.try_iter()?.take(size) {
                let item = item?;
                if axis + 1 < shape.sizes().len() {
                    rows.push(item);
                    continue;
                }
                let code =
                    item.extract::<usize>().ok().filter(|_| !item.is_instance_of::<PyBool>());
                cells.push(
                    *code
                        .and_then(|code| CELLS.get(code))
                        .ok_or_else(|| stranger(shape, cells.len(), &item))?,
                );
            }
        }
    }
    Ok(cells)
}

#[pyclass(frozen, module = "backtrail._native")]
pub struct Universe(universe::Universe);

#[pymethods]
impl Universe {
    /// `cells` is nested sequences, or a byte for each.
    #[new]
    fn new(dimensions: &Object, cells: &Object) -> PyResult<Self> {
        let shape = Shape::new(named::<Vec<usize>>("dimensions", dimensions)?).map_err(raise)?;
        let cells = match cells.extract::<&[u8]>() {
            Ok(bytes) => match bytes.iter().max().filter(|&&most| usize::from(most) >= CELLS.len())
            {
                Some(most) => {
                    return Err(stranger(
                        &shape,
                        bytes.iter().take_while(|&code| code != most).count(),
                        most,
                    ));
                }
                None => bytes.iter().map(|&code| CELLS[usize::from(code.min(4))]).collect(),
            },
            Err(_) => flatten(&shape, cells)?,
        };
        universe::Universe::new(shape, cells).map(Self).map_err(raise)
    }

    #[staticmethod]
    fn read(bytes: &[u8], name: &str) -> PyResult<Self> {
        universe::Universe::parse(bytes).map(Self).map_err(|error| raise(error.in_file(name)))
    }

    #[staticmethod]
    fn random(
        dimensions: &Object,
        shares: [f64; 3],
        escapes: &Object,
        seed: &Object,
    ) -> PyResult<Self> {
        let (sizes, [bombs, gold, silver]) =
            (named::<Vec<usize>>("dimensions", dimensions)?, shares);
        let recipe = Recipe {
            bombs,
            gold,
            silver,
            escapes: named("escapes", escapes)?,
            seed: named("seed", seed)?,
        };
        Shape::new(sizes)
            .and_then(|shape| universe::Universe::random(shape, &recipe))
            .map(Self)
            .map_err(raise)
    }

    /// Its sizes, a byte for each cell, and its start if it has one.
    fn parts<'py>(&self, py: Python<'py>) -> (Vec<usize>, Bound<'py, PyBytes>, Option<Vec<usize>>) {
        let code = |cell| CELLS.iter().take_while(|&other| other != cell).count() as u8;
        let (shape, cells): (_, Vec<_>) =
            (self.0.shape(), self.0.cells().iter().map(code).collect());
        let start = self.0.start().map(|start| shape.position(start as usize).collect());
        (shape.sizes().into(), PyBytes::new(py, &cells), start)
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }
}

#[pyclass(frozen, module = "backtrail._native")]
pub struct Escape(universe::Escape);

#[pymethods]
impl Escape {
    #[new]
    fn new(universe: &Universe, start: &Object, gold: &Object, silver: &Object) -> PyResult<Self> {
        let purse = Purse { gold: named("gold", gold)?, silver: named("silver", silver)? };
        let start: Vec<usize> = named("start", start)?;
        universe::Escape::new(universe.0.clone(), Some(&start), purse).map(Self).map_err(raise)
    }

    fn min_bars(&self, controls: &Controls) -> PyResult<Option<Py<PyAny>>> {
        let journey = run(controls, |search| self.0.min_bars(search))?;
        journey.map(|journey| self.journeys().to_python(controls.py(), found(&journey))).transpose()
    }

    fn obstacle(&self, controls: &Controls) -> PyResult<String> {
        run(controls, |search| Ok(self.0.obstacle(search)?.to_string()))
    }

    fn check(&self, path: &Object, payments: &Object) -> PyResult<Option<String>> {
        let (path, payments) = (named("path", path)?, named("payments", payments)?);
        Ok(verdict(self.0.check(&Claim { path, payments, ..Claim::default() })))
    }

    fn job(&self) -> Job {
        Job::of(self.journeys())
    }

    fn watched(&self, question: String) -> Watched {
        let escape = self.0.clone();
        Watched::of(move |_, limit| {
            Ok(match &*question {
                "max_gold" => escape.trace_max_gold(),
                "min_bars" => escape.trace_min_bars(),
                _ => escape.trace(limit),
            })
        })
    }
}

impl Escape {
    fn journeys(&self) -> Journeys {
        Journeys(self.0.clone(), Positions::new(self.0.universe().shape()))
    }
}

struct Journeys(universe::Escape, Positions);

/// A journey's cells, its payments, and its purse at the end and at the start.
type Found = (Vec<u32>, Vec<u32>, [u64; 4]);

fn found(Journey { path, payments, start, end }: &Journey) -> Found {
    (
        path.clone(),
        payments.iter().map(|&bars| bars.into()).collect(),
        [end.gold, end.silver, start.gold, start.silver],
    )
}

impl Puzzle for Journeys {
    type Found = Found;

    fn to_python(&self, py: Python, (path, payments, [a, b, c, d]): Found) -> PyResult<Py<PyAny>> {
        static CLASS: pyo3::sync::PyOnceLock<Py<PyAny>> = pyo3::sync::PyOnceLock::new();
        let fields = (self.1.list(py, &path)?, payments, a, b, c, d);
        CLASS.import(py, "backtrail.universe", "Journey")?.call1(fields)?.into_py_any(py)
    }

    fn first(&self, search: &Search) -> Result<Option<Found>> {
        Ok(self.0.first(search)?.as_ref().map(found))
    }

    fn count(&self, search: &Search) -> Result<BigUint> {
        self.0.count(search)
    }

    fn stream(&self, _: &Search) -> Result<Stream<Found>> {
        Ok(self.0.solutions().convert(|journey| found(&journey)))
    }

    fn write(&self, search: &Search, listing: &mut Listing) -> Result<Listed> {
        self.0.write(search, listing, |journey, out| line(&found(journey), out))
    }

    fn best(&self, search: &Search) -> Result<Optimum<Found>> {
        Ok(self.0.max_gold(search)?.map(|journey| found(&journey)))
    }
}
