//! Keeping tables within the memory limit. Methods ask before they allocate.

use std::sync::{OnceLock, atomic::Ordering::Relaxed};

use sysinfo::{ProcessRefreshKind, ProcessesToUpdate, System};

use super::{Control, Stop};
use crate::{Error, Result};

/// Any machine has this much to spare, so smaller searches never pay for asking the system.
const ALWAYS_AVAILABLE: usize = 64 << 20;

/// Memory that a table has been granted, until this is dropped.
pub(crate) struct Reservation<'a> {
    control: &'a Control<'a>,
    bytes: usize,
}

impl Control<'_> {
    /// Grants `bytes`, or stops the search.
    pub fn reserve(&self, bytes: usize) -> Result<Reservation<'_>, Stop> {
        let mut reservation = Reservation { control: self, bytes: 0 };
        reservation.resize(bytes)?;
        Ok(reservation)
    }

    /// As much of `bytes` as could be reserved now, for a cache that can make do with less.
    pub fn affordable(&self, bytes: usize) -> usize {
        let reserved = self.reserved.load(Relaxed);
        bytes.min(self.limit_for(reserved.saturating_add(bytes)).saturating_sub(reserved))
    }

    fn limit_for(&self, total: usize) -> usize {
        static DEFAULT: OnceLock<usize> = OnceLock::new();
        match self.search.memory_limit {
            Some(limit) => limit,
            None if total <= ALWAYS_AVAILABLE => ALWAYS_AVAILABLE,
            None => *DEFAULT.get_or_init(safe_share),
        }
    }
}

impl Reservation<'_> {
    /// Changes the grant to `bytes` in all, or stops the search.
    pub fn resize(&mut self, bytes: usize) -> Result<(), Stop> {
        if bytes == self.bytes {
            return Ok(());
        }
        let granted = self.control.reserved.try_update(Relaxed, Relaxed, |reserved| {
            let total = (reserved - self.bytes).checked_add(bytes)?;
            (bytes < self.bytes || total <= self.control.limit_for(total)).then_some(total)
        });
        granted.map_err(|_| self.control.halt(Stop::MemoryLimit))?;
        self.bytes = bytes;
        Ok(())
    }
}

impl Drop for Reservation<'_> {
    fn drop(&mut self) {
        self.control.reserved.fetch_sub(self.bytes, Relaxed);
    }
}

/// Refuses to make `what`, which takes about `bytes`, if the machine cannot spare that much.
///
/// For puzzles and files, which are loaded before any search and its limit begin.
pub fn require_memory(bytes: usize, what: &str) -> Result<()> {
    if bytes <= ALWAYS_AVAILABLE {
        return Ok(());
    }
    match safe_share() {
        share if bytes <= share => Ok(()),
        share => Err(Error::input(
            format!("{what} needs {} MB, and {} MB can be spared", bytes >> 20, share >> 20),
            "make it smaller, or use a machine with more memory",
        )),
    }
}

/// Three quarters of what the machine, the control group and `ulimit` leave to this process.
fn safe_share() -> usize {
    let mut system = System::new();
    system.refresh_memory();
    let process = sysinfo::get_current_pid().ok().and_then(|pid| {
        let what = ProcessRefreshKind::nothing().with_memory();
        system.refresh_processes_specifics(ProcessesToUpdate::Some(&[pid]), false, what);
        system.process(pid).map(|process| (process.cgroup_limits(), process.virtual_memory()))
    });
    let (own_group, mapped) = process.unwrap_or_default();
    let group = own_group.or_else(|| system.cgroup_limits());
    let spare = [
        Some(system.available_memory()),
        group.map(|group| group.total_memory.saturating_sub(group.rss)),
        address_space().map(|limit| limit.saturating_sub(mapped)),
    ];
    let share = spare.into_iter().flatten().fold(u64::MAX, u64::min) / 4 * 3;
    usize::try_from(share).unwrap_or(usize::MAX).max(ALWAYS_AVAILABLE)
}

/// What `ulimit -v` and `ulimit -d` allow, as batch systems set them.
fn address_space() -> Option<u64> {
    #[cfg(target_os = "linux")]
    {
        use rustix::process::{Resource, getrlimit};
        [Resource::As, Resource::Data].into_iter().filter_map(|kind| getrlimit(kind).current).min()
    }
    #[cfg(not(target_os = "linux"))]
    None
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Search;

    #[test]
    fn grants_add_up_and_come_back() {
        let search = Search::new().memory_limit(100);
        let control = search.begin().unwrap();
        let mut table = control.reserve(70).unwrap();
        assert_eq!((control.affordable(20), control.affordable(50)), (20, 30));
        drop(control.reserve(30).unwrap());
        table.resize(100).unwrap();
        assert!(control.check().is_ok() && control.reserve(1).is_err());
        assert_eq!(control.check(), Err(Stop::MemoryLimit));
    }

    #[test]
    fn the_default_limit_is_a_share_of_the_machine() {
        let (search, mut system) = (Search::new(), System::new());
        system.refresh_memory();
        let limit = search.begin().unwrap().affordable(usize::MAX);
        assert!(limit > 200 << 20 && limit as u64 <= system.total_memory() / 4 * 3);
    }
}
