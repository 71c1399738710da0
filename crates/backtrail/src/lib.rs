//! Exact search by backtracking: one engine, and solvers that stand on it.
//!
//! Describe a [`Problem`] and a [`Search`] finds its first solution, all of them, their number or
//! the best, on every core and with the same result on any number of them. [`trace`] shows the
//! search step by step. Each puzzle has a module of its own, with one type to ask.
#![cfg_attr(not(feature = "puzzles"), allow(unused, reason = "the puzzles' part of the engine"))]

#[cfg(feature = "puzzles")]
pub mod anagram;
#[cfg(feature = "puzzles")]
mod counting;
mod error;
mod file;
#[cfg(feature = "puzzles")]
pub mod graph;
mod grid;
#[cfg(feature = "puzzles")]
pub mod maze;
#[cfg(feature = "puzzles")]
pub mod paths;
#[cfg(feature = "puzzles")]
pub mod queens;
mod search;
mod simd;
pub mod text;
pub mod trace;
#[cfg(feature = "puzzles")]
pub mod universe;

pub use num_bigint::BigUint;

pub use self::{
    error::{BadInput, BrokenRule, Error, Result},
    file::WholeFile,
    grid::Shape,
    search::{
        Fingerprint, Listed, Listing, Merge, Merged, Optimize, Optimum, Problem, Progress, Receipt,
        Search, Shard, Solutions, Stop, Stopped, Stream, require_memory,
    },
    simd::Vectors,
};

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/mazes.md")]
#[doc = include_str!("../../../docs/graphs.md")]
struct Manual;
