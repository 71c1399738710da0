//! Mazes, paths and distances as text, pictures and arrays.

mod canvas;
mod overlay;
mod sheet;

use std::{
    borrow::Cow,
    collections::{BTreeMap, HashSet},
    io::Write,
    sync::Arc,
};

use npyz::{AutoSerialize, WriteOptions, WriterBuilder};

use self::canvas::Canvas;
pub use self::{canvas::Format, sheet::Sheet};
use super::{Distances, Maze, Values, bits::Bits, raster::Rgb};
use crate::{Error, Result, Shape, require_memory};

/// What a maze was read from.
#[derive(Clone)]
pub(super) enum Look {
    Plain,
    Text(Arc<Sheet>),
    Picture {
        file: Arc<[u8]>,
        /// How many pixels a path is drawn to each side of itself.
        pen: usize,
    },
}

impl Look {
    pub fn sheet(&self) -> Option<&Arc<Sheet>> {
        if let Self::Text(sheet) = self { Some(sheet) } else { None }
    }
}

const BLANK: u8 = 0;
const WALL: u8 = 1;
const PATH: u8 = 2;
const START: u8 = 3;
const TARGET: u8 = 4;
const COLOURS: [Rgb; 5] = [[255; 3], [0; 3], [230, 30, 30], [0, 170, 60], [30, 80, 230]];

/// A heat map's colours from near to far: ever darker, so that they also read as greys.
const HEAT: [Rgb; 5] =
    [[255, 235, 120], [250, 160, 50], [225, 70, 70], [150, 40, 140], [50, 50, 170]];
const SHADES: usize = 250;

fn failed(error: std::io::Error) -> Error {
    Error::io("the output", error)
}

impl Maze {
    /// Whether the maze was read from text.
    pub fn is_text(&self) -> bool {
        self.look.sheet().is_some()
    }

    fn has_rooms(&self) -> bool {
        self.look.sheet().is_some_and(|sheet| sheet.has_rooms())
    }

    /// The rows and columns of a maze that can be drawn.
    pub fn flat(&self) -> Result<[usize; 2]> {
        match *self.shape().sizes() {
            [columns] => Ok([1, columns]),
            [rows, columns] => Ok([rows, columns]),
            _ => {
                let cause =
                    format!("a maze of {} is not flat, so it has no such form", self.shape());
                Err(Error::input(cause, "ask for JSON or, for distances, .npy"))
            }
        }
    }

    /// A flat maze as text: in its own dialect if it has one, or else in the plain one.
    pub fn sheet(&self) -> Result<Arc<Sheet>> {
        if let Some(sheet) = self.look.sheet() {
            return Ok(Arc::clone(sheet));
        }
        let ([rows, columns], blank) = (self.flat()?, self.floor.blank());
        require_memory(3 * rows * (columns + 1), "this maze as text")?;
        let mut text = String::with_capacity(rows * (columns + 1));
        for row in 0..rows {
            let cells = row * columns..(row + 1) * columns;
            text.extend(cells.map(|cell| if blank.get(cell) { ' ' } else { '+' }));
            text.push('\n');
        }
        Ok(Sheet::new(text, columns, None).into())
    }

    /// A flat maze as text, with `path` drawn in `O`.
    pub fn draw(&self, path: &[u32]) -> Result<String> {
        let mut text = Vec::new();
        self.sheet()?.draw(path, "O", &mut text);
        Ok(String::from_utf8_lossy(&text).into())
    }

    /// Writes a picture of a flat maze with `path` in red. The start is green and targets are
    /// blue, unless the path is laid over the picture that the maze was read from.
    pub fn write_picture(&self, path: &[u32], format: Format, out: &mut dyn Write) -> Result<()> {
        let stroke = self.stroke(path);
        if let (Look::Picture { file, .. }, Format::Png) = (&self.look, format) {
            return overlay::write(file, &stroke, COLOURS[usize::from(PATH)], out);
        }
        let ends = self
            .targets
            .iter()
            .map(|&cell| (cell, TARGET))
            .chain(self.start.map(|cell| (cell, START)));
        let ends: BTreeMap<_, _> = ends.collect();
        let mut marked = stroke;
        ends.keys().for_each(|&cell| marked.set(cell as usize, true));
        let colour = |cell| match marked.get(cell) {
            true => ends.get(&(cell as u32)).copied().unwrap_or(PATH),
            false => BLANK,
        };
        let steps = path.windows(2).filter(|_| self.has_rooms());
        let doors: HashSet<_> =
            steps.map(|step| [step[0].min(step[1]), step[0].max(step[1])]).collect();
        let door = |rooms: [usize; 2]| {
            if doors.contains(&rooms.map(|room| room as u32)) { PATH } else { BLANK }
        };
        self.paint(&COLOURS, colour, door, format, out)
    }

    /// The cells that `path` is drawn on. In a picture's wide corridors it spreads, but never over
    /// or through a wall.
    fn stroke(&self, path: &[u32]) -> Bits {
        let (mut stroke, mut edge) = (Bits::zeros(self.shape().cells()), Cow::from(path));
        path.iter().for_each(|&cell| stroke.set(cell as usize, true));
        for _ in 0..if let Look::Picture { pen, .. } = self.look { pen } else { 0 } {
            let mut next = Vec::new();
            for &cell in &*edge {
                self.floor.moves(cell as usize, true, |to, _| {
                    next.extend((!stroke.get(to)).then_some(to as u32));
                    stroke.set(to, true);
                });
            }
            edge = next.into();
        }
        stroke
    }

    /// Writes a heat map of a flat maze, from yellow at the start to blue at the farthest cell.
    pub fn write_heat_map(
        &self,
        distances: &Distances,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<()> {
        let blend = |shade: usize| -> Rgb {
            let (stop, part) =
                (shade * (HEAT.len() - 1) / SHADES, shade * (HEAT.len() - 1) % SHADES);
            let mix =
                |low: u8, high: u8| usize::from(low) * (SHADES - part) + usize::from(high) * part;
            [0, 1, 2].map(|i| (mix(HEAT[stop][i], HEAT[stop + 1][i]) / SHADES) as u8)
        };
        let palette: Vec<_> = COLOURS.into_iter().take(2).chain((0..SHADES).map(blend)).collect();
        let cells = 0..self.shape().cells() as u32;
        let farthest = cells.filter_map(|cell| distances.get(cell)).fold(1.0, f64::max);
        let shade = |distance: f64| 2 + (distance / farthest * (SHADES - 1) as f64) as u8;
        let colour = |cell| distances.get(cell as u32).map_or(BLANK, shade);
        let is_picture = matches!((&self.look, format), (Look::Picture { .. }, Format::Png));
        let format = if is_picture { Format::ScaledPng(1) } else { format };
        self.paint(&palette, colour, |[room, _]| colour(room), format, out)
    }

    /// Paints each open cell in its `colour`. A line drawing gets squares for its walls and doors,
    /// and `door` gives a door's colour from its two rooms.
    fn paint(
        &self,
        palette: &[Rgb],
        colour: impl Fn(usize) -> u8,
        door: impl Fn([usize; 2]) -> u8,
        format: Format,
        out: &mut dyn Write,
    ) -> Result<()> {
        let ([rows, columns], blank) = (self.flat()?, self.floor.blank());
        let has_rooms = self.has_rooms();
        let size = [rows, columns].map(|size| if has_rooms { 2 * size + 1 } else { size });
        if let Format::ScaledPng(scale) = format {
            Shape::new(size.map(|size| size.saturating_mul(scale)))?;
        }
        let square = |row: usize, column: usize| {
            if !has_rooms {
                let cell = row * columns + column;
                return if blank.get(cell) { colour(cell) } else { WALL };
            }
            // The rooms on both sides of the square, which are one room on the outer wall.
            let one = row.saturating_sub(1) / 2 * columns + column.saturating_sub(1) / 2;
            let other = (row / 2).min(rows - 1) * columns + (column / 2).min(columns - 1);
            let way = if row % 2 == 1 { 2 + u8::from(column > 0) } else { u8::from(row > 0) };
            match row % 2 + column % 2 {
                2 => colour(one),
                1 if self.floor.barriers[one] >> way & 1 == 0 => door([one, other]),
                _ => WALL,
            }
        };
        let paint = |row, squares: &mut [u8]| {
            squares.iter_mut().enumerate().for_each(|(column, slot)| *slot = square(row, column));
        };
        Canvas { size, palette, paint }.write(format, out).map_err(failed)
    }

    /// Writes distances as a NumPy array: of 32-bit integers or, with diagonal moves, of doubles.
    pub fn write_npy(&self, distances: &Distances, out: &mut dyn Write) -> Result<()> {
        let (dtype, bytes): (_, &[u8]) = match distances.values() {
            Values::Moves(moves) => (i32::default_dtype(), bytemuck::cast_slice(moves)),
            Values::Lengths(lengths) => (f64::default_dtype(), bytemuck::cast_slice(lengths)),
        };
        let shape = Vec::from_iter(self.shape().sizes().iter().map(|&size| size as u64));
        let header = WriteOptions::new_header_only().dtype(dtype).shape(&shape).writer(out);
        header.write_header_only().and_then(|out| out.write_all(bytes)).map_err(failed)
    }
}
