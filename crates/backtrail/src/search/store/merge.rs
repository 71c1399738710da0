//! Joining the results of shards.
//!
//! Results are read twice: first to check all of them, then to copy their solutions in order.
//! So nothing is written unless the whole is sound, and no list is ever held in memory.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, btree_map::Entry},
    fs::File,
    io::{self, BufRead, BufReader, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use num_bigint::BigUint;
use serde_json::Value;

use super::{Digest, receipt::Closing};
use crate::{Error, Result, search::Question, text};

const RERUN: &str = "run that shard again, with --shard I/N and --json";

/// Collects the results of a job's shards, in any order.
#[derive(Default)]
pub struct Merge {
    parts: BTreeMap<u32, Part>,
}

struct Part {
    name: String,
    path: PathBuf,
    /// Where in the file its next solution begins.
    offset: u64,
    closing: Closing,
}

/// A complete and consistent set of shards.
pub struct Merged {
    parts: Vec<Part>,
}

/// Reads the next line that is not blank, with an LF for its end whatever the file has.
fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>, offset: &mut u64) -> io::Result<bool> {
    while text::read_line(reader, line)? {
        *offset += line.len() as u64;
        line.truncate(line.trim_ascii_end().len());
        if !line.is_empty() {
            line.push(b'\n');
            return Ok(true);
        }
    }
    Ok(false)
}

impl Merge {
    /// Adds the shards in a file, which may hold several one after another. Messages call the
    /// file `name`. A shard that was added before counts once.
    pub fn add(&mut self, path: &Path, name: &str) -> Result<()> {
        let failed = |error| Error::io(name, error);
        let refuse = |cause: &str| Error::input(cause, RERUN).in_file(name);
        let mut reader = BufReader::with_capacity(1 << 16, File::open(path).map_err(failed)?);
        let (mut line, mut lines, mut start, mut offset) = (Vec::new(), Digest::default(), 0, 0);
        let mut solutions = 0;
        while read_line(&mut reader, &mut line, &mut offset).map_err(failed)? {
            if !Closing::is_meant(&line) {
                lines.add(&line);
                solutions += 1;
                continue;
            }
            let closing = Closing::parse(&line).map_err(|cause| refuse(&cause))?;
            if std::mem::take(&mut lines).written() != closing.stub.output {
                let shard = closing.stub.shard;
                return Err(refuse(&format!("the solutions of shard {shard} are damaged")));
            }
            let (found, owed) = (std::mem::take(&mut solutions), closing.stub.lines());
            if found != owed {
                let cause = format!("this shard has {found} lines for {owed} solutions");
                return Err(Error::input(cause, "write each solution on one line").in_file(name));
            }
            self.insert(Part { name: name.into(), path: path.into(), offset: start, closing })?;
            start = offset;
        }
        if start == 0 || lines.written().bytes > 0 {
            return Err(refuse("this shard is unfinished or damaged: it has no closing line"));
        }
        Ok(())
    }

    fn insert(&mut self, part: Part) -> Result<()> {
        let stub = &part.closing.stub;
        if let Some(other) = self.parts.values().next() {
            let theirs = &other.closing.stub;
            let cut = (stub.shard.count(), stub.units) != (theirs.shard.count(), theirs.units);
            if let Some(what) =
                stub.job.difference(&theirs.job).or(cut.then_some("number of shards"))
            {
                let cause =
                    format!("this is from another job than {}: its {what} differs", other.name);
                return Err(
                    Error::input(cause, "merge each job's shards apart").in_file(&part.name)
                );
            }
        }
        match self.parts.entry(stub.shard.index()) {
            Entry::Vacant(place) => drop(place.insert(part)),
            Entry::Occupied(twin) if twin.get().closing.stub == *stub => {}
            Entry::Occupied(twin) => {
                let cause =
                    format!("shard {} conflicts with that in {}", stub.shard, twin.get().name);
                return Err(Error::input(cause, RERUN).in_file(&part.name));
            }
        }
        Ok(())
    }

    /// Checks that no shard is missing.
    pub fn finish(self) -> Result<Merged> {
        const MOST_NAMED: usize = 20;
        let Some(any) = self.parts.values().next() else {
            return Err(Error::input("there are no shards to merge", "name their files"));
        };
        let count = any.closing.stub.shard.count();
        let missing = count as usize - self.parts.len();
        if missing > 0 {
            let absent = (1..=count).filter(|index| !self.parts.contains_key(index));
            let named: Vec<_> = absent.take(MOST_NAMED).map(|i| format!("{i}/{count}")).collect();
            let more = if missing > MOST_NAMED { ", …" } else { "" };
            let cause = format!("{missing} of {count} shards missing: {}{more}", named.join(", "));
            return Err(Error::input(cause, "run those, and name every shard's file"));
        }
        Ok(Merged { parts: self.parts.into_values().collect() })
    }
}

impl Merged {
    fn any(&self) -> &Closing {
        &self.parts[0].closing
    }

    /// The name in the puzzle's [`Fingerprint`](crate::Fingerprint).
    pub fn puzzle(&self) -> &str {
        &self.any().stub.job.puzzle
    }

    /// What the shards passed to [`Receipt::closing_line`](super::Receipt::closing_line).
    pub fn context(&self) -> &Value {
        &self.any().context
    }

    /// Whether the job was a count, which has no solutions to show.
    pub fn is_count(&self) -> bool {
        self.any().stub.job.question == Question::Count
    }

    /// Whether the job was a search for the best solution.
    pub fn is_optimum(&self) -> bool {
        self.any().stub.job.question == Question::Best
    }

    /// How many solutions were counted, or will be shown.
    pub fn count(&self) -> BigUint {
        let stubs = self.parts.iter().map(|part| &part.closing.stub);
        let fractions: u64 = stubs.clone().map(|stub| u64::from(stub.fraction.0)).sum();
        let wholes: BigUint = stubs.map(|stub| BigUint::from(stub.partial_count)).sum();
        let total = wholes + fractions / u64::from(self.any().stub.fraction.1.max(1));
        let limit = if self.is_optimum() { Some(1) } else { self.any().stub.job.limit };
        limit.map(BigUint::from).filter(|limit| *limit < total).unwrap_or(total)
    }

    /// Whether the listing reached its limit, so that there may be more.
    pub fn is_cut(&self) -> bool {
        self.any().stub.job.limit.is_some_and(|limit| self.count() == limit.into())
    }

    /// The shards' search times, added up.
    pub fn search_seconds(&self) -> f64 {
        self.parts.iter().map(|part| part.closing.search_seconds).sum()
    }

    /// Passes on each solution's line, as the whole search would have written them.
    pub fn solutions(mut self, mut each: impl FnMut(&[u8]) -> Result<()>) -> Result<()> {
        let mut left = self.any().stub.job.limit.unwrap_or(u64::MAX);
        let mut line = Vec::new();
        for (_, at, lines) in self.runs() {
            let Part { name, path, offset, .. } = &mut self.parts[at];
            let failed = |error| Error::io(&*name, error);
            // Opened anew for each run: there may be more shards than open files are allowed.
            let mut reader = BufReader::new(File::open(path).map_err(failed)?);
            reader.seek(SeekFrom::Start(*offset)).map_err(failed)?;
            for _ in 0..lines.min(left) {
                if !read_line(&mut reader, &mut line, offset).map_err(failed)? {
                    return Err(failed(io::ErrorKind::UnexpectedEof.into()));
                }
                each(&line)?;
                left -= 1;
            }
        }
        Ok(())
    }

    /// The stretches of lines to copy, in order: each one's unit, part and length.
    fn runs(&self) -> Vec<(u64, usize, u64)> {
        let stubs = self.parts.iter().map(|part| &part.closing.stub).enumerate();
        if self.is_optimum() {
            let bests = stubs.filter_map(|(at, stub)| Some((at, stub.best.as_ref()?)));
            let winner = bests.max_by_key(|(_, best)| (best.score, Reverse(&best.address)));
            return winner.map(|(at, _)| (0, at, 1)).into_iter().collect();
        }
        let mut runs: Vec<_> = stubs
            .flat_map(|(at, stub)| stub.runs.iter().map(move |&(unit, lines)| (unit, at, lines)))
            .collect();
        runs.sort_unstable();
        runs
    }
}
