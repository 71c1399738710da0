//! Listing and counting simple paths, beside plain backtracking.

use backtrail::{
    BigUint, Error, Listing, Search, Shape, Stop,
    graph::{Builder, Graph},
    maze::Maze,
    paths::Paths,
};

fn listed(paths: &Paths, search: &Search, limit: Option<u64>) -> String {
    let mut out = Vec::new();
    let render = |path: &[u32], out: &mut Vec<u8>| out.extend(format!("{path:?}\n").bytes());
    paths.write(search, &mut Listing::to_writer(&mut out).limit(limit), render).unwrap();
    String::from_utf8(out).unwrap()
}

/// Returns how many paths there are.
fn agree_with_backtracking(paths: &Paths, case: usize) -> usize {
    let plain = listed(paths, &Search::new().plain(true).threads(1), None);
    let (search, count) = (Search::new().threads(1 + case % 4), plain.lines().count());
    assert!(listed(paths, &search, None) == plain, "case {case}");
    // With little memory it takes the walk for large maps.
    assert!(listed(paths, &search.clone().memory_limit(8 << 20), None) == plain, "case {case}");
    assert_eq!(paths.count(&search).unwrap(), count.into(), "case {case}");
    assert_eq!(paths.solutions().count(), count, "case {case}");
    count
}

fn graph(vertices: u32, edges: impl IntoIterator<Item = [u32; 2]>, directed: bool) -> Graph {
    let mut builder = Builder::default();
    for vertex in 0..vertices {
        builder.vertex(&vertex.to_string()).unwrap();
    }
    edges.into_iter().for_each(|ends| builder.edge(ends, None).unwrap());
    builder.build(directed)
}

fn open(sizes: [usize; 2]) -> Paths {
    let maze = Maze::new(Shape::new(sizes).unwrap(), &vec![false; sizes[0] * sizes[1]]).unwrap();
    let maze =
        maze.with_start(0).unwrap().with_targets(&[(sizes[0] * sizes[1] - 1) as u32]).unwrap();
    maze.paths(&Search::new()).unwrap()
}

#[test]
fn random_graphs() {
    let mut random = fastrand::Rng::with_seed(1);
    let mut many = 0;
    for case in 0..400 {
        let vertices = random.u32(1..16);
        let edges: Vec<_> = (0..random.u32(..5 * vertices / 2 + 1))
            .map(|_| [0; 2].map(|_| random.u32(..vertices)))
            .collect();
        let ends = [0; 2].map(|_| random.u32(..vertices));
        let paths = graph(vertices, edges, case % 5 == 0).paths(&Search::new(), ends).unwrap();
        many += usize::from(agree_with_backtracking(&paths, case) > 10);
    }
    assert!(many > 40, "{many}");
}

#[test]
fn random_mazes_with_any_ends() {
    let mut random = fastrand::Rng::with_seed(2);
    let mut many = 0;
    for case in 0..300 {
        let diagonal = case % 7 == 0;
        let (rows, columns) =
            if diagonal { (3, 4) } else { (random.usize(1..7), random.usize(2..7)) };
        let mut cells: Vec<_> =
            (0..rows * columns).map(|_| if random.u8(..7) == 0 { '+' } else { ' ' }).collect();
        let ends = random.choose_multiple(0..cells.len(), 2 + case % 3);
        ends.iter().for_each(|&end| cells[end] = 't');
        cells[ends[random.usize(..ends.len())]] = 's';
        let lines: Vec<_> = cells.chunks(columns).map(String::from_iter).collect();
        let maze = Maze::parse(
            format!("{rows} {columns}\n{}\n", lines.join("\n")).as_bytes(),
            &Default::default(),
        )
        .unwrap();
        let paths = maze.with_diagonals(diagonal).unwrap().paths(&Search::new()).unwrap();
        many += usize::from(agree_with_backtracking(&paths, case) > 10);
    }
    assert!(many > 60, "{many}");
}

/// OEIS A007764.
#[test]
fn open_grids_have_the_published_counts() {
    for (side, count) in [
        (5, "8512"),
        (8, "789360053252"),
        (11, "1568758030464750013214100"),
        (12, "182413291514248049241470885236"),
    ] {
        assert_eq!(open([side; 2]).count(&Search::new()).unwrap().to_string(), count);
    }
}

#[test]
fn long_thin_maps_have_counts_of_any_size() {
    // A ladder's path is settled by the rail that it takes between each two rungs.
    assert_eq!(open([2, 3000]).count(&Search::new()).unwrap(), BigUint::from(2u8).pow(2999));
    let diamonds = (0..500)
        .flat_map(|at| [[0, 1], [0, 2], [1, 3], [2, 3]].map(|edge| edge.map(|end| 3 * at + end)));
    let paths = graph(1501, diamonds, false).paths(&Search::new(), [0, 1500]).unwrap();
    assert_eq!(paths.count(&Search::new()).unwrap(), BigUint::from(2u8).pow(500));
}

#[test]
fn ends_anywhere_in_a_grid_count_alike_from_every_side() {
    let count = |[start, target]: [[u32; 2]; 2]| {
        let maze = Maze::new(Shape::new([11, 11]).unwrap(), &[false; 121]).unwrap();
        let maze = maze.with_start(11 * start[0] + start[1]).unwrap();
        let paths = maze.with_targets(&[11 * target[0] + target[1]]).unwrap().paths(&Search::new());
        // Hashed states would not fit.
        paths.unwrap().count(&Search::new().memory_limit(1 << 20)).unwrap()
    };
    for ends in [[[3, 2], [6, 8]], [[0, 1], [0, 7]], [[0, 4], [5, 10]]] {
        let turned = ends.map(|[row, column]| [column, 10 - row]);
        assert_eq!(count(ends), count(turned));
        assert_eq!(count(ends), count([ends[1], ends[0]]));
    }
}

#[test]
fn corridors_may_have_more_ways_than_a_word_holds() {
    // A ring of diamonds, which the ends cut into arcs of 40 and of 70.
    let diamond =
        |at: u32| [[0, 1], [0, 2], [1, 3], [2, 3]].map(|edge| edge.map(|end| (3 * at + end) % 330));
    let paths = graph(330, (0..110).flat_map(diamond), false).paths(&Search::new(), [0, 120]);
    let expected = (1u128 << 40) + (1 << 70);
    assert_eq!(paths.unwrap().count(&Search::new()).unwrap(), expected.into());
}

#[test]
fn a_trace_takes_a_corridor_as_one_step() {
    let maze = Maze::parse(b"+++++\n+s  +\n+++ +\n+t  +\n+++ +\n+++++\n", &Default::default());
    let (paths, mut text) = (maze.unwrap().paths(&Search::new()).unwrap(), Vec::new());
    assert_eq!(paths.trace(None).write_text(&Search::new(), &mut text).unwrap(), 1);
    let text = String::from_utf8(text).unwrap();
    let moves = text
        .lines()
        .map(str::trim)
        .filter(|line| line.ends_with("steps") || line.starts_with("explore"));
    let expected = [
        "explore (1, 1)",
        "right, 4 steps",
        "explore (3, 3), a junction of 2 ways",
        "explore (4, 3)",
        "left, 2 steps",
        "explore (3, 1)",
    ];
    assert_eq!(moves.collect::<Vec<_>>(), expected);
}

#[test]
fn a_dead_region_costs_nothing() {
    // Vertex 0 leads first into a clique whose only way out is back through 0.
    let clique = (0..60).flat_map(|one| (0..one).map(move |other| [other, one]));
    let paths = graph(61, clique.chain([[0, 60]]), false).paths(&Search::new(), [0, 60]).unwrap();
    assert_eq!(listed(&paths, &Search::new(), None), "[0, 60]\n");
    assert_eq!(paths.count(&Search::new()).unwrap(), 1u8.into());
    assert_eq!(listed(&open([200, 200]), &Search::new(), Some(20)).lines().count(), 20);
}

#[test]
fn a_list_keeps_to_the_memory_limit() {
    // The map's lists take 2 MB, and the first path has 90,000 places.
    let paths = open([300, 300]);
    let list = |megabytes: usize, letters| {
        let (search, mut out) =
            (Search::new().threads(1).memory_limit(megabytes << 20), Vec::new());
        let spell = |_, text: &mut Vec<u8>| text.resize(text.len() + letters, b'.');
        paths.write_spelled(
            &search,
            &mut Listing::to_writer(&mut out).limit(1),
            &spell,
            |_, _, _| {},
        )
    };
    assert!(list(32, 1).is_ok());
    for stopped in [list(1, 1), list(32, 400)] {
        assert!(matches!(stopped, Err(Error::Stopped(it)) if it.reason == Stop::MemoryLimit));
    }
}

#[test]
fn a_count_that_cannot_fit_says_how_wide_its_frontier_is() {
    let search = Search::new().memory_limit(1 << 20);
    let complete = Graph::complete(18).unwrap().paths(&search, [0, 1]).unwrap();
    for (paths, width) in [(open([20, 20]), 20), (complete, 17)] {
        let Err(Error::Stopped(stopped)) = paths.count(&search) else { panic!("it cannot fit") };
        assert_eq!(stopped.reason, Stop::MemoryLimit);
        assert!(stopped.to_string().contains(&format!("{width} places wide")), "{stopped}");
    }
}
