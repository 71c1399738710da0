//! The four questions, asked to their end.

use std::{
    collections::HashSet,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use backtrail::{Listed, Listing, Optimum, Search, Solutions, Stream};

use crate::{numbers::*, trees::*};

#[test]
fn every_question_gets_the_recursions_answer_on_any_threads() {
    for tree in SHAPES.map(Tree::new) {
        let all = tree.twin();
        assert_eq!(Solutions::new(&tree).map(|path| name(&path)).collect::<Vec<_>>(), all);
        for threads in [1, 2, 3, 4, 9] {
            let (search, case) = (Search::new().threads(threads), (tree.shape, threads));
            assert_eq!(search.count(&tree).unwrap(), all.len().into(), "{case:?}");
            assert_eq!(search.first(&tree).unwrap().map(|path| name(&path)), all.first().copied());
            assert_eq!(proved(search.best(&tree).unwrap()), leftmost_best(&all), "{case:?}");
            let count = all.len() as u64;
            assert!(list(&search, &tree, None) == (lines(&all), Listed { count, cut: false }));
            for limit in [1, count * 2 / 3 + 1, count + 1] {
                let listed = Listed { count: count.min(limit), cut: count >= limit };
                let first = lines(&all[..listed.count as usize]);
                assert!(list(&search, &tree, Some(limit)) == (first, listed), "{case:?} {limit}");
            }
        }
    }
}

#[test]
fn a_path_of_a_million_steps_needs_no_call_stack() {
    let tree = Tree::new(Shape::Chain(1_000_000));
    assert_eq!(Search::new().threads(2).first(&tree).unwrap().unwrap().len(), 1_000_001);
    assert_eq!(Solutions::new(&tree).count(), 1);
}

#[test]
#[should_panic = "the renderer's own panic"]
fn a_panic_on_any_thread_reaches_the_caller() {
    let (seen, mut sink) = (AtomicU64::new(0), std::io::sink());
    let _ = Search::new().threads(4).write(
        &Numbers::vast(),
        &mut Listing::to_writer(&mut sink),
        |_, _| {
            assert!(seen.fetch_add(1, Relaxed) != 300_000, "the renderer's own panic");
        },
    );
}

#[test]
fn a_search_ends_as_soon_as_it_is_answered() {
    let (numbers, search) = (Numbers::vast(), Search::new().threads(1));
    assert_eq!(search.first(&numbers).unwrap(), Some((0, 0)));
    search
        .write(&numbers, &mut Listing::to_writer(&mut std::io::sink()).limit(3), |_, _| {})
        .unwrap();
    assert_eq!(
        Stream::of(Numbers::vast(), |state| state.0).convert(|n| n + 1).nth(4).unwrap().unwrap(),
        5
    );
    assert!(numbers.steps.load(Relaxed) < 100, "{:?}", numbers.steps);
}

#[test]
fn a_bound_prunes_whatever_cannot_do_better() {
    for goal in [0, 31_415, 99_999] {
        let nearest = Nearest { numbers: Numbers::new(10, 5), goal, slack: 0 };
        for threads in [3, 1] {
            nearest.numbers.steps.store(0, Relaxed);
            let best = Search::new().threads(threads).best(&nearest).unwrap();
            assert_eq!(best.map(|state| state.0), Optimum::Proved(goal));
        }
        // Every number below the goal is a new best, and none above it is worth a look.
        assert!(nearest.numbers.steps.load(Relaxed) < goal * 5 / 4 + 200);
    }
    let unbounded = Search::new().best(&Numbers::new(3, 4));
    assert_eq!(unbounded.unwrap(), Optimum::Proved((6, 0)));
}

#[test]
fn a_bound_that_proves_too_low_is_an_error() {
    let nearest = Nearest { numbers: Numbers::new(10, 2), goal: 0, slack: -1 };
    assert!(
        refusal(Search::new().best(&nearest))
            .contains("bound is -2, but a solution below it scores 0")
    );
}

#[test]
fn a_tie_with_the_bound_is_pruned() {
    let tree = Tree::new(Shape::Wide);
    let leftmost = tree.twin().iter().position(|&hash| score(hash) == 499).unwrap() as u64;
    Search::new().threads(1).best(&tree).unwrap();
    assert!(tree.steps() < 8000 + 2 * leftmost, "{} steps", tree.steps());
}

#[test]
fn work_is_spread_over_as_many_threads_as_allowed() {
    for threads in [1, 3] {
        let (numbers, seen) = (Numbers::vast(), Mutex::new((HashSet::new(), 0)));
        let search = Search::new().threads(threads).stop_flag(numbers.flag.clone());
        let _ = search.write(&numbers, &mut Listing::to_writer(&mut std::io::sink()), |_, _| {
            let (workers, since_all_came) = &mut *seen.lock().unwrap();
            workers.insert(thread::current().id());
            *since_all_came += u32::from(workers.len() >= threads);
            numbers.flag.fetch_or(*since_all_came > 50_000, Relaxed);
        });
        assert_eq!(seen.into_inner().unwrap().0.len(), threads);
    }
}
