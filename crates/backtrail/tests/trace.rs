//! The three views of a search.

use std::time::Duration;

use backtrail::{
    Optimize, Problem, Search, Stop,
    queens::Queens,
    trace::{Candidate, Explain, Network, Trace},
};
use serde_json::Value;

fn text(trace: &Trace) -> String {
    let mut out = Vec::new();
    trace.write_text(&Search::new(), &mut out).unwrap();
    String::from_utf8(out).unwrap()
}

fn page_data(page: &str) -> Value {
    let data = page.split_once("type=\"application/json\">").unwrap().1;
    data.split_once("</script>").unwrap().0.parse().unwrap()
}

/// Strings of three bits, scored as numbers. The labels are as awkward as text can be.
struct Bits {
    honest: bool,
}

const AWKWARD: &str = "</script><b>&\u{1b}\u{ffff}";

impl Problem for Bits {
    type State = Vec<i64>;
    type Choice = i64;
    type Cursor = std::array::IntoIter<i64, 2>;

    fn root(&self) -> Vec<i64> {
        Vec::new()
    }
    fn is_solution(&self, bits: &Vec<i64>) -> bool {
        bits.len() == 3
    }
    fn cursor(&self, _: &Vec<i64>) -> Self::Cursor {
        [1, 0].into_iter()
    }
    fn next(&self, _: &Vec<i64>, bits: &mut Self::Cursor) -> Option<i64> {
        bits.next()
    }
    fn choose(&self, bits: &mut Vec<i64>, bit: i64) {
        bits.push(bit);
    }
    fn undo(&self, bits: &mut Vec<i64>, _: i64) {
        bits.pop();
    }
}

impl Optimize for Bits {
    fn score(&self, bits: &Vec<i64>) -> i64 {
        self.bound(bits)
    }
    fn bound(&self, bits: &Vec<i64>) -> i64 {
        (0..3).fold(0, |sum, at| 2 * sum + bits.get(at).unwrap_or(&1))
    }
}

impl Explain for Bits {
    fn describe(&self, bits: &Vec<i64>) -> String {
        format!("{bits:?}")
    }
    fn label(&self, _: &Vec<i64>, bit: i64) -> String {
        format!("{bit}{AWKWARD}")
    }
    fn candidates(&self, _: &Vec<i64>) -> Vec<Candidate<i64>> {
        [1, 0].map(Candidate::Viable)[usize::from(!self.honest)..].to_vec()
    }
}

#[test]
fn branch_and_bound_tells_why_it_prunes() {
    let text = text(&Trace::best(&Bits { honest: true }));
    assert_eq!(text.matches("this is a solution").count(), 1);
    assert!(text.contains("scores 7, the best so far") && text.ends_with("the best score is 7\n"));
    assert!(text.contains("scores 6--dead end (no better than 7)"), "{text}");
    assert!(text.contains("at most 3--dead end (no better than 7)"), "{text}");
}

#[test]
fn an_explanation_must_agree_with_the_cursor() {
    let trace = Trace::walk(Bits { honest: false }, None);
    let error = trace.write_text(&Search::new(), std::io::sink()).unwrap_err();
    assert!(error.to_string().contains("Explain::candidates"), "{error}");
}

#[test]
fn labels_stay_text_in_every_view() {
    let (trace, search) = (Trace::walk(Bits { honest: true }, None), Search::new());
    assert!(!text(&trace).contains('\u{1b}'));
    let picture = trace.picture(&search, AWKWARD).unwrap().text;
    assert!(picture.contains("1&lt;/script&gt;&lt;b&gt;&amp;"));
    assert!(!picture.contains("<b>") && !picture.contains(['\u{1b}', '\u{ffff}']));
    let data = page_data(&trace.page(&search, AWKWARD).unwrap().text);
    assert_eq!(data["title"], AWKWARD);
    assert_eq!(data["nodes"][1]["label"], format!("1{AWKWARD}"));
}

/// The choices and the solutions that a page shows or counts.
fn accounted(data: &Value) -> (u64, u64) {
    let nodes = data["nodes"].as_array().unwrap();
    let hidden = |what| nodes.iter().filter_map(|node| node["hidden"][what].as_u64()).sum::<u64>();
    let shown = |kind| nodes.iter().filter(|node| node["kind"] == kind).count() as u64;
    let solutions = shown("solution");
    (shown("state") + solutions - 1 + hidden("choices"), solutions + hidden("solutions"))
}

#[test]
fn a_folded_page_still_accounts_for_every_node() {
    let queens = Queens::new(10).unwrap();
    for limit in [None, Some(500)] {
        let trace = queens.trace(limit).unwrap();
        let page = trace.page(&Search::new(), "").unwrap();
        let (data, whole) = (page_data(&page.text), text(&trace));
        assert!(data["notice"].as_str().unwrap().contains("folded") && page.text.len() < 4 << 20);
        let solutions = limit.unwrap_or(724);
        assert_eq!(accounted(&data), (whole.matches("place\n").count() as u64, solutions));
        assert_eq!(page.solutions, Ok(solutions));
    }
}

#[test]
fn a_picture_shows_the_solution_that_ends_the_search() {
    let trace = Queens::new(12).unwrap().trace(Some(1)).unwrap();
    let picture = trace.picture(&Search::new(), "").unwrap().text;
    assert_eq!(picture.matches("<ellipse").count(), 1);
    assert!(picture.contains("folded"));
}

#[test]
fn a_stopped_view_says_so() {
    let search = Search::new().time_limit(Duration::from_millis(50));
    let view = Queens::new(20).unwrap().trace(None).unwrap().page(&search, "").unwrap();
    assert_eq!(view.solutions, Err(Stop::TimeLimit));
    assert!(page_data(&view.text)["notice"].as_str().unwrap().contains("Incomplete"));
}

/// Edges as from, to and cost; the search runs from place 0 to the highest.
struct Roads(Vec<(usize, usize, f64)>);

impl Network for Roads {
    fn start(&self) -> usize {
        0
    }
    fn targets(&self) -> Vec<usize> {
        self.0.iter().map(|road| road.1).max().into_iter().collect()
    }
    fn steps(&self, place: usize) -> Vec<(usize, f64)> {
        let from = self.0.partition_point(|road| road.0 < place);
        self.0[from..]
            .iter()
            .take_while(|road| road.0 == place)
            .map(|road| (road.1, road.2))
            .collect()
    }
    fn name(&self, place: usize) -> String {
        format!("p{place}")
    }
}

#[test]
fn a_shortest_path_shows_layers_predecessors_and_the_walk_back() {
    let roads = Roads(vec![(0, 1, 1.0), (0, 2, 5.0), (1, 0, 1.0), (1, 2, 1.5)]);
    let expected = "\
start at p0
layer at distance 0: p0
    explore p0
        p1: distance 1, predecessor p0
        p2: distance 5, predecessor p0
layer at distance 1: p1
    explore p1
        p0--dead end (already at distance 0)
        p2: distance 2.5, predecessor p1
layer at distance 2.5: p2
walk back
    p2 came from p1
    p1 came from p0
    p0 is the start
    print (this is a solution)
        length 2.5
        p0 → p1 → p2
";
    assert_eq!(text(&Trace::layers(roads)), expected);
}

#[test]
fn a_long_shortest_path_is_folded() {
    let trace = Trace::layers(Roads((0..100_000).map(|at| (at, at + 1, 1.0)).collect()));
    let page = trace.page(&Search::new(), "").unwrap().text;
    assert!(page.len() < 4 << 20);
    assert_eq!(accounted(&page_data(&page)).1, 1);
}
