//! The fold of a job's finished prefix, and all that is told of it: output, progress, checkpoints.

use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::{Batch, Incumbent, Job, Outlook, Span};
use crate::{
    Error, Result,
    search::{
        Control, Listing, Receipt, Shard, Stop,
        control::PROGRESS_INTERVAL,
        store::{Checkpoint, Identity, Saver, decimal},
    },
};

const CHECKPOINT_INTERVAL: Duration = Duration::from_secs(1);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Question {
    First,
    All,
    Count,
    Best,
}

/// What a prefix of a job has found. No job can meet 2¹²⁸ solutions, even billions at a time.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Tally {
    #[serde(with = "decimal")]
    pub count: u128,
    /// What one solution adds to `count`.
    pub scale: u32,
    pub best: Option<Incumbent>,
    /// In a shard's listing: each unit that had solutions, and how many.
    pub runs: Vec<(u64, u64)>,
}

impl Tally {
    /// How many whole solutions there are.
    pub fn solutions(&self) -> u128 {
        self.count / u128::from(self.scale.max(1))
    }
}

pub(super) struct Ledger<'a, 'w> {
    control: &'a Control<'a>,
    question: Question,
    tally: Tally,
    limit: Option<u64>,
    listing: Option<&'a mut Listing<'w>>,
    /// Present when the job is checkpointed or sharded.
    identity: Option<Identity>,
    saver: Option<Saver>,
    saved: Instant,
    reported: Option<Instant>,
}

impl<'a, 'w> Ledger<'a, 'w> {
    /// A new ledger or the checkpoint's, and where the job goes on.
    pub fn open<'j>(
        job: &impl Job<'j>,
        question: Question,
        listing: Option<&'a mut Listing<'w>>,
        control: &'a Control,
    ) -> Result<(Self, Option<Span>)> {
        let first = (question == Question::First).then_some(1);
        let limit = listing.as_ref().map_or(first, |listing| listing.limit);
        let mut identity = None;
        if control.checkpoint().is_some() || control.shard().is_some() {
            let fingerprint = job.fingerprint().ok_or_else(|| {
                Error::input(
                    "checkpoints and shards need to tell this problem from others",
                    "implement Problem::fingerprint",
                )
            })?;
            let form = listing.as_ref().map(|listing| listing.form);
            identity = Some(Identity::new(fingerprint, question, limit, form));
        }
        if let (Some(wanted), Some(identity)) = (&control.search.identity, &identity) {
            wanted.get_or_init(|| identity.name());
            return Err(Stop::Interrupted.into());
        }
        let mut ledger = Self {
            control,
            question,
            tally: Tally { count: 0, scale: job.scale(), best: None, runs: Vec::new() },
            limit,
            listing,
            identity,
            saver: control.checkpoint().map(Saver::new),
            saved: Instant::now(),
            reported: None,
        };
        let unit = control.shard().unwrap_or(Shard::WHOLE).unit(0);
        let next = ledger.resume(Span { unit, ..Span::default() })?;
        Ok((ledger, next))
    }

    fn resume(&mut self, beginning: Span) -> Result<Option<Span>> {
        let control = self.control;
        let (mut next, mut output) = (Some(beginning), None);
        if let (Some(path), Some(identity)) = (control.checkpoint(), &self.identity) {
            if let Some(listing) = &self.listing {
                listing.require_file()?;
            }
            if let Some(saved) = control.resumed() {
                saved.require(identity, control.shard()).map_err(|error| error.in_file(path))?;
                (self.tally, next, output) =
                    (saved.tally.clone(), saved.next.clone(), saved.output);
            } else {
                // A path that cannot be written should fail before any work or output is at stake.
                self.save(next.clone())?;
                self.saver.as_mut().map_or(Ok(()), Saver::wait)?;
            }
        }
        if let Some(listing) = &mut self.listing {
            listing.open(output, self.identity.is_some())?;
        }
        Ok(next)
    }

    pub fn best(&self) -> Option<i64> {
        self.tally.best.as_ref().map(|best| best.score)
    }

    /// How many more solutions the limit allows.
    pub fn wanted(&self) -> Option<u64> {
        self.limit.map(|limit| limit.saturating_sub(self.tally.count as u64))
    }

    pub fn fold(&mut self, unit: u64, batch: &mut Batch) -> Result<()> {
        if let Some(wanted) = self.wanted() {
            batch.truncate(wanted);
        }
        if let Some(listing) = self.listing.as_mut().filter(|_| batch.count > 0) {
            listing.write(&batch.bytes)?;
            match self.tally.runs.last_mut() {
                Some((last, count)) if *last == unit => *count += batch.count as u64,
                _ if self.control.shard().is_some() => {
                    self.tally.runs.push((unit, batch.count as u64));
                }
                _ => {}
            }
        }
        self.tally.count += batch.count;
        if batch.best.as_ref().map(|best| best.score) > self.best() {
            self.tally.best = batch.best.take();
        }
        Ok(())
    }

    /// Reports progress and saves a checkpoint, when each is due.
    pub fn publish(&mut self, next: &Span, outlook: impl FnOnce(&Span) -> Outlook) -> Result<()> {
        let due = |last: Instant| last.elapsed() >= PROGRESS_INTERVAL;
        if self.control.is_watched() && self.reported.is_none_or(due) {
            let Outlook { share, bound } = outlook(next);
            self.control.report(|progress| {
                progress.share = Some(share);
                match self.question {
                    Question::First => {}
                    Question::All | Question::Count => {
                        progress.solutions = Some(self.tally.solutions())
                    }
                    Question::Best => {
                        (progress.best, progress.bound) = (self.best(), bound.max(self.best()));
                    }
                }
            });
            self.reported = Some(Instant::now());
        }
        let idle = |saver: &Saver| self.saved.elapsed() >= CHECKPOINT_INTERVAL && saver.is_idle();
        if self.saver.as_ref().is_some_and(idle) {
            self.save(Some(next.clone()))?;
        }
        Ok(())
    }

    fn save(&mut self, next: Option<Span>) -> Result<()> {
        let (Some(saver), Some(identity)) = (&mut self.saver, &self.identity) else {
            return Ok(());
        };
        self.saved = Instant::now();
        let listing = self.listing.as_ref();
        let checkpoint = Checkpoint {
            job: identity.clone(),
            shard: self.control.shard(),
            next,
            tally: self.tally.clone(),
            output: listing.and_then(|listing| listing.written()),
        };
        saver.save(&checkpoint, listing.and_then(|listing| listing.file()))
    }

    /// Saves the last checkpoint and, for a finished shard, leaves its receipt.
    pub fn close(mut self, next: Option<Span>, units: u64) -> Result<Tally> {
        let finished = next.is_none();
        // A job that had finished before writes nothing, so its checkpoint may be read-only.
        if self.control.resumed().is_none_or(|saved| saved.next.is_some()) {
            self.save(next)?;
        }
        self.saver.as_mut().map_or(Ok(()), Saver::wait)?;
        if finished && let (Some(shard), Some(job)) = (self.control.shard(), self.identity) {
            let lines = self.listing.and_then(|listing| listing.digest.clone());
            let receipt = Receipt::new(job, shard, units, &self.tally, lines.unwrap_or_default());
            self.control.leave_receipt(receipt);
        }
        Ok(self.tally)
    }
}
