//! The plain walk over affordable paths. Its order is frozen, since checkpoints depend on it.

use super::{Cell, Escape, map::Directions, purse::Toll};
use crate::{Fingerprint, Optimize, Problem};

pub(super) struct Paths(pub Escape);

/// A path from the start that enters no cell twice.
#[derive(Clone)]
pub(super) struct Trail {
    pub path: Vec<u32>,
    pub toll: Toll,
    entered: Vec<u64>,
}

impl Trail {
    pub fn new(escape: &Escape) -> Self {
        let entered = vec![0; escape.universe.cells().len().div_ceil(64)];
        let mut trail = Self { path: Vec::new(), toll: Toll::default(), entered };
        trail.enter(escape.start, Cell::Empty);
        trail
    }

    #[inline]
    pub fn head(&self) -> u32 {
        self.path[self.path.len() - 1]
    }

    #[inline]
    pub fn contains(&self, cell: u32) -> bool {
        self.entered[cell as usize / 64] >> (cell % 64) & 1 == 1
    }

    #[inline]
    pub fn enter(&mut self, cell: u32, kind: Cell) {
        self.entered[cell as usize / 64] ^= 1 << (cell % 64);
        self.path.push(cell);
        self.toll = self.toll + Toll::of(kind);
    }

    #[inline]
    pub fn leave(&mut self, cell: u32, kind: Cell) {
        self.entered[cell as usize / 64] ^= 1 << (cell % 64);
        self.path.pop();
        self.toll = self.toll - Toll::of(kind);
    }
}

impl Problem for Paths {
    type State = Trail;
    type Choice = u32;
    type Cursor = Directions;

    fn root(&self) -> Trail {
        Trail::new(&self.0)
    }

    #[inline]
    fn is_solution(&self, trail: &Trail) -> bool {
        self.0.universe.at(trail.head()) == Cell::Escape
    }

    #[inline]
    fn cursor(&self, trail: &Trail) -> Directions {
        self.0.universe.directions(trail.head())
    }

    #[inline]
    fn next(&self, trail: &Trail, directions: &mut Directions) -> Option<u32> {
        let Escape { universe, purse, .. } = &self.0;
        directions.map(|direction| universe.step(trail.head(), direction)).find(|&cell| {
            let kind = universe.at(cell);
            kind != Cell::Bomb
                && !trail.contains(cell)
                && purse.affords(trail.toll + Toll::of(kind))
        })
    }

    #[inline]
    fn choose(&self, trail: &mut Trail, cell: u32) {
        trail.enter(cell, self.0.universe.at(cell));
    }

    #[inline]
    fn undo(&self, trail: &mut Trail, cell: u32) {
        trail.leave(cell, self.0.universe.at(cell));
    }

    fn bytes(&self, trail: &Trail) -> usize {
        8 * trail.entered.len() + 4 * trail.path.capacity()
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        Some(self.0.fingerprint())
    }
}

impl Optimize for Paths {
    fn score(&self, trail: &Trail) -> i64 {
        self.0.purse.gold_after(trail.toll)
    }

    fn bound(&self, trail: &Trail) -> i64 {
        let (purse, toll) = (self.0.purse, trail.toll);
        (purse.bars() - i64::from(toll.trolls)).min(purse.ideal() - i64::from(toll.gold()))
    }
}
