//! Edge lists, CSV, DIMACS and Matrix Market.
#![no_main]

use backtrail::graph::{Graph, Reading};
use backtrail_fuzz::brief;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&flags, file)) = input.split_first() else { return };
    let weighted = (flags & 2 != 0).then_some(flags & 4 != 0);
    let Ok(graph) = Graph::parse(file, Reading { directed: flags & 1 != 0, weighted }) else {
        return;
    };
    let ends = [0, graph.vertices() as u32 - 1];
    assert_eq!(graph.vertex(graph.name(ends[1])).unwrap(), ends[1]);
    let Ok(path) = graph.shortest_path(&brief(), ends) else { return };
    let Ok(distances) = graph.distances(&brief(), 0) else { return };
    let distance = distances.distance(ends[1]);
    assert_eq!(path.is_some(), distance.is_some());
    if let Some(path) = path {
        let names: Vec<_> = path.iter().map(|&vertex| graph.name(vertex)).collect();
        assert!(graph.length(&path).is_finite());
        graph.check(ends, &names, distance.filter(|&distance| distance < 1e12)).unwrap();
    }
});
