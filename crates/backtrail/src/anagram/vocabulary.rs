//! The dictionary, pruned once to the words that fit the phrase.

use std::{borrow::Cow, ops::Range};

use hashbrown::{HashMap, HashSet, hash_map::Entry as Slot};

use super::{
    Alphabet, Dictionary, LetterInventory, Rules,
    alphabet::root,
    dictionary::{Cost, Entry},
};
use crate::{Error, Fingerprint, Result, Vectors};

/// Everything that the searches need to know. A word is an index into `words`, in the order of the
/// dictionary, and a letter is an index into `letters`.
#[derive(Debug, Default)]
pub(super) struct Vocabulary {
    pub rules: Rules,
    pub phrase: LetterInventory,
    /// What the included words leave of the phrase: each letter with its count.
    pub letters: Vec<(char, usize)>,
    /// The letters, from the one that offers the fewest choices to the one with the most.
    pub rarest_first: Vec<usize>,
    pub words: Vec<Word>,
    /// The words that every anagram holds, as often as it must.
    pub included: Vec<u32>,
    spellings: String,
    spelled: Vec<u8>,
}

#[derive(Debug)]
pub(super) struct Word {
    spelling: Range<usize>,
    letters: Range<usize>,
    pub cost: Option<Cost>,
    /// Whether it may be made of the letters that are left. If not, it is only included.
    pub free: bool,
}

impl Vocabulary {
    pub fn new(phrase: &LetterInventory, dictionary: &Dictionary, rules: &Rules) -> Result<Self> {
        let (alphabet, level) = (rules.alphabet, Vectors::from_environment()?.level());
        let letters: Vec<_> = after_included(phrase, rules)?.counts().collect();
        let mut speller = Speller::new(&letters, alphabet);
        let mut this =
            Self { rules: rules.clone(), phrase: phrase.clone(), letters, ..Self::default() };

        let excluded: HashSet<_> =
            rules.exclude.iter().map(|w| alphabet.caseless(w.trim())).collect();
        let lengths = rules.min_length.max(1)..=rules.max_length.unwrap_or(usize::MAX);
        let mut known: HashMap<Cow<str>, u32> = HashMap::default();
        for entry in dictionary.entries(&speller.absent(), level) {
            let Some(letters) = speller.spell(entry.spelling) else { continue };
            if !lengths.contains(&letters.len()) {
                continue;
            }
            match known.entry(alphabet.caseless(entry.spelling)) {
                Slot::Occupied(slot) => this.words[*slot.get() as usize].meet(entry),
                Slot::Vacant(slot) if excluded.contains(slot.key()) => {}
                Slot::Vacant(slot) => {
                    slot.insert(this.push(entry.spelling, letters, entry.cost()));
                }
            }
        }

        for spelling in rules.include.iter().map(|word| word.trim()) {
            let caseless = alphabet.caseless(spelling);
            if excluded.contains(&caseless) {
                let cause = format!("{spelling:?} is both included and excluded");
                return Err(Error::input(cause, "choose one"));
            }
            let listed = || {
                let absent = Speller::new(&Vec::from_iter(phrase.counts()), alphabet).absent();
                let same = |entry: &Entry| alphabet.caseless(entry.spelling) == caseless;
                dictionary.entries(&absent, level).find(same).map(|entry| entry.spelling)
            };
            let word = match known.get(&caseless) {
                Some(&word) => word,
                None => this.push(listed().unwrap_or(spelling), &[], None),
            };
            if rules.no_repeats && this.included.contains(&word) {
                let cause = format!("{spelling:?} is included twice, and no word may repeat");
                return Err(Error::input(cause, "include it once, or allow repeats"));
            }
            this.words[word as usize].free &= !rules.no_repeats;
            this.included.push(word);
            known.insert(caseless, word);
        }

        let mut uses = vec![0; this.letters.len()];
        this.spelled.iter().for_each(|&letter| uses[usize::from(letter)] += 1);
        this.rarest_first = (0..uses.len()).collect();
        this.rarest_first.sort_by_key(|&letter| uses[letter] * this.letters[letter].1);
        Ok(this)
    }

    fn push(&mut self, spelling: &str, letters: &[u8], cost: Option<Cost>) -> u32 {
        let starts = (self.spellings.len(), self.spelled.len());
        self.spellings.push_str(spelling);
        self.spelled.extend_from_slice(letters);
        self.words.push(Word {
            spelling: starts.0..self.spellings.len(),
            letters: starts.1..self.spelled.len(),
            cost,
            free: !letters.is_empty(),
        });
        self.words.len() as u32 - 1
    }

    pub fn spelling(&self, word: u32) -> &str {
        &self.spellings[self.words[word as usize].spelling.clone()]
    }

    pub fn spellings(&self, words: impl IntoIterator<Item = u32>) -> Vec<String> {
        words.into_iter().map(|word| self.spelling(word).into()).collect()
    }

    /// The letters of a free word.
    pub fn letters_of(&self, word: u32) -> &[u8] {
        &self.spelled[self.words[word as usize].letters.clone()]
    }

    pub fn free_words(&self) -> impl Iterator<Item = u32> + '_ {
        (0..).zip(&self.words).filter(|(_, word)| word.free).map(|(index, _)| index)
    }

    /// How many words an anagram may have besides the included ones.
    pub fn word_limit(&self) -> Option<usize> {
        Some(self.rules.max_words? - self.included.len())
    }

    pub fn fingerprint(&self) -> Fingerprint {
        let letters =
            self.letters.iter().flat_map(|&(letter, count)| [letter.into(), count as u64]);
        let words = self.words.iter().flat_map(|word| [word.spelling.end as u64, word.free.into()]);
        let (rules, limit) =
            (&self.rules, self.word_limit().map_or(u64::MAX, |limit| limit as u64));
        let sizes = [self.letters.len() as u64, self.words.len() as u64];
        let numbers =
            sizes.into_iter().chain([rules.ordered.into(), rules.no_repeats.into(), limit]);
        let numbers =
            numbers.chain(letters).chain(words).chain(self.included.iter().map(|&w| w.into()));
        let texts = Fingerprint::new("anagram").bytes(&self.spellings).bytes(&self.spelled);
        numbers.fold(texts, Fingerprint::number)
    }
}

impl Word {
    /// The same word has turned up again. It keeps its place and spelling, and its best frequency.
    fn meet(&mut self, again: Entry) {
        self.cost = self.cost.into_iter().chain(again.cost()).min();
    }
}

fn after_included(phrase: &LetterInventory, rules: &Rules) -> Result<LetterInventory> {
    if let Some(most) = rules.max_words.filter(|&most| most < rules.include.len()) {
        let cause = format!("{} words are included, but the most is {most}", rules.include.len());
        return Err(Error::input(cause, "include fewer, or allow more words"));
    }
    rules.include.iter().try_fold(phrase.clone(), |left, word| {
        let letters = LetterInventory::with_alphabet(word, rules.alphabet);
        if letters.is_empty() {
            return Err(Error::input(format!("{word:?} has no letters"), "include a word"));
        }
        left.checked_sub(&letters).ok_or_else(|| {
            let (missing, beside) =
                (letters.saturating_sub(&left), " beside the other included words");
            let beside = if left == *phrase { "" } else { beside };
            let cause = format!("the phrase cannot supply {word:?}{beside}: it lacks {missing}");
            Error::input(cause, "include another word, or add those letters")
        })
    })
}

/// Spells entries with a phrase's letters.
struct Speller {
    alphabet: Alphabet,
    letters: Vec<char>,
    counts: Vec<u16>,
    /// The index of each ASCII letter. Those that the phrase lacks share one whose count is zero.
    ascii: [u8; 26],
    roots: HashSet<char>,
    /// For characters beyond ASCII, whether an entry that fits could hold them.
    possible: HashMap<char, bool>,
    left: Vec<u16>,
    spelled: Vec<u8>,
}

impl Speller {
    fn new(inventory: &[(char, usize)], alphabet: Alphabet) -> Self {
        let letters: Vec<_> = inventory.iter().map(|&(letter, _)| letter).collect();
        let counts: Vec<_> = inventory.iter().map(|&(_, count)| count as u16).chain([0]).collect();
        Self {
            alphabet,
            ascii: std::array::from_fn(|at| index(&letters, char::from(b'a' + at as u8))),
            roots: letters.iter().map(|&letter| root(letter)).collect(),
            possible: HashMap::default(),
            left: counts.clone(),
            spelled: Vec::new(),
            letters,
            counts,
        }
    }

    /// The letters from `a` to `z` that no entry that fits can hold, even under an accent.
    fn absent(&self) -> Vec<u8> {
        (b'a'..=b'z').filter(|&letter| !self.roots.contains(&char::from(letter))).collect()
    }

    /// The entry's letters, if the phrase has them all.
    fn spell(&mut self, entry: &str) -> Option<&[u8]> {
        self.spelled.clear();
        if self.alphabet.is_plain(entry) {
            let letters = entry.bytes().filter_map(|byte| {
                self.ascii.get(usize::from((byte | 0x20).wrapping_sub(b'a'))).copied()
            });
            self.spelled.extend(letters);
        } else if entry.chars().all(|c| self.is_possible(c)) {
            let letters = self.alphabet.letters(entry);
            self.spelled.extend(letters.into_iter().map(|letter| index(&self.letters, letter)));
        }
        self.left.copy_from_slice(&self.counts);
        for &letter in &self.spelled {
            let left = &mut self.left[usize::from(letter)];
            *left = left.checked_sub(1)?;
        }
        Some(&self.spelled)
    }

    /// A quick test that spares most entries in other scripts their normalising.
    fn is_possible(&mut self, c: char) -> bool {
        // Korean vowels and final consonants join the letter before them.
        let joins = |letter: char| ('\u{1160}'..='\u{11ff}').contains(&letter);
        *self.possible.entry(c).or_insert_with(|| {
            let letters = self.alphabet.letters(c.encode_utf8(&mut [0; 4]));
            letters.into_iter().all(|letter| joins(letter) || self.roots.contains(&root(letter)))
        })
    }
}

fn index(letters: &[char], letter: char) -> u8 {
    letters.binary_search(&letter).unwrap_or(letters.len()) as u8
}
