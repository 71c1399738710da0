//! One shortest path by straight moves: Hadlock's method, a tile at a time.
//!
//! A move leads either towards the goal or away from it, so a path is as long as the distance
//! without walls plus twice its moves away. *Level* k is the cells that need k such detours. A
//! level is flooded by moves towards the goal, in any order. Depth first, an easy query dives
//! straight to the goal and touches little else; a hard one floods up to 64 cells at once.
//!
//! The levels of two cells that touch have two possible differences, so their parity is enough
//! to walk back.

use super::{
    front::Front,
    tiles::{Layout, Tiles},
};
use crate::{Stop, maze::floor::Floor, search::Control, simd::vectorized};

/// How many tiles to flood from each end of a long query, to see which is more hemmed in.
const PROBE: usize = 48;

/// In winding corridors a visit reaches fewer cells than this, and taking them singly is quicker.
const LEAST_YIELD: usize = 3;

#[derive(Default)]
pub(super) struct Detours {
    tiles: Tiles,
    /// The tiles with seeds, as two stacks that take turns: for the even and the odd level.
    stacks: Vec<[u32; 2]>,
    /// Where the flood begins, nearest first, each with its distance without walls.
    sources: Vec<(usize, u32)>,
}

/// The level at which a flood ended, and why.
enum Flood {
    Arrived(usize),
    Tired(usize),
    Dry,
}

impl Detours {
    /// Puts a shortest path to the nearest target, if there is one, in the empty `path`. Returns
    /// false if the maze does not suit this method.
    pub fn settles(
        &mut self,
        floor: &Floor,
        start: u32,
        targets: &[u32],
        path: &mut Vec<u32>,
        control: &Control,
    ) -> Result<bool, Stop> {
        match floor.long_axes().count() {
            0..=2 => self.find_in(&Layout::<2>::new(floor), start, targets, path, control),
            3 => self.find_in(&Layout::<3>::new(floor), start, targets, path, control),
            4 => self.find_in(&Layout::<4>::new(floor), start, targets, path, control),
            _ => Ok(false),
        }
    }

    fn find_in<const N: usize>(
        &mut self,
        layout: &Layout<N>,
        start: u32,
        targets: &[u32],
        path: &mut Vec<u32>,
        control: &Control,
    ) -> Result<bool, Stop> {
        if layout.bits > 32 {
            return Ok(false);
        }
        let mut forwards = false;
        // Detours cost least near the source, where the levels before them are still small.
        if let [target] = *targets
            && apart(layout, start, target) > PROBE * Layout::<N>::SIDE
        {
            let mut levels = [0; 2];
            for (level, [from, to]) in levels.iter_mut().zip([[start, target], [target, start]]) {
                self.aim(layout, &[from], to, None);
                *level = match self.flood(layout, to, usize::MAX, PROBE, control)? {
                    Flood::Arrived(level) | Flood::Tired(level) => level,
                    Flood::Dry => return Ok(true),
                };
            }
            forwards = levels[0] >= levels[1];
        }
        let (sources, goal) = if forwards { (&[start][..], targets[0]) } else { (targets, start) };

        // Sources at odd and at even distances cannot share levels.
        for parity in 0..2 {
            self.aim(layout, sources, goal, Some(parity));
            let longest = if path.is_empty() { usize::MAX } else { path.len() - 1 };
            match self.flood(layout, goal, longest, usize::MAX, control)? {
                Flood::Arrived(level) => self.walk_back(layout, goal, level, path, control)?,
                Flood::Tired(_) => return Ok(false),
                Flood::Dry => {}
            }
        }
        if forwards {
            path.reverse();
        }
        Ok(true)
    }

    fn aim<const N: usize>(
        &mut self,
        layout: &Layout<N>,
        sources: &[u32],
        goal: u32,
        parity: Option<usize>,
    ) {
        let sources = sources.iter().map(|&source| (apart(layout, source, goal), source));
        self.sources.clear();
        self.sources.extend(sources.filter(|(apart, _)| parity.is_none_or(|p| apart % 2 == p)));
        self.sources.sort_unstable();
    }

    /// Seeks a path of fewer than `longest` moves, within a `budget` of visits to tiles.
    fn flood<const N: usize>(
        &mut self,
        layout: &Layout<N>,
        goal: u32,
        longest: usize,
        budget: usize,
        control: &Control,
    ) -> Result<Flood, Stop> {
        let Some(&(least, _)) = self.sources.first() else { return Ok(Flood::Dry) };
        self.tiles.reset(layout);
        let (mut memory, mut pacer) = (control.reserve(0)?, control.pacer());
        let position = layout.position(goal);
        let (goal, goal_bit) = layout.locate(position);
        let Self { tiles, stacks, sources } = self;
        let mut front = Front { layout, tiles, stacks, heights: [0; 2], goal, position };
        let (mut level, mut sources) = (0, sources.iter().peekable());
        // By then the dive has failed, and has cost as much as it costs to begin another method.
        let (mut visits, mut cells, patience) = (0, 0, layout.floor.shape.cells() / 512 + PROBE);
        vectorized!(control.level(), _simd => {
            while least + 2 * level < longest {
                let now = level % 2;
                while let Some(&(_, source)) = sources.next_if(|s| s.0 == least + 2 * level) {
                    front.seed(layout.position(source), now);
                }
                while front.heights[now] > 0 {
                    pacer.tick()?;
                    visits += 1;
                    if visits == budget {
                        return Ok(Flood::Tired(level));
                    } else if visits % 256 == 0 {
                        memory.resize(front.tiles.bytes())?;
                        if visits > patience && cells < LEAST_YIELD * visits {
                            return Ok(Flood::Tired(level));
                        }
                    }
                    let (tile, reached) = front.visit(now, visits <= patience);
                    cells += reached.count_ones() as usize;
                    if tile == goal && reached & goal_bit != 0 {
                        return Ok(Flood::Arrived(level));
                    }
                }
                level = match sources.peek() {
                    _ if front.heights[1 - now] > 0 => level + 1,
                    Some((apart, _)) => (apart - least) / 2,
                    None => break,
                };
            }
            Ok(Flood::Dry)
        })
    }

    /// Replaces `path` by the way from `goal` to a source.
    fn walk_back<const N: usize>(
        &mut self,
        layout: &Layout<N>,
        goal: u32,
        mut level: usize,
        path: &mut Vec<u32>,
        control: &Control,
    ) -> Result<(), Stop> {
        let (moves, mut pacer) = (self.sources[0].0 + 2 * level, control.pacer());
        let _memory = control.reserve(self.tiles.bytes() + 4 * moves)?;
        let (mut cell, mut gaps) = (goal, [0isize; N]);
        let (mut address, mut bit) = layout.locate(layout.position(goal));
        path.clear();
        path.reserve(moves + 1);
        path.push(goal);
        for _ in 0..moves {
            pacer.tick()?;
            'step: for (axis, gap) in gaps.iter_mut().enumerate() {
                for forward in [false, true] {
                    let (sign, within) =
                        (2 * forward as isize - 1, Layout::<N>::shift(bit, axis, forward));
                    let to = if within != 0 {
                        (address, within)
                    } else {
                        layout.cross(address, bit, axis, forward)
                    };
                    // Coming from a cell nearer the goal was a detour.
                    let before = level.wrapping_sub(usize::from(*gap * sign < 0));
                    let levels = &self.tiles.at(layout, to.0).levels;
                    if levels[before % 2] & !levels[1 - before % 2] & to.1 != 0 {
                        ((address, bit), level) = (to, before);
                        *gap += sign;
                        cell = cell.wrapping_add_signed(sign as i32 * layout.strides[axis] as i32);
                        break 'step;
                    }
                }
            }
            path.push(cell);
        }
        Ok(())
    }
}

/// The distance between two cells if there were no walls.
fn apart<const N: usize>(layout: &Layout<N>, one: u32, other: u32) -> usize {
    let pairs = layout.position(one).into_iter().zip(layout.position(other));
    pairs.map(|(one, other)| one.abs_diff(other)).sum()
}
