//! Graphs in forms that are not read, but that would pass for edge lists and give wrong answers.

use super::{Builder, rows::Fields};
use crate::{Error, Result, text};

fn refusal(what: &str) -> Error {
    let remedy = "export it as an edge list, with the two ends of an edge on each line";
    Error::input(format!("this is {what}, which cannot be read"), remedy)
}

/// Refuses the languages of graph tools, by their first statement.
pub(super) fn refuse_language(text: &str) -> Result<()> {
    let is_statement =
        |line: &&str| !line.is_empty() && !line.starts_with(['#', '%']) && !line.starts_with("//");
    let mut lines = text::lines(text).map(|(_, line)| line.trim()).filter(is_statement);
    let head = lines.by_ref().take(3).flat_map(|line| line.chars().take(100).chain([' ']));
    let head = head.collect::<String>().to_lowercase();
    let words: Vec<_> = head.split_whitespace().take(6).collect();
    let opens = |word: &str, bracket| {
        words.iter().take(4).any(|one| one.starts_with(word))
            && words.iter().any(|one| one.ends_with(bracket))
    };
    Err(refusal(match () {
        () if ["<?xml", "<graphml", "<gexf"].iter().any(|tag| head.starts_with(tag)) => {
            "XML, such as GraphML or GEXF"
        }
        () if head.starts_with(['{', '['])
            && (head.contains("\":") || head.replace(' ', "").starts_with("[[")) =>
        {
            "JSON"
        }
        () if head.starts_with("*vertices") || head.starts_with("*network") => "a Pajek file",
        () if opens("graph", '{') || opens("digraph", '{') => "a Graphviz file",
        () if opens("graph", '[') => "a GML file",
        () => return Ok(()),
    }))
}

/// Refuses an adjacency matrix or adjacency lists, from the first `rows` of a file with no header.
/// They are `all` of it, or else more follow.
pub(super) fn refuse_adjacency(rows: &[&Fields], all: bool) -> Result<()> {
    let Some(first) = rows.first() else { return Ok(()) };
    let number = |field: &str| field.parse::<f64>().ok();
    let is_square = |rows: &[&Fields], labels: usize| {
        let side = rows.first().map_or(0, |row| row.len() - labels);
        let is_row = |(index, row): (usize, &&Fields)| {
            row.len() == side + labels
                && row[labels..].iter().all(|field| number(field).is_some())
                && number(&row[labels + index]) == Some(0.0)
        };
        (side == rows.len() || side > rows.len() && !all)
            && side + labels > 2
            && rows.iter().enumerate().all(is_row)
    };
    let names = || rows[1..].iter().map(|row| &row[0]);
    let is_labelled =
        first.len() > 2 && first[1..].iter().zip(names()).all(|(above, beside)| above == beside);
    if is_square(rows, 0) || is_labelled && is_square(&rows[1..], 1) {
        return Err(refusal("an adjacency matrix"));
    }

    // Past the second column stand more vertices, and not as many on each line.
    let rest = || rows.iter().flat_map(|row| row.iter().skip(2));
    let is_vertex = |name| rows.iter().any(|row| row[..2.min(row.len())].contains(name));
    let mut widths: Vec<_> = rows.iter().map(|row| row.len()).collect();
    widths.sort_unstable();
    widths.dedup();
    let least_widths = if rest().any(|field| number(field).is_some()) { 3 } else { 2 };
    let are_lists = widths.len() >= least_widths
        && 3 * rest().take(999).filter(|name| is_vertex(name)).count() > rest().take(999).count();
    if are_lists
        || rows.iter().all(|row| row[0].ends_with(':') || row[0].contains(": ")) && widths.len() > 1
    {
        return Err(refusal("a list of each vertex's neighbours"));
    }
    Ok(())
}

/// Refuses a first edge that may as well be the numbers of the vertices and edges after it.
pub(super) fn refuse_counts(builder: &Builder) -> Result<()> {
    let [counts, edges @ ..] = &builder.edges[..] else { return Ok(()) };
    let number = |vertex: u32| builder.names.get(vertex).parse::<usize>().ok();
    if let [Some(vertices), Some(count @ 3..)] = counts.map(number)
        && count == edges.len()
        && vertices <= 2 * builder.names.len()
        && edges.as_flattened().iter().all(|&end| number(end).is_some_and(|end| end <= vertices))
    {
        let cause =
            format!("\"{vertices} {count}\" may be an edge, or count the vertices and edges");
        return Err(Error::input(
            cause,
            "begin the line with #, or put a header such as \"from to\" above it",
        ));
    }
    Ok(())
}
