//! The graph of turns, found by scanning.
//!
//! Among the shortest paths there is one that makes its diagonal moves as early as it can. It is
//! a series of *legs*, each diagonal and then straight, and a leg ends only where the path grazes
//! the corner of a wall. A *turn* is such a cell, with the quadrant in which the next leg lies.

use super::planes::{Planes, steps_to_next};
use crate::{
    Stop,
    maze::{
        bits::{GLANCE, lowest, ones},
        floor::Floor,
        solve::metric::Spot,
    },
    search::Control,
};

/// The signs of the moves down and right.
pub(super) type Quadrant = [i32; 2];

pub(super) const QUADRANTS: [Quadrant; 4] = [[-1, -1], [1, 1], [-1, 1], [1, -1]];

/// Its spots count from 1.
pub(super) struct Corners {
    /// For scans along each axis.
    planes: [Planes; 2],
    /// For each diagonal and each word of the rows' planes, how many corners are numbered before.
    ranks: [Vec<u32>; 2],
    /// Turns are numbered by diagonal, then by cell, then upwards before downwards.
    turns: [usize; 2],
}

#[inline(always)]
fn diagonal_of([down, right]: Quadrant) -> usize {
    usize::from(down != right)
}

impl Corners {
    pub fn new(floor: &Floor, control: &Control) -> Result<Self, Stop> {
        let size = [0, 1].map(|axis| floor.shape.sizes()[axis]);
        let _memory = control.reserve(Planes::bytes(size))?;
        let (planes, mut corners, mut turns) =
            (Planes::both(&floor.open, size, control)?, 0, [0; 2]);
        let ranks = [0, 1].map(|diagonal| {
            let rank = |word: &u64| {
                corners += word.count_ones();
                corners - word.count_ones()
            };
            let ranks = planes[1].turns[diagonal].words().iter().map(rank).collect();
            turns[diagonal] = 2 * corners as usize;
            ranks
        });
        Ok(Self { planes, ranks, turns })
    }

    pub fn turns(&self) -> usize {
        self.turns[1]
    }

    #[inline(always)]
    fn number(&self, [row, column]: Spot, quadrant: Quadrant) -> u32 {
        let (bit, diagonal) = (self.planes[1].bit(row, column), diagonal_of(quadrant));
        let before = self.planes[1].turns[diagonal].word(bit) & !(u64::MAX << (bit % 64));
        2 * (self.ranks[diagonal][bit / 64] + before.count_ones()) + u32::from(quadrant[0] > 0)
    }

    #[inline(always)]
    pub fn quadrant(&self, turn: u32) -> Quadrant {
        QUADRANTS[2 * usize::from(turn as usize >= self.turns[0]) + turn as usize % 2]
    }

    /// The cell of each turn, in order.
    pub fn spots(&self) -> impl Iterator<Item = Spot> {
        let rows = &self.planes[1];
        rows.turns.iter().flat_map(|plane| plane.ones()).flat_map(|bit| [rows.place(bit); 2])
    }

    #[inline(always)]
    fn can_cross(&self, [row, column]: Spot, [down, right]: Quadrant) -> bool {
        let rows = &self.planes[1];
        rows.squares.get(rows.bit(row + down.min(0), column + right.min(0)))
    }

    /// Adds to `found` each turn at which a leg from `at` into `quadrant` ends.
    pub fn ahead(&self, at: Spot, quadrant: Quadrant, found: &mut Vec<(u32, Spot)>) {
        match quadrant {
            [-1, -1] => self.scan::<-1, -1>(at, found),
            [-1, _] => self.scan::<-1, 1>(at, found),
            [_, -1] => self.scan::<1, -1>(at, found),
            _ => self.scan::<1, 1>(at, found),
        }
    }

    fn scan<const DOWN: i32, const RIGHT: i32>(&self, mut at: Spot, found: &mut Vec<(u32, Spot)>) {
        let ([columns, rows], quadrant) = (&self.planes, [DOWN, RIGHT]);
        let mut bits = [columns.bit(at[1], at[0]), rows.bit(at[0], at[1])];
        let steps = [columns.offset(RIGHT, DOWN), rows.offset(DOWN, RIGHT)];
        let square = rows.offset(DOWN.min(0), RIGHT.min(0));
        let (squares, turns) = (&rows.squares, &rows.turns[diagonal_of(quadrant)]);
        let leads = [&columns.leads[usize::from(DOWN > 0)], &rows.leads[usize::from(RIGHT > 0)]];
        loop {
            // Where straight scans branch off is past guessing, so that is only noted at first.
            let (mut branches, mut passed) = ([0u64; 2], 0);
            let (is_blocked, is_turn) = loop {
                for axis in [0, 1] {
                    let next = bits[axis].wrapping_add_signed(quadrant[axis] as isize);
                    branches[axis] |= u64::from(leads[axis].get(next)) << passed;
                }
                let is_blocked = !squares.get(bits[1].wrapping_add_signed(square));
                bits =
                    [bits[0].wrapping_add_signed(steps[0]), bits[1].wrapping_add_signed(steps[1])];
                passed += 1;
                let is_turn = turns.get(bits[1]);
                if is_blocked | is_turn | (passed == 64) {
                    break (is_blocked, is_turn);
                }
            };
            let after = |steps: i32| [at[0] + DOWN * steps, at[1] + RIGHT * steps];
            for axis in [0, 1] {
                let (planes, sign) = (&self.planes[axis], quadrant[axis]);
                for from in ones(branches[axis]).map(|steps| after(steps as i32)) {
                    let bit = planes.bit(from[1 - axis], from[axis]);
                    let moved =
                        sign * steps_to_next(&planes.stops[usize::from(sign > 0)], bit, sign);
                    self.round(orient(axis, from[axis] + moved, from[1 - axis]), axis, sign, found);
                }
            }
            at = after(passed);
            if is_blocked {
                return;
            } else if is_turn {
                return found.push((self.number(at, quadrant), at));
            }
        }
    }

    /// Adds the turns round the walls that a straight move to `at` has just passed.
    #[inline(always)]
    fn round(&self, at: Spot, axis: usize, sign: i32, found: &mut Vec<(u32, Spot)>) {
        let planes = &self.planes[axis];
        let is_passed = |side| {
            let bit = planes.bit(at[1 - axis] + side, at[axis] + (-sign).min(0));
            planes.open.glance(bit) & 3 == if sign > 0 { 2 } else { 1 }
        };
        // There is one on a side at least, and seldom on both.
        let sides = [is_passed(-1), is_passed(1)];
        found.push((self.number(at, orient(axis, sign, 1 - 2 * i32::from(sides[0]))), at));
        if sides[0] & sides[1] {
            found.push((self.number(at, orient(axis, sign, 1)), at));
        }
    }

    /// Adds to `found` each turn from which one leg leads to `end`. The cells where such a leg may
    /// become straight form a run, which is moved back along each diagonal a word at a time.
    pub fn behind(&self, end: Spot, found: &mut Vec<(u32, Spot)>) {
        self.sweep::<0, -1>(end, found);
        self.sweep::<0, 1>(end, found);
        self.sweep::<1, -1>(end, found);
        self.sweep::<1, 1>(end, found);
    }

    fn sweep<const AXIS: usize, const SIGN: i32>(&self, end: Spot, found: &mut Vec<(u32, Spot)>) {
        let (planes, line) = (&self.planes[AXIS], end[1 - AXIS]);
        let stops = &planes.stops[usize::from(SIGN > 0)];
        let length = steps_to_next(stops, planes.bit(line, end[AXIS]), -SIGN);
        for passed in (0..length + 1).step_by(GLANCE) {
            let first = end[AXIS] - length * SIGN.max(0) + passed;
            for side in [-1, 1] {
                let turns = &planes.turns[diagonal_of([SIGN, side])];
                let (step, square) =
                    (planes.offset(-side, -SIGN), planes.offset(-side.max(0), -SIGN.max(0)));
                let (mut bit, mut back) = (planes.bit(line, first), 0);
                let mut run = lowest(GLANCE.min((length + 1 - passed) as usize));
                while run != 0 {
                    let met = run & turns.glance(bit);
                    for offset in ones(met) {
                        let at =
                            orient(AXIS, first + offset as i32 - back * SIGN, line - back * side);
                        found.push((self.number(at, orient(AXIS, SIGN, side)), at));
                    }
                    run &= !met & planes.squares.glance(bit.wrapping_add_signed(square));
                    (bit, back) = (bit.wrapping_add_signed(step), back + 1);
                }
            }
        }
    }

    /// Whether one leg leads from `at` to `end`.
    #[inline(always)]
    pub fn sees(&self, mut at: Spot, end: Spot) -> bool {
        let quadrant = [0, 1].map(|axis| (end[axis] - at[axis]).signum());
        while at[0] != end[0] && at[1] != end[1] {
            if !self.can_cross(at, quadrant) {
                return false;
            }
            at = [at[0] + quadrant[0], at[1] + quadrant[1]];
        }
        let axis = usize::from(at[0] == end[0]);
        let planes = &self.planes[axis];
        let (first, cells) = (at[axis].min(end[axis]), at[axis].abs_diff(end[axis]) as usize + 1);
        let bit = planes.bit(at[1 - axis], first);
        (0..cells)
            .step_by(64)
            .all(|done| !planes.open.window(bit + done) & lowest(cells - done) == 0)
    }
}

/// A pair of coordinates, from the one along `axis` and the other.
#[inline(always)]
fn orient(axis: usize, along: i32, across: i32) -> [i32; 2] {
    if axis == 0 { [along, across] } else { [across, along] }
}
