//! Telling from a list's first rows where its entries and their frequencies are.

use std::borrow::Cow;

use super::{
    field::{first_word, has_letters, is_lower, leading_number, number, split_entry},
    rows::{Row, Rows},
    title::{self, FirstRow, has_number, is_prose},
};

const WORD_COLUMNS: [&str; 9] =
    ["word", "words", "entry", "term", "token", "headword", "lemma", "spelling", "unigram"];
const FREQUENCY_COLUMNS: [&str; 4] = ["freq", "count", "occurrence", "prob"];
const NUMBER_COLUMNS: [&str; 8] = ["rank", "id", "index", "no", "#", "length", "points", "year"];
const TEXT_COLUMNS: [&str; 8] =
    ["definition", "meaning", "description", "translation", "pos", "type", "note", "notes"];

/// Where a row holds what.
#[derive(Default)]
pub(super) struct Layout {
    word: usize,
    frequency: Frequency,
    /// Whether a number and a space come before each entry, as `uniq -c` writes them.
    numbered: bool,
    points_group: bool,
    pub hunspell: bool,
    /// Whether the first entry could be a title.
    pub may_be_titled: bool,
}

#[derive(Clone, Copy, Default)]
enum Frequency {
    /// The first number after the entry, if there is one.
    #[default]
    Following,
    /// The number before the entry.
    Leading,
    Column(usize),
    None,
}

impl Layout {
    /// Works it out from the first rows, and moves `rows` past any title and header.
    pub fn read(rows: &mut Rows) -> Self {
        let (mut ahead, mut row) = (rows.clone(), Row::new());
        let (mut sample, mut after) = (Vec::new(), Vec::new());
        while sample.len() < 50 && ahead.read(&mut row) {
            sample.push(row.clone());
            after.push(ahead.clone());
        }
        // Among semicolons or whole numbers `2.000` is two thousand, unless the likes of `0.5` say no.
        let mut numbers = sample.iter().flatten().filter(|field| number(field).is_some());
        let is_whole =
            |row: &Row| has_number(row) && row.iter().all(|field| field.matches('.').count() != 1);
        let points_group = (rows.delimiter == b';' || sample.iter().any(is_whole))
            && numbers.all(|field| is_grouped(field));
        Self { points_group, ..Self::from_sample(&sample, after, rows) }
    }

    /// `after` holds the reader as it stands after each row of the sample.
    fn from_sample<'t>(sample: &[Row], mut after: Vec<Rows<'t>>, rows: &mut Rows<'t>) -> Self {
        let Some((first, others)) = sample.split_first() else { return Self::default() };

        // Hunspell's first line is the number of entries.
        let has_flags = others.iter().any(|row| row[0].contains('/'));
        if has_flags && first[0].parse::<u64>().is_ok() {
            return Self { frequency: Frequency::None, hunspell: true, ..Self::default() };
        }
        let titles = sample.iter().take(5).take_while(|row| is_prose(row)).count();
        // Above a header of known names, anything without a number is a title.
        let unnumbered = sample.iter().take(6).take_while(|row| !has_number(row)).count();
        let is_named = |&at: &usize| sample[at].len() > 1 && Names::of(&sample[at]).are_known();
        for at in (0..unnumbered).filter(is_named).chain(0..sample.len().min(titles + 1)) {
            if let Some(layout) =
                Self::from_header(&sample[at], sample.get(at + 1).unwrap_or(&vec!["".into()]))
            {
                *rows = after.swap_remove(at);
                return layout;
            }
        }
        // Without a header, a blank line is the surest sign of a title.
        let phrases = sample.iter().filter(|row| is_prose(row)).count();
        let is_set_off =
            titles > 0 && phrases < sample.len().div_ceil(2) && after[titles - 1].is_at_empty_row();
        let first_row = |at: usize| sample.get(at).map(|row| title::judge(row, &sample[at + 1..]));
        let unspaced = if is_set_off { titles } else { 0 };
        let titles = (unspaced..5).find(|&at| first_row(at) != Some(FirstRow::Title)).unwrap_or(5);
        if titles > 0 {
            *rows = after.swap_remove(titles - 1);
        }
        let may_be_titled = !is_set_off && first_row(titles) == Some(FirstRow::Doubtful);
        Self { may_be_titled, ..Self::from_entries(&sample[titles..]) }
    }

    fn from_header(row: &Row, next: &Row) -> Option<Self> {
        let (names, spaced) = (Names::of(row), row.len() == 1);
        let above_number =
            |(name, below): (&Cow<str>, &Cow<str>)| !name.is_empty() && number(below).is_some();
        let is_header = match names.0.iter().filter(|name| !name.is_empty()).count() {
            // `word` is a word too, so it takes a capital that the entries lack to make it a header.
            1 => names.word().is_some() && (row[0].is_empty() || is_capitalised(&row[0], &next[0])),
            _ if has_number(row) => false,
            _ if spaced => names.are_known() && next.len() == 1,
            _ => names.are_known() || row.iter().zip(next).any(above_number),
        };
        if !is_header || spaced {
            return is_header.then(|| Self::from_entries(std::slice::from_ref(next)));
        }
        let word = names.word().or_else(|| next.iter().position(|field| has_letters(field)))?;
        let unnamed = (word + 1..row.len().min(next.len()))
            .find(|&at| number(&next[at]).is_some() && !names.is_among(at, &NUMBER_COLUMNS));
        let frequency = names.frequency().or(unnamed).map_or(Frequency::None, Frequency::Column);
        Some(Self { word, frequency, ..Self::default() })
    }

    /// The entry comes first, unless a number comes before it in every row.
    fn from_entries(sample: &[Row]) -> Self {
        let worded = || sample.iter().filter(|row| row.iter().any(|field| has_letters(field)));
        let (Some(first), Some(numbers)) =
            (worded().next(), worded().map(leading_number).collect::<Option<Vec<_>>>())
        else {
            let column = |row: &Row| row.iter().position(|field| !field.is_empty());
            return Self {
                word: sample.iter().filter_map(column).min().unwrap_or(0),
                ..Self::default()
            };
        };
        let word = first.iter().position(|field| has_letters(field)).unwrap_or(0);
        let counts_rows = numbers.windows(2).all(|pair| pair[1] == pair[0] + 1.0);
        let frequency = if counts_rows { Frequency::Following } else { Frequency::Leading };
        Self { word, frequency, numbered: word == 0, ..Self::default() }
    }

    /// A row's entry, and its frequency if it has one.
    pub fn entry<'r>(&self, row: &'r Row) -> Option<(&'r str, Option<f64>)> {
        let (field, later) = row.get(self.word..)?.split_first()?;
        let field = if self.numbered { first_word(field).1 } else { field };
        let (mut entry, after) = split_entry(field);
        if self.hunspell {
            // Fields such as `po:noun` may follow a space.
            let tagged = |&(at, _): &(usize, _)| entry.as_bytes().get(at + 3) == Some(&b':');
            entry =
                &entry[..entry.match_indices(' ').find(tagged).map_or(entry.len(), |(at, _)| at)];
        }
        let number = |text: &str| match self.points_group && text.contains('.') && is_grouped(text)
        {
            true => number(&text.replace('.', "")),
            false => number(text),
        };
        let frequency = match self.frequency {
            Frequency::Following => number(first_word(after.trim_start_matches([',', ';'])).0)
                .or_else(|| later.iter().find_map(|field| number(field))),
            Frequency::Leading => number(first_word(&row[0]).0),
            Frequency::Column(at) => row.get(at).and_then(|field| number(field)),
            Frequency::None => None,
        };
        // Only a logarithm is negative.
        let frequency = frequency.map(|value| if value < 0.0 { 10f64.powf(value) } else { value });
        has_letters(entry).then_some((entry, frequency))
    }
}

/// A row read as the names of columns, in lower case.
struct Names(Vec<String>);

impl Names {
    fn of(row: &Row) -> Self {
        match &row[..] {
            [spaced] => Self(spaced.split_whitespace().map(str::to_lowercase).collect()),
            fields => Self(fields.iter().map(|name| name.to_lowercase()).collect()),
        }
    }

    fn is_among(&self, column: usize, known: &[&str]) -> bool {
        known.contains(&self.0[column].as_str())
    }

    fn word(&self) -> Option<usize> {
        (0..self.0.len()).find(|&column| self.is_among(column, &WORD_COLUMNS))
    }

    fn frequency(&self) -> Option<usize> {
        self.0.iter().position(|name| FREQUENCY_COLUMNS.iter().any(|part| name.contains(part)))
    }

    /// Whether they name the column of words and at least one other.
    fn are_known(&self) -> bool {
        let is_other = |at| self.is_among(at, &TEXT_COLUMNS) || self.is_among(at, &NUMBER_COLUMNS);
        self.word().is_some() && (self.frequency().is_some() || (0..self.0.len()).any(is_other))
    }
}

/// Whether any points in a number could part its thousands.
fn is_grouped(text: &str) -> bool {
    !text.starts_with("0.") && text.split('.').skip(1).all(|group| group.len() == 3)
}

fn is_capitalised(word: &str, unlike: &str) -> bool {
    let case = |text: &str| (text.starts_with(char::is_uppercase), text.contains(is_lower));
    case(word).0 && case(word) != case(unlike)
}
