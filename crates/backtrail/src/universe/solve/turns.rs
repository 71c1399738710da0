//! Which method works when.
//!
//! Turns are measured in work. The tree may run beside the others, so it hears from them only
//! between rounds, on one thread as on two. The path found therefore never depends on the machine.

use std::thread;

use super::{
    anneal::Annealer,
    method::{Fuel, Method, Standing, Task},
    routes::Routes,
    tree::Tree,
    windows::{self, Windows},
};
use crate::{Stop, search::Control};

/// The work in a round grows to this, which takes some hundredths of a second.
const LONGEST_ROUND: i64 = 30_000_000;
/// Shorter rounds are over before a thread has started.
const SHORTEST_SHARED_ROUND: i64 = 500_000;
/// Past this many vertices a linear program would not be solved in hours.
const MOST_VERTICES_FOR_PROGRAMS: i64 = 100_000;

/// A method with its own fuel. It is made when it first has a turn, and dropped when it gives up.
struct Player<'a, M> {
    task: &'a Task,
    method: Option<M>,
    fuel: Fuel<'a>,
    has_given_up: bool,
}

impl<'a, M: Method<'a>> Player<'a, M> {
    fn new(task: &'a Task, control: &'a Control) -> Result<Self, Stop> {
        Ok(Self { task, method: None, fuel: Fuel::new(control)?, has_given_up: false })
    }

    fn play(&mut self, work: i64, standing: &mut Standing) -> Result<(), Stop> {
        if work == 0 || self.has_given_up || standing.is_settled() {
            return Ok(());
        }
        self.fuel.add(work);
        let method = match &mut self.method {
            Some(method) => method,
            none => none.insert(M::new(self.task, &mut self.fuel)?),
        };
        if !method.run(standing, &mut self.fuel)? {
            (self.method, self.has_given_up) = (None, true);
            self.fuel.hold(0)?;
        }
        Ok(())
    }
}

/// Plays rounds until the answer is settled.
pub(super) fn take_turns(
    task: &Task,
    standing: &mut Standing,
    control: &Control,
    report: impl Fn(&Standing),
) -> Result<(), Stop> {
    let mut routes = Player::<Routes>::new(task, control)?;
    let mut annealer = Player::<Annealer>::new(task, control)?;
    let mut windows = Player::<Windows>::new(task, control)?;
    let mut tree = Player::<Tree>::new(task, control)?;
    let (size, first_gold) = (task.graph.len() as i64, standing.best.gold);
    let (mut round, mut spent) = (LONGEST_ROUND.min(10_000 + 10 * size), 0);
    while !standing.is_settled() {
        report(standing);
        control.check()?;
        // Most universes are settled in less time than a linear program takes to begin.
        let has_tree = spent > 800 * size && size <= MOST_VERTICES_FOR_PROGRAMS;
        let has_path = standing.best.gold >= 0;
        let has_windows = has_tree && has_path && spent > windows::MOST_WORK / 2;
        // Once there is a path, the routes will hardly beat it if their walks are full of loops, or
        // if detours have paid well.
        let knots = routes.method.as_ref().filter(|_| has_path).map_or(0, Routes::knots) as i64;
        let detours = (standing.best.gold - first_gold.max(0)) / 2;
        let routes_work = 4 * round / (2 + knots.max(detours).min(20));
        let annealer_work = match (has_tree, has_windows) {
            (false, _) => round * 5 / 4,
            (true, false) => round * 3 / 4,
            (true, true) => round / 4,
        };

        let mut view = standing.without_paths();
        let mut prove = || tree.play(if has_tree { round } else { 0 }, &mut view);
        let mut explore = || {
            routes.play(routes_work, standing)?;
            annealer.play(annealer_work, standing)?;
            windows.play(if has_windows { round * 2 / 3 } else { 0 }, standing)?;
            Ok(standing.is_settled())
        };
        let outcome = if has_tree && round >= SHORTEST_SHARED_ROUND && control.threads() > 1 {
            thread::scope(|scope| {
                let helper = thread::Builder::new().spawn_scoped(scope, &mut prove).ok()?;
                let explored = explore();
                let proved = control.join(helper);
                Some(explored.and_then(|settled| if settled { Ok(()) } else { proved }))
            })
        } else {
            None
        };
        let alone = || explore().and_then(|settled| if settled { Ok(()) } else { prove() });
        let outcome = outcome.unwrap_or_else(alone);
        if !standing.is_settled() {
            standing.learn(task, &view);
        }
        outcome?;
        spent += round;
        round = LONGEST_ROUND.min(round + round / 4);
    }
    Ok(())
}
