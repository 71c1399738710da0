//! Stops: by the clock, by memory, by a flag, and by an output that fails.

use std::{io, sync::atomic::Ordering::Relaxed, time::Duration};

use backtrail::{Error, Listing, Optimum, Search, Stop, Stream, require_memory};

use crate::{numbers::*, trees::*};

#[test]
fn an_endless_search_meets_its_limits() {
    let endless = || Tree::new(Shape::Chain(usize::MAX));
    let brief = Search::new().time_limit(Duration::from_millis(20));
    assert_eq!(reason(brief.count(&endless())), Stop::TimeLimit);
    assert_eq!(reason(Search::new().memory_limit(1 << 20).first(&endless())), Stop::MemoryLimit);
    assert_eq!(reason(Stream::of(endless(), |_| ()).next_within(&brief)), Stop::TimeLimit);
}

#[test]
fn a_node_may_have_more_choices_than_can_be_counted() {
    let numbers = Numbers { stop_at: Some(100_000), ..Numbers::new(u64::MAX, 1) };
    let search = Search::new().threads(2).stop_flag(numbers.flag.clone()).on_progress(|_| {});
    assert_eq!(reason(search.count(&numbers)), Stop::Interrupted);
}

#[test]
fn a_started_clock_is_shared_by_later_questions() {
    let (search, small) =
        (Search::new().time_limit(Duration::from_millis(20)).started(), Numbers::new(2, 2));
    reason(search.count(&Numbers::vast()));
    assert_eq!(
        Search::new().time_limit(Duration::from_secs(9999)).count(&small).unwrap(),
        4u8.into()
    );
    let error = search.started().count(&small).unwrap_err();
    assert_eq!(error.to_string(), "stopped by the time limit before the answer was complete");
}

#[test]
fn a_stop_keeps_what_was_found() {
    let numbers = Numbers { stop_at: Some(5000), ..Numbers::vast() };
    let search = Search::new().threads(1).stop_flag(numbers.flag.clone());
    let Err(Error::Stopped(stopped)) = search.count(&numbers) else { panic!("it cannot finish") };
    assert!(stopped.at_least >= 5000u32.into() && stopped.at_least < 9000u32.into());
}

#[test]
fn a_stopped_optimum_has_the_best_so_far_and_a_true_bound() {
    // Once the search is in the last child of a node, that child's bound holds for all that is left.
    for (goal, stop_at, bound) in
        [(500, 300, 3), (2000, 300, -998), (2000, 950, -999), (2000, 995, -1000)]
    {
        let nearest = Nearest {
            numbers: Numbers { stop_at: Some(stop_at), ..Numbers::new(10, 3) },
            goal,
            slack: 1,
        };
        let search = Search::new().threads(1).stop_flag(nearest.numbers.flag.clone());
        let Optimum::Stopped { reason, best: Some((best, _)), bound: told } =
            search.best(&nearest).unwrap()
        else {
            panic!("it was to stop")
        };
        assert_eq!((reason, told), (Stop::Interrupted, bound));
        assert!((stop_at - 1..=stop_at).contains(&best));
    }
}

#[test]
fn a_stopped_stream_goes_on_when_asked_again() {
    let mut stream = Stream::of(Tree::new(Shape::Chain(100_000)), Vec::len);
    assert_eq!(reason(stream.next_within(&Search::new().memory_limit(1 << 16))), Stop::MemoryLimit);
    assert_eq!(stream.map(Result::unwrap).collect::<Vec<_>>(), [100_001]);
}

#[test]
fn a_long_list_fits_a_small_memory_limit() {
    let (search, numbers) = (Search::new().threads(4).memory_limit(8 << 20), Numbers::new(10, 5));
    let render = |_: &_, out: &mut Vec<u8>| out.extend_from_slice(&[0; 1000]);
    let listed = search.write(&numbers, &mut Listing::to_writer(&mut io::sink()), render);
    assert_eq!(listed.unwrap().count, 100_000);
}

#[test]
fn a_failed_output_ends_the_search_with_its_error() {
    let (numbers, mut full) = (Numbers::vast(), &mut [0u8; 10][..]);
    let listed =
        Search::new()
            .threads(3)
            .write(&numbers, &mut Listing::to_writer(&mut full), |_, out| out.push(0));
    assert!(matches!(listed, Err(Error::Io { .. })) && numbers.steps.load(Relaxed) > 10);
}

#[test]
fn what_no_machine_can_hold_is_refused() {
    require_memory(100 << 20, "a little").unwrap();
    let refusal = refusal(require_memory(usize::MAX / 2 + 1, "a lot"));
    assert!(
        refusal.starts_with(&format!("a lot needs {} MB", 1u64 << (usize::BITS - 21))),
        "{refusal}"
    );
}
