//! Stops, checkpoints and shards, with the real binary and real signals.
#![cfg(unix)]

mod support;

use std::{fs, process::Command, thread::sleep, time::Duration};

use serde_json::Value;
use support::{Folder, Run};

const LEVELS: [&str; 3] = ["avx512", "avx2", "scalar"];

fn signal(child: &std::process::Child, name: &str) {
    let sent = Command::new("sh").args(["-c", &format!("kill -{name} {}", child.id())]).status();
    assert!(sent.unwrap().success());
}

fn without_closing(lines: &str) -> &str {
    lines.trim_end().rsplit_once('\n').map_or("", |(solutions, _)| solutions)
}

/// Runs a checkpointed command to its end, killing it outright at seeded random moments on the way.
/// A stop between kills saves progress, so that kills meet checkpoints from all along the job.
fn kill_until_done(folder: &Folder, arguments: &str, kills: &mut u32, seed: u64) -> Run {
    let mut random = fastrand::Rng::with_seed(seed);
    for round in 0.. {
        let attempt = |extra: String, random: &mut fastrand::Rng| {
            let mut command =
                folder.command(&format!("{arguments} --threads {} {extra}", random.u8(1..=4)));
            command.env("BACKTRAIL_SIMD", LEVELS[random.usize(..3)]).spawn().unwrap()
        };
        let limit = format!("--time-limit {}", 0.004 + 0.001 * f64::from(round));
        let mut child =
            attempt(if random.bool() { limit.clone() } else { String::new() }, &mut random);
        sleep(Duration::from_micros(random.u64(..15_000)));
        child.kill().unwrap();
        *kills += u32::from(child.wait().unwrap().code().is_none());

        let run = Run::from(attempt(limit, &mut random).wait_with_output().unwrap());
        if run.code != 3 {
            return run.exits(0);
        }
    }
    unreachable!()
}

#[test]
fn killed_searches_reach_the_right_answer() {
    let clean = Folder::new().run("queens 12 --all --json").out;
    let (mut kills, mut seed) = (0, 0);
    while kills < 60 {
        let folder = Folder::new();
        let mut finish = |arguments| {
            seed += 1;
            kill_until_done(&folder, arguments, &mut kills, seed)
        };
        assert_eq!(finish("queens 15 --count --checkpoint a").out, "2279184\n");
        assert_eq!(finish("queens 12 --count --plain --checkpoint b").out, "14200\n");
        let listed = finish("queens 12 --all --json --checkpoint c -o all.jsonl");
        assert_eq!(listed.closing()["count"], "14200");
        assert!(without_closing(&folder.read("all.jsonl")) == without_closing(&clean));
    }
}

fn saved_count(folder: &Folder) -> u128 {
    let saved =
        fs::read_to_string(folder.path("saved")).ok().map(|line| line.parse::<Value>().unwrap());
    saved.map_or(0, |saved| saved["count"].as_str().unwrap().parse().unwrap())
}

#[test]
fn progress_is_saved_unasked_and_signals_report_it() {
    for (name, status) in [("INT", 130), ("TERM", 143)] {
        let folder = Folder::new();
        let child = folder
            .command("queens 20 --count --plain --json --threads 1 --checkpoint saved")
            .spawn()
            .unwrap();
        while saved_count(&folder) == 0 {
            sleep(Duration::from_millis(20));
        }
        signal(&child, name);
        let closing = Run::from(child.wait_with_output().unwrap()).exits(status).closing();
        assert_eq!((closing["status"].as_str(), closing.get("count")), (Some("stopped"), None));
        assert_eq!(closing["at_least"], saved_count(&folder).to_string());
    }
}

#[test]
fn a_stopped_search_claims_nothing() {
    let folder = Folder::new();
    let count = folder.run("queens 26 --count --time-limit 0.05").exits(3);
    assert!(count.out.is_empty() && count.err.contains("at least"), "{count:?}");
    let first = folder.run("queens 60 --plain --time-limit 0.05 --json").exits(3);
    assert_eq!(first.closing()["status"], "stopped");
    assert!(!first.err.contains("no solution"));
    assert!(folder.run("queens 5000000 --memory-limit 1M").exits(3).err.contains("memory limit"));
}

/// Copies of a file, each with one digit or letter of one field changed, and some cut short.
fn corruptions(text: &str) -> Vec<String> {
    let line = text.trim_end().rfind('\n').map_or(0, |at| at + 1);
    let values = text.match_indices("\":").filter(|(at, _)| *at >= line || *at < 20);
    let changed = values.map(|(at, _)| {
        let at = at + text[at..].find(|c: char| c.is_ascii_alphanumeric()).unwrap();
        format!("{}{}{}", &text[..at], if &text[at..=at] == "2" { 3 } else { 2 }, &text[at + 1..])
    });
    changed.chain([0, 1, text.len() / 2, text.len() - 3].map(|end| text[..end].into())).collect()
}

#[test]
fn a_damaged_or_foreign_checkpoint_is_refused_and_left_alone() {
    let (folder, command) =
        (Folder::new(), "queens 16 --all --json --shard 1/2 -o out --checkpoint saved");
    folder.run(&format!("{command} --time-limit 0.05")).exits(3);
    let (good, output) = (folder.read("saved"), folder.read("out"));
    for bad in corruptions(&good) {
        folder.write("saved", &bad).run(command).refuses(&["saved", "damaged"]);
        assert_eq!(folder.read("saved"), bad);
    }
    folder.write("saved", &good);
    for (old, new, what) in [
        ("16", "15", "puzzle"),
        ("16", "16 --unique", "puzzle"),
        ("--all", "--count", "question"),
        ("--all", "--all --limit 9", "limit"),
        ("--json", "", "form"),
        ("1/2", "2/2", "shard"),
    ] {
        folder.run(&command.replace(old, new)).refuses(&["another job", what]);
    }
    assert!(folder.read("saved") == good && folder.read("out") == output);
}

#[test]
fn an_altered_list_is_not_resumed() {
    let (folder, command) = (Folder::new(), "queens 8 --all -o out --checkpoint saved");
    folder.run(command).exits(0);
    let altered = folder.read("out").replacen('Q', "K", 1);
    folder.write("out", &altered).run(command).refuses(&["out", "not the output"]);
    assert_eq!(folder.read("out"), altered);
}

#[test]
fn a_full_disk_is_an_error_that_the_checkpoint_survives() {
    let folder = Folder::new();
    // A cap on the size of files fails a write just as a full disk does.
    let capped = |blocks: u32, arguments: &str| {
        folder.shell(&format!("ulimit -f {blocks}; backtrail {arguments}"))
    };
    folder.run("queens 16 --count --checkpoint saved --time-limit 0").exits(3);
    let good = folder.read("saved");
    capped(0, "queens 16 --count --checkpoint saved --time-limit 0.01").refuses(&["saved"]);
    assert_eq!(folder.read("saved"), good);

    let list = "queens 10 --all --checkpoint listed -o out.txt";
    capped(8, list).refuses(&["out.txt"]);
    folder.run(list).exits(0);
    assert!(folder.read("out.txt") == folder.run("queens 10 --all").out);

    capped(8, "queens 9 --all -o out.txt").refuses(&[]);
    assert!(folder.read("out.txt") == folder.run("queens 10 --all").out);
}

/// Runs each shard into a file named by its number.
fn shard(folder: &Folder, arguments: &str, shards: u32) -> String {
    let run = |index: u32| {
        let run = folder.run(&format!("{arguments} --json --shard {index}/{shards}")).exits(0);
        assert!(run.closing()["partial_count"].is_string() && run.closing()["status"] == "partial");
        folder.write(&index.to_string(), run.out);
        format!("{index} ")
    };
    (1..=shards).rev().map(run).collect()
}

#[test]
fn merged_output_equals_the_unsharded() {
    let folder = Folder::new();
    for arguments in [
        "queens 14 --count",
        "queens 15 --count --unique",
        "queens 3 --count",
        "queens 10 --all",
        "queens 10 --all --limit 100",
        "queens 2 --all",
    ] {
        let files = shard(&folder, arguments, 5);
        let (whole, merged) = (folder.run(arguments), folder.run(&format!("merge {files} 2")));
        assert!((whole.code, whole.out) == (merged.code, merged.out), "{arguments}");

        let (whole, merged) = (
            folder.run(&format!("{arguments} --json")),
            folder.run(&format!("merge {files} --json")),
        );
        let untimed = |run: Run| run.out.split_once("\"search_seconds\"").unwrap().0.to_owned();
        assert!(untimed(whole) == untimed(merged), "{arguments}");
    }
}

#[test]
fn one_stream_may_hold_many_shards() {
    let folder = Folder::new();
    shard(&folder, "queens 8 --all", 3);
    folder.write(
        "joined",
        ["3", "1", "2"].map(|name| folder.read(name)).concat().replace('\n', "\r\n"),
    );
    let mut command = folder.command("merge -");
    let merged = command.stdin(fs::File::open(folder.path("joined")).unwrap()).output().unwrap();
    assert!(Run::from(merged).exits(0).out == folder.run("queens 8 --all").out);
}

#[test]
fn shards_and_solutions_may_come_through_powershell() {
    let folder = Folder::new();
    shard(&folder, "queens 6 --all", 1);
    let text = format!("\u{feff}{}", folder.read("1").replace('\n', "\r\n"));
    folder.write("wide", Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes)));
    folder.write("marked", text);
    for file in ["wide", "marked"] {
        assert_eq!(folder.run(&format!("merge {file}")).out, folder.run("queens 6 --all").out);
        assert_eq!(folder.run(&format!("queens 6 --verify {file}")).out, "4 legal solutions\n");
    }
}

#[test]
fn merge_refuses_a_bad_shard_by_name() {
    let folder = Folder::new();
    shard(&folder, "queens 8 --all", 3);
    folder.run("merge 1 3").refuses(&["missing: 2/3"]);
    let good = folder.read("2");
    for bad in corruptions(&good) {
        folder.write("bad", bad).run("merge 1 bad 3").refuses(&["bad: "]);
    }
    for (arguments, what) in [
        ("queens 9 --all --shard 2/3", "puzzle differs"),
        ("queens 8 --count --shard 2/3", "question differs"),
        ("queens 8 --all --shard 2/4", "number of shards"),
        ("queens 8 --all", "whole search"),
        ("queens 8 --all --shard 2/3 --time-limit 0", "stopped"),
    ] {
        let other = folder.run(&format!("{arguments} --json")).out;
        folder.write("other", other).run("merge 1 other 3").refuses(&["other: ", what]);
    }
    folder
        .write("cut", without_closing(&good))
        .run("merge 1 cut 3")
        .refuses(&["cut: ", "unfinished"]);
}

/// These files were written by format 1. Never make them anew: every release must open them.
#[test]
fn stored_files_still_open() {
    let folder = Folder::new();
    folder.write("count", include_str!("stored/1/count.checkpoint"));
    assert_eq!(folder.run("queens 13 --count --checkpoint count").exits(0).out, "73712\n");
    assert!(folder.read("count").contains("\"method\":\"walk\""));

    folder.write("list", include_str!("stored/1/list.checkpoint"));
    folder.write("list.jsonl", include_str!("stored/1/list.jsonl"));
    let list = "queens 20 --all --limit 20 --json";
    folder.run(&format!("{list} --checkpoint list -o list.jsonl")).exits(0);
    assert_eq!(without_closing(&folder.read("list.jsonl")), without_closing(&folder.run(list).out));

    folder.write("old", include_str!("stored/1/shard.jsonl"));
    folder.run("queens 8 --all --plain --shard 1/2 -o new.jsonl").exits(0);
    assert_eq!(folder.run("merge old new.jsonl").exits(0).out, folder.run("queens 8 --all").out);

    folder.write("rival", include_str!("stored/1/conflicting-shard.jsonl"));
    folder
        .run("merge old new.jsonl rival")
        .refuses(&["rival: shard 2/2 conflicts with that in old"]);
}
