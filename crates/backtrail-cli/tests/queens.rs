//! `backtrail queens`, and through it the questions and controls that every puzzle shares.

mod support;

use std::io::{BufRead, BufReader};

use serde_json::json;
use support::{Folder, Run};

#[test]
fn the_worked_examples_are_reproduced() {
    let folder = Folder::new();
    assert_eq!(folder.run("queens 4").exits(0).out, folder.read("queens-4.first"));
    let whole = folder.read("queens-4.trace");
    assert_eq!(folder.run("queens 4 --all --trace").exits(0).out, whole);
    let first = folder.run("queens 4 --trace").exits(0).out;
    assert!(whole.starts_with(&first) && first.ends_with(". Q . .\n"));
}

#[test]
fn the_closing_line_says_what_is_known() {
    let folder = Folder::new();
    let all = folder.run("queens 4 --all --json").exits(0);
    assert_eq!(all.solutions(), [json!({"queens": [1, 3, 0, 2]}), json!({"queens": [2, 0, 3, 1]})]);
    assert_eq!(
        (&all.closing()["status"], &all.closing()["count"]),
        (&json!("solved"), &json!("2"))
    );

    let cut = folder.run("queens 11 --all --limit 5 --json").exits(0);
    assert_eq!(cut.solutions()[0], json!({"queens": [0, 2, 4, 6, 8, 10, 1, 3, 5, 7, 9]}));
    assert_eq!((&cut.closing()["at_least"], cut.closing().get("count")), (&json!("5"), None));

    assert_eq!(folder.run("queens 3 --json").exits(1).closing()["status"], "unsolvable");
    assert_eq!(folder.run("queens 3 --count").exits(1).out, "0\n");
    assert_eq!(folder.run("queens 8 --count --unique").exits(0).out, "12\n");
    assert_eq!(folder.run("queens 200").exits(0).out.split(' ').count(), 200);
    assert_eq!(folder.run("queens 200 --json").solutions()[0]["queens"][99], 199);
}

#[test]
fn attacking_queens_are_named() {
    let folder = Folder::new();
    let run = folder.write("board", "Q...\n....\n..q.\n....").run("queens --board board").exits(1);
    assert!(run.err.contains("row 1, column 1 and row 3, column 3"), "{}", run.err);
}

#[test]
fn flags_that_cannot_apply_are_refused() {
    let folder = Folder::new();
    folder.write("board", "Q.\n.?");
    for (arguments, words) in [
        ("queens 0", &["size 0"][..]),
        ("queens 33 --count", &["limit is 32"]),
        ("queens 99999999999", &["from 1 to"]),
        ("queens 8 --limit 3", &["--all"]),
        ("queens 8 --all --count", &["--count"]),
        ("queens 8 --trace --json", &["--json"]),
        ("queens 8 --shard 1/2", &["cannot be sharded"]),
        ("queens 8 --count --shard 5/4", &["5/4"]),
        ("queens 50 --checkpoint saved", &["cannot be divided"]),
        ("queens 8 --all --checkpoint saved", &["-o FILE"]),
        ("queens 8 --all --checkpoint same -o ./same", &["share this file"]),
        ("queens 8 -o board.png", &[".png"]),
        ("queens 8 --tree tree.png", &["ending"]),
        ("queens 8 --time-limit -1", &["seconds"]),
        ("queens 8 --memory-limit 500", &["unit"]),
        ("queens 8 -o nowhere/out.txt", &["nowhere"]),
        ("queens --board board", &["board, line 2", "'?'"]),
        ("queens --board board -o board", &["destroy"]),
        ("queens --board absent", &["absent"]),
    ] {
        folder.run(arguments).refuses(words);
    }
    let mut command = folder.command("queens 8");
    Run::from(command.env("BACKTRAIL_SIMD", "sse").output().unwrap()).refuses(&["BACKTRAIL_SIMD"]);
    assert!(!folder.path("saved").exists());
}

#[test]
fn a_file_gets_the_form_that_its_name_asks_for() {
    let folder = Folder::new();
    assert_eq!(folder.run("queens 4 -o out.jsonl").exits(0).out, "");
    assert!(folder.read("out.jsonl").starts_with("{\"queens\":[1,3,0,2]}\n{\"status\":\"solved\""));
    assert_eq!(folder.run("queens 4 --json -o out.txt").exits(0).out.lines().count(), 1);
    assert_eq!(folder.read("out.txt"), folder.read("queens-4.first"));

    folder.run("queens 28 --count --time-limit 0.01 -o out.txt").exits(3);
    assert_eq!(folder.read("out.txt"), folder.read("queens-4.first"));
}

#[test]
fn a_closed_pipe_ends_the_program_quietly() {
    let folder = Folder::new();
    for arguments in ["queens 20 --all", "queens 20 --all --trace"] {
        let mut child = folder.command(arguments).spawn().unwrap();
        BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        assert_eq!(Run::from(child.wait_with_output().unwrap()).exits(0).err, "");
    }
}

#[test]
fn verify_names_the_first_rule_broken() {
    let folder = Folder::new();
    folder.run("queens 6 --all -o all.jsonl").exits(0);
    assert_eq!(folder.run("queens 6 --verify all.jsonl").exits(0).out, "4 legal solutions\n");

    folder.write("answers", "{\"queens\": [1,3,0,2]}\r\n\r\n{\"queens\": [0,2,3,1]}\r\n");
    let run = folder.run("queens 4 --verify answers --json").exits(1);
    assert!(run.err.contains("answers, line 3") && run.err.contains("diagonal"), "{}", run.err);
    assert_eq!(run.closing()["status"], "illegal");

    folder
        .write("none", "{\"status\":\"solved\"}\n")
        .run("queens 4 --verify none")
        .refuses(&["no solution"]);
    folder
        .write("words", "{\"words\":[]}")
        .run("queens 4 --verify words")
        .refuses(&["line 1", "queens"]);
}

#[test]
fn a_view_gives_a_count_only_if_it_is_the_puzzles() {
    let folder = Folder::new();
    assert_eq!(folder.run("queens 6 --count --tree tree.svg").exits(0).out, "4\n");
    let payments =
        folder.run("escape universe-1.txt --gold 6 --silver 6 --all --json --tree tree.svg");
    assert_eq!(payments.exits(0).closing().get("count"), None);
}
