//! Matrix Market files. The entry in row i and column j is an edge from i to j.

use super::{Builder, Reading, no_weights, numbered_vertex, promised, weight};
use crate::{Error, Result, text};

/// Some collections write the banner with one `%`.
pub(super) fn is_matrix(text: &str) -> bool {
    let name = text.trim_start().strip_prefix('%').map(|rest| rest.trim_start_matches('%'));
    name.and_then(|name| name.get(..12))
        .is_some_and(|name| name.eq_ignore_ascii_case("MatrixMarket"))
}

struct Banner {
    /// Whether every entry is listed, column by column, zeros included.
    is_dense: bool,
    /// How many numbers make a value.
    parts: usize,
    is_weighted: bool,
    is_directed: bool,
    is_skew: bool,
}

impl Banner {
    fn parse(line: &str, reading: Reading) -> Result<Self> {
        let line = line.to_ascii_lowercase();
        let words: Vec<_> = line.split_whitespace().skip(1).collect();
        let [
            "matrix",
            format @ ("coordinate" | "array"),
            field @ ("real" | "double" | "integer" | "complex" | "pattern"),
            symmetry @ ("general" | "symmetric" | "skew-symmetric" | "hermitian"),
        ] = words[..]
        else {
            let remedy = "write one like %%MatrixMarket matrix coordinate real general";
            return Err(Error::input("this is no banner of a matrix", remedy));
        };
        let parts = usize::from(field != "pattern") + usize::from(field == "complex");
        let (is_directed, is_skew) = (symmetry == "general", symmetry == "skew-symmetric");
        let is_weighted = reading.weighted.unwrap_or(parts > 0);
        match () {
            () if is_weighted && parts == 0 => Err(no_weights()),
            () if is_weighted && (parts == 2 || is_skew) => Err(Error::input(
                "this matrix has complex or negative weights",
                "count edges with --hops",
            )),
            () if reading.directed && !is_directed => Err(Error::input(
                format!("the edges of a {symmetry} matrix lead both ways"),
                "leave out --directed",
            )),
            () => {
                Ok(Self { is_dense: format == "array", parts, is_weighted, is_directed, is_skew })
            }
        }
    }
}

pub(super) fn read(text: &str, reading: Reading) -> Result<(Builder, bool)> {
    let lines = text::lines(text).map(|(number, line)| (number, line.trim()));
    let mut lines = lines.filter(|(_, line)| !line.is_empty());
    let (number, line) = lines.next().unwrap_or_default();
    let banner = Banner::parse(line, reading).map_err(|error| error.at_line(number))?;
    let mut lines = lines.filter(|(_, line)| !line.starts_with('%'));
    let (number, line) = lines.next().unwrap_or((number, ""));
    let mut builder =
        sized(line, &banner, lines.clone().count()).map_err(|error| error.at_line(number))?;

    // A dense matrix with a symmetry lists only its lower triangle.
    let (vertices, mut fields) = (builder.vertices() as u32, Vec::new());
    let top = |column| if banner.is_directed { 0 } else { column + u32::from(banner.is_skew) };
    let mut places =
        (0..vertices).flat_map(|column| (top(column)..vertices).map(move |row| [row, column]));
    for (number, line) in lines {
        fields.clear();
        fields.extend(line.split_ascii_whitespace());
        let mut add = || {
            let (ends, value) = match (banner.is_dense, &fields[..]) {
                (true, value) if value.len() == banner.parts => {
                    (places.next().unwrap_or_default(), value)
                }
                (false, [from, to, value @ ..]) if value.len() >= banner.parts => {
                    ([numbered_vertex(from, &builder)?, numbered_vertex(to, &builder)?], value)
                }
                _ => {
                    return Err(Error::input(
                        "this entry is not as the banner says",
                        "mend one of them",
                    ));
                }
            };
            if banner.is_dense && value.iter().all(|part| part.parse() == Ok(0.0)) {
                return Ok(());
            }
            builder.edge(ends, banner.is_weighted.then(|| weight(value[0])).transpose()?)
        };
        add().map_err(|error| error.at_line(number))?;
    }
    Ok((builder, banner.is_directed))
}

fn sized(line: &str, banner: &Banner, found: usize) -> Result<Builder> {
    let sizes: Result<Vec<u64>, _> = line.split_whitespace().map(str::parse).collect();
    let (rows, columns, entries) = match (banner.is_dense, sizes.as_deref()) {
        (false, Ok(&[rows, columns, entries])) => (rows, columns, entries),
        (true, Ok(&[rows, columns])) if banner.is_directed => {
            (rows, columns, rows.saturating_mul(rows))
        }
        (true, Ok(&[rows, columns])) => {
            let side = rows.saturating_sub(banner.is_skew.into());
            (rows, columns, side.saturating_mul(side.saturating_add(1)) / 2)
        }
        _ => {
            let remedy = "give the rows, the columns and, for coordinates, the entries";
            return Err(Error::input("the size line is missing", remedy));
        }
    };
    if rows != columns {
        let cause = format!("a matrix of {rows} × {columns} is no graph");
        return Err(Error::input(cause, "give a square one"));
    }
    promised(rows, ("entries", entries, found))
}
