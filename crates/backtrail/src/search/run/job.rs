//! What the runner runs.

use serde::{Deserialize, Serialize};

use crate::{
    Result,
    search::{Address, Control, Fence, Fingerprint},
};

/// A fixed, numbered sequence of units. Neither the units nor their results may depend on the
/// number of threads or on the processor. A unit should be worth a lock: 50 µs or more.
pub(crate) trait Job<'a>: Sync {
    /// One thread's tables and scratch space. They are caches, and are never saved.
    type Worker;

    /// Asked for only by checkpoints and shards.
    fn fingerprint(&self) -> Option<Fingerprint>;

    fn units(&self) -> u64;

    /// What a solution adds to the count, for a method whose units find fractions of one.
    fn scale(&self) -> u32 {
        1
    }

    fn worker(&self, control: &'a Control) -> Result<Self::Worker>;

    /// Does `turn.span`, or a beginning of it with the remainder left in `batch.rest`.
    /// After an error the batch is thrown away.
    fn work(&self, worker: &mut Self::Worker, turn: &Turn, batch: &mut Batch) -> Result<()>;

    /// What is known of the unit that goes on at `next`.
    fn outlook(&self, _next: &Span) -> Outlook {
        Outlook { share: 0.0, bound: None }
    }
}

/// A unit, or a stretch of one. Jobs that always finish their units look only at the number.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Span {
    pub unit: u64,
    /// Where it begins; empty for the unit's beginning.
    #[serde(rename = "address")]
    pub from: Address,
    /// Where it ends; `None` for the unit's end.
    #[serde(skip)]
    pub fence: Option<Fence>,
}

/// One call's worth of work.
pub(crate) struct Turn<'a> {
    pub span: &'a Span,
    /// The best score found to the left of the span.
    pub best: Option<i64>,
    /// How many spans to divide a remainder into.
    pub pieces: usize,
}

pub(crate) struct Outlook {
    /// The part of the unit that is done, from 0 to 1.
    pub share: f64,
    /// No solution from here to the job's end scores more.
    pub bound: Option<i64>,
}

/// The best solution so far. Its address is enough to find it again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Incumbent {
    pub score: i64,
    pub address: Address,
}

/// What one turn found.
#[derive(Default)]
pub(crate) struct Batch {
    pub count: u128,
    pub best: Option<Incumbent>,
    pub rest: Vec<Span>,
    pub(super) bytes: Vec<u8>,
    /// How many solutions are still wanted, when the listing has a limit.
    wanted: Option<u64>,
    /// Where each solution ends in `bytes`; kept only when a limit may cut the batch.
    ends: Vec<usize>,
    full: bool,
}

impl Batch {
    /// Small enough to stay in the cache, large enough to be worth a system call.
    const BYTES: usize = 1 << 18;

    /// Adds one solution, which `render` appends to the bytes.
    #[inline(always)]
    pub fn record(&mut self, render: impl FnOnce(&mut Vec<u8>)) {
        render(&mut self.bytes);
        if self.wanted.is_some() {
            self.ends.push(self.bytes.len());
        }
        self.add(1);
    }

    /// Adds solutions of one line each. `render` appends them and says how many there are. A job
    /// uses either this or [`record`](Self::record).
    #[inline(always)]
    pub fn record_lines(&mut self, render: impl FnOnce(&mut Vec<u8>) -> usize) {
        let count = render(&mut self.bytes);
        self.add(count);
    }

    #[inline(always)]
    fn add(&mut self, count: usize) {
        self.count += count as u128;
        let enough = self.wanted.is_some_and(|wanted| self.count >= wanted.into());
        self.full = enough || self.bytes.len() >= Self::BYTES;
    }

    /// Whether the turn should end, if it can, to let the output go.
    #[inline(always)]
    pub fn is_full(&self) -> bool {
        self.full
    }

    /// Empties the batch for another turn, keeping its buffers.
    pub(super) fn reset(&mut self, wanted: Option<u64>) {
        (self.count, self.best, self.wanted, self.full) = (0, None, wanted, false);
        self.rest.clear();
        self.bytes.clear();
        self.ends.clear();
    }

    /// Keeps only the first `count` solutions, of which there is at least one.
    pub(super) fn truncate(&mut self, count: u64) {
        if self.count > count.into() {
            let last = count as usize - 1;
            let line_end = || Some(memchr::memchr_iter(b'\n', &self.bytes).nth(last)? + 1);
            let end = self.ends.get(last).copied().or_else(line_end);
            self.bytes.truncate(end.unwrap_or(0));
            self.count = count.into();
        }
    }
}
