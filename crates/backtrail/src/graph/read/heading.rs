//! What the first lines of an edge list tell: its delimiter, its title, and its columns.

use super::{
    foreign,
    header::Header,
    rows::{Fields, Rows},
};
use crate::Result;

const SAMPLE: usize = 64;

pub(super) struct Heading<'a> {
    /// From the first edge on.
    pub rows: Rows<'a>,
    /// Empty if there is none.
    pub header: Header,
    pub ends: [usize; 2],
}

struct Row<'a> {
    /// The text from this row on.
    from: Rows<'a>,
    fields: Fields<'a>,
    is_set_apart: bool,
}

fn is_number(field: &str) -> bool {
    field.contains(|c: char| c.is_ascii_digit())
        && field.replacen(',', ".", 1).parse::<f64>().is_ok()
}

/// The first rows that are not empty.
fn sample(text: &str, delimiter: u8) -> Result<Vec<Row<'_>>> {
    let (mut rows, mut sample) = (Rows::new(text, delimiter), Vec::<Row>::new());
    while sample.len() < SAMPLE {
        let (from, mut fields) = (rows.clone(), Fields::new());
        if rows.next(&mut fields)?.is_none() {
            break;
        } else if !fields.is_empty() {
            sample.push(Row { from, fields, is_set_apart: false });
        } else if let Some(last) = sample.last_mut() {
            last.is_set_apart = true;
        }
    }
    Ok(sample)
}

/// Whether a delimiter parts the later rows, where no title stands, and is no part of their values.
fn is_delimited(sample: &[Row]) -> bool {
    let later = &sample[sample.len() / 2..];
    // As in `a b 1,5`, `1 2<tab>5` and `a b {'weight': 1, 'kind': 2}`.
    let is_within_words = |row: &Row| {
        let words: Vec<_> = row.fields[0].split(' ').collect();
        let is_decimal = words.len() == 3
            && row.fields.len() == 2
            && is_number(words[2])
            && is_number(&row.fields[1]);
        is_decimal
            || words.len() > 1 && words.iter().all(|word| is_number(word))
            || row.fields[0].contains(" {")
    };
    let parted = later.iter().filter(|row| row.fields.len() > 1 && !is_within_words(row));
    2 * parted.count() > later.len()
        || sample
            .iter()
            .any(|row| row.fields.len() > 1 && Header::new(&row.fields).ends().is_some())
}

impl<'a> Heading<'a> {
    pub fn new(text: &'a str) -> Result<Self> {
        let mut delimited = b"\t;,|".iter().filter_map(|&delimiter| sample(text, delimiter).ok());
        let sample =
            delimited.find(|sample| is_delimited(sample)).map_or_else(|| sample(text, b' '), Ok)?;
        let after =
            |index: usize| sample.get(index).map_or(Rows::new("", b' '), |row| row.from.clone());
        let mut first = 0;
        while let [row, body @ ..] = &sample[first..] {
            let (header, width) = (Header::new(&row.fields), row.fields.len());
            let below = body.iter().map(|other| &other.fields);
            let ends =
                header.ends().or_else(|| header.likely_ends(below).filter(|_| !body.is_empty()));
            let body = &body[body.len() / 2..];
            let is_prose =
                row.from.delimiter == b' ' && body.iter().any(|other| other.fields.len() < width);
            if let Some(ends) = ends.filter(|_| !is_prose) {
                return Ok(Self { rows: after(first + 1), header, ends });
            }
            let next =
                sample.get(first + 1).filter(|next| Header::new(&next.fields).ends().is_some());
            let heads_a_header = next.is_some_and(|next| {
                row.is_set_apart
                    || next.fields.len() != width
                    || row.fields.iter().skip(2).any(|field| !is_number(field))
            });
            if !heads_a_header && !is_title(row, body) {
                break;
            }
            first += 1;
            // A header of other names may still say which column holds the weights.
            if body.iter().all(|other| other.fields.len() == width)
                && header.weights().any(|column| column > 1)
            {
                return Ok(Self { rows: after(first), header, ends: [0, 1] });
            }
        }
        // The first line of a matrix, or of lists of neighbours, may look like a title.
        for first in [first, first.saturating_sub(1)] {
            let rows = Vec::from_iter(sample[first..].iter().map(|row| &row.fields));
            foreign::refuse_adjacency(&rows, sample.len() < SAMPLE)?;
        }
        Ok(Self { rows: after(first), header: Header::default(), ends: [0, 1] })
    }
}

/// Whether a row is clearly of another make than the edges in `body`. A row that could be an edge
/// is one: losing an edge would change the answer.
fn is_title(row: &Row, body: &[Row]) -> bool {
    let all = |test: &dyn Fn(&Fields) -> bool| {
        !body.is_empty() && body.iter().all(|row| test(&row.fields))
    };
    let has_number =
        |fields: &Fields, column: usize| fields.get(column).is_some_and(|field| is_number(field));
    let fields = &row.fields;
    let is_stranger = all(&|other| {
        !other.iter().take(2).any(|name| fields.iter().take(2).any(|field| field == name))
    });
    let has_third_word = fields.len() > 2 && !has_number(fields, 2) && !fields[2].starts_with('{');
    fields.len() < 2
        || is_stranger
            && !has_number(fields, 0)
            && all(&|other| has_number(other, 0) && has_number(other, 1))
            && (!has_number(fields, 1) || row.is_set_apart)
        || is_stranger && has_third_word && all(&|other| other.len() == 2 || has_number(other, 2))
        || is_stranger && row.is_set_apart && all(&|other| other.len() != fields.len())
}
