//! A universe in which the purse never decides, so that its paths are a maze's.

use super::{Cell, Escape, Purse};
use crate::{
    Fingerprint, Result,
    paths::{Legend, Map, Paths},
    search::Control,
    trace::Stage,
};

struct Floor(Escape);

/// The paths, if the purse can pay every troll at once or can pay none.
pub(super) fn paths(escape: &Escape, control: &Control) -> Result<Option<Paths>> {
    let (cells, Purse { gold, silver }) = (escape.universe.cells(), escape.purse);
    let count = |kind| cells.iter().filter(|&&cell| cell == kind).count() as u64;
    if gold + silver > 0 && (gold < count(Cell::Gold) || silver < count(Cell::Silver)) {
        return Ok(None);
    }
    let escapes: Vec<_> =
        (0..).zip(cells).filter(|it| *it.1 == Cell::Escape).map(|it| it.0).collect();
    Paths::new(Floor(escape.clone()), escape.start, &escapes, control).map(Some)
}

impl Map for Floor {
    fn places(&self) -> usize {
        self.0.universe.cells().len()
    }

    fn steps(&self, place: u32, mut step: impl FnMut(u32, f64)) {
        let Escape { universe, purse, .. } = &self.0;
        let is_open = |&cell: &u32| match universe.at(cell) {
            Cell::Bomb => false,
            kind => !kind.is_troll() || purse.bars() > 0,
        };
        // A step out of a closed cell would have no step back, and so make the map directed.
        if is_open(&place) {
            universe.neighbors(place).filter(is_open).for_each(|cell| step(cell, 1.0));
        }
    }

    fn unit(&self) -> f64 {
        1.0
    }
}

impl Legend for Floor {
    fn fingerprint(&self) -> Fingerprint {
        self.0.fingerprint()
    }

    fn name(&self, place: u32) -> String {
        self.0.universe.name(place)
    }

    fn show(&self, path: &[u32]) -> String {
        self.0.universe.route(path)
    }

    fn stage(&self) -> Option<Stage> {
        None
    }
}
