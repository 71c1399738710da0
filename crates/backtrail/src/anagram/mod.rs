//! Anagrams: the ways to spell a phrase's letters with the words of a dictionary.
//!
//! ```
//! use backtrail::{
//!     Search,
//!     anagram::{Anagrams, Dictionary, Rules},
//! };
//!
//! let anagrams = Anagrams::new("dormitory", &Dictionary::english(), &Rules::default())?;
//! assert_eq!(anagrams.best(&Search::new(), 1)?.anagrams[0].words, ["dirty", "room"]);
//!
//! let four = Dictionary::from_words(["bee", "go", "gush", "shrug"]);
//! let sequences = Anagrams::new("George Bush", &four, &Rules { ordered: true, ..Rules::default() })?;
//! assert_eq!(sequences.count(&Search::new())?, 6u8.into());
//! assert_eq!(sequences.solutions().next().unwrap()?, ["bee", "go", "shrug"]);
//! # Ok::<(), backtrail::Error>(())
//! ```

mod alphabet;
mod bag;
mod check;
mod count;
mod dictionary;
mod explain;
mod inventory;
mod list;
mod menu;
mod packed;
mod rank;
mod rules;
mod tree;
mod vocabulary;

use std::sync::{Arc, OnceLock};

pub use self::{
    alphabet::Alphabet,
    dictionary::Dictionary,
    inventory::LetterInventory,
    list::LineFormat,
    rank::{Ranked, Ranking},
    rules::Rules,
};
use self::{check::Checker, tree::Tree, vocabulary::Vocabulary};
use crate::{
    BigUint, BrokenRule, Error, Listed, Listing, Result, Search, Stop, Stopped, Stream,
    search::{Control, Reservation},
    trace::Trace,
};

/// Evaluates `$body` with `$n` as the number of integers in a bag of the vocabulary's letters.
macro_rules! packed {
    ($vocabulary:expr, $n:ident => $body:expr) => {
        match packed::width($vocabulary) {
            1 => packed!(@ 1, $n => $body),
            2 | 3 => packed!(@ 3, $n => $body),
            _ => packed!(@ 16, $n => $body),
        }
    };
    (@ $width:literal, $n:ident => $body:expr) => {{
        const $n: usize = $width;
        $body
    }};
}

/// The anagrams of one phrase. It picks the method for each question.
#[derive(Clone, Debug)]
pub struct Anagrams {
    vocabulary: Arc<Vocabulary>,
    dictionary: Dictionary,
    /// The phrase's own words, each as its letters, sorted.
    own: Vec<Vec<char>>,
    checker: Arc<OnceLock<Checker>>,
}

impl Anagrams {
    /// The most letters in a phrase.
    pub const MAX_LETTERS: usize = 1000;
    /// The most different letters in a phrase.
    pub const MAX_DIFFERENT_LETTERS: usize = 200;

    /// Prunes the dictionary to the words that fit the phrase and the rules.
    pub fn new(phrase: &str, dictionary: &Dictionary, rules: &Rules) -> Result<Self> {
        let letters = LetterInventory::with_alphabet(phrase, rules.alphabet);
        if letters.is_empty() {
            return Err(Error::input("the phrase has no letters", "give a word or a name"));
        }
        for (count, most, what) in [
            (letters.len(), Self::MAX_LETTERS, "letters"),
            (letters.counts().len(), Self::MAX_DIFFERENT_LETTERS, "different letters"),
        ] {
            if count > most {
                let cause = format!("the phrase has {count} {what}, and the limit is {most}");
                return Err(Error::input(cause, "take it in parts"));
            }
        }
        if let Some(most) = rules.max_length.filter(|&most| most < rules.min_length) {
            let cause =
                format!("no word has at least {} letters and at most {most}", rules.min_length);
            return Err(Error::input(cause, "make the least length no more than the greatest"));
        }

        let vocabulary = Arc::new(Vocabulary::new(&letters, dictionary, rules)?);
        let mut own = rules.alphabet.words(phrase);
        own.sort_unstable();
        Ok(Self { vocabulary, dictionary: dictionary.clone(), own, checker: Arc::default() })
    }

    /// The letters that the included words leave.
    pub fn letters_left(&self) -> LetterInventory {
        let letters = self.vocabulary.letters.iter();
        LetterInventory::of(letters.flat_map(|&(letter, count)| std::iter::repeat_n(letter, count)))
    }

    /// Those of them that no word that fits has. If there are any, there is no anagram.
    pub fn stranded_letters(&self) -> LetterInventory {
        let vocabulary = &self.vocabulary;
        let mut stranded =
            Vec::from_iter(vocabulary.letters.iter().map(|&(letter, _)| Some(letter)));
        for &letter in vocabulary.free_words().flat_map(|word| vocabulary.letters_of(word)) {
            stranded[usize::from(letter)] = None;
        }
        LetterInventory::of(stranded.into_iter().flatten())
    }

    /// The words that fit the letters that are left: the longest first, and then in the dictionary's order.
    pub fn words(&self) -> Vec<&str> {
        let mut words: Vec<_> = self.vocabulary.free_words().collect();
        words.sort_by_key(|&word| std::cmp::Reverse(self.vocabulary.letters_of(word).len()));
        words.into_iter().map(|word| self.vocabulary.spelling(word)).collect()
    }

    /// The `wanted` best collections of words, other than the phrase's own. For more than a sentence
    /// the proof may never end, so give the search a limit: a stop returns the best so far.
    pub fn best(&self, search: &Search, wanted: usize) -> Result<Ranking> {
        let control = search.begin_undivided("the search for the best anagrams")?;
        if self.vocabulary.rules.ordered {
            let cause = "every order of the same words ranks alike";
            return Err(Error::input(cause, "rank without --ordered"));
        }
        if control.plain() {
            return Err(Error::input(
                "the plain walk does not rank",
                "leave out --plain, or add --all",
            ));
        }
        let (Self { vocabulary, dictionary, own, .. }, _menus) =
            (self, self.reserve_menus(&control)?);
        packed!(vocabulary, N => Ok(rank::best::<N>(vocabulary, dictionary, own, wanted, &control)?))
    }

    /// How many anagrams there are, the phrase's own words among them.
    pub fn count(&self, search: &Search) -> Result<BigUint> {
        let (vocabulary, control) = (&self.vocabulary, search.begin()?);
        let _menus = self.reserve_menus(&control)?;
        if control.plain() {
            return packed!(vocabulary, N => control.count(&Tree::<N>::plain(vocabulary, &control)?));
        }
        control.undivided("a count of anagrams by table")?;
        packed!(vocabulary, N => count::count::<N>(vocabulary, &control)).map_err(|reason| {
            let letters = vocabulary.letters.len();
            let cause = format!("the table grows with each of the {letters} different letters");
            let detail = (reason == Stop::MemoryLimit).then_some(cause);
            Stopped { detail, ..Stopped::new(reason) }.into()
        })
    }

    /// Writes every anagram; see [`Search::write`]. Sequences follow the dictionary's order.
    pub fn write(
        &self,
        search: &Search,
        listing: &mut Listing,
        format: LineFormat,
    ) -> Result<Listed> {
        let (vocabulary, control) = (&self.vocabulary, search.begin()?);
        let _menus = self.reserve_menus(&control)?;
        packed!(vocabulary, N => list::write::<N>(vocabulary, &control, listing, format))
    }

    /// Every anagram, one at a time, in the order of [`write`](Self::write).
    pub fn solutions(&self) -> Stream<Vec<String>> {
        packed!(&self.vocabulary, N => list::solutions::<N>(&self.vocabulary))
    }

    /// The textbook search, up to its `limit`-th solution.
    pub fn trace(&self, limit: Option<u64>) -> Result<Trace<'static>> {
        let (vocabulary, search) = (&self.vocabulary, Search::new());
        let control = search.begin()?;
        packed!(vocabulary, N => Ok(Trace::walk(Tree::<N>::plain(vocabulary, &control)?, limit)))
    }

    /// Checks a claimed anagram against the phrase, the dictionary and the rules.
    pub fn check(&self, words: &[impl AsRef<str>]) -> Result<(), BrokenRule> {
        let Vocabulary { phrase, rules, .. } = &*self.vocabulary;
        let checker = self.checker.get_or_init(|| Checker::new(&self.dictionary, rules));
        checker.check(phrase, rules, &Vec::from_iter(words.iter().map(AsRef::as_ref)))
    }

    /// The memory for a question's packed and indexed copies of the words.
    fn reserve_menus<'a>(&self, control: &'a Control) -> Result<Reservation<'a>, Stop> {
        let each = packed!(&self.vocabulary, N => 40 + 32 * N);
        control.reserve(each * self.vocabulary.words.len())
    }
}
