//! Stopping, and going on from a checkpoint.

use std::{fs, sync::atomic::Ordering::Relaxed, time::Duration};

use backtrail::{Error, Listing, Optimum, Search, Shard, Stream};

use crate::{numbers::*, trees::*};

#[test]
fn interrupted_searches_resume_to_the_same_answer() {
    let mut stops = 0;
    for tree in SHAPES.map(Tree::new) {
        let (all, folder) = (tree.twin(), tempfile::tempdir().unwrap());
        let saved = |name| Search::new().checkpoint(folder.path().join(name));

        let (count, n) =
            persist(&tree, &saved("count"), |s| unless_stopped(s.count(&tree), all.len()));
        assert_eq!(count, all.len().into(), "{:?}", tree.shape);
        stops += n;

        let (first, _) = persist(&tree, &saved("first"), |s| unless_stopped(s.first(&tree), 1));
        assert_eq!(first.map(|path| name(&path)), all.first().copied());
        assert_eq!(
            saved("first").first(&tree).unwrap().map(|path| name(&path)),
            all.first().copied()
        );

        let output = folder.path().join("lines");
        persist(&tree, &saved("all"), |search| {
            unless_stopped(search.write(&tree, &mut Listing::to_file(&output), render), all.len())
        });
        assert!(fs::read_to_string(&output).unwrap() == lines(&all), "{:?}", tree.shape);

        let (best, _) =
            persist(&tree, &saved("best"), |search| match search.best(&tree).unwrap() {
                Optimum::Stopped { best, bound, .. } => {
                    assert!(Some(bound) >= leftmost_best(&all).map(score));
                    assert!(best.is_none_or(|path| all.contains(&name(&path))));
                    None
                }
                finished => Some(proved(finished)),
            });
        assert_eq!(best, leftmost_best(&all), "{:?}", tree.shape);
    }
    assert!(stops > 10, "only {stops} stops were tried");
}

#[test]
fn an_interrupted_shard_resumes_to_the_same_lines() {
    for tree in SHAPES.map(Tree::new) {
        let folder = tempfile::tempdir().unwrap();
        let (search, output) =
            (Search::new().shard(Shard::new(2, 3).unwrap()), folder.path().join("out"));
        let (whole, _) = list(&search, &tree, None);
        let closing = search.take_receipt().unwrap().closing_line(().into(), 0.0);
        persist(&tree, &search.clone().checkpoint(folder.path().join("saved")), |search| {
            unless_stopped(search.write(&tree, &mut Listing::to_file(&output), render), usize::MAX)
        });
        assert!(fs::read_to_string(output).unwrap() == whole, "{:?}", tree.shape);
        assert_eq!(search.take_receipt().unwrap().closing_line(().into(), 0.0), closing);
    }
}

#[test]
fn finished_work_is_not_done_again() {
    let (folder, tree) = (tempfile::tempdir().unwrap(), Tree::new(Shape::Wide));
    let search = Search::new().checkpoint(folder.path().join("saved"));
    let (count, steps) = (search.count(&tree).unwrap(), tree.steps());
    assert_eq!((search.count(&tree).unwrap(), tree.steps()), (count, steps));
}

#[test]
fn a_checkpoint_is_saved_while_the_search_runs() {
    let (folder, numbers) = (tempfile::tempdir().unwrap(), Numbers::vast());
    let (path, flag) = (folder.path().join("saved"), numbers.flag.clone());
    let search = Search::new().threads(1).checkpoint(&path).stop_flag(flag.clone());
    let search = search.on_progress(move |progress| {
        if !fs::read_to_string(&path).unwrap().contains("\"count\":\"0\"") {
            assert!(progress.elapsed >= Duration::from_secs(1), "it is saved too often");
            flag.store(true, Relaxed);
        }
    });
    reason(search.count(&numbers));
}

#[test]
fn a_checkpoint_serves_only_its_own_job() {
    let folder = tempfile::tempdir().unwrap();
    let (path, out) = (folder.path().join("saved"), folder.path().join("out"));
    let (search, numbers) = (Search::new().checkpoint(&path), Numbers::new(2, 3));
    let list = |search: &Search, numbers, listing: Listing| {
        search.write(numbers, &mut { listing }, |_, out| out.push(b'\n'))
    };
    list(&search, &numbers, Listing::to_file(&out)).unwrap();
    let (saved, other) = (fs::read_to_string(&path).unwrap(), Numbers::new(3, 2));
    let shard = search.clone().shard(Shard::new(1, 1).unwrap());
    for (refusal, what) in [
        (refusal(list(&search, &other, Listing::to_file(&out))), "puzzle differs"),
        (refusal(search.count(&numbers)), "question differs"),
        (refusal(list(&search, &numbers, Listing::to_file(&out).limit(2))), "limit differs"),
        (refusal(list(&search, &numbers, Listing::to_file(&out).form("x"))), "output differs"),
        (refusal(list(&shard, &numbers, Listing::to_file(&out))), "shard differs"),
        (refusal(list(&search, &numbers, Listing::to_writer(&mut Vec::new()))), "go to a file"),
    ] {
        assert!(refusal.contains(what), "{refusal}");
    }
    assert_eq!(fs::read_to_string(&path).unwrap(), saved);

    fs::write(&out, "\n\n\n\n\n\n\n?").unwrap();
    assert!(refusal(list(&search, &numbers, Listing::to_file(&out))).contains("not the output"));
    fs::remove_file(&out).unwrap();
    assert!(refusal(list(&search, &numbers, Listing::to_file(&out))).contains("is missing"));
    fs::write(&path, saved.replace("\"8\"", "\"9\"")).unwrap();
    assert!(refusal(list(&search, &numbers, Listing::to_file(&out))).contains("damaged"));
}

#[test]
fn a_checkpoint_that_cannot_be_read_or_written_fails_before_any_work() {
    let (folder, numbers) = (tempfile::tempdir().unwrap(), Numbers::vast());
    for path in [folder.path(), &folder.path().join("absent/saved")] {
        assert!(matches!(Search::new().checkpoint(path).count(&numbers), Err(Error::Io { .. })));
    }
    let mut lazy = Stream::of(Numbers::vast(), |_| ());
    let search = Search::new().checkpoint(folder.path().join("saved"));
    assert!(refusal(lazy.next_within(&search)).contains("cannot be divided"));
    assert_eq!(numbers.steps.load(Relaxed), 0);
}

#[test]
fn a_tree_that_has_changed_is_not_taken_up_again() {
    let folder = tempfile::tempdir().unwrap();
    let search = Search::new().checkpoint(folder.path().join("saved"));
    let named = |digits| Numbers { name: Some("one name"), ..Numbers::new(2, digits) };
    search.first(&named(3)).unwrap();
    for digits in [2, 4] {
        assert!(refusal(search.first(&named(digits))).contains("the same choices every time"));
    }
}

#[test]
fn two_searches_cannot_write_one_list() {
    let (folder, tree) = (tempfile::tempdir().unwrap(), Tree::new(Shape::SolvedRoot));
    let [mut one, mut other] = [(); 2].map(|()| Listing::to_file(folder.path().join("out")));
    assert!(!one.is_open());
    Search::new().write(&tree, &mut one, render).unwrap();
    assert!(one.is_open() && one.writing_time() > Duration::ZERO);
    assert!(refusal(Search::new().write(&tree, &mut other, render)).contains("another search"));
}
