//! Where a list of solutions goes.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::PathBuf,
    sync::Arc,
    time::{Duration, Instant},
};

use super::store::{Digest, Written};
use crate::{Error, Result};

/// The destination of [`Search::write`](super::Search::write), and how much it should get.
pub struct Listing<'w> {
    target: Target<'w>,
    pub(super) limit: Option<u64>,
    pub(super) form: &'static str,
    /// Of all that has been written, when a checkpoint or a shard needs to vouch for it.
    pub(super) digest: Option<Digest>,
    writing: Duration,
}

enum Target<'w> {
    Writer(&'w mut dyn Write),
    File { path: PathBuf, file: Option<Arc<File>> },
}

/// The outcome of a listing that was not stopped.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Listed {
    /// How many solutions were written.
    pub count: u64,
    /// Whether the limit was reached, so that there may be more.
    pub cut: bool,
}

impl<'w> Listing<'w> {
    /// Writes to `writer`, in large pieces and flushing each: it needs no buffer.
    pub fn to_writer(writer: &'w mut dyn Write) -> Self {
        Self::new(Target::Writer(writer))
    }

    /// Writes to a file, which a checkpointed search takes up again where its checkpoint ends.
    pub fn to_file(path: impl Into<PathBuf>) -> Self {
        Self::new(Target::File { path: path.into(), file: None })
    }

    fn new(target: Target<'w>) -> Self {
        Self { target, limit: None, form: "", digest: None, writing: Duration::ZERO }
    }

    /// Ends the listing after this many solutions.
    #[must_use]
    pub fn limit(self, limit: impl Into<Option<u64>>) -> Self {
        Self { limit: limit.into(), ..self }
    }

    /// Names the way that solutions are written, so that a checkpoint cannot mix two ways.
    #[must_use]
    pub fn form(self, form: &'static str) -> Self {
        Self { form, ..self }
    }

    /// The time spent waiting for the destination.
    pub fn writing_time(&self) -> Duration {
        self.writing
    }

    /// Whether a search has got as far as opening the file.
    pub fn is_open(&self) -> bool {
        self.file().is_some()
    }

    pub(super) fn require_file(&self) -> Result<()> {
        match self.target {
            Target::File { .. } => Ok(()),
            Target::Writer(_) => Err(Error::input(
                "a checkpointed list must go to a file, where it can be taken up again",
                "add -o FILE",
            )),
        }
    }

    /// Keeps what a checkpoint vouches for and drops whatever came after it.
    pub(super) fn open(&mut self, kept: Option<Written>, vouched: bool) -> Result<()> {
        self.digest = vouched.then(Digest::default);
        let Target::File { path, file } = &mut self.target else { return Ok(()) };
        let (kept, failed) = (kept.unwrap_or_default(), |error| Error::io(&*path, error));
        let mut options = File::options();
        options.read(true).write(true).create(true);
        let foreign = |cause| {
            Error::input(cause, "restore it, or delete the checkpoint to start again")
                .in_file(&*path)
        };
        if kept.bytes > 0 && !path.exists() {
            return Err(foreign("the list that the checkpoint goes on from is missing"));
        }
        let opened = options.open(&*path).map_err(failed)?;
        // Some cluster file systems have no locks; there the job runs unguarded.
        if let Err(std::fs::TryLockError::WouldBlock) = opened.try_lock() {
            let error = Error::input("another search is writing this file", "stop that one first");
            return Err(error.in_file(&*path));
        }
        if let Some(digest) = &mut self.digest {
            io::copy(&mut (&opened).take(kept.bytes), digest).map_err(failed)?;
            if digest.written() != kept {
                return Err(foreign("this is not the output that the checkpoint left"));
            }
        }
        opened.set_len(kept.bytes).map_err(failed)?;
        *file = Some(Arc::new(opened));
        Ok(())
    }

    pub(super) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let began = Instant::now();
        match &mut self.target {
            Target::Writer(writer) => {
                let written = writer.write_all(bytes).and_then(|()| writer.flush());
                written.map_err(|error| Error::io("the output", error))?;
            }
            Target::File { path, file } => {
                let mut file = file.as_deref().expect("a listing is opened before it is written");
                file.write_all(bytes).map_err(|error| Error::io(path, error))?;
            }
        }
        self.writing += began.elapsed();
        if let Some(digest) = &mut self.digest {
            digest.add(bytes);
        }
        Ok(())
    }

    pub(super) fn written(&self) -> Option<Written> {
        self.digest.as_ref().map(Digest::written)
    }

    pub(super) fn file(&self) -> Option<Arc<File>> {
        match &self.target {
            Target::File { file, .. } => file.clone(),
            Target::Writer(_) => None,
        }
    }
}
