//! Escaping from a universe: a grid in any number of dimensions, with bombs and with trolls who
//! take bars of gold or silver.
//!
//! A move changes one coordinate by one, and no cell is entered twice. A troll takes one bar of its
//! own metal, or takes two and gives back one of the other. The first escape cell ends the journey.
//!
//! ```
//! use backtrail::{Optimum, Search, universe::{Escape, Purse, Universe}};
//!
//! let universe = Universe::parse(b"3 3\nEB.\nB@G\n.SE\n")?;
//! let escape = Escape::new(universe, None, Purse { gold: 0, silver: 2 })?;
//! let Optimum::Proved(journey) = escape.max_gold(&Search::new())? else { unreachable!() };
//! assert_eq!((journey.payments, journey.end.gold), (vec![2], 1));
//! # Ok::<(), backtrail::Error>(())
//! ```

mod check;
mod draw;
mod escape;
mod fewest;
mod flood;
mod floor;
mod generate;
mod journey;
mod lookahead;
mod map;
mod plain;
mod purse;
mod read;
mod solve;
#[cfg(test)]
mod tests;
mod textbook;
#[cfg(test)]
mod twin;

pub use self::{
    check::Claim,
    escape::{Escape, Obstacle},
    generate::Recipe,
    journey::Journey,
    map::{Cell, Universe},
    purse::Purse,
};
