//! Each sweep on its own, whichever of them the plan would choose.

use fastrand::Rng;

use super::*;
use crate::{Search, Vectors};

/// A grid with about one in `gaps` of its inner edges missing: those across, or those down.
fn grid(height: u32, width: u32, gaps: u32, ends: [u32; 2], random: &mut Rng) -> Block {
    let mut edges = Vec::new();
    for cell in 0..height * width {
        let (row, column) = (cell / width, cell % width);
        // Gaps of one kind only leave the grid in one block.
        let is_gap = |is_inner: bool, random: &mut Rng| is_inner && random.u32(..gaps) == 0;
        if column > 0 && !is_gap(gaps.is_multiple_of(2) && (1..height - 1).contains(&row), random) {
            edges.push([cell, cell - 1]);
        }
        if row > 0 && !is_gap(gaps % 2 == 1 && (1..width - 1).contains(&column), random) {
            edges.push([cell, cell - width]);
        }
    }
    let mut block = Block::new(ends);
    for cell in 0..height * width {
        let near = edges.iter().filter(|edge| edge.contains(&cell));
        block.push(cell, near.map(|[one, other]| (one ^ other ^ cell, 1)));
    }
    block
}

fn backtrack(block: &Block, path: &mut Vec<u32>) -> u64 {
    let here = path[path.len() - 1];
    if here == block.ends[1] {
        return 1;
    }
    let mut count = 0;
    for next in block.neighbors(here) {
        if !path.contains(&next) {
            path.push(next);
            count += backtrack(block, path);
            path.pop();
        }
    }
    count
}

/// Holds every dense sweep of the block to `count`, and returns how many there are.
fn dense_sweeps_agree(block: &Block, count: &BigUint, case: usize) -> usize {
    let search = Search::new().vectors(Vectors::ALL[case % 4]).threads(1 + case % 3);
    let control = search.begin().unwrap();
    let agree =
        |dense: &Dense| assert_eq!(&dense.count(&control, &|_| {}).unwrap(), count, "{case}");
    Dense::all(block).inspect(agree).count()
}

#[test]
fn dense_arrays_agree_with_backtracking_between_any_two_cells() {
    let (mut random, mut sweeps) = (Rng::with_seed(7), 0);
    for (case, ends) in (0..20).flat_map(|one| (0..one).map(move |other| [one, other])).enumerate()
    {
        let block = grid(4, 5, random.u32(4..30), ends, &mut random);
        sweeps += dense_sweeps_agree(&block, &backtrack(&block, &mut vec![ends[0]]).into(), case);
    }
    // Arrows sweep each grid both ways, and brackets those with ends on opposite sides.
    assert_eq!(sweeps, 2 * 190 + 5 * 5 + 4 * 4);
}

#[test]
fn dense_arrays_agree_with_hashed_states() {
    let (mut random, search) = (Rng::with_seed(8), Search::new());
    let control = search.begin().unwrap();
    for case in 0..120 {
        let (height, width) = (random.u32(2..=5 + case / 20), random.u32(4..=5 + case / 24));
        let (last, one) = (height * width - 1, random.u32(..height * width));
        let ends = match case % 2 {
            0 => [one % width, last - random.u32(..width)],
            _ => [one, (one + random.u32(1..=last)) % (last + 1)],
        };
        let [block, same] =
            [0; 2].map(|_| grid(height, width, 6 + case % 53, ends, &mut random.clone()));
        let contracted = same.contracted(&mut control.pacer()).unwrap();
        let mut order = Order::choose(&contracted, f64::INFINITY, &control).unwrap().unwrap();
        // Claiming more width than it has tries the wider word.
        order.width += case as usize % 3 / 2 * 12;
        let count = hashed::count(&contracted, &order, &control, &|_| {}).unwrap();
        assert!(dense_sweeps_agree(&block, &count, case as usize / 2) > 0);
    }
}
