//! The built-in English data, which `scripts/dictionary/build.py` makes.

use std::cmp::Ordering;

use icu_normalizer::ComposingNormalizer;

use super::{Cost, line_around};

/// What the built-in dictionary knows of a word.
pub struct English {
    pub cost: Cost,
    /// Words of one class keep much the same company in sentences.
    pub class: usize,
}

impl English {
    /// Spelling, cost and class, with tabs between, in order of their bytes in lower case.
    pub(super) const LINES: &str = include_str!("../../../data/english.tsv");
    /// The cost of a word that nothing is known about.
    pub const RARE: Cost = 19_000;

    pub fn find(word: &str) -> Option<Self> {
        let word = ComposingNormalizer::new_nfc().normalize(word);
        let lower = |byte: u8| byte.to_ascii_lowercase();
        let (mut low, mut high) = (0, Self::LINES.len());
        while low < high {
            let (start, line) = line_around(Self::LINES, low.midpoint(high));
            let mut fields = line.split('\t');
            match fields.next()?.bytes().map(lower).cmp(word.bytes().map(lower)) {
                Ordering::Less => low = start + line.len() + 1,
                Ordering::Greater => high = start,
                Ordering::Equal => {
                    let cost = fields.next()?.parse().ok()?;
                    return Some(Self { cost, class: fields.next()?.parse().ok()? });
                }
            }
        }
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_word_is_found() {
        for line in English::LINES.lines() {
            let word = line.split('\t').next().unwrap();
            assert!(English::find(word).is_some_and(|found| found.cost > 0), "{word}");
        }
        assert!(English::find("cafe\u{301}").is_some());
        assert!(["", "b", "zzz", "дом"].iter().all(|word| English::find(word).is_none()));
    }
}
