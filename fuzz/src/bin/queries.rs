//! Queries on a maze, and Moving AI scenarios.
#![no_main]

use std::sync::LazyLock;

use backtrail::maze::{Maze, Queries, Reading};
use backtrail_fuzz::brief;

static MAZE: LazyLock<Maze> = LazyLock::new(|| {
    Maze::parse(include_bytes!("../../../examples/maze.txt"), &Reading::default()).unwrap()
});

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(queries) = Queries::parse(input, &MAZE) else { return };
    let mut router = MAZE.router();
    for &ends in queries.ends.iter().take(4) {
        assert!(ends.iter().all(|&cell| MAZE.is_open(cell)));
        if let Ok(Some(path)) = router.path(&brief(), ends) {
            assert_eq!([path[0], path[path.len() - 1]], ends);
        }
    }
});
