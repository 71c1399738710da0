//! What a listener is told.

use std::{
    sync::{
        Arc, Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use backtrail::{Error, Listing, Progress, Search, Shard};

use crate::numbers::*;

/// Has `ask` search until it has told `enough`, and returns all that it told.
fn listen(
    search: Search,
    enough: fn(&Progress) -> bool,
    ask: impl FnOnce(&Search),
) -> Vec<Progress> {
    let (flag, told) = (Arc::<AtomicBool>::default(), Arc::<Mutex<Vec<_>>>::default());
    let (stop, heard, caller) = (Arc::clone(&flag), Arc::clone(&told), thread::current().id());
    ask(&search.stop_flag(flag).on_progress(move |progress| {
        assert_eq!(thread::current().id(), caller);
        heard.lock().unwrap().push(progress.clone());
        stop.fetch_or(enough(progress), Relaxed);
    }));
    std::mem::take(&mut told.lock().unwrap())
}

#[test]
fn a_count_tells_what_it_has_found_twenty_times_a_second() {
    let mut at_least = 0u8.into();
    let enough =
        |progress: &Progress| progress.solutions > Some(0) && progress.elapsed.as_millis() > 120;
    let told = listen(Search::new().threads(3), enough, |search| {
        let Err(Error::Stopped(stopped)) = search.count(&Numbers::vast()) else { panic!() };
        at_least = stopped.at_least;
    });
    let last = told.last().unwrap();
    assert!(at_least >= last.solutions.unwrap().into() && last.best.is_none());
    assert!(told.len() as u128 <= last.elapsed.as_millis() / 50);
}

#[test]
fn in_an_even_tree_the_share_is_exact() {
    for (search, total) in
        [(Search::new(), 1000.0), (Search::new().shard(Shard::new(2, 2).unwrap()), 500.0)]
    {
        let enough =
            |progress: &Progress| progress.share > Some(0.2) && progress.remaining.is_some();
        let told = listen(search.threads(1), enough, |search| {
            let mut sink = std::io::sink();
            let slowly = |_: &_, _: &mut _| thread::sleep(Duration::from_micros(600));
            let _ = search.write(&Numbers::new(10, 3), &mut Listing::to_writer(&mut sink), slowly);
        });
        let last = told.last().unwrap();
        assert!(enough(last), "{last:?}");
        assert!(
            (last.share.unwrap() * total - last.solutions.unwrap() as f64).abs() < 0.01,
            "{last:?}"
        );
    }
}

#[test]
fn an_optimum_tells_its_best_and_its_bound() {
    let nearest = Nearest { numbers: Numbers::new(10, 15), goal: 10u64.pow(15) + 6, slack: 0 };
    let told = listen(
        Search::new().threads(2),
        |progress| progress.best.is_some(),
        |search| {
            search.best(&nearest).unwrap();
        },
    );
    let last = told.last().unwrap();
    assert!(last.best < last.bound && (last.bound, last.solutions) == (Some(-7), None), "{last:?}");
}
