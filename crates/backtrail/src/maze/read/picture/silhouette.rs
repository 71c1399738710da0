//! The outline of a drawn maze of any shape, apart from the words, arrows and specks around it.
//!
//! The maze's *body* is the large pieces of wall. *Outside* is all that a square a few corridors
//! wide can cover as it slides in from the edge of the picture, since it fits through no gap. What
//! it leaves are shallow dents and the corridors, and a gap is where those meet the outside.

use crate::{
    Result,
    maze::{
        floor::Floor,
        read::plane::{Frame, Piece, Plane, apart},
    },
    require_memory,
};

/// The side of the sliding square, in corridors.
const SQUARE: usize = 4;
/// With more gaps than this, walls do not enclose anything.
const MOST_GAPS: usize = 8;

pub(super) struct Silhouette {
    /// With a porch before each gap.
    inside: Plane,
    gaps: Vec<Vec<u32>>,
    /// The middle of the maze, if it is a room.
    room: Option<u32>,
    width: usize,
}

impl Silhouette {
    /// That of the walls of `floor`, whose corridors are `width` wide, if they are like a maze's.
    pub fn find(floor: &Floor, width: usize) -> Result<Option<Self>> {
        let Some(size) = floor.flat() else { return Ok(None) };
        require_memory(4 * floor.shape.cells(), "tracing the outline of this picture")?;
        let open = Plane { bits: floor.open.clone(), size };
        let mut pieces: Vec<_> = (!open.clone()).pieces(true).collect();
        let whole = Self::around(&pieces, &open, width);
        if whole.as_ref().is_some_and(|whole| !whole.gaps.is_empty()) {
            return Ok(whole);
        }
        // Without a gap, the outermost wall may be only a border round the page.
        let widest = (0..pieces.len()).max_by_key(|&at| area(&pieces[at].frame));
        let Some(widest) = widest.filter(|&at| is_hollow(&pieces[at], size[1])) else {
            return Ok(whole);
        };
        pieces.swap_remove(widest);
        Ok(Self::around(&pieces, &open, width)
            .filter(|inner| matches!(inner.gaps.len(), 1 | 2))
            .or(whole))
    }

    fn around(pieces: &[Piece], open: &Plane, width: usize) -> Option<Self> {
        let (body, frame) = body(pieces, width)?;
        let (side, columns) = (SQUARE * width, open.size[1]);
        if frame.iter().any(|span| span.len() < side) {
            return None;
        }
        let (walls, margin) = (Plane::of(open.size, body), side as isize + 1);
        let free = !walls.with_margin(margin).grown([side / 2; 2]);
        let outside = Plane::of(free.size, &free.pieces(false).next()).grown([side / 2; 2]);
        let shore =
            outside.clone().grown([1, 0]).or(&outside.clone().grown([0, 1])).with_margin(-margin);
        let outside = outside.with_margin(-margin);

        let mut hollows: Vec<_> = (!walls.or(&outside)).pieces(false).collect();
        let largest = hollows.iter().map(|hollow| hollow.area).max()?;
        hollows.retain(|hollow| hollow.area >= largest.min(side * side));
        let corridors = Plane::of(open.size, &hollows).and(open);
        let mouths = shore.and(&corridors);
        let mut gaps: Vec<_> = mouths.clusters(width / 2).take(MOST_GAPS + 1).collect();
        gaps.sort();

        let [row, column] = frame.each_ref().map(|span| span.start.midpoint(span.end));
        let is_clear = |line: usize| {
            let middle = line * columns + column;
            corridors.bits.first(middle - width * 3 / 4..middle + width * 3 / 4, false).is_none()
        };
        let is_room = (row - width * 3 / 4..row + width * 3 / 4).all(is_clear);
        let room = is_room.then_some((row * columns + column) as u32);

        let inside = !outside;
        if gaps.len() > MOST_GAPS || 3 * inside.area() < area(&frame) {
            return None;
        }
        let mut framed = Plane::empty(open.size);
        for first in frame[0].clone().map(|row| row * columns) {
            framed.bits.fill(first + frame[1].start..first + frame[1].end, true);
        }
        Some(Self {
            inside: mouths.grown([width / 2; 2]).and(&framed).or(&inside),
            gaps,
            room,
            width,
        })
    }

    /// Whether a cell is inside, or not far from a gap.
    pub fn is_near(&self, cell: usize) -> bool {
        let is_close = |gap: &Vec<u32>| {
            apart(self.inside.size[1], gap[0] as usize, cell) <= (SQUARE * self.width).pow(2)
        };
        self.inside.bits.get(cell) || self.gaps.iter().any(is_close)
    }

    /// Closes every cell outside. Returns the gaps, and the room in the middle if there is one.
    pub fn confine(self, floor: &mut Floor) -> (Vec<Vec<u32>>, Option<u32>) {
        floor.unfenced = Some(floor.open.clone());
        floor.open.combine(&self.inside.bits, |open, inside| open & inside);
        (self.gaps, self.room)
    }
}

fn area([rows, columns]: &Frame) -> usize {
    rows.len() * columns.len()
}

/// The heavy pieces, and those among them that are too long for a letter or an arrow; and the
/// frame of them all.
fn body(pieces: &[Piece], width: usize) -> Option<(Vec<&Piece>, Frame)> {
    let heaviest = pieces.iter().map(|piece| piece.area).max()?;
    let is_heavy = |piece: &&Piece| 8 * piece.area >= heaviest;
    let join = |[a, b]: Frame, [c, d]: Frame| {
        [a.start.min(c.start)..a.end.max(c.end), b.start.min(d.start)..b.end.max(d.end)]
    };
    let core = pieces.iter().filter(is_heavy).map(|piece| piece.frame.clone()).reduce(join)?;
    let belongs = |piece: &&Piece| {
        let is_among = |axis: usize| {
            core[axis].contains(&piece.frame[axis].start.midpoint(piece.frame[axis].end - 1))
        };
        is_heavy(piece)
            || is_among(0)
                && is_among(1)
                && piece.frame.iter().any(|span| 2 * span.len() > 3 * width)
    };
    let body: Vec<_> = pieces.iter().filter(belongs).collect();
    let frame = body.iter().map(|piece| piece.frame.clone()).reduce(join)?;
    Some((body, frame))
}

/// Whether a piece keeps to the edge of its frame.
fn is_hollow(piece: &Piece, columns: usize) -> bool {
    let [rows, within] =
        piece.frame.each_ref().map(|span| span.start + span.len() / 8..span.end - span.len() / 8);
    piece.runs.iter().all(|run| {
        let start = run.start % columns;
        !rows.contains(&(run.start / columns))
            || start >= within.end
            || start + run.len() <= within.start
    })
}
