//! What every method polls: stops, progress and memory.

use std::{
    fmt,
    path::Path,
    sync::{
        Mutex, OnceLock, PoisonError,
        atomic::{AtomicUsize, Ordering::Relaxed},
    },
    thread::{self, ThreadId},
    time::{Duration, Instant},
};

use num_bigint::BigUint;

use super::{Progress, Receipt, Search, Shard, progress::Meter, store::Checkpoint};
use crate::{Error, Result, Vectors};

pub(super) const PROGRESS_INTERVAL: Duration = Duration::from_millis(50);

/// Why a search ended early.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// Its time ran out.
    TimeLimit,
    /// Its tables would have outgrown the memory limit.
    MemoryLimit,
    /// Its stop flag was raised.
    Interrupted,
}

impl fmt::Display for Stop {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::TimeLimit => "stopped by the time limit",
            Self::MemoryLimit => "stopped by the memory limit",
            Self::Interrupted => "interrupted",
        })
    }
}

/// What is known of a search that ended early.
#[derive(Clone, Debug)]
pub struct Stopped {
    /// Why it ended.
    pub reason: Stop,
    /// How many solutions it had found.
    pub at_least: BigUint,
    /// What else the method can tell, such as what made its tables large.
    pub detail: Option<String>,
}

impl Stopped {
    pub(crate) fn new(reason: Stop) -> Self {
        Self { reason, at_least: BigUint::ZERO, detail: None }
    }
}

impl fmt::Display for Stopped {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} before the answer was complete", self.reason)?;
        self.detail.iter().try_for_each(|detail| write!(f, " ({detail})"))
    }
}

/// The settings of a [`Search`] while it answers one question. A stop, once seen, holds for good.
pub(crate) struct Control<'a> {
    pub(super) search: &'a Search,
    /// Only this thread tells the listener, since only it can hear of a signal in Python.
    caller: ThreadId,
    vectors: Vectors,
    deadline: Option<Instant>,
    stop: OnceLock<Stop>,
    meter: Mutex<Meter>,
    pub(super) reserved: AtomicUsize,
    resumed: Option<Checkpoint>,
}

impl Search {
    /// Starts the clock on a question that goes to the runner.
    pub(crate) fn begin(&self) -> Result<Control<'_>> {
        let began = Instant::now();
        Ok(Control {
            search: self,
            caller: thread::current().id(),
            vectors: self.vectors.map_or_else(Vectors::from_environment, Ok)?,
            deadline: self.deadline.or_else(|| began.checked_add(self.time_limit?)),
            stop: OnceLock::new(),
            meter: Mutex::new(Meter::new(began)),
            reserved: AtomicUsize::new(0),
            resumed: self.checkpoint.as_deref().map(Checkpoint::load).transpose()?.flatten(),
        })
    }

    /// Starts the clock on a question that no method divides; see [`Control::undivided`].
    pub(crate) fn begin_undivided(&self, what: &str) -> Result<Control<'_>> {
        if self.checkpoint.is_some() || self.shard.is_some() {
            return Err(indivisible(what, "leave out --checkpoint and --shard"));
        }
        self.begin()
    }
}

fn indivisible(what: &str, remedy: &str) -> Error {
    Error::input(format!("{what} cannot be divided, so it has no checkpoints or shards"), remedy)
}

impl Control<'_> {
    /// Refuses checkpoints and shards for the method `what`, whose plain twin can have them.
    pub fn undivided(&self, what: &str) -> Result<()> {
        if self.checkpoint().is_some() || self.shard().is_some() {
            return Err(indivisible(what, "leave them out, or add --plain for the slower walk"));
        }
        Ok(())
    }

    /// Whether to answer by the plain walk. A resumed job keeps the method that began it.
    pub fn plain(&self) -> bool {
        self.resumed.as_ref().map_or(self.search.plain, |saved| saved.job.is_plain())
    }

    /// Whether the plain walk was asked for, where a faster method shares its checkpoints.
    pub fn asks_plain(&self) -> bool {
        self.search.plain
    }

    /// Refuses shards in a search for one solution.
    pub fn unsharded(&self) -> Result<()> {
        match self.shard() {
            None => Ok(()),
            Some(_) => Err(Error::input(
                "the search for one solution cannot be sharded",
                "shard a count, a list or an optimum; --all --limit 1 lists the first",
            )),
        }
    }

    pub fn threads(&self) -> usize {
        static CORES: OnceLock<usize> = OnceLock::new();
        let cores = || thread::available_parallelism().map_or(1, usize::from);
        self.search.threads.unwrap_or_else(|| *CORES.get_or_init(cores))
    }

    /// The level to hand to [`vectorized!`](crate::simd::vectorized).
    pub fn level(&self) -> fearless_simd::Level {
        self.vectors.level()
    }

    pub fn shard(&self) -> Option<Shard> {
        self.search.shard
    }

    pub fn checkpoint(&self) -> Option<&Path> {
        self.search.checkpoint.as_deref()
    }

    pub(super) fn resumed(&self) -> Option<&Checkpoint> {
        self.resumed.as_ref()
    }

    pub(super) fn leave_receipt(&self, receipt: Receipt) {
        *self.search.receipt.lock().unwrap_or_else(PoisonError::into_inner) = Some(receipt);
    }

    /// Fails if the search must stop. It reads the clock, so tight loops go through a [`Pacer`].
    pub fn check(&self) -> Result<(), Stop> {
        self.check_at(Instant::now())
    }

    pub(super) fn check_at(&self, now: Instant) -> Result<(), Stop> {
        if let Some(listener) = &self.search.listener
            && thread::current().id() == self.caller
            && let Some(progress) =
                self.meter.try_lock().ok().and_then(|mut meter| meter.due(now).cloned())
        {
            listener(&progress);
        }
        if self.search.stop_flag.as_ref().is_some_and(|flag| flag.load(Relaxed)) {
            self.halt(Stop::Interrupted);
        } else if self.deadline.is_some_and(|deadline| now >= deadline) {
            self.halt(Stop::TimeLimit);
        }
        self.stop.get().map_or(Ok(()), |&stop| Err(stop))
    }

    /// Stops every thread. Returns the reason that holds, which is the first one given.
    pub(super) fn halt(&self, reason: Stop) -> Stop {
        *self.stop.get_or_init(|| reason)
    }

    /// Whether anyone listens to progress.
    pub fn is_watched(&self) -> bool {
        self.search.listener.is_some()
    }

    /// Updates what the listener is told at a later check.
    pub fn report(&self, update: impl FnOnce(&mut Progress)) {
        if self.is_watched() {
            self.meter.lock().unwrap_or_else(PoisonError::into_inner).update(update);
        }
    }

    /// Runs `work` on this many threads, the calling one among them, for a method outside the runner.
    pub fn together<T: Send>(&self, threads: usize, work: impl Fn() -> T + Sync) -> Vec<T> {
        thread::scope(|scope| {
            // With fewer helpers than hoped for, the work is only slower.
            let hire = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
            let helpers: Vec<_> = (1..threads).map_while(hire).collect();
            let own = work();
            std::iter::once(own)
                .chain(helpers.into_iter().map(|helper| self.join(helper)))
                .collect()
        })
    }

    /// Waits for a thread, and goes on polling meanwhile.
    pub fn join<T>(&self, helper: thread::ScopedJoinHandle<T>) -> T {
        while !helper.is_finished() && self.check().is_ok() {
            thread::sleep(Duration::from_micros(100));
        }
        helper.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_undivided_method_refuses_checkpoints_and_shards() {
        for search in [Search::new().checkpoint("absent"), Search::new().shard(Shard::WHOLE)] {
            assert!(search.begin().unwrap().undivided("it").is_err());
        }
        assert!(Search::new().begin().unwrap().undivided("it").is_ok());
    }

    #[test]
    fn settings_reach_the_methods() {
        for plain in [false, true] {
            let search = Search::new().threads(5).vectors(Vectors::Scalar).plain(plain);
            let control = search.begin().unwrap();
            assert_eq!((control.plain(), control.asks_plain()), (plain, plain));
            assert_eq!((control.threads(), control.vectors), (5, Vectors::Scalar));
        }
    }

    #[test]
    fn the_caller_hears_of_progress_while_it_waits_for_helpers() {
        let heard = std::sync::Arc::new(OnceLock::new());
        let hearing = heard.clone();
        let search = Search::new().on_progress(move |_| *hearing.get_or_init(|| ()));
        let (control, caller) = (search.begin().unwrap(), thread::current().id());
        let waited =
            control.together(3, || (thread::current().id() != caller).then(|| *heard.wait()));
        assert_eq!(waited, [None, Some(()), Some(())]);
    }
}
