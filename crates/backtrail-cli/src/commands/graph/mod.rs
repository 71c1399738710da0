//! `backtrail graph`

mod generate;
pub(super) mod routes;

use std::path::PathBuf;

use backtrail::{
    Error, Result, Search,
    graph::{Distances, Graph, Reading},
    text::printable,
};
use clap::Args;
use serde::Deserialize;

pub use self::generate::Generate;
use self::routes::{Kind, NO_PATH, Spelling, write_length};
use super::Reteller;
use crate::{
    json,
    options::Options,
    session::{Finding, Question, Session, Status},
};

/// Find distances and paths in a graph: an edge list, CSV, DIMACS or Matrix Market
#[derive(Args)]
#[command(after_help = "\
Examples:
  backtrail graph examples/cycle.txt --from a                every distance and predecessor
  backtrail graph examples/cycle.txt --from a --to d         a shortest path
  backtrail graph examples/cycle.txt --from a --to d --all   every simple path")]
pub struct Arguments {
    /// The graph; - for standard input
    file: PathBuf,

    /// The start
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    from: String,

    /// The target [default: every vertex]
    #[arg(long, value_name = "V", allow_negative_numbers = true)]
    to: Option<String>,

    /// Each edge leads from its first vertex to its second
    #[arg(long)]
    directed: bool,

    /// The third column holds weights
    #[arg(long, conflicts_with = "hops")]
    weighted: bool,

    /// Count edges, whatever weights the file has
    #[arg(long)]
    hops: bool,

    #[command(flatten)]
    kind: Kind,

    #[command(flatten)]
    options: Options,
}

#[derive(Deserialize)]
struct Line {
    length: Option<f64>,
    path: Vec<String>,
}

impl Arguments {
    pub fn run(self, threads: Option<usize>) -> Result<Status> {
        let (kind, backtracks) = (self.kind, self.kind.backtracks(&self.options)?);
        if self.to.is_none() && (backtracks || self.options.verify.is_some()) {
            return Err(Error::input("this question is about paths to one vertex", "add --to"));
        }
        let forms: &[_] = if self.to.is_none() { &["csv"] } else { &[] };
        let session = Session::open(self.options, threads, forms)?;
        let weighted = (self.weighted || self.hops).then_some(self.weighted);
        let reading = Reading { directed: self.directed, weighted };
        let graph = session.read(&self.file, |bytes| Graph::parse(bytes, reading))?;
        let vertex = |name| graph.vertex(name).map_err(|e| e.in_file(Session::name(&self.file)));
        let (from, to) = (vertex(&self.from)?, self.to.as_deref().map(vertex).transpose()?);

        if !backtracks && matches!(session.question(), Question::Watch { .. }) {
            return session.watch(&graph.trace(from, to));
        }
        let Some(to) = to else { return distances(session, &graph, from) };
        let (ends, style) = ([from, to], Style { graph: &graph, json: session.is_json() });
        let paths = |search: &Search| match kind.shortest {
            true => graph.shortest_paths(search, ends),
            false => graph.paths(search, ends),
        };
        match session.question() {
            Question::Verify => {
                session.verify(|line: Line| graph.check(ends, &line.path, line.length))
            }
            _ if backtracks => routes::ask(session, paths, &style),
            _ => session.one(
                |search| Ok(graph.shortest_path(search, ends)?.ok_or_else(|| NO_PATH.into())),
                |path, out| style.write(path, out),
            ),
        }
    }
}

struct Style<'a> {
    graph: &'a Graph,
    json: bool,
}

impl Spelling for Style<'_> {
    fn spell(&self, vertex: u32, out: &mut Vec<u8>) {
        if self.json {
            json::value(out, self.graph.name(vertex));
            out.push(b',');
        } else {
            write_name(out, self.graph.name(vertex));
        }
    }

    #[inline(always)]
    fn frame(&self, path: &[u32], places: &[u8], out: &mut Vec<u8>) {
        let length = self.graph.length(path);
        if self.json {
            routes::write_json(out, length, places)
        } else {
            write_text(out, length, places)
        }
    }
}

const ARROW: &[u8] = b" -> ";

fn write_name(out: &mut Vec<u8>, name: &str) {
    out.extend_from_slice(printable(name).as_bytes());
    out.extend_from_slice(ARROW);
}

#[inline(always)]
fn write_text(out: &mut Vec<u8>, length: f64, names: &[u8]) {
    out.extend_from_slice(&names[..names.len().saturating_sub(ARROW.len())]);
    out.extend_from_slice(b" (length ");
    write_length(out, Some(length));
    out.extend_from_slice(b")\n");
}

pub fn reteller(_context: &serde_json::Value) -> Option<Reteller> {
    Some(Box::new(|line, out| {
        let Line { length, path } = serde_json::from_slice(line).ok()?;
        let mut names = Vec::new();
        path.iter().for_each(|name| write_name(&mut names, name));
        write_text(out, length?, &names);
        Some(())
    }))
}

fn distances(mut session: Session, graph: &Graph, from: u32) -> Result<Status> {
    let found = match session.search(|search| graph.distances(search, from)) {
        Ok(found) => found,
        Err(error) => return session.abandon(error, false),
    };
    let vertices = 0..graph.vertices() as u32;
    if session.is_json() {
        write_in_pieces(&mut session, vertices, |vertex, out| {
            out.extend_from_slice(b"{\"vertex\":");
            json::value(out, graph.name(vertex));
            out.extend_from_slice(b",\"distance\":");
            write_length(out, found.distance(vertex));
            out.extend_from_slice(b",\"predecessor\":");
            json::value(out, &found.predecessor(vertex).map(|before| graph.name(before)));
            out.extend_from_slice(b"}\n");
        })?;
    } else {
        let is_csv = session.ending().as_deref() == Some("csv");
        let header = ["vertex", "distance", "predecessor\n"].join(if is_csv { "," } else { "\t" });
        session.write(header.as_bytes())?;
        write_in_pieces(&mut session, vertices, |v, out| write_row(graph, &found, v, is_csv, out))?;
    }
    session.close(Finding::Something)
}

/// What a vertex lacks is left empty in CSV, and is a dash in text.
fn write_row(graph: &Graph, found: &Distances, vertex: u32, is_csv: bool, out: &mut Vec<u8>) {
    let (separator, nothing) = if is_csv { (b',', "") } else { (b'\t', "-") };
    let write_name = |out: &mut Vec<u8>, name: &str| match is_csv {
        true => write_field(out, &printable(name)),
        false => out.extend_from_slice(printable(name).as_bytes()),
    };
    write_name(out, graph.name(vertex));
    out.push(separator);
    match found.distance(vertex) {
        None => out.extend_from_slice(nothing.as_bytes()),
        distance => write_length(out, distance),
    }
    out.push(separator);
    write_name(out, found.predecessor(vertex).map_or(nothing, |before| graph.name(before)));
    out.push(b'\n');
}

/// Appends a field of CSV. An apostrophe keeps a spreadsheet from running it as a formula.
fn write_field(out: &mut Vec<u8>, text: &str) {
    let is_formula = text.starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    let quote = text.contains([',', ';', '"']).then_some(b'"');
    out.extend(quote.into_iter().chain(is_formula.then_some(b'\'')));
    text.bytes()
        .for_each(|byte| out.extend(std::iter::repeat_n(byte, 1 + usize::from(byte == b'"'))));
    out.extend(quote);
}

/// Writes a long answer without holding all of it.
pub(super) fn write_in_pieces<T>(
    session: &mut Session,
    items: impl IntoIterator<Item = T>,
    mut render: impl FnMut(T, &mut Vec<u8>),
) -> Result<()> {
    let mut piece = Vec::new();
    for item in items {
        render(item, &mut piece);
        if piece.len() >= 1 << 18 {
            session.write(&piece)?;
            piece.clear();
        }
    }
    session.write(&piece)
}
