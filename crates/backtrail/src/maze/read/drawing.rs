//! Mazes drawn with lines, such as `+--+`, micromouse's `o---o` and box characters. A cell is a room.

use num_integer::gcd;

use super::{Ends, Line, Plan, Reading, cells::write_row, customs::Key};
use crate::{
    Error, Result, Shape,
    maze::{Sheet, bits::Bits, draw::Look, floor::Floor},
    require_memory,
};

fn is_dash(c: char) -> bool {
    "-─━═".contains(c)
}

fn is_bar(c: char) -> bool {
    "|│┃║".contains(c)
}

fn is_post(c: char) -> bool {
    c == '+' || c == 'o' || ('─'..='╿').contains(&c) && !is_dash(c) && !is_bar(c)
}

/// A line with walls between rows of rooms. A mark or two may stand in its gaps.
fn is_wall_line(line: &str) -> bool {
    let count = |test: fn(char) -> bool| line.chars().filter(|&c| test(c)).count();
    let (dashes, posts) = (count(is_dash), count(is_post));
    let others = count(|c| !(is_dash(c) || is_post(c) || is_bar(c) || c.is_whitespace()));
    others <= 2 && (posts > 1 || dashes > 1 && line.trim().contains(' '))
}

/// The lines from the top wall to the bottom one, if this is a line drawing.
pub(super) fn find<'a, 'b>(lines: &'b [Line<'a>]) -> Option<&'b [Line<'a>]> {
    lines.iter().find(|(_, line)| line.contains(['|', '│', '┃', '║']))?;
    let top = lines.iter().position(|(_, line)| is_wall_line(line))?;
    let lines = &lines[top..=lines.iter().rposition(|(_, line)| is_wall_line(line))?];
    lines.iter().any(|(_, line)| line.contains(is_bar)).then_some(lines)
}

pub(super) fn read(lines: &[Line], reading: &Reading) -> Result<Plan> {
    let grid: Vec<Vec<char>> = lines.iter().map(|(_, line)| line.chars().collect()).collect();
    let at = |line: usize, x: usize| grid[line].get(x).copied().unwrap_or(' ');
    // Walls stand on a lattice, whose spacing divides every distance between them.
    let has_posts = grid[0].iter().any(|&c| is_post(c));
    let is_level = |line: usize| {
        let is_blank = || lines[line].1.trim().is_empty();
        grid[line].iter().any(|&c| is_dash(c) || is_post(c) && c != 'o')
            || is_wall_line(lines[line].1)
            || !has_posts && is_blank()
    };
    let uprights = |line: usize| {
        // Without posts, the top wall shows where they would be by the breaks between its dashes.
        let is_break = move |x: usize| {
            line == 0 && !has_posts && x > 0 && is_dash(at(0, x - 1)) && !is_dash(at(0, x))
        };
        let (level, characters) = (is_level(line), grid[line].iter().enumerate());
        characters
            .filter(move |&(x, &c)| is_bar(c) || level && is_post(c) || is_break(x))
            .map(|(x, _)| x)
    };
    let left = (0..grid.len()).flat_map(uprights).min().unwrap_or(0);
    let (mut pitch, mut right) = ([0, 0], left);
    for (line, &(number, _)) in lines.iter().enumerate() {
        pitch[0] = gcd(pitch[0], if is_level(line) { line } else { 0 });
        for x in uprights(line) {
            (pitch[1], right) = (gcd(pitch[1], x - left), right.max(x));
        }
        if pitch.contains(&1) {
            return Err(misaligned(number));
        }
    }
    if pitch.contains(&0) {
        return Err(misaligned(lines[0].0));
    }
    let [rows, columns] = [(grid.len() - 1) / pitch[0], (right - left) / pitch[1]];
    let shape = Shape::new([rows, columns])?;
    require_memory(2 * shape.cells(), "this maze")?;

    let (mut barriers, mut gaps) = (vec![0; shape.cells()], Vec::new());
    for (cell, barred) in barriers.iter_mut().enumerate() {
        let (row, column) = (cell / columns, cell % columns);
        let (top, x) = (row * pitch[0], left + column * pitch[1]);
        let level = |line| (x + 1..x + pitch[1]).any(|x| is_dash(at(line, x)));
        let upright = |x| (top + 1..top + pitch[0]).any(|line| is_bar(at(line, x)));
        let walls = [level(top), level(top + pitch[0]), upright(x), upright(x + pitch[1])];
        let outer = [row == 0, row + 1 == rows, column == 0, column + 1 == columns];
        for way in 0..4 {
            *barred |= u8::from(walls[way]) << way;
            gaps.extend((outer[way] && !walls[way]).then(|| vec![cell as u32]));
        }
    }

    // A mark in a gap of the outer wall, or beside it, belongs to the room behind the gap.
    let (mut written, mut text) = (Vec::new(), String::new());
    for (line, characters) in grid.iter().enumerate() {
        for (x, &c) in characters.iter().enumerate() {
            let (row, column) = (line / pitch[0], x.saturating_sub(left) / pitch[1]);
            let on_lattice =
                [line % pitch[0] == 0, x > left && x < right && (x - left) % pitch[1] == 0];
            if c.is_whitespace()
                || is_dash(c)
                || is_bar(c)
                || on_lattice[0] && is_post(c)
                || c == 'O'
            {
                continue;
            } else if (on_lattice[1] || on_lattice[0] && row > 0 && row < rows)
                && !".·*".contains(c)
            {
                let cause = format!("{c:?} stands where a wall or a door belongs");
                return Err(Error::input(cause, "draw walls with - and |, or use --wall")
                    .at_line(lines[line].0));
            }
            written.push(((row.min(rows - 1) * columns + column.min(columns - 1)) as u32, c));
        }
        write_row(lines[line].1, usize::MAX, "", &mut text);
    }
    let key = Key::new(&written.iter().map(|&(_, c)| c).collect(), reading)?;
    written.retain(|&(_, c)| key.is_mark(c));
    written.sort_unstable();
    written.dedup();

    let mut open = Bits::zeros(shape.cells());
    open.fill(0..shape.cells(), true);
    let (origin, marks) =
        ([pitch[0] / 2, left + pitch[1] / 2], written.iter().map(|&(cell, _)| cell));
    let sheet = Sheet { origin, pitch, ..Sheet::new(text, columns, Some(marks.collect())) };
    Ok(Plan {
        floor: Floor { barriers, ..Floor::new(shape, open) },
        look: Look::Text(sheet.into()),
        ends: key.ends(&written).unwrap_or(Ends::Openings(gaps)),
    })
}

fn misaligned(line: usize) -> Error {
    let remedy = "align them, or make each character a cell with --wall '+-|'";
    Error::input("the walls of this line drawing do not form rooms of one size", remedy)
        .at_line(line)
}
