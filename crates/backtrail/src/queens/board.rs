//! A position to complete, and its text.

use crate::{Error, Result, text};

/// What stands on a square of a given board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Square {
    /// Nothing: a queen may go here.
    Free,
    /// A given queen.
    Queen,
    /// No queen may go here. It does not shield other squares.
    Blocked,
}

/// A square board with given queens and blocked squares.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Board {
    size: usize,
    squares: Vec<Square>,
}

const KEY: &str = "write Q for a queen, . for a free square and x for a blocked one";

impl Board {
    /// The widest board that can be given.
    pub const MAX_SIZE: usize = 2000;

    /// A board `size` wide, from its squares row by row.
    pub fn new(size: usize, squares: Vec<Square>) -> Result<Self> {
        if !(1..=Self::MAX_SIZE).contains(&size) {
            let remedy = format!("a given board is 1 to {} squares wide", Self::MAX_SIZE);
            return Err(Error::input(format!("this board is {size} squares wide"), remedy));
        }
        if squares.len() != size * size {
            let cause =
                format!("the board is {size} squares wide and {} high", squares.len() / size);
            return Err(Error::input(cause, "give as many rows as columns"));
        }
        Ok(Self { size, squares })
    }

    /// Reads a line for each row. Titles above the board, blank lines and `#` comments are skipped.
    pub fn parse(text: &str) -> Result<Self> {
        let (mut squares, mut size) = (Vec::new(), None);
        // A first row with a slip in it looks like a title, until the board comes out a row short.
        let mut title = None;
        // A spreadsheet that has no dots leaves its free squares empty.
        let is_dotted = text::lines(text)
            .any(|(_, line)| line.contains(['.', '·']) && line.chars().all(is_tidy));
        let delimiter = [',', ';', '\t'].into_iter().max_by_key(|&c| text.matches(c).count());
        let delimiter = delimiter.filter(|&c| !is_dotted && text.contains(c));
        for (number, line) in text::lines(text) {
            let cells: String = match delimiter.filter(|&c| line.contains(c)) {
                Some(c) => line
                    .split(c)
                    .map(|field| field.trim_matches(separates))
                    .map(|field| if field.is_empty() { "." } else { field })
                    .collect(),
                None => line.chars().filter(|&c| !separates(c)).collect(),
            };
            let cells = cells.chars();
            if cells.as_str().is_empty() || line.trim_start().starts_with("# ") {
                continue;
            } else if !is_dotted
                && delimiter.is_none()
                && line.chars().all(is_tidy)
                && (line.starts_with(' ') || line.contains("  "))
            {
                return Err(
                    Error::input("blanks cannot stand for free squares", KEY).at_line(number)
                );
            }
            match (cells.clone().map(square).collect::<Result<Vec<_>>>(), size) {
                (Err(error), None) => title = Some((cells.count(), error.at_line(number))),
                (Err(error), Some(_)) => return Err(error.at_line(number)),
                (Ok(row), Some(size)) if row.len() != size => {
                    let cause = format!("this row has {} squares, the first {size}", row.len());
                    return Err(Error::input(cause, "make every row as long").at_line(number));
                }
                (Ok(row), _) if row.len() > Self::MAX_SIZE => return Self::new(row.len(), row),
                (Ok(row), _) => {
                    size = Some(row.len());
                    squares.extend(row);
                }
            }
        }
        match (size, title) {
            (None, None) => Err(Error::input("there is no board", KEY)),
            (None, Some((_, error))) => Err(error),
            (Some(n), Some((width, error))) if width == n && squares.len() < n * n => Err(error),
            (Some(size), _) => Self::new(size, squares),
        }
    }

    /// How many squares wide it is.
    pub fn size(&self) -> usize {
        self.size
    }

    /// What stands on a square, counted from 0.
    pub fn at(&self, row: usize, column: usize) -> Square {
        self.squares[row * self.size + column]
    }

    /// The row and the column of each given queen.
    pub fn queens(&self) -> impl Iterator<Item = (usize, usize)> + '_ {
        let squares = self.squares.iter().enumerate();
        squares
            .filter(|(_, square)| **square == Square::Queen)
            .map(|(at, _)| (at / self.size, at % self.size))
    }

    /// Two given queens that attack each other, if there are such.
    pub fn clash(&self) -> Option<[(usize, usize); 2]> {
        let mut holders = vec![None; self.line_count()];
        self.queens().find_map(|queen| {
            let other = self.lines(queen).into_iter().find_map(|line| holders[line].replace(queen));
            other.map(|other| [other, queen])
        })
    }

    /// The numbers of the four lines through a square: rows come first, then columns.
    pub(super) fn lines(&self, (row, column): (usize, usize)) -> [usize; 4] {
        let size = self.size;
        [row, size + column, 2 * size + row + column, 5 * size + row - column]
    }

    pub(super) fn line_count(&self) -> usize {
        6 * self.size
    }

    pub(super) fn bytes(&self) -> Vec<u8> {
        self.squares.iter().map(|&square| square as u8).collect()
    }
}

fn separates(c: char) -> bool {
    c.is_whitespace() || ",;|\"".contains(c)
}

/// Whether a character can be part of a row.
fn is_tidy(c: char) -> bool {
    separates(c) || square(c).is_ok()
}

fn square(cell: char) -> Result<Square> {
    match cell {
        '.' | '·' => Ok(Square::Free),
        'Q' | 'q' | '♛' | '♕' => Ok(Square::Queen),
        'x' | 'X' | '×' => Ok(Square::Blocked),
        _ => Err(Error::input(format!("{cell:?} is no square"), KEY)),
    }
}
