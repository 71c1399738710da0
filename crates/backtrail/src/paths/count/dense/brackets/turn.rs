//! Passing the middle of a row, where the arrays are transposed.

use fearless_simd::{Level, prelude::*, u64x8};

use super::{Table, layout::Layout, zero};
use crate::{
    Stop,
    paths::count::dense::{
        halves::{SYMBOLS, Symbol},
        tile::transposed,
    },
    search::Pacer,
    simd::{Eight, vectorized},
};

impl<'a> Table<'a> {
    /// Makes the other half the active one. The middle column goes with the active half.
    pub(super) fn turn_to(&mut self, side: usize) -> Result<(), Stop> {
        let (halves, [old, new]) =
            (&self.program.halves, [1 - side, side].map(|side| &self.program.sides[side]));
        let pairs = |layout: &'a Layout| {
            let heights =
                (0..=layout.active as isize).flat_map(|top| [(top, top - 1), (top, top + 1)]);
            heights.filter(|&(_, other)| halves.count(layout.passive, other) > 0)
        };

        zero(&mut self.spare, new.full.vectors, &mut self.pacer)?;
        for (top, other) in pairs(&old.full) {
            let from = (old.full.part(top, 0, other), old.full.row_length(top));
            let to = (new.full.part(other, 0, top), new.full.row_length(other));
            let size = [halves.count(old.full.active, top), halves.count(old.full.passive, other)];
            transpose(
                self.level,
                (&self.full, from),
                (&mut self.spare, to),
                size,
                &mut self.pacer,
            )?;
        }
        self.full.clone_from(&self.spare);

        zero(&mut self.spare, new.main.vectors, &mut self.pacer)?;
        for ((top, other), middle) in
            pairs(&old.main).flat_map(|pair| SYMBOLS.map(|middle| (pair, middle)))
        {
            // Seen from the other side a bracket faces the other way, unless it is the start's.
            let seen = match middle {
                Symbol::Blank => Symbol::Blank,
                Symbol::Open if other > 0 => Symbol::Close,
                Symbol::Open | Symbol::Close => Symbol::Open,
            };
            let (rest, grown) = (top - middle.rise(), other + seen.rise());
            let size =
                [halves.count(new.main.passive, rest), halves.count(old.main.passive, other)];
            if size[0] > 0 {
                let first = halves.first_ending(old.main.active, top, middle);
                let from = (old.main.part(top, first, other), old.main.row_length(top));
                let first = halves.first_ending(new.main.active, grown, seen);
                let to = (new.main.part(grown, first, rest), new.main.row_length(grown));
                transpose(
                    self.level,
                    (&self.main, from),
                    (&mut self.spare, to),
                    size,
                    &mut self.pacer,
                )?;
            }
        }
        std::mem::swap(&mut self.main, &mut self.spare);
        Ok(())
    }
}

/// Copies a matrix of `rows` × `columns` numbers, turned over, eight by eight. Each array comes with
/// the matrix's first vector and the distance between its rows.
fn transpose(
    level: Level,
    (from, (source, source_step)): (&[Eight], (usize, usize)),
    (to, (target, target_step)): (&mut [Eight], (usize, usize)),
    [rows, columns]: [usize; 2],
    pacer: &mut Pacer,
) -> Result<(), Stop> {
    vectorized!(level, simd => {
        for top in (0..rows).step_by(8) {
            pacer.tick()?;
            for left in (0..columns).step_by(8) {
                let mut tile = [u64x8::splat(simd, 0); 8];
                for (row, vector) in (top..).zip(&mut tile) {
                    if row < rows {
                        *vector = u64x8::from_slice(simd, &from[source + row * source_step + left / 8].0);
                    }
                }
                for (column, vector) in (left..).zip(transposed(tile)) {
                    if column < columns {
                        vector.store_slice(&mut to[target + column * target_step + top / 8].0);
                    }
                }
            }
        }
        Ok(())
    })
}
