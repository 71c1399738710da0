//! Answers too large for brute force: against formulas, and one method against another.

use std::time::Duration;

use backtrail::{
    BigUint, Error, Search, Stop, Vectors,
    anagram::{Anagrams, Dictionary, Rules},
};

use crate::{PANGRAM, english, listed, strings};

fn ordered() -> Rules {
    Rules { ordered: true, ..Rules::default() }
}

#[test]
fn sequences_of_ones_and_twos_are_counted_by_fibonacci() {
    let dictionary = Dictionary::from_words(["a", "aa"]);
    let (mut last, mut this) = (BigUint::from(1u8), BigUint::from(1u8));
    for length in 1..=300 {
        if length < 170 || length == 300 {
            let anagrams = Anagrams::new(&"a".repeat(length), &dictionary, &ordered()).unwrap();
            let search = Search::new().vectors(Vectors::ALL[length % 4]);
            assert_eq!(anagrams.count(&search).unwrap(), this, "{length}");
        }
        (this, last) = (&this + last, this);
    }
}

#[test]
fn collections_of_one_letter_are_counted_by_partitions() {
    let count = |length, rules: &Rules| {
        let dictionary = Dictionary::from_words((1..=length).map(|n| "a".repeat(n)));
        Anagrams::new(&"a".repeat(length), &dictionary, rules)
            .unwrap()
            .count(&Search::new())
            .unwrap()
    };
    assert_eq!(count(100, &Rules { no_repeats: true, ..Rules::default() }), 444_793u32.into());
    assert_eq!(count(1000, &Rules::default()).to_string(), "24061467864032622473692149727991");
}

#[test]
fn long_lists_are_the_same_on_any_threads_and_memory() {
    for (phrase, rules) in [
        ("clint eastwood", Rules::default()),
        ("clint eastwood", Rules { no_repeats: true, max_words: Some(4), ..Rules::default() }),
        ("astronomers", ordered()),
        ("astronomers", Rules { include: strings("a"), no_repeats: true, ..ordered() }),
    ] {
        let anagrams = english(phrase, rules);
        let lines = listed(&anagrams, &Search::new().threads(1), None);
        assert_eq!(anagrams.count(&Search::new()).unwrap(), lines.len().into());
        assert_eq!(anagrams.count(&Search::new().plain(true)).unwrap(), lines.len().into());
        for (threads, vectors) in (1..=4).zip(Vectors::ALL) {
            let search = Search::new().threads(threads).vectors(vectors);
            let search = if threads == 1 { search.memory_limit(1 << 20) } else { search };
            assert!(listed(&anagrams, &search, None) == lines, "{phrase} on {threads}");
            assert_eq!(listed(&anagrams, &search, Some(777)), lines[..777]);
        }
        assert!(anagrams.solutions().map(|words| words.unwrap().join(" ")).eq(lines));
    }
}

#[test]
fn a_pangram_is_ranked_and_listed_without_being_exhausted() {
    let anagrams = english(PANGRAM, Rules::default());
    let best = anagrams.best(&Search::new(), 20).unwrap().anagrams;
    assert!(best.len() == 20 && best.is_sorted_by_key(|found| found.cost));
    assert!(best.iter().all(|found| anagrams.check(&found.words).is_ok()));
    for anagrams in [anagrams, english(PANGRAM, ordered())] {
        let lines = listed(&anagrams, &Search::new(), Some(100));
        assert!(
            lines.len() == 100 && lines.iter().all(|line| anagrams.check(&strings(line)).is_ok())
        );
    }
}

#[test]
fn a_stopped_count_claims_nothing() {
    let anagrams = english(PANGRAM, Rules::default());
    for (search, reason) in [
        (Search::new().time_limit(Duration::from_millis(30)), Stop::TimeLimit),
        (Search::new().memory_limit(8 << 20), Stop::MemoryLimit),
    ] {
        assert!(
            matches!(anagrams.count(&search), Err(Error::Stopped(stop)) if stop.reason == reason)
        );
    }
}

#[test]
fn the_widest_phrase_is_answered_and_a_wider_one_refused() {
    let letters = |count| ('\u{4e00}'..).take(count);
    // These counts take the most bits.
    let phrase =
        String::from_iter(letters(200).cycle().take(800).chain(letters(50).cycle().take(200)));
    let dictionary = Dictionary::from_words(letters(200).map(String::from));
    let anagrams = Anagrams::new(&phrase, &dictionary, &Rules::default()).unwrap();
    assert_eq!(anagrams.count(&Search::new()).unwrap(), 1u8.into());
    assert_eq!(listed(&anagrams, &Search::new(), None).len(), 1);
    assert_eq!(anagrams.best(&Search::new(), 2).unwrap().anagrams.len(), 1);
    for phrase in [phrase + "a", letters(201).collect(), "1 2 3".into()] {
        assert!(matches!(
            Anagrams::new(&phrase, &dictionary, &Rules::default()),
            Err(Error::Input(_))
        ));
    }
}
