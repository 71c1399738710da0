//! The best anagrams: those whose words are the most common.

mod basis;
mod branch;
mod columns;
mod crew;
mod deepen;
mod order;
mod simplex;

use std::sync::Arc;

use self::{branch::Branching, deepen::Best, order::Orderer};
use super::{Dictionary, Vocabulary, dictionary::English, tree::Tree, vocabulary::Word};
use crate::{Stop, search::Control};

/// The best anagrams of a phrase.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Ranking {
    /// Best first.
    pub anagrams: Vec<Ranked>,
    /// Whether the search met the phrase's own words, which it leaves out.
    pub met_own_words: bool,
    /// If the search ended early: why, and a cost that no anagram missing here is below.
    pub stopped: Option<(Stop, i64)>,
}

/// One of the best anagrams.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ranked {
    /// Its words, in an order that reads well.
    pub words: Vec<String>,
    /// The sum of −ln of each word's frequency, in thousandths. Included words cost nothing.
    pub cost: i64,
}

/// The `wanted` best anagrams other than the phrase itself, whose sorted words are `own`.
pub(super) fn best<const N: usize>(
    vocabulary: &Arc<Vocabulary>,
    dictionary: &Dictionary,
    own: &[Vec<char>],
    wanted: usize,
    control: &Control,
) -> Result<Ranking, Stop> {
    let with_included = |words: &[u32]| {
        let mut words = [&vocabulary.included, words].concat();
        words.sort_unstable();
        words
    };
    let is_own = |words: &[u32]| {
        // An entry may be several words, but never less than one.
        words.len() <= own.len() && {
            let text = vocabulary.spellings(with_included(words)).join(" ");
            let mut spelled = vocabulary.rules.alphabet.words(&text);
            spelled.sort_unstable();
            spelled == own
        }
    };
    let (costs, mut best) =
        (costs(vocabulary, dictionary, control)?, Best::new(wanted, &is_own, control)?);
    let mut outcome = match vocabulary.word_limit() {
        Some(..=3) if wanted > 100 => best.sift(Tree::<N>::fast(vocabulary, control)?, &costs),
        _ => best.search(&Branching::<N>::new(vocabulary, costs, control)?),
    };

    // After a stop there is time to put only so many into words.
    const PROMPT: usize = 1000;
    let (mut anagrams, mut bound, mut orderer) =
        (Vec::new(), best.settled, Orderer::new(vocabulary));
    for found in std::mem::take(&mut best.found) {
        if anagrams.len() >= PROMPT
            && let Err(stop) = control.check()
        {
            (outcome, bound) = (Err(stop), bound.min(found.cost));
            break;
        }
        let words = vocabulary.spellings(orderer.readable(&with_included(&found.words)));
        anagrams.push(Ranked { words, cost: found.cost });
    }
    Ok(Ranking {
        anagrams,
        met_own_words: best.met_own_words,
        stopped: outcome.err().map(|stop| (stop, bound)),
    })
}

/// A word's own cost; failing that, its cost in English; failing that, the cost of a rare word.
fn costs(
    vocabulary: &Vocabulary,
    dictionary: &Dictionary,
    control: &Control,
) -> Result<Vec<i64>, Stop> {
    let (borrows, mut pacer) = (dictionary.can_borrow_frequencies(), control.pacer());
    let cost = |(index, word): (u32, &Word)| {
        pacer.tick()?;
        let borrowed =
            || Some(English::find(Some(vocabulary.spelling(index)).filter(|_| borrows)?)?.cost);
        Ok(word.cost.or_else(borrowed).unwrap_or(English::RARE).into())
    };
    (0..).zip(&vocabulary.words).map(cost).collect()
}
