//! A flat maze as text, to draw paths on.

use std::sync::OnceLock;

use serde::{Deserialize, Serialize};

/// A maze in its own dialect. It can be stored apart from its maze, and still draw its paths.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sheet {
    /// Each line with its line end. Short ones are padded where a path needs it.
    pub(in crate::maze) text: String,
    pub(in crate::maze) columns: usize,
    /// The line and the character of the first cell.
    pub(in crate::maze) origin: [usize; 2],
    /// How many lines, and how many characters, lie from one cell to the next.
    pub(in crate::maze) pitch: [usize; 2],
    /// The cells that keep their characters under a path, in order. A maze that had no text has
    /// none, and shows the path's ends as `s` and `t`.
    pub(in crate::maze) marks: Option<Vec<u32>>,
    /// Where each line begins and the last one ends, if each character is a byte.
    #[serde(skip)]
    pub(in crate::maze) starts: OnceLock<Option<Vec<usize>>>,
}

impl Sheet {
    /// A sheet with a character for each cell.
    pub(in crate::maze) fn new(text: String, columns: usize, marks: Option<Vec<u32>>) -> Self {
        Self { text, columns, origin: [0, 0], pitch: [1, 1], marks, starts: OnceLock::new() }
    }

    /// How many cells make a row.
    pub fn columns(&self) -> usize {
        self.columns
    }

    /// Whether this is a line drawing, whose cells are rooms.
    pub(super) fn has_rooms(&self) -> bool {
        self.pitch[0] > 1
    }

    /// Appends the maze, with `ink` on each cell of `path` that has no mark.
    pub fn draw(&self, path: &[u32], ink: &str, out: &mut Vec<u8>) {
        let spot = |cell: u32| {
            let at = [cell as usize / self.columns, cell as usize % self.columns];
            [0, 1].map(|axis| self.origin[axis] + at[axis] * self.pitch[axis])
        };
        let glyph = |index: usize, cell| match &self.marks {
            Some(marks) => marks.binary_search(cell).is_err().then_some(ink),
            None if index == 0 => Some("s"),
            None => Some(if index + 1 == path.len() { "t" } else { ink }),
        };
        let cells = path.iter().enumerate();
        let cells = cells.filter_map(|(index, cell)| Some((spot(*cell), glyph(index, cell)?)));
        let door = |step: &[u32]| [0, 1].map(|i| (spot(step[0])[i] + spot(step[1])[i]).div_ceil(2));
        let doors =
            if self.has_rooms() { path } else { &[] }.windows(2).map(|step| (door(step), ink));
        let (spots, before) = (cells.chain(doors), out.len());
        if self.overwrite(spots.clone(), out).is_none() {
            out.truncate(before);
            self.splice(spots.collect(), out);
        }
    }

    /// Appends the text with a glyph at each spot, if each is a byte that replaces a byte.
    fn overwrite<'a>(
        &self,
        mut spots: impl Iterator<Item = ([usize; 2], &'a str)>,
        out: &mut Vec<u8>,
    ) -> Option<()> {
        let starts = self.starts.get_or_init(|| {
            let ends = memchr::memchr_iter(b'\n', self.text.as_bytes()).map(|end| end + 1);
            self.text.is_ascii().then(|| [0].into_iter().chain(ends).collect())
        });
        let (starts, first) = (starts.as_deref()?, out.len());
        out.extend_from_slice(self.text.as_bytes());
        let text = &mut out[first..];
        spots.try_for_each(|([row, column], glyph)| {
            let (&[start, next], &[glyph]) = (starts.get(row..)?.first_chunk()?, glyph.as_bytes())
            else {
                return None;
            };
            *text[start..next - 1].get_mut(column)? = glyph;
            Some(())
        })
    }

    /// The same for any glyphs, characters and lengths of line.
    fn splice(&self, mut spots: Vec<([usize; 2], &str)>, out: &mut Vec<u8>) {
        spots.sort_unstable_by_key(|&(spot, _)| spot);
        spots.dedup_by_key(|&mut (spot, _)| spot);
        let mut spots = spots.into_iter().peekable();
        for (row, line) in self.text.split_terminator('\n').enumerate() {
            let (mut rest, mut passed) = (line.chars(), 0);
            while let Some(([_, column], glyph)) = spots.next_if(|(spot, _)| spot[0] == row) {
                let before = rest.as_str();
                let skipped = rest.by_ref().take(column - passed).count();
                out.extend_from_slice(&before.as_bytes()[..before.len() - rest.as_str().len()]);
                out.resize(out.len() + column - passed - skipped, b' ');
                out.extend_from_slice(glyph.as_bytes());
                rest.next();
                passed = column + 1;
            }
            out.extend_from_slice(rest.as_str().as_bytes());
            out.push(b'\n');
        }
    }
}
