//! Word lists, read once and then sieved for each phrase.

mod english;
mod field;
mod layout;
mod read;
mod rows;
mod sieve;
mod title;

use std::{borrow::Cow, fmt::Write, sync::Arc};

use fearless_simd::Level;

pub(super) use self::english::English;
use crate::Result;

/// −ln of a word's share of running text, in thousandths. Whole numbers compare alike everywhere.
pub(super) type Cost = i32;

/// One or more word lists. Cloning is cheap, and one dictionary serves any number of phrases.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    lists: Vec<Arc<List>>,
}

#[derive(Debug, Default)]
struct List {
    /// A line for each entry: its spelling, then, if it has a frequency, a tab and the cost of that.
    lines: Cow<'static, str>,
    /// What turns the cost of a frequency into the cost of a share.
    scale: Cost,
    /// The cost of an entry without a frequency, unless that is true of all.
    rarest: Option<Cost>,
    hunspell: bool,
    may_be_titled: bool,
}

/// A word of a list.
#[derive(Clone, Copy)]
pub(super) struct Entry<'a> {
    pub spelling: &'a str,
    fields: &'a str,
    list: &'a List,
}

impl Dictionary {
    /// The built-in dictionary: American English, with frequencies.
    pub fn english() -> Self {
        List { lines: English::LINES.into(), rarest: Some(English::RARE), ..List::default() }.into()
    }

    /// Reads a file with an entry on each line, perhaps followed by a frequency, a definition or
    /// hunspell's flags.
    pub fn read(bytes: impl Into<Vec<u8>>) -> Result<Self> {
        Ok(read::read(bytes.into())?.into())
    }

    /// A dictionary of these entries, without the space around them.
    pub fn from_words<S: AsRef<str>>(words: impl IntoIterator<Item = S>) -> Self {
        Self::from_frequencies(words.into_iter().map(|word| (word, 0.0)))
    }

    /// A dictionary of entries with counts or shares. Zero stands for an unknown one.
    pub fn from_frequencies<S: AsRef<str>>(words: impl IntoIterator<Item = (S, f64)>) -> Self {
        let mut list = Builder::default();
        for (word, frequency) in words {
            list.push(word.as_ref().trim(), frequency);
        }
        list.finish().into()
    }

    /// Whether a list is hunspell's, whose affixes are not expanded: it gives `cat` and no `cats`.
    pub fn has_unexpanded_affixes(&self) -> bool {
        self.lists.iter().any(|list| list.hunspell)
    }

    /// The first entry of a file, if it is so unlike the others that it could be a title.
    pub fn possible_title(&self) -> Option<&str> {
        let list = self.lists.iter().find(|list| list.may_be_titled)?;
        list.lines.split(['\t', '\n']).next()
    }

    /// The entries, in order, that have none of the `absent` letters from `a` to `z`.
    pub(super) fn entries(&self, absent: &[u8], level: Level) -> impl Iterator<Item = Entry<'_>> {
        self.lists.iter().flat_map(move |list| {
            sieve::lines_without(&list.lines, absent, level).into_iter().map(|line| {
                let end = line.bytes().position(|byte| byte == b'\t').unwrap_or(line.len());
                let (spelling, fields) = line.split_at(end);
                Entry { spelling, fields, list }
            })
        })
    }

    /// Whether the lists that bring no frequencies are English, and so can borrow the built-in
    /// ones. Even a Scrabble list has a quarter of its words in the built-in dictionary.
    pub(super) fn can_borrow_frequencies(&self) -> bool {
        const SAMPLES: usize = 100;
        let is_english = |list: &Arc<List>| {
            let at = |sample| sample * list.lines.len() / SAMPLES;
            let samples = (0..SAMPLES).map(|sample| line_around(&list.lines, at(sample)).1);
            samples.filter(|word| English::find(word).is_some()).count() >= SAMPLES / 8
        };
        self.lists.iter().filter(|list| list.rarest.is_none()).all(is_english)
    }
}

/// Lists add up, in order.
impl FromIterator<Dictionary> for Dictionary {
    fn from_iter<I: IntoIterator<Item = Dictionary>>(dictionaries: I) -> Self {
        Self { lists: dictionaries.into_iter().flat_map(|dictionary| dictionary.lists).collect() }
    }
}

impl From<List> for Dictionary {
    fn from(list: List) -> Self {
        Self { lists: vec![Arc::new(list)] }
    }
}

impl Entry<'_> {
    /// `None` if its list has no frequencies.
    pub fn cost(&self) -> Option<Cost> {
        let rarest = self.list.rarest?;
        let own = self.fields.split('\t').nth(1).and_then(|cost| cost.parse::<Cost>().ok());
        Some(own.map_or(rarest, |cost| cost + self.list.scale))
    }
}

/// The line that holds the byte `at`, and where it starts.
fn line_around(text: &str, at: usize) -> (usize, &str) {
    let (before, after) = text.as_bytes().split_at(at);
    let start = memchr::memrchr(b'\n', before).map_or(0, |end| end + 1);
    (start, &text[start..at + memchr::memchr(b'\n', after).unwrap_or(after.len())])
}

#[derive(Default)]
struct Builder {
    lines: String,
    total: f64,
    dearest: Option<Cost>,
}

impl Builder {
    fn push(&mut self, spelling: &str, frequency: f64) {
        if spelling.contains(['\t', '\n']) {
            self.lines.push_str(&spelling.replace(['\t', '\n'], " "));
        } else {
            self.lines.push_str(spelling);
        }
        if frequency > 0.0 && (self.total + frequency).is_finite() {
            let cost = cost_of(frequency);
            (self.total, self.dearest) = (self.total + frequency, self.dearest.max(Some(cost)));
            write!(self.lines, "\t{cost}").expect("a string takes any text");
        }
        self.lines.push('\n');
    }

    fn finish(self) -> List {
        let scale = self.dearest.map_or(0, |_| -cost_of(self.total));
        let rarest = self.dearest.map(|dearest| dearest + scale + cost_of(0.5));
        List { lines: self.lines.into(), scale, rarest, ..List::default() }
    }
}

fn cost_of(frequency: f64) -> Cost {
    (-1000.0 * frequency.ln()).round() as Cost
}
