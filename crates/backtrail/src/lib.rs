//! Exact search by backtracking: one engine, and solvers that stand on it.
//!
//! Describe a [`Problem`] and a [`Search`] finds its first solution, all of them, their number or
//! the best, on every core and with the same result on any number of them. [`trace`] shows the
//! search step by step. Each puzzle has a module of its own, with one type to ask.

pub mod anagram;
mod counting;
mod error;
mod file;
pub mod graph;
mod grid;
pub mod maze;
pub mod paths;
pub mod queens;
mod search;
mod simd;
pub mod text;
pub mod trace;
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
