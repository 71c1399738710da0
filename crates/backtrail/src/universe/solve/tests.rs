//! Each method alone: against the brute force, and on larger universes against the others.

use super::{
    anneal::Annealer,
    graph::EXIT,
    graph::Graph,
    labels::Watch,
    method::{Fuel, Method, Standing, Task},
    routes::Routes,
    tree::Tree,
    walks::Walks,
    windows::Windows,
};
use crate::{
    Optimum, Search, Shape, Vectors,
    search::Control,
    universe::{
        Escape, Purse, Recipe, Universe,
        purse::Toll,
        twin::{every_path, small_escape},
    },
};

fn task(escape: &Escape, control: &Control) -> Option<Task> {
    escape.min_bars(&Search::new()).unwrap()?;
    let (graph, _) = Graph::new(&escape.universe, escape.start, control).unwrap();
    Some(Task::new(graph, escape.purse, &mut control.pacer()).unwrap())
}

/// Each small task that bombs do not seal, with its most gold in its own terms, or -1.
fn for_small_tasks(seeds: u64, mut test: impl FnMut(&Task, i64, &Control)) {
    let search = Search::new();
    let control = search.begin().unwrap();
    for escape in (0..seeds).map(small_escape) {
        let Some(task) = task(&escape, &control) else { continue };
        let paths = every_path(&escape);
        test(
            &task,
            paths.iter().map(|it| it.1 as i64 - task.spare_gold).max().unwrap_or(-1),
            &control,
        );
    }
}

/// Runs a method in many short turns, and after each holds its path and its bound to the truth.
#[track_caller]
fn play<'a, M: Method<'a>>(
    task: &'a Task,
    standing: &mut Standing,
    most: i64,
    work: i64,
    control: &Control,
) {
    let mut fuel = Fuel::new(control).unwrap();
    let mut method = M::new(task, &mut fuel).unwrap();
    for _ in 0..work / 2000 {
        fuel.add(2000);
        let goes_on = method.run(standing, &mut fuel).unwrap();
        let (gold, bound) = (standing.best.gold, standing.bound);
        assert!((gold..=bound).contains(&most), "{most} is not in {gold}..={bound}");
        if standing.is_settled() || !goes_on {
            break;
        }
    }
    if let path @ [_, ..] = &standing.best.path[..] {
        assert!(path.windows(2).all(|step| task.graph.neighbors(step[0]).contains(&step[1])));
        assert!((0..path.len()).all(|index| !path[..index].contains(&path[index])));
        assert_eq!(task.purse.gold_after(task.toll(path).unwrap()), standing.best.gold);
    }
}

#[test]
fn the_graph_holds_just_the_cells_of_the_paths() {
    let search = Search::new();
    for escape in (0..300).map(small_escape) {
        let escape = escape.with_purse(Purse { gold: 1000, silver: 1000 }).unwrap();
        let Some(Task { graph, .. }) = task(&escape, &search.begin().unwrap()) else { continue };
        let mut used = vec![false; escape.universe.cells().len()];
        for (path, _) in every_path(&escape) {
            path[..path.len() - 1].iter().for_each(|&cell| used[cell as usize] = true);
        }
        assert_eq!(graph.len() - 1, used.iter().filter(|&&used| used).count());
        assert!(graph.vertices().skip(1).all(|vertex| used[graph.cell(vertex) as usize]));
    }
}

#[test]
fn counting_and_walks_bound_the_gold() {
    let mut sharper = [0, 0];
    for_small_tasks(1000, |task, most, control| {
        let mut fuel = Fuel::new(control).unwrap();
        let mut bounds = vec![Standing::new(task).bound];
        let mut watch = Watch::new(task.graph.len());
        for is_wary in [false, true, true] {
            let mut walks = Walks::new(task, is_wary);
            while walks.grow(0, &mut watch, &mut fuel).unwrap() {}
            let balances = -(task.purse.gold as i32)..=walks.labels.highest() as i32;
            let ends = balances.flat_map(|balance| walks.labels.find(EXIT, balance));
            let tolls = ends.map(|end| Toll { balance: end.balance, trolls: end.trolls });
            bounds.push(tolls.map(|toll| task.purse.gold_after(toll)).max().unwrap_or(-1));
        }
        assert!(bounds.iter().all(|&bound| bound >= most), "{most} exceeds {bounds:?}");
        sharper[0] += usize::from(bounds[1] < bounds[0]);
        sharper[1] += usize::from(bounds[3] < bounds[1]);
    });
    assert!(sharper.iter().all(|&times| times > 10), "{sharper:?}");
}

#[test]
fn the_routes_and_the_tree_each_settle_everything_unaided() {
    for_small_tasks(2500, |task, most, control| {
        let mut standing = Standing::between(-1, Standing::new(task).bound);
        play::<Routes>(task, &mut standing, most, 1 << 30, control);
        assert!(standing.is_settled());
        let mut standing = Standing::between(-1, i64::from(u16::MAX));
        play::<Tree>(task, &mut standing, most, 1 << 30, control);
        assert!(standing.is_settled());
    });
}

#[test]
fn annealing_and_windows_find_the_best_paths() {
    let (mut behind, mut missed) = (0, [0, 0]);
    for_small_tasks(600, |task, most, control| {
        let start = || Standing { bound: most, ..Standing::new(task) };
        let (mut annealed, mut reopened) = (start(), start());
        behind += usize::from(!annealed.is_settled());
        play::<Annealer>(task, &mut annealed, most, 2_000_000, control);
        missed[0] += usize::from(!annealed.is_settled());
        if reopened.best.gold >= 0 {
            play::<Windows>(task, &mut reopened, most, 2_000_000, control);
            missed[1] += usize::from(!reopened.is_settled());
        }
    });
    assert!(
        behind > 100 && missed.iter().all(|&missed| missed < behind / 20),
        "{behind} {missed:?}"
    );
}

fn random(sizes: &[usize], [bombs, gold, silver]: [f64; 3], purse: Purse, seed: u64) -> Escape {
    let recipe = Recipe { bombs, gold, silver, seed, ..Recipe::default() };
    Escape::new(Universe::random(Shape::new(sizes).unwrap(), &recipe).unwrap(), None, purse)
        .unwrap()
}

fn most_gold(escape: &Escape, search: &Search) -> Option<crate::universe::Journey> {
    match escape.max_gold(search).unwrap() {
        Optimum::Proved(best) => Some(best),
        Optimum::Unsolvable => None,
        stopped => panic!("{stopped:?}"),
    }
}

/// The routes and the tree share no reasoning, so each checks the other where brute force cannot.
#[test]
fn the_methods_agree_on_universes_of_a_hundred_cells() {
    let search = Search::new();
    let control = search.begin().unwrap();
    let mut both_settled = 0;
    for seed in 0..120 {
        let sizes: &[usize] = if seed % 3 == 0 { &[5, 4, 5] } else { &[10, 10] };
        let shares = [[0.25, 0.15, 0.2], [0.3, 0.3, 0.2], [0.15, 0.45, 0.2], [0.2, 0.1, 0.6]];
        let purse =
            Purse { gold: seed % 5, silver: [6, 13, 20, 31, 100, 3, 16][seed as usize % 7] };
        let escape = random(sizes, shares[seed as usize % 4], purse, seed);
        let task = task(&escape, &control).unwrap();
        let most =
            most_gold(&escape, &search).map_or(-1, |it| it.end.gold as i64 - task.spare_gold);
        let [mut routed, mut divided] = [0; 2].map(|_| Standing::new(&task));
        play::<Routes>(&task, &mut routed, most, 10_000_000, &control);
        play::<Tree>(&task, &mut divided, most, 20_000_000, &control);
        both_settled += usize::from(routed.is_settled() && divided.is_settled());
    }
    assert!(both_settled > 60, "{both_settled}");
}

#[test]
fn the_path_is_the_same_on_any_threads_and_vectors() {
    for (sizes, silver, seed) in [(&[22, 22][..], 200, 1), (&[24, 24], 90, 2), (&[8, 8, 8], 250, 3)]
    {
        let bombs = if sizes.len() == 2 { 0.2 } else { 0.45 };
        let escape = random(sizes, [bombs, 0.15, 0.17], Purse { gold: 3, silver }, seed);
        let searches =
            (1..).zip(Vectors::ALL).map(|(n, level)| Search::new().threads(n).vectors(level));
        let journeys: Vec<_> =
            searches.map(|search| most_gold(&escape, &search).unwrap()).collect();
        assert!(journeys.iter().all(|journey| *journey == journeys[0]));
    }
}
