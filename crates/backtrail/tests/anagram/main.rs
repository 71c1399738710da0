//! The anagram solvers against brute force, and the reader against files as people save them.

mod counting;
mod large;
mod ranking;
mod reading;
mod twin;

use backtrail::{
    Listing, Search,
    anagram::{Anagrams, Dictionary, LineFormat, Rules},
};

const PANGRAM: &str = "the quick brown fox jumps over the lazy dog";

fn english(phrase: &str, rules: Rules) -> Anagrams {
    Anagrams::new(phrase, &Dictionary::english(), &rules).unwrap()
}

fn listed(anagrams: &Anagrams, search: &Search, limit: Option<u64>) -> Vec<String> {
    let mut out = Vec::new();
    let mut listing = Listing::to_writer(&mut out).limit(limit);
    let written = anagrams.write(search, &mut listing, LineFormat::WORDS).unwrap();
    let lines: Vec<_> = String::from_utf8(out).unwrap().lines().map(String::from).collect();
    assert_eq!(written.count, lines.len() as u64);
    lines
}

fn strings(words: &str) -> Vec<String> {
    words.split_whitespace().map(String::from).collect()
}
