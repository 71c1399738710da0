//! Sets of the cells of a flat maze: growing them, and parting them into pieces.

use std::ops::{Not, Range};

use crate::maze::bits::Bits;

/// Some rows and some columns.
pub(super) type Frame = [Range<usize>; 2];

#[derive(Clone)]
pub(super) struct Plane {
    pub bits: Bits,
    /// Rows and columns.
    pub size: [usize; 2],
}

/// Cells that hang together.
pub(super) struct Piece {
    /// Each within one row.
    pub runs: Vec<Range<usize>>,
    pub area: usize,
    pub frame: Frame,
}

impl Plane {
    pub fn empty(size: [usize; 2]) -> Self {
        Self { bits: Bits::zeros(size[0] * size[1]), size }
    }

    pub fn of<'a>(size: [usize; 2], pieces: impl IntoIterator<Item = &'a Piece>) -> Self {
        let mut plane = Self::empty(size);
        let runs = pieces.into_iter().flat_map(|piece| &piece.runs);
        runs.for_each(|run| plane.bits.fill(run.clone(), true));
        plane
    }

    pub fn cells(&self) -> usize {
        self.size[0] * self.size[1]
    }

    /// How many cells it has.
    pub fn area(&self) -> usize {
        self.bits.words().iter().map(|word| word.count_ones() as usize).sum()
    }

    pub fn and(mut self, other: &Self) -> Self {
        self.bits.combine(&other.bits, |one, other| one & other);
        self
    }

    pub fn or(mut self, other: &Self) -> Self {
        self.bits.combine(&other.bits, |one, other| one | other);
        self
    }

    /// With a margin all round or, for a negative one, without.
    pub fn with_margin(&self, margin: isize) -> Self {
        let mut plane = Self::empty(self.size.map(|size| size.wrapping_add_signed(2 * margin)));
        let [rows, columns] = self.size.min(plane.size);
        let first = |row, [_, width]: [usize; 2]| {
            (row + (width - columns) / 2) * width + (width - columns) / 2
        };
        for row in 0..rows {
            let from = first(row, self.size);
            plane.bits.add_from(first(row, plane.size), &self.bits, from..from + columns);
        }
        plane
    }

    /// With every cell that is within `reach` of it, up or down and then sideways.
    pub fn grown(mut self, reach: [usize; 2]) -> Self {
        let (cells, columns) = (self.cells(), self.size[1]);
        for (axis, (line, unit)) in [(cells, columns), (columns, 1)].into_iter().enumerate() {
            let (reach, mut reached) = (reach[axis].min(self.size[axis] - 1), 0);
            while reached < reach {
                let (old, step) = (self.bits.clone(), (reached + 1).min(reach - reached));
                for first in (0..cells).step_by(line) {
                    self.bits.add_from(
                        first + step * unit,
                        &old,
                        first..first + line - step * unit,
                    );
                    self.bits.add_from(first, &old, first + step * unit..first + line);
                }
                reached += step;
            }
        }
        self
    }

    /// Its pieces, in reading order. Cells that meet at a corner hang together if `diagonal`.
    pub fn pieces(self, diagonal: bool) -> impl Iterator<Item = Piece> {
        let (Self { mut bits, size: [rows, columns] }, mut seed) = (self, 0);
        let take_run = move |bits: &mut Bits, cell: usize| {
            let row = cell - cell % columns;
            let start = bits.last(row..cell, false).map_or(row, |wall| wall + 1);
            let end = bits.first(cell..row + columns, false).unwrap_or(row + columns);
            bits.fill(start..end, false);
            start..end
        };
        std::iter::from_fn(move || {
            seed = bits.first(seed..rows * columns, true)?;
            let (mut runs, mut done) = (vec![take_run(&mut bits, seed)], 0);
            let (mut low, mut high, mut area) = ([usize::MAX; 2], [0; 2], 0);
            while let Some(run) = runs.get(done) {
                let (row, start) = (run.start / columns, run.start % columns);
                let end = start + run.len();
                (low, high) = (
                    [low[0].min(row), low[1].min(start)],
                    [high[0].max(row + 1), high[1].max(end)],
                );
                (area, done) = (area + run.len(), done + 1);
                let (start, end) = (
                    start.saturating_sub(diagonal.into()),
                    columns.min(end + usize::from(diagonal)),
                );
                for row in [row.wrapping_sub(1), row + 1].into_iter().filter(|&row| row < rows) {
                    let (mut at, end) = (row * columns + start, row * columns + end);
                    while let Some(cell) = bits.first(at..end, true) {
                        runs.push(take_run(&mut bits, cell));
                        at = cell;
                    }
                }
            }
            Some(Piece { runs, area, frame: [0, 1].map(|axis| low[axis]..high[axis]) })
        })
    }

    /// Its cells in groups that lie within about twice `reach` of each other, each with its
    /// middle first.
    pub fn clusters(&self, reach: usize) -> impl Iterator<Item = Vec<u32>> {
        let columns = self.size[1];
        self.clone().grown([reach; 2]).pieces(true).map(move |piece| {
            let cells = piece.runs.into_iter().flatten().filter(|&cell| self.bits.get(cell));
            let mut cells: Vec<_> = cells.map(|cell| cell as u32).collect();
            cells.sort_unstable();
            let mean = |of: &dyn Fn(usize) -> usize| {
                cells.iter().map(|&cell| of(cell as usize)).sum::<usize>() / cells.len()
            };
            let centre = mean(&|cell| cell / columns) * columns + mean(&|cell| cell % columns);
            let middle =
                (0..cells.len()).min_by_key(|&at| apart(columns, cells[at] as usize, centre));
            cells.swap(0, middle.unwrap_or(0));
            cells
        })
    }
}

impl Not for Plane {
    type Output = Self;

    fn not(self) -> Self {
        let mut full = Self::empty(self.size);
        full.bits.fill(0..self.cells(), true);
        full.bits.combine(&self.bits, |all, these| all & !these);
        full
    }
}

/// The square of the distance between two cells of a maze that is `columns` wide.
pub(super) fn apart(columns: usize, one: usize, other: usize) -> usize {
    (one / columns).abs_diff(other / columns).pow(2)
        + (one % columns).abs_diff(other % columns).pow(2)
}
