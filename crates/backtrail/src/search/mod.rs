//! The engine. It knows no puzzle.
//!
//! The *walk* searches any [`Problem`] depth first. The *runner* gives the walk, and every faster
//! method that can be cut into units, its threads, progress, stops, checkpoints and shards.

mod control;
mod listing;
mod memory;
mod pacer;
mod problem;
mod progress;
mod questions;
mod run;
mod settings;
mod shard;
mod store;
mod walk;

pub(crate) use self::{
    control::Control,
    memory::Reservation,
    pacer::Pacer,
    problem::choices,
    run::{Batch, Incumbent, Job, Outlook, Question, Span, Tally, Turn},
    walk::{Address, Fence, Goal, Visit, Walk, WalkJob},
};
pub use self::{
    control::{Stop, Stopped},
    listing::{Listed, Listing},
    memory::require_memory,
    problem::{Optimize, Problem},
    progress::Progress,
    questions::Optimum,
    settings::Search,
    shard::Shard,
    store::{Fingerprint, Merge, Merged, Receipt},
    walk::{Solutions, Stream},
};
