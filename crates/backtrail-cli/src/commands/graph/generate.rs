//! `backtrail generate graph`

use std::path::PathBuf;

use backtrail::{Error, Result, graph::Graph};
use clap::{Args, ValueEnum};

use super::write_in_pieces;
use crate::{
    json,
    session::{Finding, Session, Status},
};

/// Make a graph, as an edge list
#[derive(Args)]
#[command(after_help = "\
Examples:
  backtrail generate graph cycle 5
  backtrail generate graph random 1000 --probability 0.01 --seed 7 -o edges.txt")]
pub struct Generate {
    family: Family,

    /// How many vertices; they are called 0, 1, 2 and so on
    #[arg(value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    vertices: u32,

    /// For a random graph: the chance that two vertices are joined [default: 0.5]
    #[arg(short, long, value_name = "P")]
    probability: Option<f64>,

    /// For a random graph [default: 1]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Write the graph to FILE, as text or .csv
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Family {
    Complete,
    Path,
    Cycle,
    Random,
}

impl Generate {
    pub fn run(self) -> Result<Status> {
        let Self { family, vertices, probability, seed, output } = self;
        let mut session = Session::generating(output, &["csv"])?;
        if family != Family::Random && (probability.is_some() || seed.is_some()) {
            let cause = "this family leaves nothing to chance";
            return Err(Error::input(cause, "leave out --probability and --seed"));
        }
        let graph = match family {
            Family::Complete => Graph::complete(vertices),
            Family::Path => Graph::path(vertices),
            Family::Cycle => Graph::cycle(vertices),
            Family::Random => {
                Graph::random(vertices, probability.unwrap_or(0.5), seed.unwrap_or(1))
            }
        }?;
        let is_csv = session.ending().as_deref() == Some("csv");
        session.write(if is_csv { b"source,target\n" } else { b"" })?;
        // An edge list can keep a vertex without neighbours only as a loop, which is on no path.
        let alone = (0..vertices).filter(|&vertex| graph.neighbors(vertex).next().is_none());
        let edges = graph.edges().map(|(from, to, _)| [from, to]).chain(alone.map(|v| [v, v]));
        write_in_pieces(&mut session, edges, |[from, to], out| {
            json::number(out, from);
            out.push(if is_csv { b',' } else { b' ' });
            json::number(out, to);
            out.push(b'\n');
        })?;
        session.close(Finding::Something)
    }
}
