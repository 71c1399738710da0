//! Random puzzles, answered by every method and by brute force.

use std::collections::BTreeSet;

use backtrail::{
    Search, Vectors,
    anagram::{Anagrams, Dictionary, Rules},
};
use fastrand::Rng;

use crate::{listed, strings};

#[derive(Debug)]
struct Puzzle {
    phrase: Vec<char>,
    words: Vec<(String, f64)>,
    rules: Rules,
}

impl Puzzle {
    /// Words are cut from jumbles of the phrase, so that there are anagrams. Few letters make dense
    /// tables and repeated words; many make sparse tables and wide bags.
    fn random(rng: &mut Rng) -> Self {
        let (kinds, length, piece) = match rng.u8(..10) {
            0 => (60, 60, 12),
            1 => (190, 400, 80),
            2 | 3 => (18, 18, 4),
            _ => (rng.u32(1..6), rng.usize(1..8), 1),
        };
        let letter = |rng: &mut Rng| {
            char::from_u32(rng.u32(..kinds) + if kinds < 26 { 0x61 } else { 0x4e00 }).unwrap()
        };
        let phrase: Vec<_> = (0..length).map(|_| letter(rng)).collect();
        let (mut words, mut jumble) = (Vec::<(String, f64)>::new(), phrase.clone());
        for _ in 0..rng.usize(1..5) {
            if rng.bool() {
                rng.shuffle(&mut jumble);
            }
            for pair in jumble.chunks(piece * rng.usize(1..4)) {
                let mut word = pair.to_vec();
                rng.shuffle(&mut word);
                let word = String::from_iter(word);
                if words.iter().all(|(other, _)| *other != word) {
                    words.push((word, f64::from(rng.u8(1..4)).powi(5)));
                }
            }
        }
        rng.shuffle(&mut words);
        let mut some = |most: usize| -> Vec<_> {
            let count = if rng.u8(..3) == 0 { rng.usize(1..=most) } else { 0 };
            (0..count).map(|_| words[rng.usize(..words.len())].0.clone()).collect()
        };
        let (include, exclude) = (some(3), some(1));
        if rng.u8(..4) == 0 && words.len() > 1 {
            words.remove(0);
        }
        let rules = Rules {
            ordered: rng.bool(),
            max_words: rng.bool().then(|| rng.usize(1..7)),
            min_length: if rng.u8(..5) == 0 { 2 * piece } else { 0 },
            max_length: (rng.u8(..5) == 0).then_some(2 * piece),
            no_repeats: rng.u8(..3) == 0,
            include,
            exclude,
            ..Rules::default()
        };
        Self { phrase, words, rules }
    }

    /// Every sequence that follows the rules, in the order of `words`.
    fn sequences(&self, words: &[&String], left: &[char], so_far: &[String]) -> Vec<Vec<String>> {
        if left.is_empty() {
            return Vec::from_iter(self.is_legal(so_far).then(|| so_far.to_vec()));
        }
        let after = |word: &str| {
            word.chars().try_fold(left.to_vec(), |mut left, letter| {
                left.swap_remove(left.iter().position(|&other| other == letter)?);
                Some(left)
            })
        };
        let below = |&word: &&String| {
            Some(self.sequences(
                words,
                &after(word)?,
                &[so_far, std::slice::from_ref(word)].concat(),
            ))
        };
        words.iter().filter_map(below).flatten().collect()
    }

    fn is_legal(&self, anagram: &[String]) -> bool {
        let Self { words, rules, .. } = self;
        let times = |list: &[String], word| list.iter().filter(|&other| other == word).count();
        let lengths = rules.min_length..=rules.max_length.unwrap_or(usize::MAX);
        let is_free = |word: &String| {
            words.iter().any(|(known, _)| known == word)
                && lengths.contains(&word.chars().count())
                && !rules.exclude.contains(word)
        };
        anagram.len() <= rules.max_words.unwrap_or(usize::MAX)
            && rules.include.iter().all(|word| times(anagram, word) >= times(&rules.include, word))
            && anagram.iter().all(|word| {
                (is_free(word) || times(anagram, word) == times(&rules.include, word))
                    && (!rules.no_repeats || times(anagram, word) == 1)
            })
    }

    fn cost(&self, anagram: &[String]) -> i64 {
        let thousandths = |frequency: f64| (1000.0 * frequency.ln()).round() as i64;
        let total = thousandths(self.words.iter().map(|(_, frequency)| frequency).sum());
        let cost = |word: &String| {
            let known = self.words.iter().find(|(known, _)| known == word);
            known.map_or(0, |&(_, frequency)| total - thousandths(frequency))
        };
        anagram.iter().map(cost).sum::<i64>() - self.rules.include.iter().map(cost).sum::<i64>()
    }
}

fn sorted<T: Ord>(items: impl IntoIterator<Item = T>) -> Vec<T> {
    let mut items = Vec::from_iter(items);
    items.sort();
    items
}

#[test]
fn every_method_agrees_with_brute_force() {
    let (mut rng, mut solvable) = (Rng::with_seed(6), 0);
    for round in 0..2500 {
        let puzzle = Puzzle::random(&mut rng);
        let (phrase, rules) = (String::from_iter(&puzzle.phrase), &puzzle.rules);
        let dictionary = Dictionary::from_frequencies(puzzle.words.iter().cloned());
        let outside =
            rules.include.iter().filter(|&w| puzzle.words.iter().all(|(known, _)| known != w));
        let words = puzzle.words.iter().map(|(word, _)| word).chain(BTreeSet::from_iter(outside));
        let sequences = puzzle.sequences(&Vec::from_iter(words), &puzzle.phrase, &[]);
        let Ok(anagrams) = Anagrams::new(&phrase, &dictionary, rules) else {
            let contradicts = rules.include.iter().any(|word| rules.exclude.contains(word));
            assert!(sequences.is_empty() || contradicts, "{puzzle:?}");
            continue;
        };
        solvable += usize::from(!sequences.is_empty());

        let canonical = |words: Vec<String>| if rules.ordered { words } else { sorted(words) };
        let right = Vec::from_iter(BTreeSet::from_iter(sequences.iter().cloned().map(canonical)));
        let fast = Search::new().threads(1 + round % 4).vectors(Vectors::ALL[round / 4 % 4]);
        for search in [fast.clone().plain(true), fast.clone()] {
            assert_eq!(anagrams.count(&search).unwrap(), right.len().into(), "{puzzle:?}");
            let lines =
                Vec::from_iter(listed(&anagrams, &search, None).iter().map(|line| strings(line)));
            assert_eq!(sorted(lines.iter().cloned().map(canonical)), right, "{puzzle:?}");
            // An included word that cannot be had from the dictionary as well comes last.
            assert!(
                !rules.ordered || !rules.include.is_empty() || lines == sequences,
                "{puzzle:?}"
            );
        }
        let lazy = anagrams.solutions().map(|words| words.unwrap().join(" "));
        assert_eq!(Vec::from_iter(lazy), listed(&anagrams, &fast, None), "{puzzle:?}");
        assert!(right.iter().all(|words| anagrams.check(words).is_ok()), "{puzzle:?}");
        if right.len() < 20 && phrase.len() < 100 {
            let met = anagrams.trace(None).unwrap().write_text(&fast, std::io::sink()).unwrap();
            assert_eq!(met, right.len() as u64, "{puzzle:?}");
        }
        if !rules.ordered {
            check_ranking(&puzzle, &anagrams, &right, rng.usize(1..6), &fast);
            if rules.max_words.is_some() {
                check_ranking(&puzzle, &anagrams, &right, 101, &fast);
            }
        }
    }
    assert!(solvable > 1000, "only {solvable} puzzles had an anagram");
}

fn check_ranking(
    puzzle: &Puzzle,
    anagrams: &Anagrams,
    all: &[Vec<String>],
    wanted: usize,
    search: &Search,
) {
    let own = [String::from_iter(&puzzle.phrase)];
    let mut costs =
        sorted(all.iter().filter(|&words| *words != own).map(|words| puzzle.cost(words)));
    costs.truncate(wanted);
    let ranking = anagrams.best(search, wanted).unwrap();
    assert_eq!(
        Vec::from_iter(ranking.anagrams.iter().map(|found| found.cost)),
        costs,
        "{puzzle:?}"
    );
    let different =
        BTreeSet::from_iter(ranking.anagrams.iter().map(|found| sorted(found.words.clone())));
    assert_eq!(different.len(), costs.len());
    for found in &ranking.anagrams {
        assert!(puzzle.is_legal(&found.words) && puzzle.cost(&found.words) == found.cost);
    }
    assert!(!costs.is_empty() || ranking.met_own_words != all.is_empty(), "{puzzle:?}");
}
