//! Pictures: a cell for each pixel.

mod silhouette;
mod spots;
mod tones;

use self::{silhouette::Silhouette, spots::Spots, tones::Tones};
use super::{Ends, Plan, Reading, numbers, outline, plane::Frame};
use crate::{
    Error, Result, Shape,
    maze::{bits::Bits, draw::Look, floor::Floor},
};

/// Narrower corridors are those of a maze with a pixel or two for each cell, and nothing around it.
const DRAWN_WIDTH: usize = 3;

pub(super) fn read(file: &[u8], reading: &Reading) -> Result<Plan> {
    let is_light = match reading.wall.as_deref() {
        None => false,
        Some(wall) if wall.eq_ignore_ascii_case("light") => true,
        Some(_) => {
            let remedy = "use --threshold, or --wall light for light walls on a dark ground";
            return Err(Error::input("a picture's walls have no character", remedy));
        }
    };
    let threshold = reading.threshold.unwrap_or(200);
    let Tones { open, coloured, green } = Tones::read(file, threshold, is_light)?;
    let (size, is_dark) = (open.size, 4 * open.area() < open.cells());
    let mut floor = Floor::new(Shape::new(size)?, open.bits);
    let Some(frame) = outline::walls(&floor) else {
        let cause =
            format!("the picture has no walls: no pixel passes the threshold of {threshold}");
        return Err(Error::input(cause, "raise --threshold, or draw the walls in black"));
    };
    let width = corridor_width(&floor.open, size[1], &frame);
    let spots = Spots::new(coloured, green, width);

    let mut silhouette = None;
    if width >= DRAWN_WIDTH && !outline::is_a_box(&floor) {
        let given = [&reading.from, &reading.to].into_iter().flatten();
        let given = given.filter_map(|end| floor.shape.cell(&numbers(end)?));
        let ends = given.chain(spots.pair().into_iter().flatten());
        let is_framed = |&end: &usize| {
            frame[0].contains(&(end / size[1])) && frame[1].contains(&(end % size[1]))
        };
        // Ends that lie far outside it show that this is a field of obstacles.
        silhouette = Silhouette::find(&floor, width)?
            .filter(|silhouette| ends.filter(is_framed).all(|end| silhouette.is_near(end)));
    }
    let (gaps, room) = match silhouette {
        Some(silhouette) => silhouette.confine(&mut floor),
        None => {
            outline::confine(&mut floor, &frame);
            (outline::gaps(&floor), None)
        }
    };
    let ends = match spots.ends(&floor, gaps, room) {
        openings if openings.is_empty() && is_dark => Ends::Unknown(Some(
            "nearly all of the picture is wall (a grey floor needs a lower --threshold, and light \
             walls need --wall light)",
        )),
        openings => Ends::Openings(openings),
    };
    Ok(Plan { floor, look: Look::Picture { file: file.into(), pen: width / 10 }, ends })
}

/// The usual distance from wall to wall, in a sample of rows.
///
/// Runs count by their length, so that the small ones within letters weigh little. Most of that
/// length lies along corridors, so a low share of it is taken, to find the runs across them.
fn corridor_width(open: &Bits, pitch: usize, [rows, columns]: &Frame) -> usize {
    let mut runs = Vec::new();
    // An odd step does not fall in with the rows of a maze.
    for first in rows.clone().step_by((rows.len() / 48) | 1).map(|row| row * pitch) {
        let (mut at, end) = (first + columns.start, first + columns.end);
        while let Some(wall) = open.first(at..end, false)
            && let Some(floor) = open.first(wall..end, true)
            && let Some(next) = open.first(floor..end, false)
        {
            runs.push(next - floor);
            at = next;
        }
    }
    runs.sort_unstable();
    let (total, mut sum) = (runs.iter().sum::<usize>(), 0);
    let passes_the_share = |run: &usize| {
        sum += run;
        8 * sum >= total
    };
    runs.into_iter().find(passes_the_share).unwrap_or(1)
}
