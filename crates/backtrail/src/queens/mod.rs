//! N queens on a board N squares wide, no two on a row, a column or a diagonal.
//!
//! A solution is the row of the queen in each column, counted from 0.
//!
//! ```
//! use backtrail::{Search, queens::Queens};
//!
//! assert_eq!(Queens::new(4)?.first(&Search::new())?, Some(vec![1, 3, 0, 2]));
//! assert_eq!(Queens::new(8)?.unique()?.count(&Search::new())?, 12u32.into());
//! # Ok::<(), backtrail::Error>(())
//! ```

mod batches;
mod board;
mod check;
mod completion;
mod draw;
mod formula;
mod halves;
mod listing;
mod plain;
mod symmetry;

use std::sync::Arc;

pub use self::{
    board::{Board, Square},
    draw::write_board,
};
use self::{
    completion::{Narrow, Remainder, Wide},
    halves::Halves,
    plain::Columns,
};
use crate::{
    BigUint, BrokenRule, Error, Listed, Listing, Result, Search, Stream,
    search::{Control, WalkJob},
    trace::Trace,
};

/// Up to here, one solution means the plain search's first.
const WIDEST_SEARCHED: usize = 24;

/// A queens puzzle. It picks the method for each question.
#[derive(Clone, Debug)]
pub struct Queens(Columns);

/// Evaluates `$body` with `$exact` bound to a closure that builds the exact search for a remainder.
macro_rules! with_exact {
    ($remainder:expr, $control:expr, $exact:ident => $body:expr) => {
        if $remainder.missing() <= Narrow::MOST_MISSING {
            let $exact = || Narrow::new(&$remainder, $control.level());
            $body
        } else {
            let _memory = $control.reserve($control.threads() * Wide::bytes(&$remainder))?;
            let $exact = || Wide(Arc::clone(&$remainder));
            $body
        }
    };
}

impl Queens {
    /// The widest empty board.
    pub const MAX_SIZE: usize = 100_000_000;
    /// The widest empty board whose solutions can be counted or listed.
    pub const MAX_COUNTED: usize = 32;

    /// An empty board.
    pub fn new(size: usize) -> Result<Self> {
        if !(1..=Self::MAX_SIZE).contains(&size) {
            let remedy = format!("give a size from 1 to {}", Self::MAX_SIZE);
            return Err(Error::input(format!("there is no board of size {size}"), remedy));
        }
        Ok(Self(Columns::new(size, None)))
    }

    /// The completions of a given board.
    pub fn completing(board: Board) -> Self {
        Self(Columns::new(board.size(), Some(board)))
    }

    /// Only the first solution of each class under rotation and reflection.
    pub fn unique(self) -> Result<Self> {
        if self.0.board.is_some() {
            let cause =
                "a given board has no classes under symmetry: turning it changes the puzzle";
            return Err(Error::input(cause, "leave out --unique"));
        }
        self.require_countable()?;
        Ok(Self(self.0.unique()))
    }

    /// How many squares wide the board is.
    pub fn size(&self) -> usize {
        self.0.size
    }

    /// One solution, or `None` if there is none.
    pub fn first(&self, search: &Search) -> Result<Option<Vec<u32>>> {
        let control = search.begin()?;
        if let Some(remainder) = self.remainder(&control) {
            return with_exact!(remainder, control, exact => completion::first(&remainder, exact, &control));
        }
        let any_will_do = self.size() > WIDEST_SEARCHED && !self.0.unique && !control.plain();
        if any_will_do && self.0.board.is_none() {
            control.undivided("the formula for one solution")?;
            let _memory = control.reserve(size_of::<u32>() * self.size())?;
            return Ok(Some(formula::staircases(self.size() as u32)));
        }
        Ok(control.first(self.walkable()?)?.map(|position| position.queens))
    }

    /// How many solutions there are.
    pub fn count(&self, search: &Search) -> Result<BigUint> {
        self.require_countable()?;
        let control = search.begin()?;
        if let Some(remainder) = self.remainder(&control) {
            with_exact!(remainder, control, exact => control.count(&exact()))
        } else if self.0.board.is_none() && !control.plain() && self.size() >= halves::NARROWEST {
            control.count_job(&Halves::new(self.size(), self.0.unique, self.0.identity()))
        } else {
            control.count(&self.0)
        }
    }

    /// Writes every solution; see [`Search::write`]. An empty board's come in the plain search's
    /// order.
    pub fn write(
        &self,
        search: &Search,
        listing: &mut Listing,
        render: impl Fn(&[u32], &mut Vec<u8>) + Sync,
    ) -> Result<Listed> {
        self.require_countable()?;
        let control = search.begin()?;
        if let Some(remainder) = self.remainder(&control) {
            with_exact!(remainder, control, exact => control.write(&exact(), listing, |state, out| {
                render(&remainder.solution(state.as_ref()), out);
            }))
        } else if self.0.board.is_none() && !control.asks_plain() {
            let goal = listing::List { level: control.level(), render };
            control.write_job(&WalkJob::new(&self.0, goal, &control)?, listing)
        } else {
            control.write(&self.0, listing, |position, out| render(&position.queens, out))
        }
    }

    /// The solutions one at a time, in the order that [`write`](Self::write) gives them.
    pub fn solutions(&self) -> Result<Stream<Vec<u32>>> {
        self.require_countable()?;
        if self.0.board.is_none() {
            return Ok(listing::solutions(self.0.clone()));
        }
        let search = Search::new();
        let control = search.begin()?;
        let Some(remainder) = self.remainder(&control) else {
            return Ok(Stream::of(self.0.clone(), |position| position.queens.clone()));
        };
        let whole = Arc::clone(&remainder);
        Ok(with_exact!(remainder, control, exact => {
            Stream::of(exact(), move |state| whole.solution(state.as_ref()))
        }))
    }

    /// The textbook search, up to its `limit`-th solution.
    pub fn trace(&self, limit: Option<u64>) -> Result<Trace<'static>> {
        if limit != Some(1) {
            self.require_countable()?;
        }
        Ok(Trace::walk(self.walkable()?.clone(), limit))
    }

    /// Two given queens that attack each other, each as row and column, if there are such.
    pub fn clash(&self) -> Option<[(usize, usize); 2]> {
        self.0.board.as_ref()?.clash()
    }

    /// Checks a claimed solution against the rules.
    pub fn check(&self, queens: &[i64]) -> Result<(), BrokenRule> {
        check::check(self.size(), self.0.board.as_deref(), queens)
    }

    /// What there is to complete, unless the plain walk is to answer. It answers at once for a
    /// board with a clash, where it finds the first column closed.
    fn remainder(&self, control: &Control) -> Option<Arc<Remainder>> {
        let board = self.0.board.as_ref().filter(|_| !control.plain() && !self.0.hopeless)?;
        Some(Arc::new(Remainder::of(board, self.0.identity())))
    }

    fn require_countable(&self) -> Result<()> {
        if self.0.board.is_none() && self.size() > Self::MAX_COUNTED {
            let cause = format!("{} queens have too many solutions to go through", self.size());
            let remedy =
                format!("the limit is {}; above it, ask for one solution", Self::MAX_COUNTED);
            return Err(Error::input(cause, remedy));
        }
        Ok(())
    }

    fn walkable(&self) -> Result<&Columns> {
        if self.size() > Board::MAX_SIZE {
            let cause = format!("the plain search is for boards up to {} wide", Board::MAX_SIZE);
            return Err(Error::input(cause, "ask for one solution, unwatched and without --plain"));
        }
        Ok(&self.0)
    }
}
