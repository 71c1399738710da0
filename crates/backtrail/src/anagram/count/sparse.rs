//! The table while few rests have been reached: a hash table of those.

use std::hash::BuildHasher;

use hashbrown::{DefaultHashBuilder, HashMap};

use super::{Class, Sweep, number::Number};
use crate::{
    Stop,
    anagram::{
        bag::{Scan, Shelf},
        menu::{Rest, UNLIMITED},
    },
    search::{Control, Reservation},
};

/// The index is in parts, so that growing one never holds up a stop.
const PARTS: usize = 64;

/// In how many ways each rest is reached.
pub(super) struct Sparse<'a, const N: usize, T> {
    pub cells: Vec<(Rest<N>, T)>,
    index: Vec<HashMap<Rest<N>, usize>>,
    parting: DefaultHashBuilder,
    memory: Reservation<'a>,
}

impl<'a, const N: usize, T: Number> Sparse<'a, N, T> {
    pub fn new(control: &'a Control) -> Result<Self, Stop> {
        let index = vec![HashMap::default(); PARTS];
        Ok(Self {
            cells: Vec::new(),
            index,
            parting: Default::default(),
            memory: control.reserve(0)?,
        })
    }

    #[inline]
    pub fn cell(&mut self, rest: Rest<N>) -> Result<&mut T, Stop> {
        const BLOCK: usize = 1024;
        let (part, next) = ((self.parting.hash_one(rest) >> 40) as usize % PARTS, self.cells.len());
        let at = *self.index[part].entry(rest).or_insert(next);
        if at == next {
            if next.is_multiple_of(BLOCK) {
                // The cell, its bag on a shelf, and its slot in an index that may be half empty.
                let each =
                    T::BYTES + 2 * size_of::<Rest<N>>() + 9 * size_of::<(Rest<N>, usize)>() / 4;
                self.memory.resize((next + BLOCK) * each)?;
            }
            self.cells.push((rest, T::default()));
        }
        Ok(&mut self.cells[at].1)
    }
}

impl<'a, const N: usize, T: Number> Sweep<'a, N, T> {
    /// Uses up the letter at `place` in every way, unless that reaches more than `most` rests.
    pub(super) fn sparse_step(
        &mut self,
        table: &mut Sparse<'a, N, T>,
        place: usize,
        most: usize,
    ) -> Result<Option<Sparse<'a, N, T>>, Stop> {
        if table.cells.len() > most {
            return Ok(None);
        }
        let (menu, whole) = (self.menu, self.menu.whole.bag);
        let holds = |rest: Rest<N>| menu.packing.count(rest.bag, place) > 0;
        let (mut holders, mut done) = (Sparse::new(self.control)?, Sparse::new(self.control)?);
        table.index.clear();
        table.memory.resize(table.cells.len() * (T::BYTES + size_of::<Rest<N>>()))?;
        for &(rest, ref ways) in &table.cells {
            self.pacer.tick()?;
            *if holds(rest) { &mut holders } else { &mut done }.cell(rest)? = ways.clone();
        }

        // A word fits a rest when the letters already used fit beside it in the phrase.
        let mut used = Shelf::new(&menu.packing, self.control.level());
        let mut waiting = Vec::new();
        for Class { bag, letters, size, copies } in self.classes(place)? {
            self.advance(size, holders.cells.len())?;
            for (rest, _) in &holders.cells[used.len()..] {
                used.push(whole - rest.bag);
            }
            let ways = &self.ways.of(size)[..copies];
            let mut scan = Scan::over(0..used.len());
            while let Some(at) = used.next(&mut scan, whole - bag) {
                self.pacer.tick()?;
                let (mut rest, ref reached) = holders.cells[at];
                let before = super::used(self.budget, rest);
                for ways in ways {
                    if rest.words == 0 || !menu.packing.fits(bag, rest.bag) {
                        break;
                    }
                    let words = if rest.words == UNLIMITED { UNLIMITED } else { rest.words - 1 };
                    rest = Rest { bag: rest.bag - bag, letters: rest.letters - letters, words };
                    if menu.is_hopeless(rest) {
                        continue;
                    }
                    let weight = &ways[before];
                    if holds(rest) {
                        // Added now, it would be seen by this same scan.
                        let mut product = T::default();
                        product.add_product(reached, weight);
                        waiting.push((rest, product));
                    } else {
                        done.cell(rest)?.add_product(reached, weight);
                    }
                }
            }
            for (rest, product) in waiting.drain(..) {
                self.pacer.tick()?;
                holders.cell(rest)?.add_product(&product, &self.one);
            }
            if holders.cells.len() + done.cells.len() > most {
                return Ok(None);
            }
        }
        Ok(Some(done))
    }
}
