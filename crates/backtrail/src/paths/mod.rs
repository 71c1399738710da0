//! Simple paths: every way from a start to a target that enters no place twice.
//!
//! Mazes and graphs each hand out a [`Paths`]. A path is the numbers of its places, which are the
//! maze's cells or the graph's vertices, and it ends at the first target that it enters.

mod acyclic;
mod blocks;
mod count;
mod explain;
mod first;
mod lists;
mod live;
mod map;
mod regions;
mod spelled;
mod walk;

use std::sync::Arc;

pub(crate) use self::{
    blocks::Blocks,
    map::{Legend, Map},
};
use self::{
    count::Plan,
    explain::Watched,
    first::Dive,
    lists::Lists,
    live::{LARGEST_SMALL_MAP, Live, LiveTrail},
    regions::Regions,
    spelled::Spelled,
    walk::Trails,
};
use crate::{BigUint, Listed, Listing, Result, Search, Stream, search::Control, trace::Trace};

/// The simple paths between some ends. It picks the method for each question.
#[derive(Clone)]
pub struct Paths {
    trails: Trails,
}

/// Evaluates `$body` with `$walk` bound to the quickest walk that never meets a dead end.
macro_rules! with_live_walk {
    ($trails:expr, $control:expr, $walk:ident => $body:expr) => {{
        let (trails, threads): (&Trails, _) = ($trails, $control.threads());
        let bytes = threads * Regions::BYTES;
        if let Some($walk) = Regions::of(trails).filter(|_| $control.affordable(bytes) == bytes) {
            let _memory = $control.reserve(bytes)?;
            $body
        } else if trails.list_bytes() <= LARGEST_SMALL_MAP {
            let $walk = Live::<false>(trails.clone());
            $body
        } else {
            let $walk = Live::<true>(trails.clone());
            $body
        }
    }};
}

impl Paths {
    /// Every simple path of `map` from `start` to one of `targets`.
    pub(crate) fn new(
        map: impl Map,
        start: u32,
        targets: &[u32],
        control: &Control,
    ) -> Result<Self> {
        let lists = Lists::new(&map, start, targets, |_, _, _| true, control)?;
        Ok(Self::over(lists, map))
    }

    /// Only the shortest. `distance` tells how far a place is from `start`, in the costs of the
    /// map's steps.
    pub(crate) fn shortest(
        map: impl Map,
        start: u32,
        targets: &[u32],
        distance: impl Fn(u32) -> Option<f64>,
        control: &Control,
    ) -> Result<Self> {
        let least = targets.iter().filter_map(|&target| distance(target)).min_by(f64::total_cmp);
        let is_tight = |from, to, cost| match (distance(from), distance(to)) {
            (Some(here), Some(there)) => here + cost == there && Some(there) <= least,
            _ => false,
        };
        let lists = Lists::new(&map, start, targets, is_tight, control)?;
        Ok(Self::over(lists.towards_targets(control)?, map))
    }

    fn over(lists: Lists, legend: impl Legend) -> Self {
        Self { trails: Trails { lists: Arc::new(lists), legend: Arc::new(legend) } }
    }

    /// The first path that depth-first search finds, or `None` if there is none.
    pub fn first(&self, search: &Search) -> Result<Option<Vec<u32>>> {
        let control = search.begin()?;
        let _lists = control.reserve(self.trails.list_bytes())?;
        control.unsharded()?;
        if control.plain() {
            return Ok(control.first(&self.trails)?.map(|trail| trail.path));
        }
        control.undivided("the search for one path")?;
        let _memory = control.reserve(Dive::bytes(&self.trails.lists))?;
        let mut pacer = control.pacer();
        Ok(Dive::new(&self.trails.lists, || pacer.tick())?.path)
    }

    /// How many paths there are. Where it can, it counts them without walking them.
    pub fn count(&self, search: &Search) -> Result<BigUint> {
        let (control, lists) = (search.begin()?, &self.trails.lists);
        let _lists = control.reserve(self.trails.list_bytes())?;
        if control.plain() {
            return control.count(&self.trails);
        }
        if let Some(order) = acyclic::order(lists, &control)? {
            control.undivided("a count of paths without cycles")?;
            return Ok(acyclic::count(lists, &order, &control)?);
        }
        if let Some(plan) = Plan::of(lists, &control)? {
            control.undivided("a count by the frontier sweep")?;
            return plan.count(&control);
        }
        with_live_walk!(&self.trails, control, walk => control.count(&walk))
    }

    /// Writes every path; see [`Search::write`]. The work between two paths is polynomial.
    pub fn write(
        &self,
        search: &Search,
        listing: &mut Listing,
        render: impl Fn(&[u32], &mut Vec<u8>) + Sync,
    ) -> Result<Listed> {
        self.write_spelled(search, listing, &|_, _| {}, |path, _, out| render(path, out))
    }

    /// The same, and quicker when a path's text is that of its places one after another. `spell`
    /// appends one place's text, and `render` gets the path with all of them.
    pub fn write_spelled(
        &self,
        search: &Search,
        listing: &mut Listing,
        spell: &(dyn Fn(u32, &mut Vec<u8>) + Sync),
        render: impl Fn(&[u32], &[u8], &mut Vec<u8>) + Sync,
    ) -> Result<Listed> {
        let (control, places) = (search.begin()?, self.trails.lists.places());
        let _lists = control.reserve(self.trails.list_bytes())?;
        macro_rules! write_by {
            ($walk:expr) => {
                control.write(
                    &Spelled::new($walk, places, spell),
                    listing,
                    #[inline(always)]
                    |line, out| {
                        render(line.state.as_ref(), &line.text, out);
                    },
                )
            };
        }
        if control.plain() {
            return write_by!(&self.trails);
        }
        with_live_walk!(&self.trails, control, walk => write_by!(walk))
    }

    /// The paths in the order of [`write`](Self::write), each found when it is asked for.
    pub fn solutions(&self) -> Stream<Vec<u32>> {
        let (trails, path) = (self.trails.clone(), |trail: &LiveTrail| trail.path.clone());
        match trails.list_bytes() <= LARGEST_SMALL_MAP {
            true => Stream::of(Live::<false>(trails), path),
            false => Stream::of(Live::<true>(trails), path),
        }
    }

    /// The textbook search, up to its `limit`-th path. A search for one path never goes back
    /// into a place that it has given up.
    pub fn trace(&self, limit: Option<u64>) -> Trace<'static> {
        Trace::walk(Watched::new(self.trails.clone(), limit == Some(1)), limit)
    }
}
