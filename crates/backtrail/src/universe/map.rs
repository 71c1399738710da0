//! The cells of a universe, and the moves between them.

use std::{fmt, sync::Arc};

use crate::{Error, Result, Shape, grid::join};

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cell {
    /// Nothing.
    Empty,
    /// A way out. Entering it ends the journey.
    Escape,
    /// Never entered.
    Bomb,
    /// A troll who takes gold.
    Gold,
    /// A troll who takes silver.
    Silver,
}

impl Cell {
    /// The character that stands for it in a file.
    pub const fn letter(self) -> u8 {
        b".EBGS"[self as usize]
    }

    /// Whether entering it costs a payment.
    pub fn is_troll(self) -> bool {
        matches!(self, Self::Gold | Self::Silver)
    }

    pub(super) fn name(self) -> &'static str {
        ["an empty cell", "an escape", "a bomb", "a gold troll", "a silver troll"][self as usize]
    }
}

/// A grid of cells, perhaps with a start marked on it. Clones share the cells.
///
/// It prints in the form that [`parse`](Self::parse) reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Universe {
    shape: Shape,
    cells: Arc<Vec<Cell>>,
    /// The size and stride of each axis along which a move is possible. There are at most 30.
    axes: Vec<(u32, u32)>,
    pub(super) start: Option<u32>,
}

impl Universe {
    /// A universe of these cells, listed with the last coordinate running fastest.
    pub fn new(shape: Shape, cells: Vec<Cell>) -> Result<Self> {
        if cells.len() != shape.cells() {
            let cause = format!("{shape} makes {} cells, not {}", shape.cells(), cells.len());
            return Err(Error::input(cause, "mend the sizes or the cells"));
        }
        let axes = shape.axes().filter(|&(size, _)| size > 1);
        let axes = axes.map(|(size, stride)| (size as u32, stride as u32)).collect();
        Ok(Self { shape, cells: Arc::new(cells), axes, start: None })
    }

    /// Its sizes, which also turn a cell's number into coordinates and back.
    pub fn shape(&self) -> &Shape {
        &self.shape
    }

    /// The cell marked `@`, if there is one.
    pub fn start(&self) -> Option<u32> {
        self.start
    }

    /// Its cells, by number.
    pub fn cells(&self) -> &[Cell] {
        &self.cells
    }

    #[inline]
    pub(super) fn at(&self, cell: u32) -> Cell {
        self.cells[cell as usize]
    }

    /// The directions that stay inside the grid.
    #[inline]
    pub(super) fn directions(&self, cell: u32) -> Directions {
        let (mut rest, mut open) = (cell, 0);
        for (axis, &(size, stride)) in self.axes.iter().enumerate() {
            let at = rest / stride;
            rest %= stride;
            open |= (u64::from(at > 0) | u64::from(at + 1 < size) << 1) << (2 * axis);
        }
        Directions(open)
    }

    #[inline]
    pub(super) fn step(&self, cell: u32, direction: u8) -> u32 {
        let stride = self.axes[usize::from(direction / 2)].1;
        if direction & 1 == 0 { cell - stride } else { cell + stride }
    }

    #[inline]
    pub(super) fn neighbors(&self, cell: u32) -> impl Iterator<Item = u32> + '_ {
        self.directions(cell).map(move |direction| self.step(cell, direction))
    }

    /// A cell's coordinates as text: `(1, 2)`.
    pub(super) fn name(&self, cell: u32) -> String {
        self.route(&[cell])
    }

    /// The names of cells, one after another.
    pub(super) fn route(&self, path: &[u32]) -> String {
        let (mut text, mut digits) =
            (String::with_capacity(8 * path.len() + 64), itoa::Buffer::new());
        for (step, &cell) in path.iter().enumerate() {
            text.push_str(if step == 0 { "(" } else { " (" });
            for (axis, at) in self.shape.position(cell as usize).enumerate() {
                text.push_str(if axis == 0 { "" } else { ", " });
                text.push_str(digits.format(at));
            }
            text.push(')');
        }
        text
    }

    /// The height and width of the flat slices in which it is written and drawn.
    pub(super) fn slice(&self) -> (usize, usize) {
        let mut sizes = self.shape.sizes().iter().rev().copied();
        let width = sizes.next().unwrap_or(1);
        (sizes.next().unwrap_or(1), width)
    }

    /// A cell's character, with `@` for `start`.
    pub(super) fn letter(&self, cell: usize, start: Option<u32>) -> char {
        if start == Some(cell as u32) { '@' } else { self.cells[cell].letter().into() }
    }
}

impl fmt::Display for Universe {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{}", join(self.shape.sizes(), " "))?;
        let ((height, width), mut line) = (self.slice(), String::new());
        for row in 0..self.cells.len() / width {
            line.clear();
            line.extend((row > 0 && row % height == 0).then_some('\n'));
            line.extend((row * width..(row + 1) * width).map(|cell| self.letter(cell, self.start)));
            writeln!(f, "{line}")?;
        }
        Ok(())
    }
}

/// A set of directions: 2i is back along the i-th axis, and 2i + 1 is forward.
#[derive(Clone, Copy)]
pub(super) struct Directions(pub u64);

impl Iterator for Directions {
    type Item = u8;

    #[inline]
    fn next(&mut self) -> Option<u8> {
        let direction = (self.0 != 0).then(|| self.0.trailing_zeros() as u8)?;
        self.0 &= self.0 - 1;
        Some(direction)
    }
}
