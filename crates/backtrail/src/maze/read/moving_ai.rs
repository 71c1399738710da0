//! The maps of the Moving AI Lab's benchmarks.

use super::{Ends, Line, Plan, cells::write_row};
use crate::{
    Error, Result, Shape,
    maze::{
        Sheet,
        bits::Bits,
        draw::Look,
        floor::{Floor, MOVES},
    },
};

const OPEN: &str = ".GSW";
const WALLS: &str = "@OT";
/// It can be left for land, but not entered from it.
const WATER: u8 = b'W';

/// The value of a line of the header, which is `type`, `height` and `width`, and then `map`.
fn field<'a>(lines: &[Line<'a>], name: &str) -> Option<&'a str> {
    lines.iter().take(4).find_map(|(_, line)| {
        let mut words = line.split_whitespace();
        words.next()?.eq_ignore_ascii_case(name).then(|| words.next().unwrap_or_default())
    })
}

pub(super) fn is_map(lines: &[Line]) -> bool {
    field(lines, "type").is_some() && field(lines, "height").is_some()
}

pub(super) fn read(lines: &[Line], wall: Option<&str>) -> Result<Plan> {
    let size = |name| field(lines, name)?.parse().ok();
    let (Some(rows), Some(columns), Some(_)) = (size("height"), size("width"), field(lines, "map"))
    else {
        let remedy = "begin with the lines type octile, height ROWS, width COLUMNS and map";
        return Err(Error::input("this Moving AI header is incomplete", remedy).at_line(lines[0].0));
    };
    if field(lines, "type").is_some_and(|kind| kind.eq_ignore_ascii_case("hex")) {
        return Err(Error::input("the cells of this map are hexagons", "give an octile map"));
    }
    let shape = Shape::new([rows, columns]).map_err(|error| error.at_line(lines[1].0))?;
    let body = lines[4..].iter().map(|&(number, line)| (number, line.trim()));
    let body: Vec<_> = body.filter(|(_, line)| !line.is_empty()).collect();
    if body.len() != rows {
        let cause = format!("the header promises {rows} rows, and there are {}", body.len());
        return Err(
            Error::input(cause, "mend the header, or copy the file again").at_line(lines[1].0)
        );
    }
    let is_known =
        |c: char| OPEN.contains(c) || WALLS.contains(c) || wall.is_some() && c.is_ascii_graphic();
    for &(number, line) in &body {
        let error = match line.chars().find(|&c| !is_known(c)) {
            Some(c) => Error::input(format!("{c:?} is no terrain"), "name the walls with --wall"),
            None if line.len() == columns => continue,
            None => {
                Error::input(format!("this row has {} cells, not {columns}", line.len()), "mend it")
            }
        };
        return Err(error.at_line(number));
    }

    let (mut open, mut text) = (Bits::zeros(shape.cells()), String::new());
    let is_open: [_; 256] =
        std::array::from_fn(|c| !wall.unwrap_or(WALLS).contains(char::from(c as u8)));
    for (row, (_, line)) in body.iter().enumerate() {
        open.add_where(row * columns, line.as_bytes(), |&c| is_open[usize::from(c)]);
        write_row(line, columns, "", &mut text);
    }
    let mut floor = Floor::new(shape, open);
    if wall.is_none() && text.as_bytes().contains(&WATER) {
        let is_water = |row: usize, column: usize| {
            body.get(row).and_then(|(_, line)| line.as_bytes().get(column)) == Some(&WATER)
        };
        let shores = |cell: usize| {
            let (row, column) = (cell / columns, cell % columns);
            let ways = MOVES[..4].iter().rev().filter(|_| !is_water(row, column));
            ways.fold(0, |shores, &(down, right)| {
                shores << 1
                    | u8::from(is_water(
                        row.wrapping_add_signed(down),
                        column.wrapping_add_signed(right),
                    ))
            })
        };
        floor.barriers = (0..rows * columns).map(shores).collect();
    }
    let look = Look::Text(Sheet::new(text, columns, Some(Vec::new())).into());
    Ok(Plan { floor, look, ends: Ends::Unknown(None) })
}
