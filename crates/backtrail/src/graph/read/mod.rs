//! Reading graphs from files. Each reader knows one form, and none knows a solver.

mod dimacs;
mod edge_list;
mod foreign;
mod header;
mod heading;
mod integers;
mod matrix_market;
mod rows;
mod weights;

use super::{Builder, Graph};
use crate::{Error, Result, text};

/// What a file does not say about itself.
#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// Each edge leads from its first vertex to its second, whatever an edge list says of it.
    pub directed: bool,
    /// Whether to use weights (`true`) or to count edges (`false`); by default, as the file says.
    pub weighted: Option<bool>,
}

impl Graph {
    /// Reads an edge list, a table, or a DIMACS or Matrix Market file.
    pub fn parse(bytes: &[u8], reading: Reading) -> Result<Self> {
        let text = text::decode(bytes);
        if text.bytes().take(1024).any(|byte| byte == 0) {
            return Err(Error::input("this file is not text", "unpack it, or export it as CSV"));
        }
        let (builder, directed) = if matrix_market::is_matrix(&text) {
            matrix_market::read(&text, reading)?
        } else if dimacs::is_dimacs(&text) {
            dimacs::read(&text, reading)?
        } else {
            foreign::refuse_language(&text)?;
            edge_list::read(&text, reading)?
        };
        if builder.edges.is_empty() {
            return Err(Error::input(
                "there is no edge in this file",
                "write two vertices on each line",
            ));
        }
        Ok(builder.build(directed))
    }
}

fn weight(field: &str) -> Result<f64> {
    field.parse().or_else(|_| field.replace('−', "-").parse()).map_err(|_| {
        Error::input(
            format!("the weight {field:?} is no number"),
            "mend it, or count edges with --hops",
        )
    })
}

fn no_weights() -> Error {
    Error::input("this file has no weights", "leave out --weighted")
}

/// A builder with the vertices from 1 that a header promises, once `text` has as many lines of
/// `what` as it promises too.
fn promised(vertices: u64, (what, promised, found): (&str, u64, usize)) -> Result<Builder> {
    Graph::admit(vertices, promised)?;
    if promised != found as u64 {
        let cause = format!("the header promises {promised} {what}, and there are {found}");
        return Err(Error::input(cause, "mend the header, or copy the file again"));
    }
    Builder::numbered(1..vertices as u32 + 1, promised)
}

/// The vertex that is written `field`, of those numbered from 1.
fn numbered_vertex(field: &str, builder: &Builder) -> Result<u32> {
    let vertices = builder.vertices();
    let vertex = field.parse::<u32>().ok().and_then(|number| number.checked_sub(1));
    vertex.filter(|&vertex| (vertex as usize) < vertices).ok_or_else(|| {
        Error::input(
            format!("there is no vertex {field:?}"),
            format!("they count from 1 to {vertices}"),
        )
    })
}
