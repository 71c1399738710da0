//! The plain walk, less the steps after which the bars cannot last to an escape.
//!
//! At each fork it floods back from the escapes through the cells not yet entered. The paths and
//! their order are those of the plain walk.

use super::{
    Cell, Escape,
    flood::Flood,
    map::Directions,
    plain::{Paths, Trail},
};
use crate::{Fingerprint, Problem};

/// In a larger universe a flood at every step would cost more than it saves.
const MOST_CELLS: usize = 20_000;

pub(super) struct Lookahead {
    paths: Paths,
    /// Each cell's neighbours that a path can go on from. Empty if the universe is too large.
    beside: Vec<Vec<u32>>,
    escapes: Vec<u32>,
    is_hopeless: bool,
}

pub(super) struct Scout {
    pub trail: Trail,
    /// For each cell of the trail, the directions worth taking from it.
    worthwhile: Vec<Directions>,
    /// For each cell, the latest flood to reach it.
    reached: Vec<u64>,
    floods: u64,
    flood: Flood,
}

impl Lookahead {
    /// If the escape `is_hopeless`, the walk has nothing to try.
    pub fn new(escape: &Escape, is_hopeless: bool) -> Self {
        let universe = &escape.universe;
        let cells =
            0..if universe.cells().len() > MOST_CELLS { 0 } else { universe.cells().len() as u32 };
        let is_passable = |&cell: &u32| !matches!(universe.at(cell), Cell::Bomb | Cell::Escape);
        let beside =
            cells.clone().map(|cell| universe.neighbors(cell).filter(is_passable).collect());
        let escapes = cells.filter(|&cell| universe.at(cell) == Cell::Escape).collect();
        Self { paths: Paths(escape.clone()), beside: beside.collect(), escapes, is_hopeless }
    }

    fn worthwhile(&self, scout: &mut Scout) -> Directions {
        let (universe, trail) = (&self.paths.0.universe, &scout.trail);
        if self.paths.is_solution(trail) {
            return Directions(0);
        }
        let open = self
            .paths
            .cursor(trail)
            .filter(|&direction| self.paths.next(trail, &mut Directions(1 << direction)).is_some());
        let open = Directions(open.fold(0, |set, direction| set | 1 << direction));
        if open.0.count_ones() < 2 || self.beside.is_empty() {
            return open;
        }
        let head = trail.head();
        self.flood(scout, open.map(|direction| universe.step(head, direction)));
        let is_reached = |&direction: &u8| {
            scout.reached[universe.step(head, direction) as usize] == scout.floods
        };
        Directions(open.filter(is_reached).fold(0, |set, direction| set | 1 << direction))
    }

    /// Marks the cells from which the bars in hand last to an escape, until all `wanted` are.
    fn flood(&self, scout: &mut Scout, wanted: impl Iterator<Item = u32>) {
        let Escape { universe, purse, .. } = &self.paths.0;
        let Scout { trail, reached, floods, flood, .. } = scout;
        *floods += 1;
        flood.begin(&self.escapes);
        self.escapes.iter().for_each(|&cell| reached[cell as usize] = *floods);
        let bars = purse.bars() - i64::from(trail.toll.trolls);
        for wanted in wanted {
            while reached[wanted as usize] != *floods {
                let Some(cell) = flood.pop() else { return };
                for &next in &self.beside[cell as usize] {
                    let is_troll = universe.at(next).is_troll();
                    if reached[next as usize] != *floods
                        && !trail.contains(next)
                        && (bars > flood.trolls.into() || !is_troll)
                    {
                        reached[next as usize] = *floods;
                        flood.push(next, is_troll);
                    }
                }
            }
        }
    }
}

impl Problem for Lookahead {
    type State = Scout;
    type Choice = u32;
    type Cursor = Directions;

    fn root(&self) -> Scout {
        let (trail, reached) = (self.paths.root(), vec![0; self.beside.len()]);
        let (worthwhile, floods, flood) = Default::default();
        let mut scout = Scout { trail, worthwhile, reached, floods, flood };
        let first = if self.is_hopeless { Directions(0) } else { self.worthwhile(&mut scout) };
        scout.worthwhile.push(first);
        scout
    }

    fn is_solution(&self, scout: &Scout) -> bool {
        self.paths.is_solution(&scout.trail)
    }

    fn cursor(&self, scout: &Scout) -> Directions {
        scout.worthwhile[scout.worthwhile.len() - 1]
    }

    fn next(&self, scout: &Scout, directions: &mut Directions) -> Option<u32> {
        Some(self.paths.0.universe.step(scout.trail.head(), directions.next()?))
    }

    fn choose(&self, scout: &mut Scout, cell: u32) {
        self.paths.choose(&mut scout.trail, cell);
        let directions = self.worthwhile(scout);
        scout.worthwhile.push(directions);
    }

    fn undo(&self, scout: &mut Scout, cell: u32) {
        scout.worthwhile.pop();
        self.paths.undo(&mut scout.trail, cell);
    }

    fn bytes(&self, scout: &Scout) -> usize {
        self.paths.bytes(&scout.trail) + 8 * (scout.worthwhile.capacity() + scout.reached.len())
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.paths.0.fingerprint().method("lookahead", 1))
    }
}
