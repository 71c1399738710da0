//! The spans that are not yet folded, in order.
//!
//! Threads always take the leftmost span that is free, so work stays near the front and little
//! output waits for its turn.

use std::{
    collections::VecDeque,
    sync::{Condvar, Mutex, MutexGuard, PoisonError},
    time::Duration,
};

use super::{Batch, Ledger, Span, Turn};
use crate::{
    Error, Result,
    search::{Control, Reservation, Shard},
};

/// How much finished work may wait for each thread before only the front is worked on.
const BYTES_PER_THREAD: usize = 4 << 20;
/// How long an idle thread sleeps before it looks at the clock again.
const NAP: Duration = Duration::from_millis(20);

pub(super) struct Queue<'a> {
    line: Mutex<Line<'a>>,
    changed: Condvar,
    units: u64,
    shard: Shard,
    threads: usize,
    room: usize,
}

struct Line<'a> {
    entries: VecDeque<Entry>,
    /// The first unit that has no entry yet.
    fresh: Option<u64>,
    tickets: u64,
    held: usize,
    reservation: Reservation<'a>,
    spare: Vec<Batch>,
    best: Option<i64>,
    wanted: Option<u64>,
    sleepers: usize,
    closed: bool,
    failure: Option<Error>,
}

struct Entry {
    span: Span,
    stage: Stage,
}

enum Stage {
    Free,
    Taken { ticket: u64 },
    Done(Batch),
}

impl Entry {
    fn free(span: Span) -> Self {
        Self { span, stage: Stage::Free }
    }
}

/// What a finished span counts for while it waits.
fn weight(span: &Span, batch: &Batch) -> usize {
    1024 + size_of_val(&span.from[..]) + batch.bytes.capacity()
}

impl<'a> Queue<'a> {
    /// A queue of the shard's units from `start` on.
    pub fn new(
        units: u64,
        start: Option<Span>,
        ledger: &Ledger,
        control: &'a Control,
    ) -> Result<Self> {
        let (shard, threads) = (control.shard().unwrap_or(Shard::WHOLE), control.threads());
        let start = start.filter(|span| span.unit < units && shard.owns(span.unit));
        let line = Line {
            fresh: start.as_ref().and_then(|span| shard.after(span.unit, units)),
            entries: start.map(Entry::free).into_iter().collect(),
            tickets: 0,
            held: 0,
            reservation: control.reserve(0)?,
            spare: Vec::new(),
            best: ledger.best(),
            wanted: ledger.wanted(),
            sleepers: 0,
            closed: false,
            failure: None,
        };
        let room = control.affordable(8 * threads * BYTES_PER_THREAD) / 8;
        Ok(Self { line: Mutex::new(line), changed: Condvar::new(), units, shard, threads, room })
    }

    /// A thread that panics closes the queue and the panic ends the run, so poison is no news.
    fn lock(&self) -> MutexGuard<'_, Line<'a>> {
        self.line.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn wake(&self, line: MutexGuard<Line>) {
        let anyone = line.sleepers > 0;
        drop(line);
        if anyone {
            self.changed.notify_all();
        }
    }

    /// Sends every thread home when the guard goes, by a return or by a panic.
    pub fn close_on_drop(&self) -> impl Drop {
        struct Guard<'q, 'a>(&'q Queue<'a>);
        impl Drop for Guard<'_, '_> {
            fn drop(&mut self) {
                let mut line = self.0.lock();
                line.closed = true;
                self.0.wake(line);
            }
        }
        Guard(self)
    }

    pub fn failure(&self) -> Result<()> {
        self.lock().failure.take().map_or(Ok(()), Err)
    }

    /// Whether there is work for a second thread.
    pub fn has_plenty(&self) -> bool {
        let line = self.lock();
        line.entries.len() > 1 || line.fresh.is_some()
    }

    /// The part of the shard that is done when `within` of `unit` is.
    pub fn share(&self, unit: u64, within: f64) -> f64 {
        let shards = u64::from(self.shard.count());
        ((unit / shards) as f64 + within) / self.units.div_ceil(shards) as f64
    }

    /// Has `work` do one span, or naps if none is free. False once the queue is closed.
    pub fn serve(&self, leads: bool, work: impl FnOnce(&Turn, &mut Batch) -> Result<()>) -> bool {
        let mut line = self.lock();
        if line.closed {
            return false;
        }
        let Some(at) = self.next_free(&mut line) else {
            let front = line.entries.front().map(|entry| &entry.stage);
            if !(leads && matches!(front, Some(Stage::Done(_)))) {
                line.sleepers += 1;
                let woken = self.changed.wait_timeout(line, NAP);
                woken.unwrap_or_else(PoisonError::into_inner).0.sleepers -= 1;
            }
            return true;
        };
        line.tickets += 1;
        let (ticket, best, span) = (line.tickets, line.best, line.entries[at].span.clone());
        line.entries[at].stage = Stage::Taken { ticket };
        let mut batch = line.spare.pop().unwrap_or_default();
        batch.reset(line.wanted);
        // Dividing costs a little, so it is done only when spans are running short. Each holds an
        // address, so a deep tree makes do with few.
        let each = (BYTES_PER_THREAD / size_of_val(&span.from[..]).max(1)).clamp(1, 64);
        let short = line.entries.len() - at < each * self.threads && self.threads > 1;
        let pieces = if short { each.min(8) * self.threads } else { 1 };
        drop(line);

        let worked = work(&Turn { span: &span, best, pieces }, &mut batch);

        let mut line = self.lock();
        match worked {
            Ok(()) => line.finish(ticket, batch),
            Err(Error::Stopped(_)) => line.closed = true,
            Err(error) => (line.closed, line.failure) = (true, Some(error)),
        }
        self.wake(line);
        true
    }

    fn next_free(&self, line: &mut Line) -> Option<usize> {
        let free = line.entries.iter().position(|entry| matches!(entry.stage, Stage::Free));
        let at = free.unwrap_or(line.entries.len());
        if line.held > self.room && at >= self.threads {
            return None;
        }
        if free.is_none() {
            let unit = line.fresh?;
            line.fresh = self.shard.after(unit, self.units);
            line.entries.push_back(Entry::free(Span { unit, ..Span::default() }));
        }
        Some(at)
    }

    /// Folds the finished spans at the front. Returns where the job goes on, if it does.
    pub fn fold_into(&self, ledger: &mut Ledger) -> Result<Option<Span>> {
        let mut line = self.lock();
        // No more than are there now, or busy helpers could keep the leader here for ever.
        for _ in 0..line.entries.len() {
            let done = |entry: &mut Entry| matches!(entry.stage, Stage::Done(_));
            let front = line.entries.pop_front_if(done).filter(|_| ledger.wanted() != Some(0));
            let Some(Entry { span, stage: Stage::Done(mut batch) }) = front else { break };
            line.held -= weight(&span, &batch);
            self.wake(line);
            ledger.fold(span.unit, &mut batch)?;
            line = self.lock();
            (line.best, line.wanted) = (ledger.best(), ledger.wanted());
            line.spare.push(batch);
        }
        let fresh = line.fresh.map(|unit| Span { unit, ..Span::default() });
        let next = line.entries.front().map(|entry| entry.span.clone()).or(fresh);
        Ok(next.filter(|_| ledger.wanted() != Some(0)))
    }
}

impl Line<'_> {
    fn finish(&mut self, ticket: u64, mut batch: Batch) {
        let ours = |entry: &Entry| matches!(entry.stage, Stage::Taken { ticket: t } if t == ticket);
        let at = self.entries.iter().position(ours).expect("a taken span stays in the queue");
        for (offset, span) in batch.rest.drain(..).enumerate() {
            self.entries.insert(at + 1 + offset, Entry::free(span));
        }
        self.held += weight(&self.entries[at].span, &batch);
        self.entries[at].stage = Stage::Done(batch);
        self.closed |= self.reservation.resize(self.held).is_err();
    }
}
