//! The table once many rests have been reached: arrays with a cell for every one.
//!
//! Each letter that is still in play is an axis, the rarest outermost. Taking a word is then the
//! same step from every cell that it fits, so whole rows are added at a time. The inner axes make a
//! block, which stays in the cache while all the words that share their outer letters are taken.

use std::{
    ops::Range,
    sync::{PoisonError, RwLock},
};

use super::{
    Sweep,
    number::{LANES, Number},
    sparse::Sparse,
    step::Step,
};
use crate::{Stop, anagram::bag::Bag, search::Reservation};

/// The most cells in a block.
const BLOCK: usize = 1 << 13;
/// Arrays are faster than a hash table even when only one cell in this many is filled.
const SPARSEST: usize = 100;

/// A layer of cells for each number of words used. A layer that is all zeros is left empty; the
/// others have room for a vector that begins at their last cell.
pub(super) type Block<T> = RwLock<Vec<Vec<T>>>;

pub(super) struct Dense<'a, T> {
    blocks: Vec<Block<T>>,
    /// The place of a block's outermost axis.
    inner: usize,
    /// The numbers of words used that can have a layer.
    layers: Range<usize>,
    memory: Reservation<'a>,
}

impl<T> Dense<'_, T> {
    pub fn into_cells(self) -> impl Iterator<Item = T> {
        self.blocks.into_iter().flat_map(unlocked).flatten()
    }
}

fn unlocked<T>(block: Block<T>) -> Vec<Vec<T>> {
    block.into_inner().unwrap_or_else(PoisonError::into_inner)
}

/// The layer for `used` words, which is made if it is not there.
#[inline]
pub(super) fn layer<T: Number>(layers: &mut Vec<Vec<T>>, used: usize, cells: usize) -> &mut [T] {
    if layers.len() <= used {
        layers.resize_with(used + 1, Vec::new);
    }
    if layers[used].is_empty() {
        // Pages that the system zeroes are copied on their first write, which stalls every core.
        layers[used].reserve_exact(cells + LANES);
        layers[used].resize(cells + LANES, std::hint::black_box(T::default()));
    }
    &mut layers[used]
}

impl<'a, const N: usize, T: Number> Sweep<'a, N, T> {
    pub(super) fn extent(&self, place: usize) -> usize {
        self.menu.packing.count(self.menu.whole.bag, place) + 1
    }

    /// The cells that these axes span.
    pub(super) fn cells(&self, places: &Range<usize>) -> usize {
        places.clone().map(|place| self.extent(place)).fold(1, usize::saturating_mul)
    }

    /// The cell of `bag` in an array with these axes.
    pub(super) fn index(&self, bag: Bag<N>, places: &Range<usize>) -> usize {
        let digit = |at, place| at * self.extent(place) + self.menu.packing.count(bag, place);
        places.clone().fold(0, digit)
    }

    /// The axes of a block while the letter at `place` is used up.
    fn inner(&self, place: usize) -> Range<usize> {
        let places = self.menu.packing.places();
        let fits = |&first: &usize| self.cells(&(first..places)) <= BLOCK;
        (place + 1..places).find(fits).unwrap_or(places)..places
    }

    /// The layers that using up the letter at `place` can reach: each word takes at least one.
    fn deepened(&self, layers: &Range<usize>, place: usize) -> Range<usize> {
        layers.start..(layers.end + self.extent(place) - 1).min(self.budget + 1)
    }

    /// The most memory that using up the letter at `place` can take.
    fn bytes(&self, layers: &Range<usize>, place: usize) -> usize {
        let (inner, layers) = (self.inner(place), self.deepened(layers, place));
        let cells = (self.cells(&inner) + LANES) * layers.len();
        self.cells(&(place..inner.start)).saturating_mul(cells * T::BYTES + 48 * (2 + layers.end))
    }

    fn layers(&self, table: &Sparse<N, T>) -> Range<usize> {
        let used = || table.cells.iter().map(|&(rest, _)| super::used(self.budget, rest));
        used().min().unwrap_or(0)..used().max().unwrap_or(0) + 1
    }

    /// The most rests for which a hash table is the better way to use up the letter at `place`.
    pub(super) fn most_for_hashing(&self, table: &Sparse<N, T>, place: usize) -> usize {
        let (layers, places) = (self.layers(table), self.menu.packing.places());
        let bytes = self.bytes(&layers, place);
        if bytes == usize::MAX || self.control.affordable(bytes) < bytes {
            return usize::MAX;
        }
        self.cells(&(place..places)) * self.deepened(&layers, place).len() / SPARSEST
    }

    /// The table as arrays for the letters from `first` on.
    pub(super) fn densify(
        &mut self,
        table: Sparse<N, T>,
        first: usize,
    ) -> Result<Dense<'a, T>, Stop> {
        let (inner, layers) = (self.inner(first), self.layers(&table));
        let (outer, cells) = (first..inner.start, self.cells(&inner));
        let memory = self.control.reserve(self.bytes(&layers, first))?;
        let mut blocks = vec![Vec::new(); self.cells(&outer)];
        for (rest, ways) in table.cells {
            self.pacer.tick()?;
            let block = &mut blocks[self.index(rest.bag, &outer)];
            layer(block, super::used(self.budget, rest), cells)[self.index(rest.bag, &inner)] =
                ways;
        }
        let blocks = blocks.into_iter().map(RwLock::new).collect();
        Ok(Dense { blocks, inner: inner.start, layers, memory })
    }

    /// Uses up the letter at `place` in every way.
    pub(super) fn dense_step(&mut self, table: &mut Dense<T>, place: usize) -> Result<(), Stop> {
        let inner = self.inner(place);
        let cells = self.cells(&inner);
        table.memory.resize(self.bytes(&table.layers, place))?;
        table.layers = self.deepened(&table.layers, place);
        if table.inner < inner.start {
            // There is one block left, and its outermost axis is the letter's.
            let whole = table.blocks.pop().map(unlocked).unwrap_or_default();
            let part = |slice: usize, layer: &Vec<T>| match layer.get(slice * cells..) {
                Some(rest @ [_, ..]) => [&rest[..cells], &vec![T::default(); LANES]].concat(),
                _ => Vec::new(),
            };
            let block = |slice| RwLock::new(whole.iter().map(|layer| part(slice, layer)).collect());
            (table.blocks, table.inner) =
                ((0..self.extent(place)).map(block).collect(), inner.start);
        }

        let classes = self.classes(place)?;
        let (before, words) =
            (self.words_done, classes.iter().map(|class| class.size).sum::<usize>());
        self.words_done += words;
        Step::new(self, &table.blocks, place..inner.start, classes)?
            .run(|share| self.report(before as f64 + share * words as f64))?;
        table.blocks.truncate(table.blocks.len() / self.extent(place));
        Ok(())
    }
}
