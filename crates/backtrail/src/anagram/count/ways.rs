//! In how many ways a class of words with the same letters can supply several of them.

use hashbrown::HashMap;
use num_bigint::BigUint;

use super::number::Number;
use crate::{Stop, anagram::Vocabulary, search::Pacer};

pub(super) struct Ways<'a, T> {
    vocabulary: &'a Vocabulary,
    /// The number of words left at the start; 0 if they are not kept track of.
    budget: usize,
    /// By the size of the class.
    tables: HashMap<usize, Vec<Vec<T>>>,
}

impl<'a, T: Number> Ways<'a, T> {
    pub fn new(vocabulary: &'a Vocabulary, budget: usize) -> Self {
        Self { vocabulary, budget, tables: HashMap::default() }
    }

    /// For one word from a class of `size`, then two, and so on as far as has been prepared: the
    /// ways to add them, by the number of words used before.
    #[inline]
    pub fn of(&self, size: usize) -> &[Vec<T>] {
        &self.tables[&size]
    }

    pub fn prepare(&mut self, size: usize, copies: usize, pacer: &mut Pacer) -> Result<(), Stop> {
        let (rules, table) = (&self.vocabulary.rules, self.tables.entry(size).or_default());
        for taken in table.len() + 1..=copies {
            pacer.poll()?;
            let mut ways = match (rules.ordered, rules.no_repeats) {
                (false, false) => binomial(size + taken - 1, taken),
                (false, true) => binomial(size, taken),
                (true, false) => BigUint::from(size).pow(taken as u32),
                (true, true) => (size + 1 - taken..=size).product(),
            };
            let layers = if self.budget == 0 { 1 } else { self.budget + 1 - taken };
            let mut row = vec![T::from_big(&ways); layers];
            if rules.ordered {
                // They also choose their places among the words so far.
                let included = self.vocabulary.included.len();
                ways *= binomial(included + taken, taken);
                for (before, weight) in (included..).zip(&mut row) {
                    *weight = T::from_big(&ways);
                    ways = ways * (before + 1 + taken) / (before + 1);
                }
            }
            table.push(row);
        }
        Ok(())
    }
}

pub(super) fn binomial(n: usize, k: usize) -> BigUint {
    (1..=k).fold(BigUint::from(1u8), |product, step| product * (n - k + step) / step)
}
