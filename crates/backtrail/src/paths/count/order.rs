//! Choosing the order of a sweep. The states multiply with each vertex on the frontier, so a poor
//! order costs orders of magnitude; a beam search looks for a good one for as long as that pays.

use hashbrown::HashSet;

use super::{Block, frontier::WIDEST};
use crate::{
    Stop,
    search::{Control, Pacer},
};

/// By about how much a frontier vertex multiplies the states, with one edge left and with more.
const GROWTH: [f64; 2] = [2.4, 3.1];
/// The same for each of the path's two ends, once it is behind the frontier.
const END_GROWTH: f64 = 2.0;
/// About what a state costs the sweep, and a step the beam search, in nanoseconds.
const STATE_COST: f64 = 6.0;
const BEAM_COST: f64 = 1500.0;
/// About what one beginning takes, with its moves.
const FRONT_BYTES: usize = 4096;
const WIDEST_BEAM: usize = 1024;

pub(super) struct Order {
    pub vertices: Vec<u32>,
    /// The most vertices on the frontier at once.
    pub width: usize,
    /// A guess at the sweep's time, in nanoseconds.
    pub cost: f64,
}

/// What a sweep's beginning leaves for its rest.
#[derive(Clone, Default)]
struct Front {
    /// The swept vertices that have unswept neighbours, with how many.
    behind: Vec<(u32, u32)>,
    /// Those neighbours.
    ahead: Vec<u32>,
    /// Names the set of swept vertices.
    hash: u64,
    states: f64,
    cost: f64,
    width: usize,
}

fn growth(edges_left: u32) -> f64 {
    if edges_left == 0 { 1.0 } else { GROWTH[usize::from(edges_left > 1)] }
}

impl Front {
    fn empty() -> Self {
        Self { states: 1.0, ..Self::default() }
    }

    fn hash_with(&self, vertex: u32) -> u64 {
        self.hash ^ fastrand::Rng::with_seed(vertex.into()).u64(..)
    }

    /// The states after sweeping `vertex`.
    fn states_with(&self, graph: &Block, vertex: u32) -> f64 {
        let near = graph.edges(vertex);
        let (mut states, mut own) = (self.states, near.len() as u32);
        for &(swept, left) in &self.behind {
            if near.binary_search_by_key(&swept, |edge| edge.0).is_ok() {
                (states, own) = (states / growth(left) * growth(left - 1), own - 1);
            }
        }
        states * growth(own) * if graph.ends.contains(&vertex) { END_GROWTH } else { 1.0 }
    }

    fn with(&self, graph: &Block, vertex: u32) -> Self {
        let (mut next, mut own) = (self.clone(), 0);
        next.ahead.retain(|&other| other != vertex);
        for near in graph.neighbors(vertex) {
            if let Some((_, left)) = next.behind.iter_mut().find(|(swept, _)| *swept == near) {
                *left -= 1;
                continue;
            }
            own += 1;
            // A hub's neighbours are much alike, and weighing them all would be quadratic.
            if next.ahead.len() < 16 * WIDEST && !next.ahead.contains(&near) {
                next.ahead.push(near);
            }
        }
        next.behind.push((vertex, own));
        next.behind.retain(|&(_, left)| left > 0);
        (next.hash, next.states) = (self.hash_with(vertex), self.states_with(graph, vertex));
        next.cost += STATE_COST * next.states;
        next.width = next.width.max(next.behind.len());
        next
    }
}

impl Order {
    /// The best order found, unless all are too wide. `rival` is the cost of another method.
    pub fn choose(graph: &Block, rival: f64, control: &Control) -> Result<Option<Self>, Stop> {
        let (vertices, mut pacer) = (graph.len(), control.pacer());
        // Before the first vertex leaves the frontier, all but one of its neighbours are on it.
        if graph.vertices().all(|vertex| graph.edges(vertex).len() > WIDEST + 1) {
            return Ok(None);
        }
        // People number vertices in an order that makes sense, and a maze's run row by row.
        let mut best = Self::given(graph, &mut pacer)?;
        let rim = farthest(graph, graph.ends[0], &mut pacer)?;
        let mut starts = vec![graph.ends[0], graph.ends[1], rim, farthest(graph, rim, &mut pacer)?];
        starts.sort_unstable();
        starts.dedup();

        let mut beam = 1;
        loop {
            let known = best.as_ref().map_or(rival, |order| order.cost.min(rival));
            let effort = BEAM_COST * (beam * vertices * starts.len()) as f64;
            let bytes = beam * (8 * vertices + FRONT_BYTES);
            let too_much = effort > 2e9 || control.affordable(bytes) < bytes || beam > WIDEST_BEAM;
            // If narrow beams find nothing that fits a frontier, a wide one seldom will.
            let hopeless = beam > 16 && known.is_infinite();
            // Nor does a wider beam gain this much.
            let is_beaten = beam > 1 && best.as_ref().is_some_and(|it| it.cost > 32.0 * rival);
            if 16.0 * effort > known || hopeless || is_beaten || beam > 1 && too_much {
                return Ok(best);
            }
            let _memory = control.reserve(bytes)?;
            for &start in &starts {
                let found = Self::search(graph, start, beam, &mut pacer)?;
                best = best.into_iter().chain(found).min_by(|a, b| a.cost.total_cmp(&b.cost));
            }
            beam *= 4;
        }
    }

    fn given(graph: &Block, pacer: &mut Pacer) -> Result<Option<Self>, Stop> {
        let mut front = Front::empty();
        for vertex in graph.vertices() {
            pacer.tick()?;
            front = front.with(graph, vertex);
            if front.width > WIDEST {
                return Ok(None);
            }
        }
        Ok(Some(Self {
            vertices: graph.vertices().collect(),
            width: front.width,
            cost: front.cost,
        }))
    }

    /// Sweeps on from `start`, keeping the `beam` most promising beginnings at each step.
    fn search(
        graph: &Block,
        start: u32,
        beam: usize,
        pacer: &mut Pacer,
    ) -> Result<Option<Self>, Stop> {
        let mut fronts = vec![Front::empty().with(graph, start)];
        // For every front so far: the one that it came from, and the vertex that it swept.
        let mut history = vec![(0, start)];
        for _ in 1..graph.len() {
            let first = (history.len() - fronts.len()) as u32;
            let mut moves = Vec::new();
            for (index, front) in (0..).zip(&fronts) {
                pacer.tick()?;
                moves.extend(front.ahead.iter().map(|&vertex| {
                    // What is spent counts, and the present size stands in for what is to come.
                    let outlook = front.cost + 8.0 * STATE_COST * front.states_with(graph, vertex);
                    (outlook, index, vertex)
                }));
            }
            moves.sort_by(|a, b| a.0.total_cmp(&b.0));
            let (mut next, mut seen) = (Vec::<Front>::new(), HashSet::new());
            for (_, index, vertex) in moves {
                let front: &Front = &fronts[index as usize];
                if next.len() < beam && seen.insert(front.hash_with(vertex)) {
                    pacer.tick()?;
                    let front = front.with(graph, vertex);
                    if front.width <= WIDEST {
                        next.push(front);
                        history.push((first + index, vertex));
                    }
                }
            }
            if next.is_empty() {
                return Ok(None);
            }
            fronts = next;
        }
        let back = std::iter::successors(Some(history[history.len() - fronts.len()]), |step| {
            Some(history[step.0 as usize])
        });
        let mut vertices: Vec<_> = back.take(graph.len()).map(|(_, vertex)| vertex).collect();
        vertices.reverse();
        Ok(Some(Self { vertices, width: fronts[0].width, cost: fronts[0].cost }))
    }
}

/// A vertex that is as many edges as any from `start`.
fn farthest(graph: &Block, start: u32, pacer: &mut Pacer) -> Result<u32, Stop> {
    let (mut seen, mut queue, mut at) = (vec![false; graph.len()], vec![start], 0);
    seen[start as usize] = true;
    while let Some(&vertex) = queue.get(at) {
        pacer.tick()?;
        queue.extend(
            graph.neighbors(vertex).filter(|&to| !std::mem::replace(&mut seen[to as usize], true)),
        );
        at += 1;
    }
    Ok(queue[at - 1])
}
