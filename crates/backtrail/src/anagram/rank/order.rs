//! Putting an anagram's words in an order that reads well.

use std::sync::LazyLock;

use hashbrown::HashMap;

use crate::anagram::{Vocabulary, dictionary::English};

/// The class of the words that the built-in dictionary lacks, which are mostly names.
const NAME: usize = 1;
/// Before the first word, and after the last.
const EDGE: Role = Role { class: 0, has_vowel_first: None, wants_vowel_next: None };
/// What it costs to say `a apple` or `an pear`: more than any pair of classes.
const WRONG_ARTICLE: i32 = 300;

/// How unlikely each class of words is to be followed by each.
static STEPS: LazyLock<Vec<Vec<i32>>> = LazyLock::new(|| {
    let row = |line: &str| line.split('\t').filter_map(|cost| cost.parse().ok()).collect();
    include_str!("../../../data/english-order.tsv").lines().map(row).collect()
});

/// What decides a word's place.
#[derive(Clone, Copy)]
struct Role {
    class: usize,
    /// Unknown for `h` and `u`, whose sounds vary.
    has_vowel_first: Option<bool>,
    /// Known for `a` and `an`.
    wants_vowel_next: Option<bool>,
}

impl Role {
    fn of(word: &str) -> Self {
        let word = word.to_lowercase();
        Self {
            class: English::find(&word).map_or(NAME, |found| found.class),
            has_vowel_first: (!word.starts_with(['h', 'u']))
                .then(|| word.starts_with(['a', 'e', 'i', 'o'])),
            wants_vowel_next: matches!(&*word, "a" | "an").then(|| word == "an"),
        }
    }

    fn before(self, next: Self) -> i32 {
        let clash = self.wants_vowel_next.zip(next.has_vowel_first).is_some_and(|(a, b)| a != b);
        STEPS[self.class][next.class] + if clash { WRONG_ARTICLE } else { 0 }
    }
}

pub(super) struct Orderer<'a> {
    vocabulary: &'a Vocabulary,
    roles: HashMap<u32, Role>,
}

impl<'a> Orderer<'a> {
    pub fn new(vocabulary: &'a Vocabulary) -> Self {
        Self { vocabulary, roles: HashMap::default() }
    }

    /// Inserts each word where it fits best, then moves words until no move helps. Words that are
    /// not English stay in their order.
    pub fn readable(&mut self, words: &[u32]) -> Vec<u32> {
        // What it costs to have a word at `at`, between its neighbours in `order`.
        let cost = |order: &[(u32, Role)], own: Role, at: usize| {
            let role = |at: Option<usize>| at.and_then(|at| order.get(at)).map_or(EDGE, |w| w.1);
            let (before, after) = (role(at.checked_sub(1)), role(Some(at)));
            before.before(own) + own.before(after) - before.before(after)
        };
        let best_place = |order: &[(u32, Role)], own| {
            (0..=order.len()).rev().min_by_key(|&at| cost(order, own, at)).unwrap_or(0)
        };

        let mut order = Vec::new();
        for &word in words {
            let role = || Role::of(self.vocabulary.spelling(word));
            let role = *self.roles.entry(word).or_insert_with(role);
            order.insert(best_place(&order, role), (word, role));
        }
        let mut improved = true;
        while std::mem::take(&mut improved) {
            for from in 0..order.len() {
                let (word, role) = order.remove(from);
                let to = best_place(&order, role);
                let helps = cost(&order, role, to) < cost(&order, role, from);
                order.insert(if helps { to } else { from }, (word, role));
                improved |= helps;
            }
        }
        order.into_iter().map(|(word, _)| word).collect()
    }
}
