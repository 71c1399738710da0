//! Standard output, or a file that appears whole or not at all.

use std::{
    fs::File,
    io::{self, IsTerminal, Write},
    path::{Path, PathBuf},
    sync::Arc,
};

use backtrail::{Error, Result, WholeFile};

use super::Meter;

/// Unbuffered. Dropped without [`commit`](Self::commit), it leaves an old file as it was.
pub struct Output {
    name: PathBuf,
    sink: Sink,
}

enum Sink {
    Standard,
    /// The progress bar steps aside for each write.
    Terminal(Arc<Meter>),
    Whole(WholeFile),
    /// A checkpointed list, which grows in place.
    Growing(File),
}

impl Output {
    pub(super) fn open(path: Option<&Path>, meter: &Arc<Meter>) -> Result<Self> {
        let sink = match path {
            Some(path) if path != "-" => return Self::create(path),
            _ if io::stdout().is_terminal() => Sink::Terminal(Arc::clone(meter)),
            _ => Sink::Standard,
        };
        Ok(Self { name: "standard output".into(), sink })
    }

    fn create(path: &Path) -> Result<Self> {
        let sink = Sink::Whole(WholeFile::create(path).map_err(|error| Error::io(path, error))?);
        Ok(Self { name: path.into(), sink })
    }

    pub(super) fn append(path: &Path) -> Result<Self> {
        let file = File::options().append(true).open(path);
        let sink = Sink::Growing(file.map_err(|error| Error::io(path, error))?);
        Ok(Self { name: path.into(), sink })
    }

    /// Whether a person is reading along, so that colour is welcome.
    pub fn is_terminal(&self) -> bool {
        matches!(self.sink, Sink::Terminal(_))
    }

    pub(super) fn is_standard(&self) -> bool {
        self.is_terminal() || matches!(self.sink, Sink::Standard)
    }

    pub fn failure(&self, error: io::Error) -> Error {
        Error::io(&self.name, error)
    }

    pub fn commit(mut self) -> Result<()> {
        let committed = match self.sink {
            Sink::Whole(file) => file.commit(),
            _ => self.flush(),
        };
        committed.map_err(|error| Error::io(self.name, error))
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.sink {
            Sink::Standard => io::stdout().write(bytes),
            Sink::Terminal(meter) => {
                meter.suspend(|| anstream::stdout().write_all(bytes)).map(|()| bytes.len())
            }
            Sink::Whole(file) => file.write(bytes),
            Sink::Growing(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        if self.is_standard() { io::stdout().flush() } else { Ok(()) }
    }
}
