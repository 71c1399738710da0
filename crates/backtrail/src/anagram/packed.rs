//! A vocabulary's words as bags.

use super::{
    Vocabulary,
    bag::{Bag, Packing, fields},
};
use crate::{Stop, search::Control};

pub(super) struct Packed<const N: usize> {
    /// The rarest letter has the first place.
    pub packing: Packing<N>,
    /// The place of each of the vocabulary's letters.
    pub places: [usize; 256],
    pub whole: Bag<N>,
    /// A bag for each word. That of a word that is not free never fits.
    pub bags: Vec<Bag<N>>,
}

/// How many integers a bag of the vocabulary's letters takes.
pub(super) fn width(vocabulary: &Vocabulary) -> usize {
    fields(counts(vocabulary)).last().map_or(1, |field| field.end / 64 + 1)
}

fn counts(vocabulary: &Vocabulary) -> impl Iterator<Item = usize> {
    vocabulary.rarest_first.iter().map(|&letter| vocabulary.letters[letter].1)
}

impl<const N: usize> Packed<N> {
    pub fn new(vocabulary: &Vocabulary, control: &Control) -> Result<Self, Stop> {
        let (packing, mut places) = (Packing::new(counts(vocabulary)), [0; 256]);
        for (place, &letter) in vocabulary.rarest_first.iter().enumerate() {
            places[letter] = place;
        }
        let repeated = |(place, count)| std::iter::repeat_n(place, count);
        let whole = packing.pack(counts(vocabulary).enumerate().flat_map(repeated));
        let (mut bags, mut pacer) = (vec![packing.guards; vocabulary.words.len()], control.pacer());
        for word in vocabulary.free_words() {
            pacer.tick()?;
            let letters = vocabulary.letters_of(word).iter();
            bags[word as usize] = packing.pack(letters.map(|&letter| places[usize::from(letter)]));
        }
        Ok(Self { packing, places, whole, bags })
    }
}
