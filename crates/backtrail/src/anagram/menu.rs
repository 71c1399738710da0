//! The words as a search tries them: packed, and in its order.

use std::ops::Range;

use hashbrown::HashMap;

use super::{
    Vocabulary,
    bag::{Bag, Packing, Scan, Shelf},
    packed::Packed,
};
use crate::{Stop, search::Control};

/// What is still to be spelled.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Rest<const N: usize> {
    pub bag: Bag<N>,
    pub letters: u16,
    /// The most words that may follow, or `UNLIMITED` where the letters would run out first.
    pub words: u16,
}

pub(super) const UNLIMITED: u16 = u16::MAX;

impl<const N: usize> std::hash::Hash for Rest<N> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.bag.hash(state);
        state.write_u16(self.words);
    }
}

/// Words are named here by their position.
pub(super) struct Menu<const N: usize> {
    pub packing: Packing<N>,
    pub shelf: Shelf<N>,
    items: Vec<Item>,
    /// The words to try when each place holds the first letter that is left.
    buckets: Vec<Range<usize>>,
    /// The first word with exactly these letters.
    spelled: HashMap<Bag<N>, u32>,
    shortest: usize,
    longest: usize,
    pub whole: Rest<N>,
}

#[derive(Clone, Copy)]
struct Item {
    word: u32,
    /// The next word with the same letters; 0 if there is none.
    twin: u32,
    letters: u16,
}

impl<const N: usize> Menu<N> {
    /// Every word, in the dictionary's order, whichever letters are left.
    pub fn as_listed(vocabulary: &Vocabulary, control: &Control) -> Result<Self, Stop> {
        let Packed { packing, whole, bags, .. } = Packed::new(vocabulary, control)?;
        let buckets = vec![0..bags.len(); packing.places()];
        Self::new(vocabulary, packing, whole, (0..).zip(bags), buckets, control)
    }

    /// The free words, each in the bucket of its rarest letter.
    ///
    /// Some word has to use up the rarest letter that is left, and it can have no rarer one. So a
    /// search tries one bucket at each step, and meets each collection of words in one order.
    pub fn by_rarest_letter(vocabulary: &Vocabulary, control: &Control) -> Result<Self, Stop> {
        let Packed { packing, whole, bags, .. } = Packed::new(vocabulary, control)?;
        let mut grouped = vec![Vec::new(); packing.places()];
        for word in vocabulary.free_words() {
            grouped[packing.first(bags[word as usize]).unwrap_or(0)].push(word);
        }
        let (mut buckets, mut end) = (Vec::new(), 0);
        for bucket in &grouped {
            buckets.push(end..end + bucket.len());
            end += bucket.len();
        }
        let words = grouped.concat().into_iter().map(|word| (word, bags[word as usize]));
        Self::new(vocabulary, packing, whole, words, buckets, control)
    }

    fn new(
        vocabulary: &Vocabulary,
        packing: Packing<N>,
        whole: Bag<N>,
        words: impl Iterator<Item = (u32, Bag<N>)>,
        buckets: Vec<Range<usize>>,
        control: &Control,
    ) -> Result<Self, Stop> {
        let (level, mut pacer) = (control.level(), control.pacer());
        let (mut shelf, mut items) = (Shelf::new(&packing, level), Vec::new());
        for (word, bag) in words {
            pacer.tick()?;
            shelf.push(bag);
            items.push(Item { word, twin: 0, letters: vocabulary.letters_of(word).len() as u16 });
        }
        let mut spelled = HashMap::with_capacity(items.len());
        for (at, item) in items.iter_mut().enumerate().rev() {
            pacer.tick()?;
            item.twin = spelled.insert(shelf.get(at), at as u32).unwrap_or(0);
        }
        let lengths = || vocabulary.free_words().map(|word| vocabulary.letters_of(word).len());
        let (shortest, longest) = (lengths().min().unwrap_or(1), lengths().max().unwrap_or(0));
        let letters: usize = vocabulary.letters.iter().map(|&(_, count)| count).sum();
        let limit = vocabulary.word_limit().filter(|&limit| limit < letters / shortest);
        let words = limit.map_or(UNLIMITED, |limit| limit as u16);
        let whole = Rest { bag: whole, letters: letters as u16, words };
        Ok(Self { packing, shelf, items, buckets, spelled, shortest, longest, whole })
    }

    /// The vocabulary's number for the word at a position.
    #[inline]
    pub fn word(&self, at: usize) -> u32 {
        self.items[at].word
    }

    pub fn length(&self, at: usize) -> usize {
        self.items[at].letters.into()
    }

    pub fn bucket(&self, place: usize) -> Range<usize> {
        self.buckets[place].clone()
    }

    /// The most words that can be made of the whole.
    pub fn most_words(&self) -> usize {
        usize::from(self.whole.words).min(usize::from(self.whole.letters) / self.shortest)
    }

    /// The words to try on `rest`, whether or not they fit.
    #[inline]
    pub fn choices(&self, rest: Rest<N>) -> Range<usize> {
        let first = self.packing.first(rest.bag).filter(|_| rest.words > 0);
        first.map_or(0..0, |place| self.bucket(place))
    }

    /// A scan of the choices from the position `from` on.
    #[inline]
    pub fn scan(&self, rest: Rest<N>, from: usize) -> Scan {
        let choices = self.choices(rest);
        Scan::over(choices.start.max(from)..choices.end)
    }

    /// The words that have exactly these letters.
    #[inline]
    pub fn spelling(&self, bag: Bag<N>) -> impl Iterator<Item = usize> + '_ {
        let first = self.spelled.get(&bag).map(|&at| at as usize);
        std::iter::successors(first, |&at| Some(self.items[at].twin as usize).filter(|&at| at > 0))
    }

    /// What the word at `at`, which fits, leaves of `rest`.
    #[inline]
    pub fn take(&self, rest: Rest<N>, at: usize) -> Rest<N> {
        let letters = rest.letters - self.items[at].letters;
        let binds = usize::from(rest.words) * self.shortest <= letters.into();
        let words = if binds { rest.words - 1 } else { UNLIMITED };
        Rest { bag: rest.bag - self.shelf.get(at), letters, words }
    }

    /// Whether a glance shows that `letters` cannot be spelled in so few words.
    #[inline]
    pub fn is_hopeless(&self, Rest { bag, letters, words }: Rest<N>) -> bool {
        let letters = usize::from(letters);
        letters > 0
            && (letters < self.shortest
                || letters > usize::from(words) * self.longest
                || (words == 1 || letters < 2 * self.shortest) && !self.spelled.contains_key(&bag))
    }
}
