//! `backtrail anagram`

mod support;

use support::Folder;

const BUSH: &str = "anagram George Bush --dict four-words.txt";

#[test]
fn the_worked_example_is_reproduced() {
    let folder = Folder::new();
    let out = |flags: &str| folder.run(&format!("{BUSH} {flags}")).exits(0).out;
    assert_eq!(out("--ordered"), folder.read("george-bush.ordered"));
    assert_eq!(out("--ordered --trace"), folder.read("george-bush.trace"));
    assert_eq!(out("--ordered --limit 1"), "[bee, go, shrug]\n");
    assert_eq!(out("--ordered --count"), "6\n");
    assert_eq!(out("--all"), "bee go shrug\n");
    assert_eq!(out("--count"), "1\n");
    assert_eq!(out("--include bee --words"), "shrug\ngush\ngo\n");
    assert!(out("--all --json").starts_with("{\"words\":[\"bee\",\"go\",\"shrug\"]}\n"));
}

#[test]
fn the_best_come_first_and_the_phrase_is_left_out() {
    let folder = Folder::new();
    let best = folder.run("anagram dormitory").exits(0).out;
    assert_eq!((best.lines().next(), best.lines().count()), (Some("dirty room"), 20));
    assert!(!best.contains("dormitory"));
    assert_eq!(folder.run("anagram Room, dirty --top 1").out, "dormitory\n");

    let own = folder.run("anagram go bee --dict four-words.txt").exits(0);
    assert!(own.out.is_empty() && own.err.contains("own words"), "{own:?}");
    assert_eq!(
        folder.run("anagram abash --dict four-words.txt --json").exits(1).closing()["status"],
        "unsolvable"
    );
}

#[test]
fn the_built_in_dictionary_has_no_slurs_and_no_stray_letters() {
    let everything = "abcdefghijklmnopqrstuvwxyz".repeat(9);
    let words = Folder::new().run(&format!("anagram {everything} --words")).exits(0).out;
    let slurs = include_str!("../../../scripts/dictionary/slurs.txt").lines();
    let (words, slurs) =
        (Vec::from_iter(words.lines()), std::collections::HashSet::<_>::from_iter(slurs));
    assert!(words.len() > 76_000 && !words.iter().any(|word| slurs.contains(word)));
    assert_eq!(Vec::from_iter(words.into_iter().filter(|word| word.len() == 1)), ["a", "I"]);
}

#[test]
fn dictionaries_add_up() {
    let folder = Folder::new();
    folder.write("names.dic", "2\nEnlist/M\nLisnet/M\n");
    let run = folder
        .run("anagram listen --max-words 1 --exclude SILENT --all --dict names.dic --dict builtin");
    assert_eq!(run.out, "Enlist\nLisnet\ninlets\nlisten\ntinsel\n");
    assert!(run.err.contains("names.dic: hunspell's affixes are not expanded"));
}

#[test]
fn words_cannot_steer_a_terminal_or_break_json() {
    let folder = Folder::new();
    let word = "a\x1b\"\x7f\u{9b}b";
    folder.write("odd.txt", word).write("claim.jsonl", "{\"words\":[\"\\u009b\\u001b\"]}");
    let run = |flags: &str| folder.run(&format!("anagram bba --dict odd.txt --include b {flags}"));
    assert_eq!(run("--all").out, "b a\\u{1b}\"\\u{7f}\\u{9b}b\n");
    assert_eq!(run("--all --json").solutions()[0]["words"][1], word);
    run("--ordered --shard 1/1 -o shard.jsonl").exits(0);
    let flags = [
        "",
        "--json",
        "--words",
        "--ordered",
        "--all --json",
        "--all --plain --json",
        "--trace",
        "--verify claim.jsonl",
        "--verify claim.jsonl --json",
        "--include z\x1b",
        "--language \x1b",
    ];
    let merged = ["", "--json"].map(|flag| folder.run(&format!("merge shard.jsonl {flag}")));
    for run in flags.map(run).into_iter().chain(merged) {
        let shown = run.out + &run.err;
        assert!(
            shown.contains("\\u") && !shown.contains(|c: char| c.is_control() && c != '\n'),
            "{shown:?}"
        );
    }
}

#[test]
fn words_to_include_or_exclude_may_have_commas_between() {
    let folder = Folder::new();
    let west = folder.run("anagram clint eastwood --include old,west --max-words 3 --all");
    assert!(west.out.contains("old west action\n"), "{west:?}");
    let best = folder.run("anagram dormitory --exclude dirty,my").exits(0).out;
    assert!(!best.split_whitespace().any(|word| word == "dirty" || word == "my"));
}

#[test]
fn a_name_without_anagrams_is_told_which_letters_are_in_the_way() {
    let run = Folder::new().run("anagram Ægir Þórsson").exits(1);
    assert!(run.err.contains("[æþ]") && run.err.contains("--dict"), "{run:?}");
}

#[test]
fn a_possible_title_is_pointed_out_when_it_matters() {
    let folder = Folder::new();
    folder.write("farm.txt", "Farm pets\ncat\nhen\n");
    assert_eq!(folder.run("anagram act --dict farm.txt").exits(0).err, "");
    let run = folder.run("anagram act step farm --dict farm.txt").exits(0);
    assert!(run.err.contains("farm.txt: \"Farm pets\" is taken for a word"), "{run:?}");
}

#[test]
fn what_cannot_be_answered_is_refused_with_its_cause() {
    let folder = Folder::new();
    folder.write("empty.txt", "# nothing\n");
    for (arguments, words) in [
        ("123", &["no letters"][..]),
        (&"a".repeat(1001), &["1001 letters", "1000"]),
        ("dormitory --include dizzy", &["\"dizzy\"", "[zz]"]),
        ("dormitory --include dirty --include toy", &["\"toy\"", "other included", "[ty]"]),
        ("dormitory --include room --exclude ROOM", &["both"]),
        ("dormitory --min-length 5 --max-length 4", &["at least 5"]),
        ("dormitory --language ?", &["language code"]),
        ("dormitory --dict empty.txt", &["empty.txt", "no words"]),
        ("dormitory --dict missing.txt", &["missing.txt"]),
        ("dormitory --top 0", &["--top", "from 1 up"]),
        ("dormitory --top 3 --count", &["--top"]),
        ("dormitory --words --all", &["--words"]),
        ("dormitory --plain", &["does not rank"]),
        ("dormitory --shard 1/2", &["cannot be divided"]),
        ("dormitory --count --checkpoint saved", &["--plain"]),
    ] {
        folder.run(&format!("anagram {arguments}")).refuses(words);
    }
}

#[test]
fn merged_shards_equal_the_whole() {
    let folder = Folder::new();
    for question in ["clint eastwood --all", "astronomer --ordered", "astronomer --count --plain"] {
        for shard in 1..=3 {
            folder.run(&format!("anagram {question} --shard {shard}/3 -o {shard}.jsonl")).exits(0);
        }
        let whole = folder.run(&format!("anagram {question}")).exits(0).out;
        assert!(folder.run("merge 3.jsonl 1.jsonl 2.jsonl").exits(0).out == whole, "{question}");
    }
}

#[test]
fn a_stopped_list_resumes_with_no_line_lost_or_repeated() {
    let (folder, list) = (Folder::new(), "anagram poultry outwits ants --all --min-length 3");
    let resumed = format!("{list} --checkpoint saved -o list.txt");
    for threads in [1, 3, 2] {
        let code = folder.run(&format!("{resumed} --threads {threads} --time-limit 0.01")).code;
        assert!(code == 3 || code == 0);
    }
    folder.run(&resumed).exits(0);
    assert!(folder.read("list.txt") == folder.run(list).out);
    folder.run(&format!("{resumed} --no-repeats")).refuses(&["saved"]);
}

#[test]
fn a_stopped_count_prints_no_number() {
    let run =
        Folder::new().run("anagram sphinx of black quartz judge my vow --count --time-limit 0.01");
    assert_eq!(run.exits(3).out, "");
}

#[test]
fn answers_verify_and_wrong_ones_do_not() {
    let folder = Folder::new();
    folder.run("anagram dormitory -o best.jsonl").exits(0);
    assert_eq!(
        folder.run("anagram dormitory --verify best.jsonl").exits(0).out,
        "20 legal solutions\n"
    );
    folder.write("wrong.jsonl", "{\"words\":[\"dirty\",\"room\"]}\n{\"words\":[\"dirty\"]}\n");
    let run = folder.run("anagram dormitory --verify wrong.jsonl").exits(1);
    assert!(run.err.contains("line 2: the letters [moor] are left over"), "{run:?}");
}
