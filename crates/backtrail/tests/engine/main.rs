//! The engine beside plain recursion: tree shapes crossed with threads, stops and shards.

mod checkpoints;
mod limits;
mod numbers;
mod progress;
mod questions;
mod shards;
mod trees;
