//! The examples in the manual and in `--help`.
//!
//! An `sh` block must succeed. In a `console` block, each `$` command must print what follows it,
//! up to any `...`. A page's blocks share a folder. `bash` is for commands that need other programs.
#![cfg(unix)]

mod support;

use std::{fs, path::Path};

use support::Folder;

fn checkout() -> Folder {
    let folder = Folder::new();
    std::os::unix::fs::symlink(".", folder.path("examples")).unwrap();
    folder
}

#[test]
fn the_manuals_examples_work() {
    let (root, mut tried) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("../.."), 0);
    let pages = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for page in pages.chain([root.join("README.md")]) {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), checkout());
        for block in text.split("```").skip(1).step_by(2) {
            let examples: Vec<_> = match block.split_once('\n').unwrap() {
                ("sh", script) => vec![(script, "...")],
                ("console", session) => {
                    session.split("$ ").filter_map(|example| example.split_once('\n')).collect()
                }
                ("bash" | "python" | "rust" | "text" | "toml", _) => continue,
                _ => panic!("{}: this block needs a language:{block}", page.display()),
            };
            for (script, printed) in examples {
                let run = folder.shell(&format!("export SLURM_ARRAY_TASK_ID=1\n{script}"));
                let is_true = match printed.split_once("...") {
                    Some((beginning, _)) => run.out.starts_with(beginning),
                    None => run.out == printed,
                };
                assert!(run.code == 0 && is_true, "{}: {script}\n{run:.2000?}", page.display());
                tried += 1;
            }
        }
    }
    assert!(tried > 10, "{tried}");
}

/// Some name a file of the user's own, which is then all that may be wrong.
#[test]
fn the_examples_in_the_help_work() {
    let generators = ["generate maze", "generate graph", "generate universe"];
    for command in
        ["queens", "anagram", "maze", "graph", "escape", "merge"].iter().chain(&generators)
    {
        let folder = checkout();
        let help = folder.run(&format!("{command} --help")).exits(0).out;
        let examples = help.split_once("\nExample").unwrap().1.lines().skip(1);
        for example in examples.filter_map(|line| line.strip_prefix("  ")?.split("  ").next()) {
            let run = folder.shell(&format!("({example}) > /dev/null"));
            let is_own = run.err.contains("No such file") && !example.contains("examples/");
            assert!(run.code == 0 || is_own, "{example}: {}", run.err);
        }
    }
}

#[test]
fn every_command_has_a_manual_page_and_completions() {
    let folder = Folder::new();
    for command in ["", "queens", "anagram", "maze", "graph", "escape", "generate", "merge"] {
        assert!(folder.run(&format!("manual {command}")).exits(0).out.contains(".SH SYNOPSIS"));
    }
    let completions = "source <(backtrail completions bash); COMP_WORDS=(backtrail escape --max)
        COMP_CWORD=2; _backtrail backtrail --max escape; echo $COMPREPLY";
    assert_eq!(folder.shell(completions).exits(0).out, "--max-gold\n");
}
