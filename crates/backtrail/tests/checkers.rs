//! The checkers behind `--verify`: each rule at its edge, and the words that name it.

use backtrail::{
    BrokenRule,
    anagram::{Anagrams, Dictionary, Rules},
    graph::{self, Graph},
    maze::{self, Maze},
    queens::{Board, Queens},
    universe::{Claim, Escape, Purse, Universe},
};

const LEGAL: &str = "legal";

#[track_caller]
fn says(verdict: Result<(), BrokenRule>, words: &str) {
    let verdict = verdict.map_or_else(|rule| rule.0, |()| LEGAL.into());
    assert!(verdict.contains(words), "{verdict:?} lacks {words:?}");
}

/// Positions written as `0,1 1,1`.
fn path(text: &str) -> Vec<Vec<i64>> {
    let position = |text: &str| text.split(',').map(|at| at.parse().unwrap()).collect();
    text.split_whitespace().map(position).collect()
}

#[test]
fn queens_are_legal_exactly_when_no_two_attack() {
    let queens = Queens::new(5).unwrap();
    for code in 0..5i64.pow(5) {
        let rows = [0, 1, 2, 3, 4].map(|column| code / 5i64.pow(column) % 5);
        let clash = (0..5).find_map(|b| {
            let attackers =
                |gap: fn(i64) -> i64| (0..b).find(|&a| rows[b] - rows[a] == gap((b - a) as i64));
            let row = attackers(|_| 0).map(|a| (a, b, "row"));
            row.or(attackers(|gap| -gap).or(attackers(|gap| gap)).map(|a| (a, b, "diagonal")))
        });
        let rule = clash.map(|(a, b, line)| format!("{a} and {b} (counted from 0) share a {line}"));
        says(queens.check(&rows), rule.as_deref().unwrap_or(LEGAL));
    }
    says(queens.check(&[0, 2, 4, 1]), "4 queens, not 5");
    says(queens.check(&[0, 2, 4, 1, 5]), "column 4 is off the board");
    says(queens.check(&[-1, 2, 4, 1, 3]), "column 0 is off the board");
}

#[test]
fn a_given_board_keeps_its_queens_and_blocks() {
    let given = |text| Queens::completing(Board::parse(text).unwrap());
    for (queens, rule) in [
        (given("....\nQ...\n....\n...."), "given queen at 1,0"),
        (given("....\n...x\n....\n...."), "column 3 (counted from 0) is on a blocked"),
    ] {
        says(queens.check(&[1, 3, 0, 2]), LEGAL);
        says(queens.check(&[2, 0, 3, 1]), rule);
    }
}

#[test]
fn an_anagram_follows_each_rule() {
    let dictionary = Dictionary::from_words(["a", "at", "tat", "tata", "tea"]);
    let (any, words) = (Rules::default, |text: &str| text.split(' ').map(String::from).collect());
    for (rules, claim, verdict) in [
        (any(), "At at", LEGAL),
        (any(), "ta at", "\"ta\" is not in the dictionary"),
        (any(), "tata -", "\"-\" is not in the dictionary"),
        (any(), "tea", "needs [e]"),
        (any(), "tat", "[a] are left over"),
        (Rules { no_repeats: true, ..any() }, "at at", "repeated"),
        (Rules { no_repeats: true, ..any() }, "a tat", LEGAL),
        (Rules { min_length: 2, ..any() }, "at at", LEGAL),
        (Rules { min_length: 2, ..any() }, "tat a", "fewer than 2"),
        (Rules { max_length: Some(3), ..any() }, "tat a", LEGAL),
        (Rules { max_length: Some(3), ..any() }, "tata", "more than 3"),
        (Rules { max_words: Some(1), ..any() }, "tata", LEGAL),
        (Rules { max_words: Some(1), ..any() }, "at at", "the most is 1"),
        (Rules { exclude: words("AT"), ..any() }, "at at", "excluded"),
        (Rules { exclude: words("at"), ..any() }, "tata", LEGAL),
        (Rules { include: words("ta"), ..any() }, "at Ta", LEGAL),
        (Rules { include: words("ta"), ..any() }, "ta ta", "not in the dictionary"),
        (Rules { include: words("ta"), ..any() }, "at at", "must be included"),
    ] {
        let claim: Vec<String> = words(claim);
        says(Anagrams::new("tata", &dictionary, &rules).unwrap().check(&claim), verdict);
    }
}

fn maze(text: &str, diagonal: bool) -> Maze {
    let maze = Maze::parse(text.as_bytes(), &maze::Reading::default());
    maze.unwrap().with_diagonals(diagonal).unwrap()
}

#[test]
fn a_mazes_path_follows_each_rule() {
    let root = std::f64::consts::SQRT_2;
    for (diagonal, claim, length, verdict) in [
        (false, "0,0 0,1 1,1 1,2", Some(3.0), LEGAL),
        (false, "0,0 0,1 1,1 1,2", Some(3.001), "length is 3, not 3.001"),
        (false, "0,0 0,1 1,1 1,2", Some(2.999), "length is 3, not 2.999"),
        (false, "", None, "empty"),
        (false, "0,1 1,1 1,2", None, "not the start"),
        (false, "0,0 -1,0", None, "outside"),
        (false, "0,0 0,1 0,2", None, "is a wall"),
        (false, "0,0 0,1 0,0", None, "twice"),
        (false, "0,0 0,1", None, "on no target"),
        (false, "0,0 0,1 1,1 1,2 2,2", None, "past the target"),
        (false, "0,0 2,0", None, "jumps"),
        (false, "0,0 1,1 1,2", None, "is diagonal"),
        (true, "0,0 1,1 1,2", Some(1.0 + root), LEGAL),
        (true, "0,0 1,1 1,2", Some(2.414), LEGAL),
        (true, "0,0 1,1 1,2", Some(2.41), "length"),
        (true, "0,0 0,1 1,2", None, "cuts a corner"),
        (true, "0,0 1,2", None, "jumps"),
    ] {
        says(maze("3 3\ns.+\n..t\n...", diagonal).check(&path(claim), length), verdict);
    }
}

#[test]
fn water_is_left_but_not_entered_in_any_direction() {
    let between = |ends: [&str; 2], diagonal| {
        let [from, to] = ends.map(|end| Some(end.into()));
        let map = b"type octile\nheight 3\nwidth 3\nmap\n...\n.W.\n...";
        let maze = Maze::parse(map, &maze::Reading { from, to, ..Default::default() }).unwrap();
        maze.with_diagonals(diagonal).unwrap().check(&path(&ends.join(" ")), None)
    };
    for land in ["0,1", "1,0", "1,2", "2,1"] {
        says(between(["1,1", land], false), LEGAL);
        says(between([land, "1,1"], false), "shore");
        for corner in ["0", "2"].map(|edge| land.replace('1', edge)) {
            says(between([land, &corner], false), LEGAL);
        }
    }
    says(between(["1,1", "0,0"], true), LEGAL);
    says(between(["0,0", "1,1"], true), "corner");
    says(between(["0,1", "1,0"], true), "corner");
}

#[test]
fn a_graphs_path_follows_each_rule() {
    let edges =
        b"from,to,weight\na,b,5\na,b,2\nb,c,3\nc,a,1\na,d,2000000000.5\nd,c,0\na,e,3e9\ne,c,0";
    let graph = Graph::parse(edges, graph::Reading { directed: true, weighted: None }).unwrap();
    let ends = ["a", "c"].map(|name| graph.vertex(name).unwrap());
    for (claim, length, verdict) in [
        ("a b c", Some(5.0), LEGAL),
        ("a b c", Some(8.0), "length is 5, not 8"),
        ("a d c", Some(2e9), LEGAL),
        ("a d c", Some(2e9 - 2.0), "length"),
        ("a e c", Some(3e9 + 1.0), "length"),
        ("a c", None, "no edge leads from \"a\" to \"c\""),
        ("b c", None, "begins at \"b\""),
        ("a b", None, "does not end"),
        ("", None, "does not end"),
        ("a b c a b c", None, "twice"),
        ("a z c", None, "no vertex"),
    ] {
        says(graph.check(ends, &Vec::from_iter(claim.split_whitespace()), length), verdict);
    }
}

fn escape(text: &str, gold: u64, silver: u64) -> Escape {
    Escape::new(Universe::parse(text.as_bytes()).unwrap(), None, Purse { gold, silver }).unwrap()
}

#[test]
fn a_way_out_follows_each_rule_of_movement() {
    let escape = escape("3 3\n.B.\n.@G\n.EE", 2, 1);
    let way = |text| Claim { path: path(text), ..Claim::default() };
    for (claim, verdict) in [
        (way("1,1 1,0 2,0 2,1"), LEGAL),
        (way(""), "empty"),
        (way("1,0 2,0 2,1"), "not at the start"),
        (way("1,1 2"), "2 coordinates"),
        (way("1,1 1,2 1,3"), "outside"),
        (way("1,1 1,0 1,-1"), "outside"),
        (way("1,1 2,2"), "jumps"),
        (way("1,1 1,1 2,1"), "twice"),
        (way("1,1 0,1"), "bomb"),
        (way("1,1 2,1 2,2"), "past the escape"),
        (way("1,1 1,0"), "not at an escape"),
        (
            Claim { payments: Some(vec![]), ..way("1,1 1,2 2,2") },
            "number 0, but the trolls on the path 1",
        ),
        (Claim { payments: Some(vec![3]), ..way("1,1 1,2 2,2") }, "1 or 2 bars, not 3"),
        (
            Claim { payments: Some(vec![1]), gold: Some(2), ..way("1,1 1,2 2,2") },
            "it holds 1 gold, 1 silver",
        ),
        (Claim { gold: Some(2), ..way("1,1 1,2 2,2") }, "may hold at best 1 gold, 1 silver"),
        (
            Claim { bars: Some(3), start_gold: Some(2), start_silver: Some(1), ..way("1,1 2,1") },
            LEGAL,
        ),
        (Claim { bars: Some(2), ..way("1,1 2,1") }, "does not set out"),
        (Claim { start_silver: Some(2), ..way("1,1 2,1") }, "does not set out"),
    ] {
        says(escape.check(&claim), verdict);
    }
}

/// Every row of three trolls, small purse, way of paying and claimed ending, beside paying by hand.
#[test]
fn payments_are_legal_exactly_when_the_purse_allows() {
    for (metals, purse) in (0..8).flat_map(|metals| (0..16).map(move |purse| (metals, purse))) {
        let trolls = [0, 1, 2].map(|at| metals >> at & 1);
        let text = format!("5\n@{}E", String::from_iter(trolls.map(|metal| ['G', 'S'][metal])));
        let (escape, mut ends) = (escape(&text, purse % 4, purse / 4), Vec::new());
        let way = || Claim { path: path("0 1 2 3 4"), ..Claim::default() };
        for payments in (0..8).map(|doubled| [0, 1, 2].map(|at| 1 + (doubled >> at & 1))) {
            let start = [purse % 4, purse / 4].map(|bars| bars as i64);
            let end = trolls.iter().zip(payments).try_fold(start, |mut bars, (&metal, paid)| {
                (bars[metal], bars[1 - metal]) = (bars[metal] - paid, bars[1 - metal] + paid - 1);
                (bars[metal] >= 0).then_some(bars)
            });
            let (gold, silver) = (end.map(|end| end[0]), end.map(|end| end[1]));
            let verdict =
                escape.check(&Claim { payments: Some(payments.into()), gold, silver, ..way() });
            says(verdict, if end.is_some() { LEGAL } else { "too little" });
            ends.extend(end);
        }
        for [gold, silver] in (0..16).map(|end| [end % 4, end / 4]) {
            let verdict = escape.check(&Claim { gold: Some(gold), silver: Some(silver), ..way() });
            assert_eq!(verdict.is_ok(), ends.contains(&[gold, silver]), "{text} {purse}");
        }
    }
    says(
        escape("3\n@GE", 0, 5).check(&Claim { path: path("0 1 2"), ..Claim::default() }),
        "too little gold",
    );
}
