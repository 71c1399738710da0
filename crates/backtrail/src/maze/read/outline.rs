//! The outer wall of a flat maze: its gaps, and what lies outside it.

use std::{collections::BTreeSet, ops::Range};

use super::plane::{Frame, Plane};
use crate::maze::{bits::Bits, floor::Floor};

fn size(floor: &Floor) -> [usize; 2] {
    [0, 1].map(|axis| floor.shape.sizes()[axis])
}

/// The first and the last column in each row that holds `bit`.
fn extents(bits: &Bits, bit: bool, [rows, columns]: [usize; 2]) -> Vec<Option<[usize; 2]>> {
    let extent = |first: usize| {
        let row = || first..first + columns;
        Some([bits.first(row(), bit)? - first, bits.last(row(), bit)? - first])
    };
    (0..rows).map(|row| extent(row * columns)).collect()
}

fn frame(extents: &[Option<[usize; 2]>]) -> Option<Frame> {
    let rows =
        extents.iter().position(Option::is_some)?..extents.iter().rposition(Option::is_some)? + 1;
    let ends = || extents.iter().flatten().flatten().copied();
    Some([rows, ends().min()?..ends().max()? + 1])
}

/// The least frame that holds every wall.
pub(super) fn walls(floor: &Floor) -> Option<Frame> {
    frame(&extents(floor.blank(), false, size(floor)))
}

/// Closes every cell outside a frame.
pub(super) fn confine(floor: &mut Floor, [rows, columns]: &Frame) {
    let [height, width] = size(floor);
    floor.fence_off(0..rows.start * width);
    floor.fence_off(rows.end * width..height * width);
    for first in rows.clone().map(|row| row * width) {
        floor.fence_off(first..first + columns.start);
        floor.fence_off(first + columns.end..first + width);
    }
}

/// The corners of the walls' frame, and all the cells on it in order.
fn ring(floor: &Floor) -> ([u32; 4], Vec<u32>) {
    let Some([rows, columns]) =
        walls(floor).filter(|frame| frame.iter().all(|side| side.len() > 1))
    else {
        return Default::default();
    };
    let cell = |row: usize, column: usize| (row * size(floor)[1] + column) as u32;
    let (top, bottom, left, right) = (rows.start, rows.end - 1, columns.start, columns.end - 1);
    let mut ring: Vec<_> = (left..right).map(|column| cell(top, column)).collect();
    ring.extend((top..bottom).map(|row| cell(row, right)));
    ring.extend((left + 1..=right).rev().map(|column| cell(bottom, column)));
    ring.extend((top + 1..=bottom).rev().map(|row| cell(row, left)));
    ([cell(top, left), cell(top, right), cell(bottom, left), cell(bottom, right)], ring)
}

/// Whether the walls' frame is itself a wall, with two gaps.
pub(super) fn is_a_box(floor: &Floor) -> bool {
    let (gaps, (_, ring)) = (gaps(floor), ring(floor));
    gaps.len() == 2
        && 4 * ring.iter().filter(|&&cell| floor.open.get(cell as usize)).count() < ring.len()
}

/// The runs of open cells on the walls' frame, each with its middle first, in reading order.
pub(super) fn gaps(floor: &Floor) -> Vec<Vec<u32>> {
    let (corners, mut ring) = ring(floor);
    let is_wall = |cell: &u32| !floor.open.get(*cell as usize);
    let first_wall = ring.iter().position(is_wall).unwrap_or(0);
    ring.rotate_left(first_wall);

    let mut gaps: Vec<_> =
        ring.split(is_wall).filter(|gap| !gap.is_empty()).map(<[_]>::to_vec).collect();
    // Strokes that end square or round leave notches at the corners.
    let is_on_a_side = |gap: &Vec<u32>| !corners.iter().any(|corner| gap.contains(corner));
    if gaps.iter().filter(|gap| is_on_a_side(gap)).count() == 2 {
        gaps.retain(is_on_a_side);
    }
    for gap in &mut gaps {
        let middle = gap.len() / 2;
        gap.swap(0, middle);
    }
    gaps.sort();
    gaps
}

/// Closes the blanks of a text maze that are only its margin. `ink` has the cells that are not
/// blank, and `is_dotted` says that the floor is among them.
pub(super) fn fence_text(floor: &mut Floor, ink: &Bits, is_dotted: bool) {
    let [rows, columns] = size(floor);
    let Some(inked) = frame(&extents(ink, true, [rows, columns])) else { return };
    let hull = Hull::new(floor);
    let is_enclosed = hull.is_a_wall(floor);
    if !is_enclosed && !is_dotted {
        return confine(floor, &[0..rows, inked[1].start..columns]);
    }
    confine(floor, &inked);
    if is_enclosed {
        hull.close_ways_round(floor, ink);
    }
}

/// The cells that have a wall in each of their four quadrants: some columns of each row.
struct Hull(Vec<Range<usize>>);

impl Hull {
    fn new(floor: &Floor) -> Self {
        let walls = extents(&floor.open, false, size(floor));
        let widen = |[low, end]: &mut [usize; 2], row: &Option<[usize; 2]>| {
            if let Some([first, last]) = *row {
                (*low, *end) = (first.min(*low), (last + 1).max(*end));
            }
            Some([*low, *end])
        };
        let below: Vec<_> = walls.iter().rev().scan([usize::MAX, 0], widen).collect();
        let rows = walls.iter().scan([usize::MAX, 0], widen).zip(below.into_iter().rev());
        let common = rows.map(|(above, below)| above[0].max(below[0])..above[1].min(below[1]));
        Self(common.map(|columns| if columns.is_empty() { 0..0 } else { columns }).collect())
    }

    /// Whether its edge is mostly wall, and has floor inside.
    fn is_a_wall(&self, floor: &Floor) -> bool {
        let (mut edge, mut holes, mut has_floor) = (0, 0, false);
        for (row, columns) in self.0.iter().enumerate() {
            let [above, below] =
                [row.wrapping_sub(1), row + 1].map(|row| self.0.get(row).cloned().unwrap_or(0..0));
            let low = (columns.start + 1).max(above.start).max(below.start).min(columns.end);
            let end = columns.end.saturating_sub(1).min(above.end).min(below.end).max(low);
            let first = row * size(floor)[1];
            has_floor |= floor.open.first(first + low..first + end, true).is_some();
            for column in (columns.start..low).chain(end..columns.end) {
                (edge, holes) = (edge + 1, holes + usize::from(floor.open.get(first + column)));
            }
        }
        has_floor && 3 * holes <= edge
    }

    /// Closes each blank region outside, unless it is the porch of just one gap.
    fn close_ways_round(&self, floor: &mut Floor, ink: &Bits) {
        let mut outside = Plane { bits: floor.open.clone(), size: size(floor) };
        let columns = outside.size[1];
        for (row, inside) in self.0.iter().enumerate() {
            outside.bits.fill(row * columns + inside.start..row * columns + inside.end, false);
        }
        for region in outside.pieces(false) {
            let mut doors = BTreeSet::new();
            for run in &region.runs {
                let (row, start) = (run.start / columns, run.start % columns);
                let (span, wider) =
                    (start..start + run.len(), start.saturating_sub(1)..start + run.len() + 1);
                for (row, span) in
                    [(row.wrapping_sub(1), span.clone()), (row, wider), (row + 1, span)]
                {
                    let Some(inside) = self.0.get(row) else { continue };
                    let shared = span.start.max(inside.start)..span.end.min(inside.end);
                    let cells = shared.map(|column| row * columns + column);
                    doors.extend(cells.filter(|&cell| floor.open.get(cell)));
                }
            }
            let follows_another = |door: usize| {
                let before = [1, columns - 1, columns, columns + 1];
                before.iter().any(|&back| doors.contains(&door.wrapping_sub(back)))
            };
            if doors.iter().filter(|&&door| !follows_another(door)).count() != 1 {
                for Range { mut start, end } in region.runs {
                    while start < end {
                        let inked = ink.first(start..end, true).unwrap_or(end);
                        floor.fence_off(start..inked);
                        start = inked + 1;
                    }
                }
            }
        }
    }
}
