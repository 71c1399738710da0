//! The runner: threads, order, progress, stops, checkpoints and shards, once for every method.
//!
//! It runs a [`Job`], whose results it folds strictly in order. So all that is ever known is a
//! prefix of the job, whatever the threads did, and a checkpoint is that prefix's tally and end.
//! The calling thread works like the others and does all the folding.

mod job;
mod ledger;
mod queue;
#[cfg(test)]
mod tests;

use std::thread;

pub(crate) use job::{Batch, Incumbent, Job, Outlook, Span, Turn};
pub(crate) use ledger::{Question, Tally};

use self::{ledger::Ledger, queue::Queue};
use super::{Control, Listing, Stop};
use crate::{Error, Result};

/// How a run ended.
pub(crate) struct Ending {
    pub tally: Tally,
    /// If it ended early: why, and a bound on the scores that it did not see.
    pub stopped: Option<(Stop, Option<i64>)>,
}

pub(crate) fn run<'a, J: Job<'a>>(
    job: &J,
    question: Question,
    listing: Option<&mut Listing>,
    control: &'a Control,
) -> Result<Ending> {
    let (mut ledger, start) = Ledger::open(job, question, listing, control)?;
    let queue = Queue::new(job.units(), start, &ledger, control)?;

    let led = thread::scope(|scope| {
        let (closing, mut helpers) = (queue.close_on_drop(), Vec::new());
        let hire = || {
            let helper =
                || thread::Builder::new().spawn_scoped(scope, || help(job, &queue, control));
            // With fewer helpers than hoped for, the job is only slower.
            helpers.extend((1..control.threads()).map_while(|_| helper().ok()));
        };
        let led = lead(job, &queue, &mut ledger, control, hire);
        drop(closing);
        if led.is_err() {
            // Helpers in the middle of long units must not keep a failed run waiting.
            control.halt(Stop::Interrupted);
        }
        for helper in helpers {
            helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
        led
    });
    if let Err(error) = led.and(queue.failure())
        && !matches!(error, Error::Stopped(_))
    {
        return Err(error);
    }

    let next = queue.fold_into(&mut ledger)?;
    let stopped = next
        .as_ref()
        .map(|next| (control.check().err().unwrap_or(Stop::Interrupted), job.outlook(next).bound));
    Ok(Ending { tally: ledger.close(next, job.units())?, stopped })
}

/// The calling thread's part. It calls `hire` once there is work for more than one.
fn lead<'a, J: Job<'a>>(
    job: &J,
    queue: &Queue,
    ledger: &mut Ledger,
    control: &'a Control,
    hire: impl FnOnce(),
) -> Result<()> {
    let (mut worker, mut hire) = (None, Some(hire));
    while let Some(next) = queue.fold_into(ledger)? {
        ledger.publish(&next, |next| {
            let within = job.outlook(next);
            Outlook { share: queue.share(next.unit, within.share), ..within }
        })?;
        control.check()?;
        if let Some(hire) = hire.take_if(|_| queue.has_plenty()) {
            hire();
        }
        if !queue.serve(true, |turn, batch| work(job, &mut worker, turn, batch, control)) {
            break;
        }
    }
    Ok(())
}

fn help<'a, J: Job<'a>>(job: &J, queue: &Queue, control: &'a Control) {
    let _closing = queue.close_on_drop();
    let mut worker = None;
    while control.check().is_ok()
        && queue.serve(false, |turn, batch| work(job, &mut worker, turn, batch, control))
    {}
}

fn work<'a, J: Job<'a>>(
    job: &J,
    worker: &mut Option<J::Worker>,
    turn: &Turn,
    batch: &mut Batch,
    control: &'a Control,
) -> Result<()> {
    let worker = match worker {
        Some(worker) => worker,
        None => worker.insert(job.worker(control)?),
    };
    job.work(worker, turn, batch)
}
