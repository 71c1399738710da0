//! `backtrail maze` and `backtrail generate maze`

mod support;

use serde_json::json;
use support::Folder;

#[test]
fn the_answer_is_the_maze_with_its_path() {
    let folder = Folder::new();
    assert_eq!(folder.run("maze maze.txt").exits(0).out, folder.read("maze.solved"));
    let solutions = folder.run("maze maze.txt --from 3,1 --to 4,2 --diagonal --json").solutions();
    assert_eq!(solutions, [json!({"length": std::f64::consts::SQRT_2, "path": [[3, 1], [4, 2]]})]);
    let solutions = folder.run("maze maze.txt --to s --json").solutions();
    assert_eq!(solutions, [json!({"length": 0, "path": [[1, 11]]})]);

    folder.write("walled.txt", "S#E\n");
    for question in ["", "--backtrack", "--all", "--count", "--shortest --count", "-o no.png"] {
        folder.run(&format!("maze walled.txt {question}")).exits(1);
    }
    assert!(!folder.path("no.png").exists());
}

#[test]
fn distances_have_every_form() {
    let folder = Folder::new();
    let run = |flags: &str| folder.run(&format!("maze small.txt --distances {flags}")).exits(0);
    folder.write("small.txt", "S.#.\n..##\n");
    assert_eq!(run("").out, "0 1 + .\n1 2 + +\n");
    assert_eq!(run("--json").solutions()[2], json!({"cell": [0, 3], "distance": null}));
    run("-o d.csv");
    assert_eq!(folder.read("d.csv"), "0,1,-1,-1\n1,2,-1,-1\n");
    run("-o d.npy");
    let (npy, values) =
        (std::fs::read(folder.path("d.npy")).unwrap(), [0, 1, -1, -1, 1, 2, -1, -1]);
    assert_eq!(npy[npy.len() - 32..], values.map(i32::to_ne_bytes).concat());
    let again = folder.run("maze d.npy --wall -1 --from 0,0 --distances");
    assert_eq!(again.out, "0 1 + +\n1 2 + +\n");
    run("-o d.svg");
    assert_eq!(folder.read("d.svg").matches("<path").count(), 5);
    assert!(run("--trace").out.contains("layer at distance 2"));
}

#[test]
fn generated_mazes_are_read_back_as_text_and_as_pictures() {
    let folder = Folder::new();
    let length = |file: &str| {
        folder.run(&format!("generate maze 15 21 --loops 0.2 --seed 3 -o {file}")).exits(0);
        folder.run(&format!("maze {file} --json")).solutions()[0]["length"].clone()
    };
    assert_eq!(length("made.txt"), length("made.png"));
    let closing = folder.run("maze made.png -o solved.png --json").exits(0).closing();
    assert_eq!(closing["status"], "solved");
    assert_eq!(folder.run("maze made.png").out, folder.run("maze made.txt").out);
    assert_eq!(folder.run("generate maze 5x7").out, folder.run("generate maze 5 7").exits(0).out);
    folder.run("generate maze 5 5 5").refuses(&["flat"]);
    folder.run("generate maze 10 11").refuses(&["odd", "11 and 11"]);
    folder.run("generate maze 11 --scale 3").refuses(&["--scale"]);
}

#[test]
fn shards_merge_into_the_unsharded_output() {
    let folder = Folder::new();
    folder.write("open.txt", "S...\n....\n....\n...E\n");
    let queries: String = (0..200).map(|n| format!("1,{},9,{}\n", 1 + n % 11, 1 + n % 7)).collect();
    folder.write("queries.csv", queries);
    for job in
        ["open.txt --all", "open.txt --all --shortest", "maze.txt --scenarios queries.csv --paths"]
    {
        for shard in 1..=3 {
            folder.run(&format!("maze {job} --shard {shard}/3 -o {shard}.jsonl")).exits(0);
        }
        let whole = folder.run(&format!("maze {job}")).exits(0).out;
        assert_eq!(folder.run("merge 3.jsonl 1.jsonl 2.jsonl").exits(0).out, whole);
    }
}

#[test]
fn scenarios_are_answered_in_order() {
    let folder = Folder::new();
    folder.write("m.map", "type octile\nheight 2\nwidth 4\nmap\n..@.\n..@.\n");
    folder.write("m.scen", "version 1\n0 m.map 4 2 1 0 0 1 1.41\n0 m.map 4 2 0 0 3 0 0\n");
    let right = [
        json!({"from": [0, 1], "to": [1, 0], "length": std::f64::consts::SQRT_2}),
        json!({"from": [0, 0], "to": [0, 3], "length": null}),
    ];
    assert_eq!(folder.run("maze m.map --scenarios m.scen --json").exits(0).solutions(), right);
    folder.write("q.txt", "0,0,0,1\n0,0,0,3\n");
    let run = folder.run("maze m.map --scenarios q.txt --paths");
    assert_eq!(run.out, "0,0,0,1,1,0:0 0:1\n0,0,0,3,-1\n");
    folder.run("maze maze.txt --scenarios m.scen").refuses(&["m.scen, line 2", "2 × 4"]);
}

#[test]
fn verify_names_the_first_rule_broken() {
    let folder = Folder::new();
    folder.write("small.txt", "S.E\n.#.\n...\n");
    folder.run("maze small.txt --all -o all.jsonl").exits(0);
    assert_eq!(folder.run("maze small.txt --verify all.jsonl").exits(0).out, "2 legal solutions\n");
    let cases = [
        ("[]", "empty"),
        ("[[0,1],[0,2]]", "not the start"),
        ("[[0,0],[0,2]]", "jumps"),
        ("[[0,0],[-1,0]]", "outside"),
        ("[[0,0],[0,1],[1,1]]", "is a wall"),
        ("[[0,0],[0,1],[1,2],[0,2]]", "cuts a corner"),
        ("[[0,0],[0,1],[0,0]]", "twice"),
        ("[[0,0],[0,1]]", "no target"),
        ("[[0,0],[0,1],[0,2],[1,2]]", "past the target"),
        ("[[0,0],[0,1],[0,2]],\"length\":3", "length is 2"),
    ];
    for (path, rule) in cases {
        folder.write("claim.jsonl", format!("{{\"path\":{path}}}"));
        let run = folder.run("maze small.txt --diagonal --verify claim.jsonl").exits(1);
        assert!(run.err.contains(rule), "{}", run.err);
    }
}

#[test]
fn a_trace_shows_junctions_and_retreats() {
    let trace = Folder::new().write("t.txt", ".S.E\n").run("maze t.txt --backtrack --trace").out;
    let lines: Vec<_> = trace.lines().map(str::trim).collect();
    let right = ["explore (0, 1), a junction of 2 ways", "left", "place", "explore (0, 0)"];
    assert_eq!(lines[..4], right);
    assert_eq!(lines[4..6], ["right--dead end (already on the path)", "remove"]);
}

#[test]
#[cfg(target_os = "linux")]
fn what_memory_cannot_hold_is_refused() {
    let folder = Folder::new();
    folder.write("ragged.txt", format!("{}\n{}", "#".repeat(44_000), "#\n".repeat(44_000)));
    folder.write("promise.gr", "p sp 150000000 1\na 1 2 3\n");
    for job in [
        "generate maze 44001",
        "generate graph complete 44000",
        "generate graph path 100000000",
        "maze ragged.txt",
        "graph promise.gr --from 1",
    ] {
        folder.shell(&format!("ulimit -v 900000; backtrail {job}")).refuses(&["needs", "MB"]);
    }
}

#[test]
fn flags_that_cannot_apply_are_refused() {
    let cases = [
        ("--paths", "--scenarios"),
        ("--plain", "--plain"),
        ("--distances --to 1,1", "--to"),
        ("--backtrack --shortest", "--shortest"),
        ("--all -o all.png", ".png"),
        ("-o path.npy", ".npy"),
        ("--checkpoint c", "cannot be divided"),
        ("--from 0,0", "maze.txt: 0,0 is a wall"),
    ];
    let folder = Folder::new();
    for (flags, word) in cases {
        folder.run(&format!("maze maze.txt {flags}")).refuses(&[word]);
    }
}
