//! The words as the columns of a linear program, whose rows are the letters.
//!
//! A limit on the number of words is one more row: a letter that every word takes once, and that a
//! filler, which costs nothing, uses up.

use num_integer::Integer;

use crate::{Stop, anagram::Vocabulary, search::Control};

pub(super) struct Columns {
    /// How many the phrase has of each row.
    pub whole: Vec<f32>,
    /// The filler's column, if there is a row for words. It comes after the vocabulary's.
    pub filler: Option<u32>,
    /// Every cost is a multiple of this.
    pub unit: i64,
    /// No anagram costs more.
    pub ceiling: i64,
    costs: Vec<i64>,
    /// The rows of each column in turn, each as often as it is taken.
    rows: Vec<u8>,
    bounds: Vec<usize>,
    /// For each number of letters, the fewest words whose lengths add up to it.
    fewest: Vec<Option<usize>>,
}

impl Columns {
    pub fn new(
        vocabulary: &Vocabulary,
        mut costs: Vec<i64>,
        control: &Control,
    ) -> Result<Self, Stop> {
        let letters: usize = vocabulary.letters.iter().map(|&(_, count)| count).sum();
        let limit = vocabulary.word_limit().filter(|&limit| limit < letters);
        let counts = vocabulary.letters.iter().map(|&(_, count)| count).chain(limit);
        let word_row = limit.map(|_| vocabulary.letters.len() as u8);

        let (mut rows, mut bounds, mut pacer) = (Vec::new(), vec![0], control.pacer());
        for word in 0..costs.len() as u32 {
            pacer.tick()?;
            rows.extend_from_slice(vocabulary.letters_of(word));
            rows.extend(word_row);
            bounds.push(rows.len());
        }
        let filler = word_row.map(|row| {
            rows.push(row);
            bounds.push(rows.len());
            costs.push(0);
            costs.len() as u32 - 1
        });

        let (mut is_length, mut unit, mut dearest) = (vec![false; letters + 1], 0, 0);
        for word in vocabulary.free_words() {
            is_length[vocabulary.letters_of(word).len()] = true;
            let cost = costs[word as usize];
            (unit, dearest) = (if unit == 1 { 1 } else { cost.gcd(&unit) }, cost.max(dearest));
        }
        let mut fewest = vec![Some(0)];
        for total in 1..=letters {
            let lengths = (1..=total).filter(|&length| is_length[length]);
            fewest.push(lengths.filter_map(|length| Some(fewest[total - length]? + 1)).min());
        }
        Ok(Self {
            whole: counts.map(|count| count as f32).collect(),
            filler,
            unit: unit.max(1),
            ceiling: dearest * limit.unwrap_or(letters) as i64,
            costs,
            rows,
            bounds,
            fewest,
        })
    }

    #[inline]
    pub fn cost(&self, word: u32) -> i64 {
        self.costs[word as usize]
    }

    #[inline]
    pub fn rows(&self, word: u32) -> impl Iterator<Item = usize> + Clone {
        let rows = &self.rows[self.bounds[word as usize]..self.bounds[word as usize + 1]];
        rows.iter().map(|&row| row.into())
    }

    /// The part of `left` that is true letters.
    pub fn letters<'l>(&self, left: &'l [f32]) -> &'l [f32] {
        &left[..left.len() - usize::from(self.filler.is_some())]
    }

    /// Whether the words' lengths can add up to what is `left`. Fractions of words always can, so
    /// the program itself would not notice.
    pub fn adds_up(&self, left: &[f32]) -> bool {
        let letters = self.letters(left);
        let most = left.get(letters.len()).copied().unwrap_or(f32::INFINITY);
        self.fewest[letters.iter().sum::<f32>() as usize].is_some_and(|words| words as f32 <= most)
    }
}
