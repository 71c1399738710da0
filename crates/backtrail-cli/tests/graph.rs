//! `backtrail graph` and `backtrail generate graph`

mod support;

use serde_json::json;
use support::Folder;

#[test]
fn paths_are_told_by_name() {
    let folder = Folder::new();
    let run =
        |flags: &str| folder.run(&format!("graph cycle.txt --from a --to d {flags}")).exits(0);
    assert_eq!(run("").out, "a -> e -> d (length 2)\n");
    assert_eq!(run("--backtrack").out, "a -> b -> c -> d (length 3)\n");
    assert_eq!(run("--all").out, "a -> b -> c -> d (length 3)\na -> e -> d (length 2)\n");
    assert_eq!(run("--shortest --count").out, "1\n");
    assert_eq!(
        run("--directed --json").solutions(),
        [json!({"length": 3, "path": ["a", "b", "c", "d"]})]
    );
    assert!(run("--trace").out.contains("d came from e"));
    run("--all --shard 1/2 -o 1.jsonl");
    run("--all --shard 2/2 -o 2.jsonl");
    assert_eq!(folder.run("merge 1.jsonl 2.jsonl").out, run("--all").out);
}

#[test]
fn distances_have_every_form_and_names_stay_text() {
    let folder = Folder::new();
    folder.write("g.csv", "from,to,cost\n\"a,\"\"\",\x1b,0.1\n\x1b,c,0.2\nd,c,1\n");
    let run = |flags: &str| folder.run(&format!("graph g.csv --directed --from 'a,\"' {flags}"));
    let text =
        "vertex\tdistance\tpredecessor\na,\"\t0\t-\n\\u{1b}\t0.1\ta,\"\nc\t0.3\t\\u{1b}\nd\t-\t-\n";
    assert_eq!(run("").exits(0).out, text);
    let right = [
        json!({"vertex": "c", "distance": 0.3, "predecessor": "\x1b"}),
        json!({"vertex": "d", "distance": null, "predecessor": null}),
    ];
    assert_eq!(run("--json").solutions()[2..], right);
    run("-o d.csv").exits(0);
    assert!(folder.read("d.csv").starts_with("vertex,distance,predecessor\n\"a,\"\"\",0,\n"));
    folder.write("odd.txt", "=1+1 -2\n-2 \u{9b}x\n");
    folder.run("graph odd.txt --from -2 -o odd.csv").exits(0);
    assert!(folder.read("odd.csv").ends_with("\n'=1+1,1,-2\n-2,0,\n\\u{9b}x,1,-2\n"));
    for flags in ["", "--json", "--trace", "--to '\u{9b}x' --all --trace", "--to '\u{9b}X'"] {
        let run = folder.run(&format!("graph odd.txt --from -2 {flags}"));
        let shown = run.out + &run.err;
        assert!(shown.contains("9b") && !shown.contains('\u{9b}'), "{shown}");
    }
    run("--to d").exits(1);
    run("--to C").refuses(&["g.csv", "did you mean \"c\""]);
    run("--count").refuses(&["--to"]);
}

#[test]
fn verify_names_the_first_rule_broken() {
    let folder = Folder::new();
    let cases = [
        (r#"["a","e","d"],"length":2"#, 0, ""),
        (r#"["a","e","d"],"length":3"#, 1, "length is 2"),
        (r#"["e","d"]"#, 1, "begins"),
        (r#"["a","d"]"#, 1, "no edge"),
        (r#"["a","z"]"#, 1, "no vertex"),
        (r#"["a","b","a"]"#, 1, "twice"),
        (r#"["a","b"]"#, 1, "does not end"),
    ];
    for (path, status, rule) in cases {
        folder.write("claim.jsonl", format!("{{\"path\":{path}}}"));
        let run = folder.run("graph cycle.txt --from a --to d --verify claim.jsonl").exits(status);
        assert!(run.err.contains(rule), "{}", run.err);
    }
}

#[test]
fn generated_graphs_are_read_back_whole() {
    let folder = Folder::new();
    assert_eq!(folder.run("generate graph path 3").out, "0 1\n1 2\n");
    folder.run("generate graph complete 6 -o k.csv").exits(0);
    assert_eq!(folder.run("graph k.csv --from 0 --to 1 --count").out, "65\n");
    folder.run("generate graph random 50 -p 0.01 --seed 2 -o r.txt").exits(0);
    assert_eq!(folder.run("graph r.txt --from 0 --json").solutions().len(), 50);
    folder.run("generate graph cycle 5 --seed 2").refuses(&["--seed"]);
}
