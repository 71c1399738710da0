//! The closing line of a finished shard.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Digest, Identity, Written, decimal,
    seal::{seal, unseal},
};
use crate::search::{Incumbent, Shard, Tally};

const KIND: &str = "shard";

/// Proof that a shard ran to its end: what [`Merge`](super::Merge) needs besides its solutions.
///
/// A shard's result is its solutions, one to a line, then [`closing_line`](Self::closing_line).
pub struct Receipt {
    stub: Stub,
    lines: Digest,
}

/// The part of a receipt that every run of the same shard gives alike.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Stub {
    pub job: Identity,
    pub shard: Shard,
    pub units: u64,
    #[serde(with = "decimal")]
    pub partial_count: u128,
    /// A fraction of a solution to add to that count, as numerator and denominator.
    pub fraction: (u32, u32),
    pub best: Option<Incumbent>,
    pub runs: Vec<(u64, u64)>,
    pub output: Written,
}

#[derive(Serialize, Deserialize)]
pub(super) struct Closing {
    status: String,
    #[serde(flatten)]
    pub stub: Stub,
    pub context: Value,
    pub search_seconds: f64,
}

impl Receipt {
    pub(crate) fn new(
        job: Identity,
        shard: Shard,
        units: u64,
        tally: &Tally,
        lines: Digest,
    ) -> Self {
        let Tally { count, scale, best, runs } = tally.clone();
        let fraction = ((count % u128::from(scale.max(1))) as u32, scale);
        let partial_count = tally.solutions().max(best.is_some().into());
        let output = lines.written();
        Self {
            stub: Stub { job, shard, units, partial_count, fraction, best, runs, output },
            lines,
        }
    }

    /// Vouches for the line that holds the shard's best solution. A listing's lines are vouched
    /// for already.
    pub fn add_line(&mut self, line: &[u8]) {
        self.lines.add(line);
    }

    /// The line of JSON that ends the shard's result. The merge hands `context` back unread.
    pub fn closing_line(self, context: Value, search_seconds: f64) -> String {
        let stub = Stub { output: self.lines.written(), ..self.stub };
        seal(KIND, &Closing { status: "partial".into(), stub, context, search_seconds })
    }
}

impl Stub {
    /// How many lines of solutions come before it.
    pub fn lines(&self) -> u128 {
        self.runs.iter().map(|run| u128::from(run.1)).sum::<u128>()
            + u128::from(self.best.is_some())
    }
}

impl Closing {
    /// Whether `line` is meant as a closing line, of any search, rather than as a solution.
    pub fn is_meant(line: &[u8]) -> bool {
        line.starts_with(b"{\"backtrail\":") || line.starts_with(b"{\"status\":")
    }

    pub fn parse(line: &[u8]) -> Result<Self, String> {
        if line.starts_with(b"{\"status\":\"stopped\"") {
            return Err("this shard was stopped before it had finished".into());
        }
        if line.starts_with(b"{\"status\":") {
            return Err("this is the result of a whole search, not of a shard".into());
        }
        unseal(KIND, line)
    }
}
