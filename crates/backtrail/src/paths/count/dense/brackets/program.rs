//! What each edge of a row does to the arrays, worked out once for all rows and moduli.
//!
//! There are two arrays. In the *main* one a bracket is a vertex with one edge, which goes on
//! downwards unless the next edge across continues it. The *full* one holds the states in which the
//! current vertex has two edges already; its symbol is left out. Leaving out an edge across changes
//! nothing in the main array, so taking it can add in place.

use super::layout::Layout;
use crate::{
    Stop,
    paths::count::dense::halves::{
        Halves,
        Symbol::{self, Blank, Close, Open},
        height, partner,
    },
    search::Control,
};

/// Stretches of equal length that one operation runs over, in vectors.
pub(super) struct Run<const N: usize> {
    pub starts: [usize; N],
    pub length: usize,
}

fn push<const N: usize>(runs: &mut Vec<Run<N>>, starts: [usize; N], length: usize) {
    match runs.last_mut() {
        Some(last) if last.starts.map(|start| start + last.length) == starts => {
            last.length += length
        }
        _ if length > 0 => runs.push(Run { starts, length }),
        _ => {}
    }
}

/// Adds a part of a main row to a part of a full row, whose passive halves are renumbered.
pub(super) struct Scatter {
    pub from: usize,
    pub to: usize,
    /// An index into [`Side::renumberings`].
    pub renumbering: usize,
}

/// An edge across, from the current vertex to the next.
#[derive(Default)]
pub(super) struct Edge {
    /// Main with both blank, main with a new pair there, and full with a blank.
    pub pairs: Vec<Run<3>>,
    /// Main with a bracket on the next vertex alone, on the current alone, and full with it.
    pub moves: Vec<Run<3>>,
    /// Main with brackets on both, and the full state that joining them makes.
    pub joins: Vec<Run<2>>,
    pub scatters: Vec<Scatter>,
}

/// A position in the active half.
#[derive(Default)]
pub(super) struct Vertex {
    /// Main with a blank here, and the full state that becomes it once the sweep moves on.
    pub releases: Vec<Run<2>>,
    /// Main with a bracket here.
    pub brackets: Vec<Run<1>>,
    /// The edge to the position further out, and to the one further in.
    pub edges: [Edge; 2],
}

/// The sweep while the left or the right half is the active one. Both hold the middle column then.
pub(super) struct Side {
    pub main: Layout,
    pub full: Layout,
    pub vertices: Vec<Vertex>,
    /// For each passive height and open bracket: each half's rank once that bracket is turned to
    /// close the one before it.
    pub renumberings: Vec<Vec<u32>>,
}

pub(super) struct Program {
    pub halves: Halves,
    pub sides: [Side; 2],
}

impl Program {
    pub fn new(width: usize, control: &Control) -> Result<Self, Stop> {
        let (halves, left) = (Halves::new(width, 0), width / 2 + 1);
        let sides = [
            Side::new(&halves, left, width - left, control)?,
            Side::new(&halves, width + 1 - left, left - 1, control)?,
        ];
        Ok(Self { halves, sides })
    }
}

impl Side {
    fn new(
        halves: &Halves,
        active: usize,
        passive: usize,
        control: &Control,
    ) -> Result<Self, Stop> {
        let (main, full) =
            (Layout::new(halves, active, passive), Layout::new(halves, active - 1, passive));
        let mut renumberings = vec![Vec::new(); (passive + 1) * (passive + 1)];
        for half in halves.all(passive) {
            let open = (0..passive).filter(|&at| half[at] == Open && partner(&half, at).is_none());
            for (level, at) in open.enumerate().skip(1) {
                let mut closed = half.clone();
                closed[at] = Close;
                renumberings[height(&half) as usize * (passive + 1) + level]
                    .push(halves.rank(&closed) as u32);
            }
        }
        let mut side = Self { main, full, vertices: Vec::new(), renumberings };
        let all = halves.all(active);
        for at in 0..active {
            control.check()?;
            let mut vertex = Vertex::default();
            all.iter().for_each(|half| side.plan(halves, half, at, &mut vertex));
            side.vertices.push(vertex);
        }
        Ok(side)
    }

    /// Adds to `vertex` what becomes of the row of `half` at the position `at`.
    fn plan(&self, halves: &Halves, half: &[Symbol], at: usize, vertex: &mut Vertex) {
        let top = height(half);
        let row = |layout: &Layout, half: &[Symbol]| layout.part(top, halves.rank(half), top - 1);
        let (own, length) = (row(&self.main, half), self.main.row_length(top));
        let without = |half: &[Symbol], at: usize| [&half[..at], &half[at + 1..]].concat();
        let full = (half[at] == Blank).then(|| row(&self.full, &without(half, at)));
        match full {
            Some(full) => push(&mut vertex.releases, [own, full], length),
            None => push(&mut vertex.brackets, [own], length),
        }

        for (edge, next) in vertex.edges.iter_mut().zip([at.wrapping_sub(1), at + 1]) {
            if next >= half.len() {
                continue;
            }
            let (outer, inner, mut changed) = (at.min(next), at.max(next), half.to_vec());
            if let Some(full) = full {
                if half[next] == Blank {
                    (changed[outer], changed[inner]) = (Open, Close);
                    push(&mut edge.pairs, [own, row(&self.main, &changed), full], length);
                } else {
                    changed.swap(at, next);
                    push(&mut edge.moves, [own, row(&self.main, &changed), full], length);
                }
                continue;
            }
            (changed[outer], changed[inner]) = (Blank, Blank);
            match (half[outer], half[inner], partner(half, outer), partner(half, inner)) {
                // Joining a pair would close a loop.
                (Blank, ..) | (_, Blank, ..) | (Open, Close, ..) => continue,
                (Open, Open, _, None) => {
                    let joined = halves.rank(&without(&changed, at));
                    self.plan_far_join(halves, half, inner, joined, edge);
                    continue;
                }
                (Open, Open, _, Some(far)) => changed[far] = Open,
                (Close, Close, Some(far), _) => changed[far] = Close,
                (Close, ..) => {}
            }
            push(&mut edge.joins, [own, row(&self.full, &without(&changed, at))], length);
        }
    }

    /// Joins two brackets that are both still open, the second at `inner`, which pairs their
    /// partners in the passive half. `joined` is the rank of the active half that results.
    fn plan_far_join(
        &self,
        halves: &Halves,
        half: &[Symbol],
        inner: usize,
        joined: usize,
        edge: &mut Edge,
    ) {
        let (top, passive) = (height(half), self.main.passive);
        for other in [top - 1, top + 1] {
            let (from, count) =
                (self.main.part(top, halves.rank(half), other), halves.count(passive, other));
            // Levels count from the outside, and the higher half's first is the start's piece.
            let level = height(&half[..inner]) + other - top;
            if level == 0 {
                // One of the two is the start's piece, so the other's partner now is.
                push(
                    &mut edge.joins,
                    [from, self.full.part(top - 2, joined, other)],
                    count.div_ceil(8),
                );
            } else if count > 0 {
                let renumbering = other as usize * (passive + 1) + level as usize;
                edge.scatters.push(Scatter {
                    from,
                    to: self.full.part(top - 2, joined, other - 2),
                    renumbering,
                });
            }
        }
    }
}
