//! `backtrail escape` and `backtrail generate universe`, as a user runs them.

mod support;

use serde_json::json;
use support::Folder;

fn with(universe: &str) -> Folder {
    let folder = Folder::new();
    folder.write("u.txt", universe);
    folder
}

fn generated(arguments: &str) -> Folder {
    let folder = Folder::new();
    folder.run(&format!("generate universe {arguments} -o u.txt")).exits(0);
    folder
}

#[test]
fn each_question_has_its_line_of_json() {
    let first = |flags| {
        let run = Folder::new().run(&format!("escape universe-1.txt --json {flags}")).exits(0);
        assert_eq!(run.closing()["status"], "solved");
        run.solutions().remove(0)
    };
    let path = json!([[1, 1], [2, 1], [2, 2]]);
    let richest = json!({"path": path, "payments": [2], "gold": 1, "silver": 0});
    assert_eq!(first("--silver 2 --max-gold"), richest);
    assert_eq!(first("--silver 2 --max-gold --plain"), richest);
    assert_eq!(first("--gold 1")["path"], json!([[1, 1], [1, 2], [2, 2]]));
    assert_eq!(first("--from 2,0 --silver 1")["path"], json!([[2, 0], [2, 1], [2, 2]]));
    let fewest = json!({
        "path": path, "payments": [1], "gold": 0, "silver": 0,
        "bars": 1, "start_gold": 0, "start_silver": 1,
    });
    assert_eq!(first("--min-bars"), fewest);
    let vast = "--gold 1000000000000000000 --silver 1000000000000000000 --max-gold";
    assert_eq!(first(vast)["gold"], 1_000_000_000_000_000_001u64);
    assert_eq!(Folder::new().run("escape universe-1.txt --gold 1 --silver 1 --count").out, "2\n");
}

#[test]
fn text_shows_the_route_and_each_payment() {
    let folder = with("2 2 2\n@B\nSB\n\nBE\nG.\n");
    let expected = "\
(0,*,*)   (1,*,*)
@vB       B E*
S+B       G>.^

route: (0, 0, 0) (0, 1, 0) (1, 1, 0) (1, 1, 1) (1, 0, 1)
set out with 0 gold, 2 silver
at (0, 1, 0) pay 2 silver, get 1 gold, leaving 1 gold, 0 silver
at (1, 1, 0) pay 1 gold, leaving 0 gold, 0 silver
escape after 4 moves with 0 gold, 0 silver
";
    assert_eq!(folder.run("escape u.txt --silver 2").exits(0).out, expected);
    let listed = folder.run("escape u.txt --silver 2 --all").exits(0).out;
    assert!(listed.ends_with("(1, 0, 1); pays 2, 1; leaves with 0 gold, 0 silver\n"), "{listed}");
}

#[test]
fn no_way_out_comes_with_its_reason() {
    for (universe, purse, reason) in [
        ("3\n@..", "", "no escape cell"),
        ("3\n@BE", "--gold 9", "sealed off"),
        ("5\n@GSGE", "--gold 2", "the purse holds 2, and at least 3 would be needed"),
        ("4\n@GSE", "--silver 9", "wrong metals; 1 gold, 1 silver would do"),
    ] {
        for question in ["", "--max-gold", "--all", "--count", "--plain"] {
            let run = with(universe).run(&format!("escape u.txt {purse} {question}")).exits(1);
            assert!(run.err.contains(reason), "{question}: {}", run.err);
        }
    }
    assert!(with("3\n@BE").run("escape u.txt --min-bars").exits(1).err.contains("sealed off"));
}

#[test]
fn files_are_read_as_people_type_them() {
    let answer = |text: &str| with(text).run("escape u.txt --silver 2 --max-gold").exits(0).out;
    let clean = answer("3 3\nEB.\nB@G\n.SE\n");
    for typed in [
        "3x3\neb.\nb@g\n.se",
        "3, 3\r\nE B .\r\nB @ G\r\n. S E\r\n\r\n",
        "\u{feff}# a comment\n\n3 × 3  # sizes\n// another\n  EB.\n\n  B@G % here\n  .SE\n",
        "Universe 1\n(3,3)\rE\tB\t.\rB\t@\tG\r.\tS\tE\r",
        "3,3,\n\"E\",\"B\",\".\"\nB;@;G\n.,S,E\n,,\n",
        "3 3\nEB.B@G.SE\n",
    ] {
        assert_eq!(answer(typed), clean, "{typed:?}");
    }
}

#[test]
fn any_number_of_dimensions_will_do() {
    let bars = |folder: Folder| {
        folder.run("escape u.txt --min-bars --json").exits(0).solutions()[0]["bars"].clone()
    };
    assert_eq!(bars(with("5\n@GS\n.E\n")), 2);
    assert_eq!(bars(with("1 4 1 1\n@\nG\n.\nE\n")), 1);
    assert_eq!(bars(with("4 1\n@GGE\n")), 2);
    let dozen = || generated("2x2x2x2x2x2x2x2x2x2x2x2 --bombs 0 --gold-trolls 0 --silver-trolls 1");
    assert_eq!(bars(dozen()), 11);
    let richest = dozen().run("escape u.txt --silver 50 --max-gold --json").exits(0);
    assert_eq!(richest.solutions()[0]["gold"], 25);
}

#[test]
fn bad_files_are_refused_with_the_place() {
    for (text, words) in [
        ("", &["u.txt", "no universe"][..]),
        ("@.\n.E\n", &["line 1", "not a line of sizes"]),
        ("2 0\n", &["line 1", "no cells"]),
        ("99999 99999 99999\n@E\n", &["line 1", "too large"]),
        ("2 2\n@?\n.E\n", &["u.txt, line 2", "'?' in column 2"]),
        ("2 3\n@..\n.E\n", &["line 3", "has 2 cells"]),
        ("3 2\n@..\n..E\n", &["line 2", "has 3 cells"]),
        ("3 2\n@.\n.E\n\n", &["line 3", "6 cells, not 4"]),
        ("2 2\n@.\n.E\n..\n", &["line 4", "complete"]),
        ("2 3 2\n@.\n..\n\n..\n..\n\n..\n.E\n", &["line 4", "slices have 2 rows"]),
        ("2 2\n@.\n@E\n", &["line 3", "second start", "line 2"]),
        ("2 2\n..\n.E\n", &["no start", "--from"]),
    ] {
        with(text).run("escape u.txt").refuses(words);
    }
}

#[test]
fn bad_flags_are_refused_with_the_reason() {
    for (flags, word) in [
        ("--from 0,1", "(0, 1) is a bomb"),
        ("--from 1,2", "is a gold troll"),
        ("--from 0,0", "is an escape"),
        ("--from 1,3", "no cell (1, 3)"),
        ("--from 1,1,1", "2 coordinates"),
        ("--from -1,1", "from 0"),
        ("--gold -1", "10^18"),
        ("--silver 1000000000000000001", "10^18"),
        ("--max-gold --count", "every way out"),
        ("--min-bars --gold 1", "finds the purse"),
        ("--min-bars --plain", "no walk"),
        ("--min-bars --shard 1/2", "cannot be divided"),
        ("--max-gold --checkpoint saved", "--plain"),
        ("--max-gold --verify answer", "not that a path is best"),
    ] {
        Folder::new().run(&format!("escape universe-1.txt {flags}")).refuses(&[word]);
    }
}

#[test]
fn verify_names_the_first_rule_broken() {
    let folder = Folder::new();
    let verify = |line: &str| {
        folder
            .write("answer", line)
            .run("escape universe-2.txt --gold 1 --silver 1 --verify answer")
    };
    let path = r#""path":[[0,0],[1,0],[1,1],[1,2],[0,2]]"#;
    verify(&format!("{{{path}}}")).exits(0);
    for (fields, rule) in [
        (r#""path":[]"#.into(), "empty"),
        (r#""path":[[1,1]]"#.into(), "not at the start"),
        (r#""path":[[0]]"#.into(), "2 coordinates"),
        (r#""path":[[0,0],[-1,0]]"#.into(), "outside"),
        (r#""path":[[0,0],[0,1],[0,2]]"#.into(), "bomb"),
        (r#""path":[[0,0],[1,1],[0,2]]"#.into(), "jumps"),
        (r#""path":[[0,0],[1,0],[0,0]]"#.into(), "twice"),
        (r#""path":[[0,0],[1,0]]"#.into(), "not at an escape"),
        (path.replace("]]", "],[1,2]]"), "past the escape"),
        (format!(r#"{path},"payments":[]"#), "payments number 0"),
        (format!(r#"{path},"payments":[3]"#), "1 or 2 bars"),
        (format!(r#"{path},"payments":[2]"#), "too little gold"),
        (format!(r#"{path},"gold":1"#), "0 gold, 1 silver"),
        (format!(r#"{path},"silver":0"#), "0 gold, 1 silver"),
        (format!(r#"{path},"start_gold":9,"start_silver":1"#), "does not set out"),
    ] {
        let run = verify(&format!("{{{fields}}}")).exits(1);
        assert!(run.err.contains(rule), "{fields}: {}", run.err);
    }
    folder.run("escape universe-2.txt --min-bars -o fewest.jsonl").exits(0);
    folder.run("escape universe-2.txt --min-bars --verify fewest.jsonl").exits(0);
    folder.run("escape universe-2.txt --verify fewest.jsonl").exits(1);
    folder.run("escape universe-2.txt --silver 1 --verify fewest.jsonl").exits(1);
}

#[test]
fn merged_shards_and_resumed_jobs_equal_the_whole() {
    let folder = generated("6x6 --seed 3 --bombs 0.1");
    let tight = ["--count", "--all", "--count --plain", "--max-gold --plain"];
    let tight = tight.map(|question| format!("--gold 2 --silver 5 {question}"));
    for question in tight.into_iter().chain(["--gold 36 --silver 36 --all".into()]) {
        let command = format!("escape u.txt {question}");
        let whole = folder.run(&command).exits(0).out;
        for shard in 1..=3 {
            folder.run(&format!("{command} --shard {shard}/3 -o {shard}.jsonl")).exits(0);
        }
        assert!(folder.run("merge 3.jsonl 1.jsonl 2.jsonl").exits(0).out == whole, "{question}");

        let saving = format!("{command} --checkpoint saved -o answer.txt");
        folder.run(&format!("{saving} --time-limit 0")).exits(3);
        folder.run(&saving).exits(0);
        assert!(folder.read("answer.txt") == whole, "{question}");
        let _ = std::fs::remove_file(folder.path("saved"));
    }
}

#[test]
fn a_stopped_proof_gives_its_best_path_and_its_bound() {
    let folder = generated("150x150 --seed 1");
    let purse = "escape u.txt --gold 50 --silver 100000";
    folder.run(&format!("{purse} --max-gold --time-limit 1 -o best.jsonl")).exits(3);
    folder.run(&format!("{purse} --verify best.jsonl")).exits(0);
    let run = folder.run(&format!("{purse} --max-gold --memory-limit 4M --json")).exits(3);
    assert_eq!(run.closing()["status"], "stopped");
    assert!(
        run.solutions()[0]["gold"].as_i64().unwrap() < run.closing()["bound"].as_i64().unwrap()
    );
    assert!(run.err.contains("memory limit") && !run.err.contains("optimal"), "{}", run.err);
}

#[test]
fn a_list_begins_at_once_in_a_large_universe() {
    for (sizes, bars) in [("40x40", 100), ("200x200", 99_999)] {
        let list = format!("--gold {bars} --silver {bars} --all --limit 3 --json --time-limit 10");
        let run = generated(sizes).run(&format!("escape u.txt {list}"));
        assert_eq!(run.exits(0).solutions().len(), 3);
    }
}

#[test]
fn a_purse_that_pays_every_troll_is_counted_without_a_walk() {
    // The rook's paths across a board of 10 × 10 (OEIS A007764).
    let run = generated("10x10 --bombs 0").run("escape u.txt --gold 99 --silver 99 --count");
    assert_eq!(run.exits(0).out, "41044208702632496804\n");

    // Bombs are walls, and to an empty purse so are trolls.
    let folder = generated("12x12 --bombs 0.05 --gold-trolls 0.03 --silver-trolls 0.03");
    for (purse, walls) in [("--gold 99 --silver 99", "B"), ("", "BGS")] {
        let cell = |letter| match letter {
            _ if walls.contains(letter) => '+',
            'G' | 'S' => '.',
            '@' => 's',
            'E' => 't',
            _ => letter,
        };
        folder.write("maze.txt", folder.read("u.txt").chars().map(cell).collect::<String>());
        let count =
            folder.run(&format!("escape u.txt {purse} --count --time-limit 10")).exits(0).out;
        assert!(count.len() > 15 && count == folder.run("maze maze.txt --count").out, "{count}");
    }
}

#[test]
fn the_trace_branches_on_each_payment() {
    let expected = "\
explore (0): 0 gold, 2 silver
    (1) pay 1 silver
        place
        explore (1): 0 gold, 1 silver
            (2) pay 1 gold--dead end (too little gold)
            (2) pay 2 gold, get 1 silver--dead end (too little gold)
        remove
    (1) pay 2 silver, get 1 gold
        place
        explore (1): 1 gold, 0 silver
            (2) pay 1 gold
";
    let folder = with("4\n@SGE\n");
    let trace = folder.run("escape u.txt --silver 2 --trace").exits(0).out;
    assert!(trace.starts_with(expected), "{trace}");
    let layers = folder.run("escape u.txt --min-bars --trace").exits(0).out;
    assert!(layers.contains("layer at distance 2: (2)"), "{layers}");
}

#[test]
fn a_seed_makes_one_universe() {
    let make = |arguments: &str| Folder::new().run(&format!("generate universe {arguments}"));
    let universe = make("3 4x5 --seed 7 --escapes 4").exits(0).out;
    assert!(universe.starts_with("3 4 5\n@"));
    assert_eq!(universe.matches('E').count(), 4);
    assert_eq!(make("3x4x5 --seed 7 --escapes 4").out, universe);
    assert_ne!(make("3x4x5 --seed 8 --escapes 4").out, universe);
    let walled = generated("9x9x9 --bombs 1 --gold-trolls 0 --silver-trolls 0");
    assert_eq!(walled.run("escape u.txt --count").exits(0).out, "1\n");
    make("3 3 --bombs 0.9").refuses(&["add up to 1"]);
    make("1").refuses(&["cannot hold"]);
    make("3 0").refuses(&["no cells"]);
}
