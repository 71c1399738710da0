//! Mazes: text, line drawings, pictures, Moving AI maps and arrays.
#![no_main]

use backtrail::maze::{Format, Maze, Reading};
use backtrail_fuzz::{brief, claimed};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&flags, file)) = input.split_first() else { return };
    let given = |bit: u8, text: &str| (flags & bit != 0).then(|| text.into());
    let (wall, from, to) = (given(1, "1"), given(2, "1,1"), given(4, "2,2"));
    let maze = Maze::parse(file, &Reading { wall, from, to, ..Reading::default() });
    let Ok(maze) = maze.and_then(|maze| maze.with_diagonals(flags & 8 != 0)) else { return };
    if maze.shape().cells() > 1 << 16 {
        return;
    }
    let Ok(path) = maze.shortest_path(&brief()) else { return };
    if let Ok(distances) = maze.distances(&brief()) {
        let reached = maze.targets().unwrap().iter().filter_map(|&target| distances.get(target));
        let gap = reached.reduce(f64::min).unwrap_or(-1.0)
            - path.as_ref().map_or(-1.0, |path| maze.length(path));
        assert!(gap.abs() < 1e-6);
    }
    let Some(path) = path else { return };
    let positions: Vec<_> = path.iter().map(|&cell| claimed(maze.position(cell))).collect();
    maze.check(&positions, Some(maze.length(&path))).unwrap();
    let _ = maze.draw(&path);
    if flags & 16 != 0 {
        let _ = maze.write_picture(&path, Format::Png, &mut std::io::sink());
    }
});
