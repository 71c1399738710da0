//! Reading a universe as people type it.

use super::{Cell, Universe};
use crate::{Error, Result, Shape, text};

const LETTERS: &str = "write . for empty, E escape, B bomb, G or S troll, and @ for the start";
const SIZES: &str = "begin with the sizes, such as 3 3 or 4x4x4";

/// The cell that each byte stands for, in either case.
const CELLS: [Option<Cell>; 256] = {
    let (mut cells, mut index) = ([None; 256], 0);
    let kinds = [Cell::Empty, Cell::Escape, Cell::Bomb, Cell::Gold, Cell::Silver];
    while index < kinds.len() {
        cells[kinds[index].letter() as usize] = Some(kinds[index]);
        cells[kinds[index].letter().to_ascii_lowercase() as usize] = Some(kinds[index]);
        index += 1;
    }
    cells
};

fn is_separator(c: char) -> bool {
    c.is_whitespace() || ",;|\"'\u{feff}\u{200b}\u{1a}".contains(c)
}

fn cell(c: char) -> Option<Cell> {
    u8::try_from(c).ok().and_then(|byte| CELLS[usize::from(byte)])
}

/// A line without its comment, which begins with `#`, `%` or `//`.
fn uncommented(line: &str) -> &str {
    let mut marks = memchr::memchr3_iter(b'#', b'%', b'/', line.as_bytes());
    let comment = marks.find(|&at| line.as_bytes()[at] != b'/' || line[at..].starts_with("//"));
    &line[..comment.unwrap_or(line.len())]
}

impl Universe {
    /// Reads a line of sizes, then the cells with the last coordinate running fastest: `.` empty,
    /// `E` escape, `B` bomb, `G` and `S` trolls, and `@` for the start.
    pub fn parse(bytes: &[u8]) -> Result<Self> {
        let text = text::decode(bytes);
        let mut lines = text::lines(&text).map(|(number, line)| (number, uncommented(line)));
        let (mut last, shape) = read_sizes(&mut lines)?;
        // The sizes may be wrong, so they alone allocate nothing.
        let room = shape.cells().min(text.len());
        crate::require_memory(room, "this universe")?;
        let cells = Vec::with_capacity(room);
        let mut body = Body { shape, cells, start: None, blocks: Blocks::default() };
        for (number, line) in lines {
            if body.read(number, line).map_err(|error| error.at_line(number))? {
                last = number;
            }
        }
        body.finish().map_err(|error| error.at_line(last))
    }
}

/// Finds the line of sizes, below any title, and returns its number too.
fn read_sizes<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>) -> Result<(usize, Shape)> {
    let mut title = None;
    for (number, line) in lines {
        let between = |c| is_separator(c) || "xX×*()[]".contains(c);
        let words = line.split(between).filter(|word| !word.is_empty());
        if words.clone().next().is_none() {
            continue;
        }
        if words.clone().all(|word| word.bytes().all(|byte| byte.is_ascii_digit())) {
            let sizes: Vec<_> = words.map(|word| word.parse().unwrap_or(usize::MAX)).collect();
            return Ok((number, Shape::new(sizes).map_err(|error| error.at_line(number))?));
        }
        title.get_or_insert((number, line));
    }
    Err(match title {
        None => Error::input("there is no universe here", SIZES),
        Some((number, line)) => {
            let shown: String = line.trim().chars().take(30).collect();
            Error::input(format!("{shown:?} is not a line of sizes"), SIZES).at_line(number)
        }
    })
}

/// The runs of rows between blank lines.
#[derive(Default)]
struct Blocks {
    rows: usize,
    /// The rows in the first run, and the blank line that ended it.
    first: Option<(usize, usize)>,
    uneven: bool,
}

impl Blocks {
    fn end(&mut self, line: usize) {
        if self.rows > 0 {
            self.uneven |= self.first.get_or_insert((self.rows, line)).0 != self.rows;
            self.rows = 0;
        }
    }
}

struct Body {
    shape: Shape,
    cells: Vec<Cell>,
    /// The start, and its line.
    start: Option<(u32, usize)>,
    blocks: Blocks,
}

impl Body {
    /// Reads a line, and tells whether it held any cells.
    fn read(&mut self, number: usize, line: &str) -> Result<bool> {
        let before = self.cells.len();
        for (column, c) in (1..).zip(line.chars()) {
            match cell(c) {
                Some(cell) => self.cells.push(cell),
                None if c == '@' => self.mark_start(number, column)?,
                None if is_separator(c) => {}
                // Word processors turn three full stops into one character.
                None if c == '…' => self.cells.extend([Cell::Empty; 3]),
                None => {
                    let cause = format!("{c:?} in column {column} is not a cell");
                    return Err(Error::input(cause, LETTERS));
                }
            }
        }
        let found = self.cells.len() - before;
        if found == 0 {
            self.blocks.end(number);
            return Ok(false);
        }
        self.blocks.rows += 1;
        self.check_row(found).map(|()| true)
    }

    fn mark_start(&mut self, number: usize, column: usize) -> Result<()> {
        if let Some((_, other)) = self.start.replace((self.cells.len() as u32, number)) {
            let cause = format!("there is a second start in column {column}");
            return Err(Error::input(cause, format!("keep this @ or the one on line {other}")));
        }
        self.cells.push(Cell::Empty);
        Ok(())
    }

    /// A line holds a run of the last coordinate. Only where no other reading exists may it hold
    /// something else.
    fn check_row(&self, found: usize) -> Result<()> {
        let (shape, sizes) = (&self.shape, self.shape.sizes());
        let width = sizes[sizes.len() - 1];
        let run = sizes.iter().copied().rfind(|&size| size > 1).unwrap_or(1);
        if self.cells.len() > shape.cells() && found <= run {
            let cause =
                format!("the {} cells of {shape} are complete, and this is more", shape.cells());
            return Err(Error::input(cause, "mend the sizes, or begin a comment with #"));
        }
        if run != shape.cells() && ![width, run, shape.cells()].contains(&found) {
            let cause = format!("this row has {found} cells, but a row of {shape} has {width}");
            return Err(Error::input(cause, "mend the row, or the sizes: the last is a row's"));
        }
        Ok(())
    }

    fn finish(mut self) -> Result<Universe> {
        self.blocks.end(0);
        let Blocks { first, uneven, .. } = self.blocks;
        let mut universe = Universe::new(self.shape, self.cells)?;
        universe.start = self.start.map(|(cell, _)| cell);
        let (shape, (height, width)) = (universe.shape(), universe.slice());
        // Even slices of another height mean that the sizes are in another order.
        if let Some((rows, line)) = first.filter(|_| !uneven && shape.sizes().len() > 2)
            && rows > 1
            && width > 1
            && rows % height != 0
        {
            let cause = format!("the slices have {rows} rows, but a slice of {shape} has {height}");
            let remedy = "end the sizes with the rows of a slice, then the cells of a row";
            return Err(Error::input(cause, remedy).at_line(line));
        }
        Ok(universe)
    }
}
