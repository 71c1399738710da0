//! Edge lists and tables: an edge on each row.

use super::{
    Builder, Reading, foreign, header::Header, heading::Heading, integers, no_weights,
    rows::Fields, weights::Weights,
};
use crate::{Error, Result};

/// The edges, and whether they are directed.
pub(super) fn read(text: &str, reading: Reading) -> Result<(Builder, bool)> {
    let Heading { mut rows, header, ends } = Heading::new(text)?;
    let mut weights = Weights::new(&header, ends, reading.weighted, rows.delimiter)?;
    let way = Way::new(&header);
    let (mut builder, mut fields) = (Builder::for_file(text.len()), Fields::new());
    let (mut one_way, mut first_line) = (Vec::new(), None);
    let may_be_integers = ends == [0, 1] && !weights.are_expected();
    loop {
        if may_be_integers && first_line.is_some() {
            integers::read(&mut rows, &mut builder)?;
        }
        let Some(number) = rows.next(&mut fields)? else { break };
        // Lines of one list may differ in their blanks.
        if rows.delimiter == b'\t' && fields.len() == 1 {
            fields = fields[0].split_whitespace().map(|word| word.to_owned().into()).collect();
        }
        if is_furniture(&fields, ends) || repeats(&header, &fields, &builder) {
            continue;
        }
        let mut add = || {
            let name = |column: usize| fields.get(column).filter(|name| !name.is_empty());
            let [Some(from), Some(to)] = ends.map(name) else {
                let remedy = "give two, or begin a comment with #";
                return Err(Error::input("this edge lacks a vertex", remedy));
            };
            if (3..fields.len()).contains(&header.0.len()) && !fields[2].starts_with('{') {
                let cause = format!(
                    "this row has {} fields, and the header {}",
                    fields.len(),
                    header.0.len()
                );
                return Err(Error::input(
                    cause,
                    "put quotes round a field that holds the separator",
                ));
            } else if rows.has_arrow || way.is_one_way(&fields)? {
                one_way.push(builder.edges.len() as u32);
            }
            let ends = [builder.vertex(from)?, builder.vertex(to)?];
            builder.edge(ends, weights.of(&fields)?)
        };
        add().map_err(|error| error.at_line(number))?;
        first_line.get_or_insert(number);
    }

    if let Some(line) = first_line.filter(|_| header.0.is_empty()) {
        foreign::refuse_counts(&builder).map_err(|error| error.at_line(line))?;
    }
    if reading.weighted == Some(true) && first_line.is_some() && !builder.is_weighted() {
        return Err(no_weights());
    } else if !reading.directed && !one_way.is_empty() {
        builder.add_returns(&one_way)?;
    }
    Ok((builder, reading.directed || !one_way.is_empty()))
}

/// An empty row, or Markdown's fence or rule.
fn is_furniture(fields: &Fields, ends: [usize; 2]) -> bool {
    let is_rule =
        |field: &str| field.bytes().all(|byte| b"-:".contains(&byte)) && field.contains("---");
    fields.first().is_none_or(|first| first.starts_with("```"))
        || ends.iter().all(|&end| fields.get(end).is_some_and(|field| is_rule(field)))
}

/// Whether a row is the header again, where files were joined, and no edge between such names.
fn repeats(header: &Header, fields: &Fields, builder: &Builder) -> bool {
    let initial = |text: &str| text.bytes().next().map(|byte| byte.to_ascii_lowercase());
    fields.len() == header.0.len()
        && fields.iter().zip(&header.0).all(|(field, label)| initial(field) == initial(label))
        && Header::new(fields).0 == header.0
        && !builder.edges.is_empty()
        && fields.iter().all(|field| builder.names.find(field).is_none())
}

/// The column that says whether an edge leads one way.
enum Way {
    Unsaid,
    /// Gephi's: Directed or Undirected. Other tables have other types there.
    Type(usize),
    YesOrNo(usize),
}

impl Way {
    fn new(header: &Header) -> Self {
        let column = |names: &[&str]| names.iter().find_map(|name| header.column(name));
        let yes_or_no = column(&["directed", "isdirected", "oneway"]).map(Self::YesOrNo);
        yes_or_no
            .or(column(&["type", "edgetype", "direction"]).map(Self::Type))
            .unwrap_or(Self::Unsaid)
    }

    fn is_one_way(&self, fields: &Fields) -> Result<bool> {
        let (Self::Type(column) | Self::YesOrNo(column)) = *self else { return Ok(false) };
        let field = fields.get(column).map_or("", |field| field);
        let is_any = |words: &[&str]| words.iter().any(|word| field.eq_ignore_ascii_case(word));
        match self {
            _ if is_any(&["directed"]) => Ok(true),
            Self::YesOrNo(_) if is_any(&["true", "yes", "t", "y", "1"]) => Ok(true),
            Self::YesOrNo(_) if !is_any(&["undirected", "false", "no", "f", "n", "0", ""]) => {
                let cause = format!("{field:?} does not say whether this edge is directed");
                Err(Error::input(cause, "write true or false"))
            }
            _ => Ok(false),
        }
    }
}
