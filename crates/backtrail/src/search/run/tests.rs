//! The runner with a job that is no walk.

use std::sync::atomic::{AtomicU64, Ordering::SeqCst};

use super::*;
use crate::{Fingerprint, Merge, Search, Shard};

/// A hundred units that do `work`, and whose counts are in thirds.
struct Units<F>(F);

impl<'a, F: Fn(u64, &mut Batch) -> Result<()> + Sync> Job<'a> for Units<F> {
    type Worker = ();

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(Fingerprint::new("units").method("units", 1))
    }
    fn units(&self) -> u64 {
        100
    }
    fn scale(&self) -> u32 {
        3
    }
    fn worker(&self, _: &'a Control) -> Result<()> {
        Ok(())
    }
    fn work(&self, _: &mut (), turn: &Turn, batch: &mut Batch) -> Result<()> {
        self.0(turn.span.unit, batch)
    }
}

#[test]
fn fractions_of_solutions_add_up_across_shards() {
    let job = Units(|unit: u64, batch: &mut Batch| {
        batch.count = unit.into();
        Ok(())
    });
    assert_eq!(Search::new().begin().unwrap().count_job(&job).unwrap(), 1650u32.into());
    let (file, mut merge) = (tempfile::NamedTempFile::new().unwrap(), Merge::default());
    for index in 1..=7 {
        let search = Search::new().shard(Shard::new(index, 7).unwrap());
        search.begin().unwrap().count_job(&job).unwrap();
        std::fs::write(&file, search.take_receipt().unwrap().closing_line(().into(), 0.0)).unwrap();
        merge.add(file.path(), "a shard").unwrap();
    }
    let merged = merge.finish().unwrap();
    assert!(merged.is_count() && merged.count() == 1650u32.into());
}

#[test]
fn a_resumed_job_keeps_its_method() {
    let folder = tempfile::tempdir().unwrap();
    let search = Search::new().checkpoint(folder.path().join("saved"));
    search.begin().unwrap().count_job(&Units(|_, _: &mut Batch| Ok(()))).unwrap();
    assert!(!search.plain(true).begin().unwrap().plain());
}

#[test]
fn a_limit_cuts_between_lines_that_were_recorded_together() {
    let job = Units(|unit, batch: &mut Batch| {
        batch.record_lines(|out| {
            out.extend(format!("{unit}a\n{unit}b\n{unit}c\n").bytes());
            3
        });
        Ok(())
    });
    let (search, mut out) = (Search::new(), Vec::new());
    search.begin().unwrap().write_job(&job, &mut Listing::to_writer(&mut out).limit(5)).unwrap();
    assert_eq!(out, b"0a\n0b\n0c\n1a\n1b\n");
}

#[test]
fn a_units_failure_is_the_jobs() {
    let job = Units(
        |unit, _: &mut Batch| if unit == 60 { Err(Error::input("no", "way")) } else { Ok(()) },
    );
    for search in [1, 4].map(|threads| Search::new().threads(threads)) {
        assert_eq!(search.begin().unwrap().count_job(&job).unwrap_err().to_string(), "no; way");
    }
}

#[test]
fn a_slow_unit_holds_back_those_after_it() {
    let begun = AtomicU64::new(0);
    let job = Units(|unit, batch: &mut Batch| {
        begun.fetch_add(1, SeqCst);
        if unit == 0 {
            // The others should fill their room, which is eight such units, and then wait.
            while begun.load(SeqCst) < 8 {
                thread::yield_now();
            }
            thread::sleep(std::time::Duration::from_millis(100));
            assert!(begun.load(SeqCst) < 12);
        }
        batch.record(|out| out.resize(1 << 20, 0));
        Ok(())
    });
    let (search, mut sink) = (Search::new().threads(2), std::io::sink());
    search.begin().unwrap().write_job(&job, &mut Listing::to_writer(&mut sink)).unwrap();
}
