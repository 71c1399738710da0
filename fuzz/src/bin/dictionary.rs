//! Word lists.
#![no_main]

use backtrail::anagram::{Alphabet, Anagrams, Dictionary, Rules};
use backtrail_fuzz::brief;

const PHRASES: [&str; 4] = ["george bush", "a café", "Straße İı", "мой дом"];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&flags, file)) = input.split_first() else { return };
    let Ok(dictionary) = Dictionary::read(file) else { return };
    let alphabet = Alphabet::default().keep_accents(flags & 4 != 0);
    let alphabet = if flags & 8 != 0 { alphabet.language("tr").unwrap() } else { alphabet };
    let rules = Rules { alphabet, ..Rules::default() };
    let anagrams = Anagrams::new(PHRASES[usize::from(flags & 3)], &dictionary, &rules).unwrap();

    let best = anagrams.best(&brief(), 3).map_or(Vec::new(), |ranking| ranking.anagrams);
    let listed: Vec<_> = anagrams.solutions().take(20).map(Result::unwrap).collect();
    best.iter().for_each(|ranked| anagrams.check(&ranked.words).unwrap());
    listed.iter().for_each(|words| anagrams.check(words).unwrap());
    if let Ok(count) = anagrams.count(&brief()) {
        assert_eq!(count.min(20u8.into()), listed.len().into());
    }
});
