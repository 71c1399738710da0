//! The limits of docs/limits.md. Each is passed in a process that is short of memory and of time.
#![cfg(target_os = "linux")]

mod support;

use support::{Folder, Run};

fn capped(folder: &Folder, script: &str) -> Run {
    folder.shell(&format!("set +o pipefail; ulimit -v 400000 -t 5; {script}"))
}

#[test]
fn what_is_past_a_limit_is_refused_at_once() {
    let folder = Folder::new();
    folder.write("board", format!("{}\n", ".".repeat(2001)));
    folder.write("maze", "50000 50000\ns t\n").write("universe", "99999 99999 99999\n@E\n");
    folder.write("vertices", "p sp 200000001 1\na 1 2 3\n").write("weight", "a b 1e300\n");
    let different: String = ('\u{4e00}'..).take(201).collect();
    for (arguments, words) in [
        ("queens 100000001", "from 1 to 100000000"),
        ("queens 33 --count", "limit is 32"),
        ("queens 33 --all", "limit is 32"),
        ("queens 2001 --trace", "up to 2000"),
        ("queens --board board", "1 to 2000"),
        (&format!("anagram {}", "a".repeat(1001)), "1000"),
        (&format!("anagram {different}"), "200"),
        ("maze maze", "2000000000 cells"),
        ("generate maze 50001", "2000000000 cells"),
        ("escape universe", "2000000000 cells"),
        ("generate universe 99999x99999", "2000000000 cells"),
        ("escape universe-1.txt --silver 1000000000000000001", "10^18"),
        ("graph vertices --from 1", "200000000"),
        ("generate graph path 200000001", "200000000"),
        ("generate graph complete 50000", "1000000000"),
        ("graph weight --from a --weighted", "1e300"),
        ("queens 9 --count --shard 1/1000001", "at most 1000000"),
    ] {
        capped(&folder, &format!("backtrail {arguments}")).refuses(&[words]);
    }
}

#[test]
fn what_the_machine_cannot_hold_is_refused_before_it_is_made() {
    let folder = Folder::new();
    std::fs::File::create(folder.path("vast")).unwrap().set_len(1 << 34).unwrap();
    for script in [
        "backtrail maze vast",
        "backtrail anagram tea --dict vast",
        "backtrail queens 4 --verify vast",
        "backtrail merge vast",
        "backtrail queens 4 --count --checkpoint vast",
        "yes | backtrail graph - --from y",
        "backtrail generate graph complete 44000",
        "backtrail generate maze 44001",
        "backtrail generate universe 44000x44000",
    ] {
        let run = capped(&folder, script);
        assert!(run.code == 2 && run.out.is_empty(), "{script}: {run:?}");
    }
}

#[test]
fn a_bad_edge_is_refused_before_many_vertices_are_named() {
    let folder = Folder::new();
    folder.write("graph", "p edge 79000000 1\ne 1 x\n");
    let run = folder.shell("ulimit -t 1; backtrail graph graph --from 1");
    // A small machine has no room for the vertices, which is a refusal too.
    assert!(run.err.contains("no vertex") || run.err.contains("can be spared"), "{run:?}");
}

#[test]
fn a_search_stops_before_it_outgrows_the_cap() {
    let folder = Folder::new();
    let run = capped(&folder, "backtrail queens 100000000").exits(3);
    assert!(run.out.is_empty() && run.err.contains("memory limit"), "{run:?}");
}
