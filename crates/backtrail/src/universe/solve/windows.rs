//! Large-neighbourhood search: the best path that differs from a known one only inside a window.
//!
//! Outside the window only the path's own edges are kept. They shrink to a few chains, so the
//! [`Tree`] for what is left is small.

use fastrand::Rng;

use super::{
    graph::{Graph, NONE},
    method::{Fuel, Method, Record, Standing, Task},
    tree::Tree,
};
use crate::Stop;

/// The work after which a window is given up.
pub(super) const MOST_WORK: i64 = 20_000_000;

pub(super) struct Windows<'a> {
    task: &'a Task,
    rng: Rng,
    /// It grows while windows yield nothing, and shrinks when they are too hard.
    size: usize,
}

impl Windows<'_> {
    /// A flag for each of the vertices nearest to a random one.
    fn open(&mut self) -> Vec<bool> {
        let graph = &self.task.graph;
        let mut window = vec![self.rng.u32(graph.vertices())];
        let (mut inside, mut done) = (vec![false; graph.len()], 0);
        inside[window[0] as usize] = true;
        while done < window.len() && window.len() < self.size {
            let beside = graph.neighbors(window[done]).iter();
            window.extend(
                beside.filter(|&&next| !std::mem::replace(&mut inside[next as usize], true)),
            );
            done += 1;
        }
        inside
    }

    /// The graph of `path` and of a window, whose gold trolls are left out if it must stay `lean`.
    fn part(&mut self, path: &[u32], lean: bool, fuel: &mut Fuel) -> Result<Graph, Stop> {
        let (inside, graph) = (self.open(), &self.task.graph);
        let is_usable = |vertex| inside[vertex as usize] && !(lean && graph.sign(vertex) < 0);
        let mut kept: Vec<_> = graph.vertices().map(is_usable).collect();
        path.iter().for_each(|&vertex| kept[vertex as usize] = true);
        let mut onward = vec![NONE; graph.len()];
        path.windows(2).for_each(|pair| onward[pair[0] as usize] = pair[1]);
        let joined = |one: u32, other: u32| {
            let is_on_path = onward[one as usize] == other || onward[other as usize] == one;
            is_on_path || inside[one as usize] && inside[other as usize]
        };
        fuel.burn(10 * graph.len() + 150 * path.len())?;
        graph.part(|vertex| kept[vertex as usize], joined, &mut fuel.pacer)
    }
}

impl<'a> Method<'a> for Windows<'a> {
    fn new(task: &'a Task, _: &mut Fuel) -> Result<Self, Stop> {
        Ok(Self { task, rng: Rng::with_seed(0), size: 200 })
    }

    fn run(&mut self, standing: &mut Standing, fuel: &mut Fuel) -> Result<bool, Stop> {
        while fuel.remains() && !standing.is_settled() && standing.best.gold >= 0 {
            self.size = self.size.clamp(32, 32.max(self.task.graph.len() * 2 / 3));
            let lean =
                (0..standing.best.gold).contains(&standing.lean.gold) && self.rng.u32(..3) > 0;
            let Record { path, gold } = if lean { &standing.lean } else { &standing.best };
            let part = Task::new(self.part(path, lean, fuel)?, self.task.purse, &mut fuel.pacer)?;
            let mut local =
                Standing::between(gold - part.spare_gold, standing.bound - part.spare_gold);
            fuel.lend(MOST_WORK, |fuel| Tree::new(&part, fuel)?.run(&mut local, fuel))?;
            if !local.is_settled() {
                self.size -= self.size / 8;
            } else if local.best.path.is_empty() {
                self.size += self.size / 32;
            }
            if !local.best.path.is_empty() {
                let path: Vec<_> = local.best.path.iter().map(|&it| part.graph.cell(it)).collect();
                standing.offer(self.task, &path);
            }
        }
        Ok(true)
    }
}
