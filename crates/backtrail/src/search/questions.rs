//! The four questions: first, all, how many, and best.
//!
//! Each stands on [`Search`] for users, and on [`Control`] for puzzles, whose one question may
//! have several stages under the same limits.

use num_bigint::BigUint;

use super::{
    Control, Incumbent, Job, Listed, Listing, Optimize, Problem, Question, Search, Stop, Stopped,
    Tally,
    run::{Ending, run},
    walk::{Best, Count, First, List, Walk, WalkJob},
};
use crate::{Error, Result};

/// How a search for the best solution ended.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Optimum<S> {
    /// No solution scores more than this one.
    Proved(S),
    /// There is no solution.
    Unsolvable,
    /// The search ended early.
    Stopped {
        /// Why.
        reason: Stop,
        /// The best solution that it had found.
        best: Option<S>,
        /// No solution scores more.
        bound: i64,
    },
}

impl<S> Optimum<S> {
    /// The same outcome with its solution in another form.
    pub fn map<T>(self, convert: impl FnOnce(S) -> T) -> Optimum<T> {
        match self {
            Self::Proved(best) => Optimum::Proved(convert(best)),
            Self::Unsolvable => Optimum::Unsolvable,
            Self::Stopped { reason, best, bound } => {
                Optimum::Stopped { reason, best: best.map(convert), bound }
            }
        }
    }
}

impl Search {
    /// The leftmost solution, or `None` if there is none.
    pub fn first<P: Problem + Sync>(&self, problem: &P) -> Result<Option<P::State>> {
        self.begin()?.first(problem)
    }

    /// How many solutions there are.
    pub fn count<P: Problem + Sync>(&self, problem: &P) -> Result<BigUint> {
        self.begin()?.count(problem)
    }

    /// Writes every solution, left to right. `render` appends one solution's text to a buffer,
    /// on whichever thread found it.
    pub fn write<P: Problem + Sync>(
        &self,
        problem: &P,
        listing: &mut Listing,
        render: impl Fn(&P::State, &mut Vec<u8>) + Sync,
    ) -> Result<Listed> {
        self.begin()?.write(problem, listing, render)
    }

    /// The solution with the highest score; of several, the leftmost.
    pub fn best<P: Optimize + Sync>(&self, problem: &P) -> Result<Optimum<P::State>> {
        self.begin()?.best(problem)
    }
}

impl Control<'_> {
    pub fn first<P: Problem + Sync>(&self, problem: &P) -> Result<Option<P::State>> {
        self.unsharded()?;
        let job = WalkJob::new(problem, First, self)?;
        let found = run(&job, Question::First, None, self)?.finished()?.best;
        found.map(|found| replay(problem, &found.address, |_| Ok(()))).transpose()
    }

    pub fn count<P: Problem + Sync>(&self, problem: &P) -> Result<BigUint> {
        self.count_job(&WalkJob::new(problem, Count, self)?)
    }

    pub fn write<P: Problem + Sync>(
        &self,
        problem: &P,
        listing: &mut Listing,
        render: impl Fn(&P::State, &mut Vec<u8>) + Sync,
    ) -> Result<Listed> {
        self.write_job(&WalkJob::new(problem, List(render), self)?, listing)
    }

    pub fn best<P: Optimize + Sync>(&self, problem: &P) -> Result<Optimum<P::State>> {
        let job = WalkJob::new(problem, Best, self)?;
        let Ending { tally, stopped } = run(&job, Question::Best, None, self)?;
        let best = tally.best.as_ref().map(|Incumbent { score, address }| {
            replay(problem, address, |ancestor| match problem.bound(ancestor) {
                bound if bound >= *score => Ok(()),
                bound => Err(Error::input(
                    format!("a state's bound is {bound}, but a solution below it scores {score}"),
                    "make the bound at least the score of every solution below",
                )),
            })
        });
        let best = best.transpose()?;
        Ok(match stopped {
            None => best.map_or(Optimum::Unsolvable, Optimum::Proved),
            Some((reason, bound)) => {
                let found = tally.best.map_or(i64::MIN, |best| best.score);
                Optimum::Stopped { reason, best, bound: bound.unwrap_or(i64::MAX).max(found) }
            }
        })
    }

    /// The sum of the counts of a job's units.
    pub fn count_job<'a>(&'a self, job: &impl Job<'a>) -> Result<BigUint> {
        Ok(run(job, Question::Count, None, self)?.finished()?.solutions().into())
    }

    /// Writes what a job's units record.
    pub fn write_job<'a>(&'a self, job: &impl Job<'a>, listing: &mut Listing) -> Result<Listed> {
        let count = run(job, Question::All, Some(listing), self)?.finished()?.count as u64;
        Ok(Listed { count, cut: listing.limit == Some(count) })
    }
}

impl Ending {
    fn finished(self) -> Result<Tally> {
        match self.stopped {
            None => Ok(self.tally),
            Some((reason, _)) => {
                Err(Stopped { at_least: self.tally.solutions().into(), ..Stopped::new(reason) }
                    .into())
            }
        }
    }
}

/// The solution at `address`, after `inspect` has seen each state on the way. It is owed even after
/// a stop, so no limit applies.
fn replay<P: Problem>(
    problem: &P,
    address: &[u64],
    inspect: impl Fn(&P::State) -> Result<()>,
) -> Result<P::State> {
    let mut walk = Walk::new(problem);
    for &index in address {
        walk.require(false)?;
        inspect(&walk.state)?;
        walk.enter(index)?;
    }
    walk.require(true)?;
    Ok(walk.state)
}
