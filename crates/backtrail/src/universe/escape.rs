//! The questions about a universe, and the method for each.

use std::fmt;

use super::{
    Cell, Claim, Journey, Purse, Universe, check,
    fewest::fewest_trolls,
    floor,
    journey::trolls,
    lookahead::Lookahead,
    plain::Paths,
    purse::Toll,
    solve::{Goal, solve},
    textbook::Textbook,
};
use crate::{
    BigUint, BrokenRule, Error, Fingerprint, Listed, Listing, Optimum, Result, Search, Stream,
    grid::join, search::Control, trace::Trace,
};

/// A traveller in a universe, with a purse. It picks the method for each question.
#[derive(Clone, Debug)]
pub struct Escape {
    pub(super) universe: Universe,
    pub(super) start: u32,
    pub(super) purse: Purse,
}

/// Why there is no way out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// No cell is an escape.
    NoEscape,
    /// Bombs cut the start off from every escape.
    Sealed,
    /// Every path meets more trolls than the purse has bars.
    TooFewBars {
        /// The bars in the purse.
        held: u64,
        /// A purse of as few bars as any that gets out.
        needed: Purse,
    },
    /// There are bars enough, but no path can be paid for with this mix of them.
    WrongMetals {
        /// A purse of as few bars as any that gets out.
        needed: Purse,
    },
}

impl Escape {
    /// A traveller at the coordinates `start`, or without them at the universe's `@`.
    pub fn new(universe: Universe, start: Option<&[usize]>, purse: Purse) -> Result<Self> {
        let shape = universe.shape();
        let start = match start {
            None => universe.start.ok_or_else(|| {
                Error::input("there is no start", "mark it with @, or name it with --from")
            })?,
            Some(position) => shape.cell(position).map(|cell| cell as u32).ok_or_else(|| {
                let cause = format!("a universe of {shape} has no cell ({})", join(position, ", "));
                let remedy = format!("give {} coordinates, counted from 0", shape.sizes().len());
                Error::input(cause, remedy)
            })?,
        };
        let kind = universe.at(start);
        if kind != Cell::Empty {
            let cause = format!("the start {} is {}", universe.name(start), kind.name());
            return Err(Error::input(cause, "start on an empty cell"));
        }
        Self { universe, start, purse: Purse::default() }.with_purse(purse)
    }

    /// The same traveller with another purse.
    pub fn with_purse(self, purse: Purse) -> Result<Self> {
        if purse.gold.max(purse.silver) > Purse::MAX_BARS {
            let cause = format!("a purse of {purse} is too large");
            return Err(Error::input(cause, "give at most 10^18 bars of each metal"));
        }
        Ok(Self { purse, ..self })
    }

    /// The universe.
    pub fn universe(&self) -> &Universe {
        &self.universe
    }

    pub(super) fn fingerprint(&self) -> Fingerprint {
        let Escape { universe, start, purse } = self;
        let sizes = universe.shape().sizes().iter().map(|&size| size as u64);
        let numbers = [purse.gold, purse.silver, (*start).into(), sizes.len() as u64];
        let mut print = Fingerprint::new("universe");
        print = numbers.into_iter().chain(sizes).fold(print, Fingerprint::number);
        let letters = |run: &[Cell]| run.iter().map(|cell| cell.letter()).collect::<Vec<_>>();
        universe.cells().chunks(1 << 16).map(letters).fold(print, Fingerprint::bytes)
    }

    fn paths(&self) -> Paths {
        Paths(self.clone())
    }

    fn journey(&self, path: Vec<u32>) -> Journey {
        Journey::paid(&self.universe, path, self.purse)
    }

    /// A way out, or `None` if there is none.
    pub fn first(&self, search: &Search) -> Result<Option<Journey>> {
        let control = search.begin()?;
        if control.plain() {
            return Ok(control.first(&self.paths())?.map(|trail| self.journey(trail.path)));
        }
        control.undivided("the search for a way out")?;
        Ok(self.any_path(&control)?.map(|path| self.journey(path)))
    }

    fn any_path(&self, control: &Control) -> Result<Option<Vec<u32>>> {
        match self.prove(Goal::AnyPath, control) {
            Optimum::Proved(path) => Ok(Some(path)),
            Optimum::Unsolvable => Ok(None),
            Optimum::Stopped { reason, .. } => Err(reason.into()),
        }
    }

    /// The way out that leaves with the most gold.
    pub fn max_gold(&self, search: &Search) -> Result<Optimum<Journey>> {
        let control = search.begin()?;
        if control.plain() {
            return Ok(control.best(&self.paths())?.map(|trail| self.journey(trail.path)));
        }
        control.undivided("the proof of the most gold")?;
        Ok(self.prove(Goal::MostGold, &control).map(|path| self.journey(path)))
    }

    /// The path with the fewest trolls costs little to find, and often settles the question.
    fn prove(&self, goal: Goal, control: &Control) -> Optimum<Vec<u32>> {
        let Self { universe, start, purse } = self;
        let path = match fewest_trolls(universe, *start, control) {
            Ok(Some(path)) if trolls(universe, &path).count() as i64 <= purse.bars() => path,
            Ok(_) => return Optimum::Unsolvable,
            Err(reason) => return Optimum::Stopped { reason, best: None, bound: purse.ideal() },
        };
        let is_affordable = purse.follow(trolls(universe, &path).map(Toll::of)).is_ok();
        match is_affordable.then_some(path) {
            Some(path) if goal == Goal::AnyPath => Optimum::Proved(path),
            best => solve(self, goal, control).unwrap_or_else(|reason| Optimum::Stopped {
                reason,
                best,
                bound: purse.ideal(),
            }),
        }
    }

    /// A way out that sets off with the fewest bars, whatever this traveller's purse.
    pub fn min_bars(&self, search: &Search) -> Result<Option<Journey>> {
        let control = search.begin_undivided("the search for the fewest bars")?;
        let path = fewest_trolls(&self.universe, self.start, &control)?;
        Ok(path.map(|path| Journey::exact(&self.universe, path)))
    }

    /// Why a search found no way out. It takes linear time, and does not repeat that search.
    pub fn obstacle(&self, search: &Search) -> Result<Obstacle> {
        let Self { universe, start, purse } = self;
        if !universe.cells().contains(&Cell::Escape) {
            return Ok(Obstacle::NoEscape);
        }
        let Some(path) = fewest_trolls(universe, *start, &search.begin()?)? else {
            return Ok(Obstacle::Sealed);
        };
        let too_many = trolls(universe, &path).count() as i64 > purse.bars();
        let needed = Journey::exact(universe, path).start;
        Ok(match too_many {
            true => Obstacle::TooFewBars { held: purse.bars() as u64, needed },
            false => Obstacle::WrongMetals { needed },
        })
    }

    /// How many distinct paths some choice of payments can afford.
    pub fn count(&self, search: &Search) -> Result<BigUint> {
        let control = search.begin()?;
        if control.plain() {
            return control.count(&self.paths());
        }
        match floor::paths(self, &control)? {
            Some(paths) => paths.count(search),
            None => control.count(&self.lookahead(&control)?),
        }
    }

    /// A walk could take for ever to see that there is no path at all, so that is settled first.
    fn lookahead(&self, control: &Control) -> Result<Lookahead> {
        Ok(Lookahead::new(self, self.any_path(control)?.is_none()))
    }

    /// Writes each such path, paid for so as to keep the most gold; see [`Search::write`].
    pub fn write(
        &self,
        search: &Search,
        listing: &mut Listing,
        render: impl Fn(&Journey, &mut Vec<u8>) + Sync,
    ) -> Result<Listed> {
        let render = |path: &[u32], out: &mut _| render(&self.journey(path.to_vec()), out);
        let control = search.begin()?;
        if control.plain() {
            return control.write(&self.paths(), listing, |trail, out| render(&trail.path, out));
        }
        // The two walks list alike, but checkpoints and shards belong to the lookahead's.
        if control.checkpoint().is_none()
            && control.shard().is_none()
            && let Some(paths) = floor::paths(self, &control)?
        {
            return paths.write(search, listing, render);
        }
        let lookahead = self.lookahead(&control)?;
        control.write(&lookahead, listing, |scout, out| render(&scout.trail.path, out))
    }

    /// The journeys that [`write`](Self::write) lists, each found only when it is asked for.
    pub fn solutions(&self) -> Stream<Journey> {
        let (escape, mut paths) = (self.clone(), None);
        Stream::from_fn(move |search| {
            if paths.is_none() {
                let control = search.begin_undivided("a lazy list")?;
                paths = Some(match floor::paths(&escape, &control)? {
                    Some(paths) => paths.solutions(),
                    None => Stream::of(escape.lookahead(&control)?, |it| it.trail.path.clone()),
                });
            }
            let path = paths.as_mut().map_or(Ok(None), |paths| paths.next_within(search))?;
            Ok(path.map(|path| escape.journey(path)))
        })
    }

    /// The textbook search, which tries every payment, up to its `limit`-th solution.
    pub fn trace(&self, limit: Option<u64>) -> Trace<'static> {
        Trace::walk(Textbook(self.clone()), limit).with_repeats()
    }

    /// The textbook's branch and bound for the most gold.
    pub fn trace_max_gold(&self) -> Trace<'static> {
        Trace::best(Textbook(self.clone()))
    }

    /// The textbook's search for the fewest bars, layer by layer.
    pub fn trace_min_bars(&self) -> Trace<'static> {
        Trace::layers(Textbook(self.clone()))
    }

    /// Checks a claimed way out against the rules.
    pub fn check(&self, claim: &Claim) -> Result<(), BrokenRule> {
        check::check(&self.universe, self.start as usize, self.purse, claim)
    }
}

impl fmt::Display for Obstacle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("no way out: ")?;
        match self {
            Self::NoEscape => f.write_str("the universe has no escape cell"),
            Self::Sealed => f.write_str("the start is sealed off from every escape by bombs"),
            Self::TooFewBars { held, needed } => write!(
                f,
                "too few bars; the purse holds {held}, and at least {} would be needed ({needed})",
                needed.bars()
            ),
            Self::WrongMetals { needed } => {
                write!(f, "there are enough bars, but of the wrong metals; {needed} would do")
            }
        }
    }
}
