//! Checkpoint files.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
    sync::Arc,
    thread::{self, JoinHandle},
};

use serde::{Deserialize, Serialize};

use super::{
    Identity, Written,
    seal::{seal, unseal},
};
use crate::{
    Error, Result, WholeFile,
    search::{Shard, Span, Tally},
};

const KIND: &str = "checkpoint";
/// Far above any checkpoint; keeps a mistyped name from loading a vast file.
const LARGEST: u64 = 1 << 28;
const REMEDY: &str = "it is left as it is: name another file, or delete it to start again";

/// The tally of a job's finished prefix, and where that prefix ends.
#[derive(Serialize, Deserialize)]
pub(crate) struct Checkpoint {
    pub job: Identity,
    pub shard: Option<Shard>,
    /// `None` once the job is finished.
    pub next: Option<Span>,
    #[serde(flatten)]
    pub tally: Tally,
    pub output: Option<Written>,
}

impl Checkpoint {
    /// The checkpoint at `path`, or `None` if there is no such file.
    pub fn load(path: &Path) -> Result<Option<Self>> {
        let mut bytes = Vec::new();
        match File::open(path).and_then(|file| file.take(LARGEST).read_to_end(&mut bytes)) {
            Ok(_) if memchr::memmem::find(&bytes, b"{\"backtrail\":\"shard\"").is_some() => {
                let cause = "this holds the results of shards, as an executor's checkpoint does";
                Err(Error::input(cause, "give that executor again, or name another file")
                    .in_file(path))
            }
            Ok(_) => {
                unseal(KIND, &bytes).map_err(|cause| Error::input(cause, REMEDY).in_file(path))
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
            Err(error) => Err(Error::io(path, error)),
        }
    }

    /// Refuses to serve any job but its own.
    pub fn require(&self, job: &Identity, shard: Option<Shard>) -> Result<()> {
        match self.job.difference(job).or((self.shard != shard).then_some("shard")) {
            None => Ok(()),
            Some(what) => Err(Error::input(
                format!("this checkpoint is from another job: its {what} differs"),
                REMEDY,
            )),
        }
    }
}

/// Saves on a thread of its own, so that the search never waits for the disk.
pub(crate) struct Saver {
    path: PathBuf,
    saving: Option<JoinHandle<io::Result<()>>>,
}

impl Saver {
    pub fn new(path: &Path) -> Self {
        Self { path: path.into(), saving: None }
    }

    pub fn is_idle(&self) -> bool {
        self.saving.as_ref().is_none_or(JoinHandle::is_finished)
    }

    /// Starts to replace the file, once the `output` that it vouches for is safely on disk.
    pub fn save(&mut self, checkpoint: &Checkpoint, output: Option<Arc<File>>) -> Result<()> {
        self.wait()?;
        let (path, line) = (self.path.clone(), seal(KIND, checkpoint));
        let saving = thread::Builder::new().spawn(move || {
            output.map_or(Ok(()), |output| output.sync_data())?;
            WholeFile::save(path, line.as_bytes())
        });
        self.saving = Some(saving.map_err(|error| Error::io(&self.path, error))?);
        Ok(())
    }

    /// Waits for the latest save, and tells how it went.
    pub fn wait(&mut self) -> Result<()> {
        let Some(saving) = self.saving.take() else { return Ok(()) };
        let saved = saving.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        saved.map_err(|error| Error::io(&self.path, error))
    }
}

impl Drop for Saver {
    fn drop(&mut self) {
        // Only a run that has already failed gets here with a save under way.
        let _ = self.wait();
    }
}
