//! Traces, pictures and pages.

use backtrail::{Error, Result, Search, trace::Trace};
use pyo3::prelude::*;

use crate::controls::{Controls, run};

type Watch = dyn Fn(&Search, Option<u64>) -> Result<Trace<'static>> + Send + Sync;

/// A search that can be watched up to some number of solutions.
#[pyclass(frozen, module = "backtrail._native")]
pub struct Watched(Box<Watch>);

impl Watched {
    pub fn of(
        watch: impl Fn(&Search, Option<u64>) -> Result<Trace<'static>> + Send + Sync + 'static,
    ) -> Self {
        Self(Box::new(watch))
    }
}

/// Text in memory, which must not take all of it.
struct Bounded(Vec<u8>);

impl std::io::Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        if self.0.len() > 1 << 28 {
            return Err(std::io::Error::other(
                "the trace is over 256 MB; give a limit, or use explore()",
            ));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

#[pymethods]
impl Watched {
    fn text(&self, limit: Option<u64>, controls: &Controls) -> PyResult<String> {
        run(controls, |search| {
            let mut text = Bounded(Vec::new());
            match self.0(search, limit)?.write_text(search, &mut text) {
                Err(Error::Io { source, .. }) => {
                    Err(Error::input("this search is too long to tell", source.to_string()))
                }
                written => written.map(|_| String::from_utf8_lossy(&text.0).into()),
            }
        })
    }

    /// The page or else the picture, and whether the search ran to its end.
    fn view(
        &self,
        page: bool,
        title: &str,
        limit: Option<u64>,
        controls: &Controls,
    ) -> PyResult<(String, bool)> {
        let view = run(controls, |search| {
            let trace = self.0(search, limit)?;
            if page { trace.page(search, title) } else { trace.picture(search, title) }
        })?;
        Ok((view.text, view.solutions.is_ok()))
    }
}
