//! A universe laid out flat, as text or as a stage, and a journey told in words.

use std::{collections::HashMap, fmt::Write};

use super::{Cell, Journey, Universe, purse::payment};
use crate::{
    grid::join,
    trace::{Ground, Stage, Tile},
};

/// Larger maps are of no use in a terminal.
const MOST_CELLS_DRAWN: usize = 20_000;
const WIDEST_DRAWN: usize = 100;

/// Slices go side by side while they fit in this many cells.
const PAGE_WIDTH: usize = 40;

/// The slices of a universe in rows, with a gap between each two and a heading above each.
pub(super) struct Slices<'a> {
    universe: &'a Universe,
    height: usize,
    width: usize,
    count: usize,
    abreast: usize,
    /// How far apart two slices begin: far enough for a heading too.
    pitch: usize,
}

impl<'a> Slices<'a> {
    pub fn new(universe: &'a Universe) -> Self {
        let (height, width) = universe.slice();
        let count = universe.cells().len() / (height * width);
        let mut slices = Self { universe, height, width, count, abreast: 1, pitch: width + 1 };
        if count > 1 {
            slices.pitch = width.max(slices.heading(count - 1).len().div_ceil(2)) + 1;
            let sizes = universe.shape().sizes();
            // With four dimensions or more, a row of slices is a run of the third from last.
            let run = if sizes.len() > 3 { sizes[sizes.len() - 3] } else { count };
            let room = (PAGE_WIDTH / slices.pitch).clamp(1, count);
            slices.abreast = if (2..=2 * room).contains(&run) { run } else { room };
        }
        slices
    }

    /// The coordinates that a slice's cells share.
    fn heading(&self, slice: usize) -> String {
        let shape = self.universe.shape();
        let position = shape.position(slice * self.height * self.width);
        format!("({},*,*)", join(&position.take(shape.sizes().len() - 2).collect::<Vec<_>>(), ","))
    }

    fn columns(&self) -> usize {
        (self.abreast - 1) * self.pitch + if self.count > 1 { self.pitch - 1 } else { self.width }
    }

    /// The rows that a slice takes, with its heading.
    fn rows(&self) -> usize {
        self.height + usize::from(self.count > 1)
    }

    fn places(&self) -> usize {
        self.count.div_ceil(self.abreast) * self.rows() * self.columns()
    }

    /// Where a cell is drawn.
    pub fn place(&self, cell: u32) -> usize {
        let (row, column) = (cell as usize / self.width, cell as usize % self.width);
        let (slice, row) = (row / self.height, row % self.height);
        let top = (slice / self.abreast + 1) * self.rows() - self.height;
        (top + row) * self.columns() + slice % self.abreast * self.pitch + column
    }

    /// The cell that is drawn at a place.
    pub fn cell(&self, place: usize) -> u32 {
        let (row, column) = (place / self.columns(), place % self.columns());
        let slice = row / self.rows() * self.abreast + column / self.pitch;
        let row = row % self.rows() - (self.rows() - self.height);
        ((slice * self.height + row) * self.width + column % self.pitch) as u32
    }

    /// Each heading, and the place where it begins.
    fn headings(&self) -> impl Iterator<Item = (usize, String)> {
        (0..self.count).filter(|_| self.count > 1).map(|slice| {
            let corner = self.place((slice * self.height * self.width) as u32);
            (corner - self.columns(), self.heading(slice))
        })
    }

    pub fn stage(&self, start: u32) -> Option<Stage> {
        if self.places() > Stage::MAX_PLACES {
            return None;
        }
        let mut tiles = vec![Tile::new(Ground::Gap, ""); self.places()];
        for (place, heading) in self.headings() {
            tiles[place].text = heading;
        }
        for (cell, &kind) in (0..).zip(self.universe.cells()) {
            let ground = match kind {
                Cell::Bomb => Ground::Wall,
                Cell::Gold | Cell::Silver => Ground::Shaded,
                Cell::Empty | Cell::Escape => Ground::Open,
            };
            let letter = self.universe.letter(cell as usize, Some(start)).to_string();
            tiles[self.place(cell)] = Tile::new(ground, letter.trim_matches('.'));
        }
        Some(Stage::Grid { columns: self.columns(), tiles })
    }

    /// The map at two characters a cell: its letter, and the way that `path` goes on from it.
    fn text(&self, path: &[u32]) -> String {
        let moves: HashMap<_, _> = path.windows(2).map(|pair| (pair[0], pair[1])).collect();
        let mut page = vec![b' '; 2 * self.places()];
        for (place, heading) in self.headings() {
            page[2 * place..][..heading.len()].copy_from_slice(heading.as_bytes());
        }
        for cell in 0..self.universe.cells().len() as u32 {
            let onward = match moves.get(&cell) {
                Some(&next) => self.arrow(cell, next),
                None if path.last() == Some(&cell) => b'*',
                None => b' ',
            };
            let letter = self.universe.letter(cell as usize, path.first().copied()) as u8;
            page[2 * self.place(cell)..][..2].copy_from_slice(&[letter, onward]);
        }
        let mut text = String::new();
        for (row, line) in page.chunks(2 * self.columns()).enumerate() {
            text.extend((row > 0 && row % self.rows() == 0).then_some('\n'));
            text.extend(line.trim_ascii_end().iter().map(|&byte| char::from(byte)));
            text.push('\n');
        }
        text
    }

    fn arrow(&self, cell: u32, next: u32) -> u8 {
        let arrows = match cell.abs_diff(next) as usize {
            stride if stride < self.width => b"<>",
            stride if stride < self.width * self.height => b"^v",
            _ => b"-+",
        };
        arrows[usize::from(next > cell)]
    }
}

impl Journey {
    /// The route on the map of `universe`, if that is small enough to read, then each payment.
    pub fn describe(&self, universe: &Universe) -> String {
        let (slices, mut text) = (Slices::new(universe), String::new());
        if universe.cells().len() <= MOST_CELLS_DRAWN && slices.pitch <= WIDEST_DRAWN + 1 {
            text = slices.text(&self.path) + "\n";
        }
        let _ =
            writeln!(text, "route: {}\nset out with {}", universe.route(&self.path), self.start);
        let (mut purse, mut payments) = (self.start, self.payments.iter());
        for &cell in &self.path {
            let kind = universe.at(cell);
            if kind.is_troll()
                && let Some(&bars) = payments.next()
            {
                purse = purse.pay(kind, bars).unwrap_or_default();
                let (place, paid) = (universe.name(cell), payment(kind, bars));
                let _ = writeln!(text, "at {place} {paid}, leaving {purse}");
            }
        }
        let moves = self.path.len().saturating_sub(1);
        let plural = if moves == 1 { "" } else { "s" };
        let _ = writeln!(text, "escape after {moves} move{plural} with {}", self.end);
        text
    }

    /// The route, the payments and the purse on leaving, on one line.
    pub fn summarize(&self, universe: &Universe) -> String {
        let mut text = universe.route(&self.path);
        for (index, bars) in self.payments.iter().enumerate() {
            let _ = write!(text, "{} {bars}", if index == 0 { "; pays" } else { "," });
        }
        let _ = writeln!(text, "; leaves with {}", self.end);
        text
    }
}
