//! Shards, and merging them.

use std::{fs, time::Duration};

use backtrail::{Error, Listing, Merge, Merged, Search, Shard};
use tempfile::TempDir;

use crate::{numbers::*, trees::*};

/// Merges what `ask` writes for each shard, taking them backwards and one of them twice.
fn merged(shards: u32, ask: impl Fn(&Search) -> (String, Option<String>)) -> (String, String) {
    let (folder, mut merge) = (tempfile::tempdir().unwrap(), Merge::default());
    for (at, index) in (1..=shards).rev().chain([1]).enumerate() {
        let search = Search::new().threads(1 + at % 3).shard(Shard::new(index, shards).unwrap());
        let (listed, best) = ask(&search);
        let (mut receipt, best) = (search.take_receipt().unwrap(), best.unwrap_or_default());
        receipt.add_line(best.as_bytes());
        let path = folder.path().join(at.to_string());
        fs::write(&path, listed + &best + &receipt.closing_line(().into(), 0.0)).unwrap();
        merge.add(&path, "a shard").unwrap();
    }
    let (merged, mut out) = (merge.finish().unwrap(), Vec::new());
    let count = merged.count().to_string();
    let keep = |line: &[u8]| {
        out.extend(line);
        Ok(())
    };
    merged.solutions(keep).unwrap();
    (count, String::from_utf8(out).unwrap())
}

#[test]
fn merged_shards_equal_the_whole() {
    for tree in SHAPES.map(Tree::new) {
        let all = tree.twin();
        for shards in [1, 2, 7] {
            let case = (tree.shape, shards);
            let counted =
                merged(shards, |search| (search.count(&tree).map(|_| "".into()).unwrap(), None));
            assert_eq!(counted, (all.len().to_string(), String::new()), "{case:?}");

            for limit in [None, Some(40)] {
                let first = &all[..all.len().min(limit.unwrap_or(usize::MAX))];
                let listed =
                    merged(shards, |search| (list(search, &tree, limit.map(|k| k as u64)).0, None));
                assert!(listed == (first.len().to_string(), lines(first)), "{case:?}");
            }

            let line = |best: Option<u64>| best.map(|hash| lines(&[hash]));
            let best =
                merged(shards, |search| ("".into(), line(proved(search.best(&tree).unwrap()))));
            assert_eq!(best.1, line(leftmost_best(&all)).unwrap_or_default(), "{case:?}");
        }
    }
}

#[test]
fn a_problem_without_a_fingerprint_cannot_be_sharded() {
    let (search, numbers) = (part(1, 2), Numbers::new(2, 2));
    assert!(refusal(search.first(&numbers)).contains("cannot be sharded"));
    assert!(
        refusal(search.count(&Nearest { numbers, ..Nearest::default() }))
            .contains("Problem::fingerprint")
    );
}

fn part(index: u32, count: u32) -> Search {
    Search::new().shard(Shard::new(index, count).unwrap())
}

#[test]
fn a_shard_is_written_as_two_numbers() {
    for text in ["1/1", "3/64", "1000000/1000000"] {
        assert_eq!(text.parse::<Shard>().unwrap().to_string(), text);
    }
    for text in ["0/4", "5/4", "1/1000001", "3", "a/b"] {
        refusal(text.parse::<Shard>());
    }
}

/// Stored shards and checkpoints rely on how a tree is cut, and on which shard gets each unit.
#[test]
fn the_cut_of_a_tree_never_changes() {
    let cut = |shape, index, count| {
        let search = part(index, count);
        search.count(&Tree::new(shape)).unwrap();
        let closing = search.take_receipt().unwrap().closing_line(().into(), 0.0);
        let closing: serde_json::Value = closing.parse().unwrap();
        format!("{} {} {}", closing["job"]["instance"], closing["units"], closing["partial_count"])
    };
    assert_eq!(cut(Shape::Bushy(1), 2, 3), r#""2f2e8e05d96f8e7c" 1022 "2556""#);
    assert_eq!(cut(Shape::Bushy(2), 5, 7), r#""765cd1aa8397663d" 2380 "708""#);
    assert_eq!(cut(Shape::Caterpillar, 1, 2), r#""5db6fa60ccbff705" 567 "23303""#);
    assert_eq!(cut(Shape::Wide, 4, 9), r#""81e100b5f0c78fe5" 8000 "3556""#);
}

/// A shard's result: the numbers of two digits in `base`.
fn result(search: Search, base: u64, limit: Option<u64>) -> String {
    let mut out = Vec::new();
    let render =
        |state: &(u64, u32), out: &mut Vec<u8>| out.extend(format!("{}\n", state.0).bytes());
    search
        .write(&Numbers::new(base, 2), &mut Listing::to_writer(&mut out).limit(limit), render)
        .unwrap();
    String::from_utf8(out).unwrap() + &search.take_receipt().unwrap().closing_line(7.into(), 1.5)
}

fn merge(folder: &TempDir, files: &[&str]) -> Result<Merged, Error> {
    let mut merge = Merge::default();
    for (index, file) in files.iter().enumerate() {
        let path = folder.path().join(index.to_string());
        fs::write(&path, file).unwrap();
        merge.add(&path, &format!("file {index}"))?;
    }
    merge.finish()
}

#[test]
fn a_merge_tells_what_the_job_was() {
    let folder = TempDir::new().unwrap();
    for (limit, count, cut) in
        [(None, 9u8, false), (Some(10), 9, false), (Some(9), 9, true), (Some(4), 4, true)]
    {
        let both = [1, 2].map(|index| result(part(index, 2), 3, limit)).join("\n");
        let merged = merge(&folder, &[&both.replace('\n', "\r\n")]).unwrap();
        assert_eq!(
            (merged.puzzle(), merged.context(), merged.search_seconds()),
            ("numbers", &7.into(), 3.0)
        );
        assert_eq!((merged.count(), merged.is_cut()), (count.into(), cut));
        assert!(!merged.is_count() && !merged.is_optimum());
        let mut next = 0..count;
        merged
            .solutions(|line| {
                assert_eq!(line, format!("{}\n", next.next().unwrap()).as_bytes());
                Ok(())
            })
            .unwrap();
        assert!(next.is_empty());
    }
}

#[test]
fn a_merge_refuses_what_is_not_the_whole_job() {
    let folder = TempDir::new().unwrap();
    let [one, two] = [1, 2].map(|index| result(part(index, 2), 3, None));
    let search = part(2, 2);
    let sloppy = |text: &str| {
        let (mut out, render) = (Vec::new(), |_: &_, out: &mut Vec<u8>| out.extend(text.bytes()));
        search.write(&Numbers::new(3, 2), &mut Listing::to_writer(&mut out), render).unwrap();
        String::from_utf8(out).unwrap()
            + &search.take_receipt().unwrap().closing_line(7.into(), 1.5)
    };
    let rival = sloppy("0\n");
    for (files, what) in [
        (&[][..], "no shards"),
        (&[&*one], "1 of 2 shards missing: 2/2;"),
        (&[&result(part(1, 21), 3, None)], "20/21, 21/21;"),
        (&[&result(part(1, 22), 3, None)], "20/22, 21/22, …;"),
        (&[&one, ""], "file 1: this shard is unfinished"),
        (&[&one, &format!("{two}8\n")], "file 1: this shard is unfinished"),
        (&[&one, &format!("8\n{two}")], "file 1: the solutions of shard 2/2 are damaged"),
        (&[&one, &two.replace("2/2", "1/2")], "file 1: this shard is damaged"),
        (&[&one, &sloppy("")], "file 1: this shard has 0 lines for"),
        (&[&one, &two, &rival], "file 2: shard 2/2 conflicts with that in file 1"),
        (&[&one, &result(part(2, 2), 4, None)], "than file 0: its puzzle differs"),
        (&[&one, &result(part(2, 3), 3, None)], "number of shards differs"),
        (&["{\"status\":\"stopped\"}"], "was stopped"),
        (&["{\"status\":\"solved\"}"], "a whole search"),
    ] {
        let refusal = refusal(merge(&folder, files));
        assert!(refusal.contains(what), "{refusal}");
    }
}

#[test]
fn a_stopped_shard_leaves_no_receipt() {
    let earlier = part(2, 2);
    earlier.count(&Numbers::new(2, 2)).unwrap();
    let search = earlier.shard(Shard::new(1, 2).unwrap()).time_limit(Duration::from_millis(20));
    reason(search.count(&Numbers::vast()));
    assert!(search.take_receipt().is_none());
}

#[test]
fn a_job_can_be_named_without_being_run() {
    let search = Search::new().checkpoint(".");
    let name = search.identify(|search| search.count(&&Numbers::vast())).unwrap();
    assert!(name.starts_with("{\"puzzle\":\"numbers\"") && name.contains("\"count\""), "{name}");
    refusal(Search::new().identify(|search| search.first(&Numbers::vast())));
}
