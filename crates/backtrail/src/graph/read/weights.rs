//! The weights of an edge list: which column holds them, and how they are written.

use super::{header::Header, rows::Fields, weight};
use crate::{Error, Result};

const ASK: &str = "add --weighted if it holds weights, or --hops to count edges";

#[derive(Clone, Copy)]
enum Place {
    Column(usize),
    /// Nowhere that matters.
    Ignored,
    /// Nowhere, unless a third column turns up and leaves that in doubt.
    Unsaid,
}

pub(super) struct Weights {
    place: Place,
    delimiter: u8,
    /// Whether any had a decimal comma, and one whose point may then set off thousands.
    has_commas: bool,
    grouped: Option<String>,
}

impl Weights {
    pub fn new(
        header: &Header,
        ends: [usize; 2],
        weighted: Option<bool>,
        delimiter: u8,
    ) -> Result<Self> {
        let (labels, named) = (&header.0, Vec::from_iter(header.weights()));
        let likely =
            Vec::from_iter(header.likely_weights().filter(|column| !ends.contains(column)));
        let place = match (weighted, &*named, &*likely) {
            (Some(false), ..) => Place::Ignored,
            (_, &[column], _) | (Some(true), [], &[column]) => Place::Column(column),
            (_, &[one, other, ..], _) => {
                Place::Column(header.column("weight").ok_or_else(|| {
                    let cause =
                        format!("both {} and {} could be the weights", labels[one], labels[other]);
                    Error::input(cause, "rename one to weight, or count edges with --hops")
                })?)
            }
            (Some(true), [], _) if labels.len() > 3 => {
                let remedy = "name it weight, distance, cost or length";
                return Err(Error::input("several columns could hold the weights", remedy));
            }
            (Some(true), [], _) => {
                Place::Column((0..2).find(|column| !ends.contains(column)).unwrap_or(2))
            }
            (None, [], &[column, ..]) => {
                return Err(Error::input(format!("column {} may hold weights", column + 1), ASK));
            }
            (None, [], []) if labels.len() > 2 => Place::Ignored,
            (None, [], []) => Place::Unsaid,
        };
        Ok(Self { place, delimiter, has_commas: false, grouped: None })
    }

    /// Whether each row must have one.
    pub fn are_expected(&self) -> bool {
        matches!(self.place, Place::Column(_))
    }

    pub fn of(&mut self, fields: &Fields) -> Result<Option<f64>> {
        match self.place {
            Place::Ignored => Ok(None),
            // networkx writes each edge's attributes as a dictionary.
            _ if self.delimiter == b' '
                && fields.get(2).is_some_and(|field| field.starts_with('{')) =>
            {
                let is_key = |field: &str| {
                    matches!(field.trim_start_matches('{'), "'weight':" | "\"weight\":")
                };
                let value = fields.iter().skip_while(|field| !is_key(field)).nth(1);
                value.map(|value| weight(value.trim_end_matches([',', '}']))).transpose()
            }
            Place::Unsaid if fields.len() == 2 => Ok(None),
            Place::Unsaid => Err(Error::input("the third column has no label", ASK)),
            Place::Column(column) => match fields.get(column).filter(|field| !field.is_empty()) {
                Some(field) => self.decimal(field).map(Some),
                None => Err(Error::input(
                    "this edge has no weight",
                    "give it one, or count edges with --hops",
                )),
            },
        }
    }

    fn decimal(&mut self, field: &str) -> Result<f64> {
        // Whether a mark may as well set off thousands as decimals.
        let is_grouped = |mark| {
            let parts = field.rsplit_once(mark);
            parts.is_some_and(|(whole, last)| {
                last.len() == 3 && whole.len() <= 3 && !whole.starts_with('0')
            })
        };
        let has_comma = field.contains(',')
            && !field.contains('.')
            && (self.delimiter == b';' || !is_grouped(','));
        self.has_commas |= has_comma;
        if self.grouped.is_none() && is_grouped('.') {
            self.grouped = Some(field.into());
        }
        if let Some(grouped) = self.grouped.as_ref().filter(|_| self.has_commas) {
            let cause =
                format!("among decimal commas, the point in {grouped} may set off thousands");
            return Err(Error::input(cause, "write the weights with one kind of mark"));
        }
        if has_comma { weight(&field.replacen(',', ".", 1)) } else { weight(field) }
    }
}
