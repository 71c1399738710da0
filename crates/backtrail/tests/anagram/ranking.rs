//! The best anagrams of phrases too long for brute force.

use std::{
    collections::HashMap,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use backtrail::{
    Search, Stop, Vectors,
    anagram::{Anagrams, Dictionary, Rules},
};

use crate::{PANGRAM, english, listed, strings};

const NAME: &str = "Pablo Diego José Francisco de Paula Juan Nepomuceno Ruiz y Picasso";

#[test]
fn the_best_are_the_cheapest_of_the_whole_list() {
    let cost_of = |line: &str| {
        let (word, rest) = line.split_once('\t')?;
        Some((word.to_owned(), rest.split('\t').next()?.parse::<i64>().ok()?))
    };
    let costs: HashMap<_, _> =
        include_str!("../../data/english.tsv").lines().filter_map(cost_of).collect();
    for (phrase, rules) in [
        ("Clint Eastwood", Rules::default()),
        ("Clint Eastwood", Rules { max_words: Some(3), ..Rules::default() }),
        ("a midsummer nights dreamy", Rules { max_words: Some(3), ..Rules::default() }),
        ("tatata sesese tsea", Rules { no_repeats: true, min_length: 3, ..Rules::default() }),
        ("jackdaws love bigsphinx", Rules { min_length: 4, ..Rules::default() }),
    ] {
        let anagrams = english(phrase, rules);
        let lines = listed(&anagrams, &Search::new(), None);
        let mut all =
            Vec::from_iter(lines.iter().map(|line| line.split(' ').map(|w| costs[w]).sum::<i64>()));
        all.sort_unstable();
        for wanted in [1, 20, 500, all.len().min(3000) + 1] {
            let best = anagrams.best(&Search::new(), wanted).unwrap().anagrams;
            let costs = Vec::from_iter(best.iter().map(|found| found.cost));
            assert!(!costs.is_empty() && costs == all[..wanted.min(all.len())], "{phrase}");
        }
    }
}

#[test]
fn well_known_anagrams_come_first_and_read_well() {
    for (phrase, best) in [
        ("dormitory", "dirty room"),
        ("debit card", "bad credit"),
        ("a gentleman", "elegant man"),
        ("schoolmaster", "the classroom"),
    ] {
        let ranking = english(phrase, Rules::default()).best(&Search::new(), 1).unwrap();
        assert_eq!(ranking.anagrams[0].words, strings(best));
    }
}

#[test]
fn an_article_suits_the_next_word() {
    for (article, words) in [("a", ["alcove", "lead"]), ("an", ["ruling", "at"])] {
        let dictionary = Dictionary::from_words([article, words[0], words[1]]);
        let phrase = [article, words[0], words[1]].concat();
        let anagrams = Anagrams::new(&phrase, &dictionary, &Rules::default()).unwrap();
        let line = anagrams.best(&Search::new(), 1).unwrap().anagrams[0].words.join(" ");
        assert!(!line.contains(&format!("{article} {}", words[0])), "{line}");
    }
}

#[test]
fn ties_fall_alike_on_any_threads_and_vectors() {
    let name = english(NAME, Rules::default());
    let alike = Dictionary::from_frequencies(name.words().into_iter().map(|word| (word, 1.0)));
    let tied = Anagrams::new(&NAME[..44], &alike, &Rules::default()).unwrap();
    for anagrams in [name, tied] {
        let best = anagrams.best(&Search::new().threads(1), 20).unwrap();
        assert!(best.anagrams.len() == 20 && best.stopped.is_none());
        assert!(best.anagrams.iter().all(|found| anagrams.check(&found.words).is_ok()));
        for (threads, vectors) in (2..=4).zip([Vectors::Scalar, Vectors::Avx2, Vectors::Avx512]) {
            let search = Search::new().threads(threads).vectors(vectors);
            assert_eq!(anagrams.best(&search, 20).unwrap(), best);
        }
    }
}

#[test]
fn lengths_that_cannot_add_up_are_seen_through() {
    let fives = Rules { min_length: 5, max_length: Some(5), ..Rules::default() };
    let ranking = english(NAME, fives).best(&Search::new(), 20).unwrap();
    assert!(ranking.anagrams.is_empty() && ranking.stopped.is_none());
}

#[test]
fn a_stopped_ranking_of_a_paragraph_has_anagrams() {
    let anagrams = english(
        &[PANGRAM, NAME, "every street here is the same"].concat().repeat(4),
        Rules::default(),
    );
    let flag = Arc::new(AtomicBool::new(false));
    let search = Search::new().stop_flag(Arc::clone(&flag));
    let search = search.on_progress(move |progress| flag.store(progress.best.is_some(), Relaxed));
    let ranking = anagrams.best(&search, 20).unwrap();
    assert!(matches!(ranking.stopped, Some((Stop::Interrupted, bound)) if bound > 0));
    assert!(!ranking.anagrams.is_empty());
    assert!(ranking.anagrams.iter().all(|found| anagrams.check(&found.words).is_ok()));
}

#[test]
fn nothing_below_the_bound_is_missing_after_a_stop() {
    let anagrams = english("florence nightingale", Rules::default());
    let ranking = anagrams.best(&Search::new().memory_limit(4 << 20), 1_000_000).unwrap();
    let (reason, bound) = ranking.stopped.unwrap();
    let sure = Vec::from_iter(ranking.anagrams.into_iter().filter(|found| found.cost < bound));
    assert_eq!((reason, sure.is_empty()), (Stop::MemoryLimit, false));
    let more = anagrams.best(&Search::new(), sure.len() + 1).unwrap().anagrams;
    assert!(more[..sure.len()] == sure && more[sure.len()].cost >= bound);
}
