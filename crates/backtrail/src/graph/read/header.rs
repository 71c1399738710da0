//! The names of an edge table's columns, and what they mean by custom.

use super::rows::Fields;

/// The names of the columns of an edge's two ends. Both may have one affix, as in `from_id`.
const ENDS: [[&str; 2]; 6] = [
    ["source", "target"],
    ["from", "to"],
    ["src", "dst"],
    ["src", "dest"],
    ["source", "destination"],
    ["origin", "destination"],
];
/// More of those, which vertices may have for names as well.
const DOUBTFUL_ENDS: [[&str; 2]; 7] = [
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["id1", "id2"],
    ["start", "end"],
    ["parent", "child"],
    ["u", "v"],
];
const AFFIXES: [&str; 7] = ["", "id", "node", "nodeid", "vertex", "name", "city"];
const WEIGHTS: [&str; 4] = ["weight", "distance", "cost", "length"];
/// Names that suggest weights, as do those that contain one of [`WEIGHTS`].
const LIKE_WEIGHTS: [&str; 6] = ["w", "dist", "value", "km", "miles", "duration"];

/// The names in a row, in lower case and without units or punctuation.
#[derive(Default)]
pub(super) struct Header(pub Vec<String>);

impl Header {
    pub fn new(fields: &Fields) -> Self {
        let label = |field: &str| {
            let name = field.split(['(', '[']).next().unwrap_or_default();
            name.to_lowercase().chars().filter(|c| c.is_alphanumeric()).collect()
        };
        Self(fields.iter().map(|field| label(field)).collect())
    }

    pub fn column(&self, name: &str) -> Option<usize> {
        self.0.iter().position(|label| label == name)
    }

    fn pair(&self, pairs: &[[&str; 2]]) -> Option<[usize; 2]> {
        let column = |stem: &str, affix: &str| {
            self.0.iter().position(|label| label.strip_prefix(stem) == Some(affix))
        };
        let both =
            |[from, to]: [&'_ str; 2], affix| Some([column(from, affix)?, column(to, affix)?]);
        AFFIXES.iter().find_map(|affix| pairs.iter().find_map(|&pair| both(pair, *affix)))
    }

    /// The columns of the two ends, if their names leave no doubt that this row is a header.
    pub fn ends(&self) -> Option<[usize; 2]> {
        self.pair(&ENDS)
    }

    /// The same for names that may be vertices, unless some in the rows `below` are like them.
    pub fn likely_ends<'a>(
        &self,
        below: impl Iterator<Item = &'a Fields<'a>>,
    ) -> Option<[usize; 2]> {
        let ends = self.pair(&DOUBTFUL_ENDS)?;
        let is_letter = |name: &str| matches!(name.as_bytes(), [b'a'..=b'z']);
        let is_alike = |name: &String| {
            ends.iter().map(|&end| &*self.0[end]).any(|label| {
                match label.strip_suffix(['1', '2', 'a', 'b']) {
                    Some(stem) => name.starts_with(stem),
                    None => name == label || is_letter(name) && is_letter(label),
                }
            })
        };
        let has_alike = |row: Self| ends.iter().any(|&end| row.0.get(end).is_some_and(is_alike));
        (self.weights().next().is_some() || !below.map(Self::new).any(has_alike)).then_some(ends)
    }

    /// The columns whose names say that they hold weights.
    pub fn weights(&self) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(|&column| WEIGHTS.contains(&&*self.0[column]))
    }

    /// Those whose names only suggest it.
    pub fn likely_weights(&self) -> impl Iterator<Item = usize> {
        let suggests = |label: &str| {
            LIKE_WEIGHTS.contains(&label) || WEIGHTS.iter().any(|word| label.contains(word))
        };
        (0..self.0.len()).filter(move |&column| suggests(&self.0[column]))
    }
}
