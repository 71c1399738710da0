//! Text mazes and tables: a character for each cell.

use std::{borrow::Cow, collections::BTreeSet};

use super::{
    Ends, Line, Plan, Reading,
    customs::{DOTS, Key},
    layout::Layout,
    outline,
};
use crate::{
    Error, Result, Shape,
    maze::{Sheet, bits::Bits, draw::Look, floor::Floor},
    require_memory,
};

pub(super) fn read(lines: &[Line], reading: &Reading) -> Result<Plan> {
    let Layout { mut rows, columns: stated, separator } = Layout::new(lines, reading)?;
    let used = characters(rows.iter().map(|(_, row)| &**row));
    let key = Key::new(&used, reading)?;
    let strange: Vec<_> = used.iter().copied().filter(|&c| !key.explains(c)).collect();
    if reading.wall.is_none()
        && !strange.is_empty()
        && let Some((number, c)) = rows
            .iter()
            .find_map(|(number, row)| Some((*number, row.chars().find(|c| strange.contains(c))?)))
    {
        let remedy = "name the walls' characters with --wall, or a mark with --from or --to";
        return Err(
            Error::input(format!("{c:?} is no known wall, floor or mark"), remedy).at_line(number)
        );
    }
    let is_dotted =
        used.iter().any(|&c| DOTS.contains(c) && !key.walls.contains(c) && !key.is_mark(c));
    if stated.is_none() && is_dotted {
        rows.retain(|(_, row)| !row.trim().is_empty());
    } else if stated.is_none() {
        refuse_breaks(&rows, &key.walls)?;
    }
    let width = |row: &str| row.chars().count();
    let columns =
        stated.unwrap_or_else(|| rows.iter().map(|(_, row)| width(row)).max().unwrap_or(0));
    if let Some((number, row)) = rows.iter().find(|(_, row)| width(row.trim_end()) > columns) {
        let cause = format!("this row has {} cells, not {columns}", width(row.trim_end()));
        return Err(Error::input(cause, "mend it, or the size line").at_line(*number));
    }

    let shape = Shape::new([rows.len(), columns])?;
    require_memory(shape.cells() / 2, "this maze")?;
    let (mut open, mut ink) = (Bits::zeros(shape.cells()), Bits::zeros(shape.cells()));
    let (is_wall, is_mark) = (Set::new(|c| key.walls.contains(c)), Set::new(|c| key.is_mark(c)));
    let (mut marked, mut text, mut cells) = (Vec::new(), String::new(), Vec::new());
    for (first, (_, row)) in (0..).step_by(columns).zip(&rows) {
        cells.clear();
        cells.extend(row.chars().take(columns));
        open.add_where(first, &cells, |&c| !is_wall.has(c));
        open.fill(first + cells.len()..first + columns, true);
        ink.add_where(first, &cells, |&c| c != ' ' && c != '\u{a0}');
        marked.extend((first as u32..).zip(cells.iter().copied()).filter(|&(_, c)| is_mark.has(c)));
        write_row(row, columns, separator, &mut text);
    }

    let mut floor = Floor::new(shape, open);
    if stated.is_none() && !is_wall.has(' ') {
        outline::fence_text(&mut floor, &ink, is_dotted);
    }
    let ends = key.ends(&marked).unwrap_or_else(|| Ends::Openings(outline::gaps(&floor)));
    let marks = marked.into_iter().map(|(cell, _)| cell).collect();
    let sheet = Sheet { pitch: [1, 1 + separator.len()], ..Sheet::new(text, columns, Some(marks)) };
    Ok(Plan { floor, look: Look::Text(sheet.into()), ends })
}

/// An empty line between two rows that have walls at both ends may be a row, or a slip.
fn refuse_breaks(rows: &[(usize, Cow<str>)], walls: &str) -> Result<()> {
    let is_wall = |c| walls.contains(c);
    let is_walled = |row: &str| row.trim().starts_with(is_wall) && row.trim().ends_with(is_wall);
    let mut filled = rows.iter().filter(|(_, row)| !row.is_empty()).peekable();
    while let Some(((number, above), (next, below))) = filled.next().zip(filled.peek()) {
        if next - number > 1 && is_walled(above) && is_walled(below) {
            let remedy = "delete it or, if it is a row of open cells, begin with a size line";
            return Err(
                Error::input("an empty line cuts through the walls", remedy).at_line(number + 1)
            );
        }
    }
    Ok(())
}

/// Appends a row as it will be drawn: with its separators, and with nothing to steer a terminal.
pub(super) fn write_row(row: &str, columns: usize, separator: &str, text: &mut String) {
    if separator.is_empty() && !row.contains(char::is_control) {
        text.push_str(row);
    } else {
        for (index, c) in row.chars().take(columns).enumerate() {
            text.push_str(if index > 0 { separator } else { "" });
            text.push(if c.is_control() { char::REPLACEMENT_CHARACTER } else { c });
        }
    }
    text.push('\n');
}

fn characters<'a>(rows: impl Iterator<Item = &'a str>) -> BTreeSet<char> {
    let (mut used, mut latest) = (BTreeSet::new(), [None; 256]);
    for c in rows.flat_map(str::chars) {
        if latest[c as usize % 256] != Some(c) {
            latest[c as usize % 256] = Some(c);
            used.insert(c);
        }
    }
    used
}

/// A set of characters that is quick to ask about the common ones.
struct Set<F> {
    ascii: [bool; 128],
    test: F,
}

impl<F: Fn(char) -> bool> Set<F> {
    fn new(test: F) -> Self {
        Self { ascii: std::array::from_fn(|c| test((c as u8).into())), test }
    }

    #[inline(always)]
    fn has(&self, c: char) -> bool {
        self.ascii.get(c as usize).copied().unwrap_or_else(|| (self.test)(c))
    }
}
