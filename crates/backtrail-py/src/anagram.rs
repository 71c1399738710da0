//! Anagrams.

use backtrail::{
    BigUint, Listed, Listing, Result, Search, Stream,
    anagram::{self, Alphabet, LineFormat, Rules},
};
use pyo3::{IntoPyObjectExt, prelude::*, types::PyDict};
use serde::{Deserialize, Serialize};

use crate::{
    controls::{Controls, named, raise, run, unproved, verdict},
    job::{Job, Puzzle},
    watch::Watched,
};

fn alphabet(keep_accents: bool, language: Option<&str>) -> PyResult<Alphabet> {
    let alphabet = Alphabet::default().keep_accents(keep_accents);
    language.map_or(Ok(alphabet), |code| alphabet.language(code)).map_err(raise)
}

/// The letters of a text, counted. Subtraction raises `ValueError` if letters are missing.
///
/// >>> print(LetterInventory("george bush") - LetterInventory("bee"))
/// [gghorsu]
#[pyclass(frozen, eq, hash, module = "backtrail")]
#[derive(PartialEq, Hash)]
pub struct LetterInventory(anagram::LetterInventory);

#[pymethods]
impl LetterInventory {
    #[new]
    #[pyo3(signature = (text = "", keep_accents = false, language = None))]
    fn new(text: &str, keep_accents: bool, language: Option<&str>) -> PyResult<Self> {
        Ok(Self(anagram::LetterInventory::with_alphabet(text, alphabet(keep_accents, language)?)))
    }

    /// Each different letter, with how many there are of it.
    fn counts(&self) -> std::collections::BTreeMap<char, usize> {
        self.0.counts().collect()
    }

    fn __getitem__(&self, letter: char) -> usize {
        self.0.count(letter)
    }

    fn __contains__(&self, other: &Self) -> bool {
        self.0.checked_sub(&other.0).is_some()
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __sub__(&self, other: &Self) -> PyResult<Self> {
        self.0.checked_sub(&other.0).map(Self).ok_or_else(|| {
            let missing = other.0.saturating_sub(&self.0);
            pyo3::exceptions::PyValueError::new_err(format!("{} lacks {missing}", self.0))
        })
    }

    fn __repr__(&self) -> String {
        self.0.to_string()
    }

    /// Its letters are folded already, and keeping accents leaves them so.
    fn __getnewargs__(&self) -> (String, bool) {
        (self.0.to_string(), true)
    }
}

#[pyclass(frozen, module = "backtrail._native")]
pub struct Dictionary(anagram::Dictionary);

#[pymethods]
impl Dictionary {
    #[staticmethod]
    fn english() -> Self {
        Self(anagram::Dictionary::english())
    }

    #[staticmethod]
    fn read(py: Python, bytes: &[u8], name: &str) -> PyResult<Self> {
        py.detach(|| anagram::Dictionary::read(bytes))
            .map(Self)
            .map_err(|error| raise(error.in_file(name)))
    }

    #[staticmethod]
    fn from_words(words: &Bound<PyAny>) -> PyResult<Self> {
        let words = words.try_iter()?.map(|word| named::<String>("a word", &word?));
        Ok(Self(anagram::Dictionary::from_words(words.collect::<PyResult<Vec<_>>>()?)))
    }

    #[staticmethod]
    fn from_frequencies(words: Vec<(String, f64)>) -> Self {
        Self(anagram::Dictionary::from_frequencies(words))
    }

    #[staticmethod]
    fn join(parts: Vec<PyRef<Self>>) -> Self {
        Self(parts.iter().map(|part| part.0.clone()).collect())
    }

    fn possible_title(&self) -> Option<&str> {
        self.0.possible_title()
    }

    fn has_unexpanded_affixes(&self) -> bool {
        self.0.has_unexpanded_affixes()
    }
}

#[pyclass(frozen, module = "backtrail._native")]
pub struct Anagrams(anagram::Anagrams);

#[pymethods]
impl Anagrams {
    #[new]
    fn new(phrase: &str, dictionary: &Dictionary, rules: &Bound<PyDict>) -> PyResult<Self> {
        macro_rules! rule {
            ($name:literal) => {
                named($name, &rules.as_any().get_item($name)?)?
            };
        }
        let (py, language): (_, Option<String>) = (rules.py(), rule!("language"));
        let rules = Rules {
            alphabet: alphabet(rule!("keep_accents"), language.as_deref())?,
            ordered: rule!("ordered"),
            max_words: rule!("max_words"),
            min_length: rule!("min_length"),
            max_length: rule!("max_length"),
            include: rule!("include"),
            exclude: rule!("exclude"),
            no_repeats: rule!("no_repeats"),
        };
        py.detach(|| anagram::Anagrams::new(phrase, &dictionary.0, &rules)).map(Self).map_err(raise)
    }

    fn words(&self) -> Vec<&str> {
        self.0.words()
    }

    fn best(&self, wanted: &Bound<PyAny>, controls: &Controls) -> PyResult<Vec<Vec<String>>> {
        let wanted = named("k", wanted)?;
        let ranking = run(controls, |search| self.0.best(search, wanted))?;
        let best: Vec<_> = ranking.anagrams.into_iter().map(|ranked| ranked.words).collect();
        match ranking.stopped {
            Some((reason, bound)) => {
                Err(unproved(reason, Some(best.into_py_any(controls.py())?), bound))
            }
            None => Ok(best),
        }
    }

    fn check(&self, words: Vec<String>) -> Option<String> {
        verdict(self.0.check(&words))
    }

    fn job(&self) -> Job {
        Job::of(self.0.clone())
    }

    fn watched(&self) -> Watched {
        let anagrams = self.0.clone();
        Watched::of(move |_, limit| anagrams.trace(limit))
    }
}

#[derive(Serialize, Deserialize)]
pub struct Found {
    words: Vec<String>,
}

impl Puzzle for anagram::Anagrams {
    type Found = Found;

    fn to_python(&self, py: Python, found: Found) -> PyResult<Py<PyAny>> {
        found.words.into_py_any(py)
    }

    fn first(&self, search: &Search) -> Result<Option<Found>> {
        self.stream(search)?.next_within(search)
    }

    fn count(&self, search: &Search) -> Result<BigUint> {
        self.count(search)
    }

    fn stream(&self, _: &Search) -> Result<Stream<Found>> {
        Ok(self.solutions().convert(|words| Found { words }))
    }

    fn write(&self, search: &Search, listing: &mut Listing) -> Result<Listed> {
        self.write(search, listing, LineFormat::JSON)
    }
}
