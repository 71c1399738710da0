//! What one step of the sweep does to the arrows, and what it weighs.
//!
//! An arrow is 1 if the path crosses the frontier out of the swept part, and −1 if into it. Weights
//! are powers of `i`, chosen so that bending a piece of path changes nothing:
//!
//! - a new piece whose left arrow is 1 weighs `i`, and joining two whose left is −1 weighs `1/i`;
//! - an end weighs `1/i` for each arrow to its left, counted with its sign.
//!
//! Any path can be bent into a straight one, which weighs 1, and any loop into a smallest one.

use crate::paths::count::dense::Grid;

/// What the current cell has from the edges that are swept.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    /// No edge.
    Idle,
    /// All the edges that it may have.
    Full,
    /// It needs an edge by which the path goes on.
    Leaving,
    /// It needs an edge by which the path arrives.
    Arriving,
}

pub(super) const STATUSES: [Status; 4] =
    [Status::Idle, Status::Full, Status::Leaving, Status::Arriving];

impl Status {
    pub fn arrow(self) -> isize {
        [0, 0, 1, -1][self as usize]
    }

    fn with(arrow: isize) -> Self {
        if arrow > 0 { Self::Leaving } else { Self::Arriving }
    }
}

/// From one cell to the next: across its row or, at the row's end, down.
pub(super) struct Step {
    pub is_across: bool,
    /// 1 if the path begins at the next cell, −1 if it ends there, and otherwise 0.
    pub source: isize,
    is_leftwards: bool,
    /// Whether an edge leads to the next cell, and whether another leads down.
    has_onward: bool,
    has_down: bool,
}

impl Step {
    /// The step to the `at`-th cell of `row`. The arrows so far add up to `total`.
    pub fn new(grid: &Grid, row: usize, at: usize, total: isize) -> Self {
        let column = |at| if row.is_multiple_of(2) { at } else { grid.width - 1 - at };
        let (is_across, next) = (at > 0, column(at));
        let (has_onward, has_down) = match at.checked_sub(1).map(column) {
            Some(here) => (grid.goes_across(row, here.min(next)), grid.goes_down(row, here)),
            None => (row > 0 && grid.goes_down(row - 1, next), false),
        };
        // The path runs from whichever end is swept first.
        let source = if grid.ends.contains(&[row, next]) { 1 - 2 * total } else { 0 };
        // A step down keeps the direction of the row that it leaves.
        Self { is_across, source, is_leftwards: (row % 2 == 1) == is_across, has_onward, has_down }
    }

    /// The next cell's status and the power of `i` that the step weighs, if it can be taken with
    /// these arrows below this cell and above the next. `heights` are the sums of the arrows that
    /// will be behind and ahead.
    pub fn outcome(
        &self,
        from: Status,
        down: isize,
        up: isize,
        heights: [isize; 2],
    ) -> Option<(Status, u8)> {
        let onward = from.arrow() - down;
        let may_go_down = self.has_down && from != Status::Full && onward.abs() < 2;
        if down != 0 && !may_go_down || onward != 0 && !self.has_onward {
            return None;
        }
        let left = |earlier, later| if self.is_leftwards { later } else { earlier };
        let (edges, arrow) = (onward.abs() + up.abs(), onward + up);
        let (status, power) = match (self.source, edges) {
            (0, 0) => (Status::Idle, 0),
            (0, 1) => (Status::with(arrow), 0),
            (0, _) if arrow == 0 => (Status::Full, left(onward, up).min(0)),
            (source, 0) => (Status::with(source), isize::from(source < 0)),
            (source, 1) if arrow == -source => (Status::Full, 0),
            _ => return None,
        };
        let new_piece = if from == Status::Idle { left(down, onward).max(0) } else { 0 };
        let end = -self.source.abs() * left(heights[0], heights[1]);
        Some((status, (power + new_piece + end).rem_euclid(4) as u8))
    }
}
