//! Branch and bound: the search for every collection that costs no more than a limit.
//!
//! Some word has to use up the letter that the fewest candidates hold. Each of those is taken in
//! turn, and is then struck off, so that a collection is met once.

use std::cmp::Ordering;

use super::{
    basis::Basis,
    columns::Columns,
    simplex::{Candidate, Simplex},
};
use crate::{
    Stop,
    anagram::{Vocabulary, bag::Bag, packed::Packed},
    search::Control,
};

/// With no more letters left than this, trying every word is quicker than pricing them afresh.
const FEW_LETTERS: f32 = 14.0;

/// A collection. Of two that cost the same, the one with the earlier words comes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Found {
    pub cost: i64,
    /// In the vocabulary's order.
    pub words: Vec<u32>,
}

pub(super) struct Branching<'a, const N: usize> {
    vocabulary: &'a Vocabulary,
    pub columns: Columns,
    packed: Packed<N>,
}

/// A beginning, and the ways on that have not been tried. It needs nothing of the nodes above it.
#[derive(Clone)]
pub(super) struct Node<const N: usize> {
    pub words: Vec<u32>,
    spent: i64,
    /// The letters that are left: packed, and as the program's rows.
    bag: Bag<N>,
    left: Vec<f32>,
    /// No collection from here costs less.
    pub floor: f64,
    basis: Basis,
    candidates: Vec<Candidate>,
    /// How many at the end of `candidates` are to be taken in turn, the last first.
    choices: usize,
    /// Whether a word that the floor relied on has been struck off since.
    is_stale: bool,
}

impl<const N: usize> Node<N> {
    pub fn bytes(&self) -> usize {
        self.basis.bytes() + 8 * self.candidates.capacity() + 4 * self.words.len() + 1024
    }

    /// The same with only the `most` promising candidates.
    pub fn narrowed(&self, most: usize) -> Self {
        let mut node = Self { is_stale: true, ..self.clone() };
        if node.candidates.len() > most {
            node.candidates.select_nth_unstable_by(most, sooner);
            node.candidates.truncate(most);
        }
        node
    }

    /// The same for a search with a lower limit.
    pub fn within(&self, limit: i64) -> Self {
        let mut node = Self { is_stale: true, ..self.clone() };
        let slack = ((limit as f64 - self.floor) as f32).next_up();
        retain(&mut node.candidates, |candidate| candidate.excess <= slack);
        node
    }
}

/// The order in which words are tried.
fn sooner(one: &Candidate, other: &Candidate) -> Ordering {
    one.excess.total_cmp(&other.excess).then(one.word.cmp(&other.word))
}

impl<'a, const N: usize> Branching<'a, N> {
    pub fn new(
        vocabulary: &'a Vocabulary,
        costs: Vec<i64>,
        control: &Control,
    ) -> Result<Self, Stop> {
        let columns = Columns::new(vocabulary, costs, control)?;
        let mut packed = Packed::new(vocabulary, control)?;
        packed.bags.extend(columns.filler.map(|_| Bag::EMPTY));
        Ok(Self { vocabulary, columns, packed })
    }

    /// Whether the included words leave no letters.
    pub fn is_spelled(&self) -> bool {
        self.packed.whole == Bag::EMPTY
    }

    /// The whole phrase, unless it is plain that it has no anagram.
    pub fn root(&self, control: &Control) -> Result<Option<Node<N>>, Stop> {
        let Columns { whole, filler, ceiling, .. } = &self.columns;
        if !self.columns.adds_up(whole) {
            return Ok(None);
        }
        let words = self.vocabulary.free_words().chain(*filler);
        let mut root = Node {
            words: Vec::new(),
            spent: 0,
            bag: self.packed.whole,
            left: whole.clone(),
            floor: 0.0,
            basis: Basis::new(whole.len()),
            candidates: words.map(|word| Candidate { word, excess: f32::MAX }).collect(),
            choices: 0,
            is_stale: true,
        };
        self.refresh(&mut root, *ceiling, &mut Simplex::new(&self.columns, control)?)?;
        Ok((root.choices > 0).then_some(root))
    }

    /// One step of a depth-first search. It may come upon a collection within the limit.
    pub fn step(
        &self,
        stack: &mut Vec<Node<N>>,
        limit: i64,
        simplex: &mut Simplex,
    ) -> Result<Option<Found>, Stop> {
        simplex.pacer.tick()?;
        let Some(node) = stack.last_mut() else { return Ok(None) };
        if node.is_stale {
            self.refresh(node, limit, simplex)?;
        }
        let slack =
            |choice: &Candidate| limit as f64 - node.floor - f64::from(choice.excess.max(0.0));
        // The later choices have no less of an excess.
        let next = node.candidates.last().filter(|next| node.choices > 0 && slack(next) >= 0.0);
        let Some(&choice) = next else {
            stack.pop();
            return Ok(None);
        };
        simplex.work += 200 + 2 * node.candidates.len() as u64;
        let is_last = self.packed.bags[choice.word as usize] == node.bag;
        let child = (!is_last).then(|| self.child(node, choice, slack(&choice)));
        node.candidates.pop();
        (node.choices, node.is_stale) = (node.choices - 1, choice.excess < 0.0);

        let cost = node.spent + self.columns.cost(choice.word);
        if is_last && cost <= limit {
            let mut words = [&node.words[..], &[choice.word]].concat();
            words.sort_unstable();
            return Ok(Some(Found { cost, words }));
        }
        let is_alive =
            |child: &Node<N>| !child.candidates.is_empty() && self.columns.adds_up(&child.left);
        stack.extend(child.filter(is_alive));
        Ok(None)
    }

    /// The node after `choice`, with the candidates that still fit and whose excess is within `slack`.
    fn child(&self, node: &Node<N>, choice: Candidate, slack: f64) -> Node<N> {
        let Candidate { word, excess } = choice;
        let Packed { packing, bags, .. } = &self.packed;
        let (bag, mut left) = (node.bag - bags[word as usize], node.left.clone());
        self.columns.rows(word).for_each(|row| left[row] -= 1.0);

        let repeats = !self.vocabulary.rules.no_repeats;
        let others = &node.candidates[..node.candidates.len() - usize::from(!repeats)];
        let (mut candidates, slack) = (others.to_vec(), (slack as f32).next_up());
        retain(&mut candidates, |other| other.excess <= slack);
        retain(&mut candidates, |other| packing.fits(bags[other.word as usize], bag));
        candidates.shrink_to(64);
        Node {
            words: [&node.words[..], &[word]].concat(),
            spent: node.spent + self.columns.cost(word),
            bag,
            left,
            floor: node.floor + f64::from(excess.max(0.0)),
            basis: node.basis.clone(),
            candidates,
            choices: 0,
            is_stale: true,
        }
    }

    /// Raises the node's floor, drops the candidates that this rules out, and lines up the choices.
    fn refresh(&self, node: &mut Node<N>, limit: i64, simplex: &mut Simplex) -> Result<(), Stop> {
        let Node { spent, left, basis, candidates, .. } = node;
        let room = (limit - *spent) as f64;
        let is_small =
            !node.words.is_empty() && self.columns.letters(left).iter().sum::<f32>() <= FEW_LETTERS;
        let floor = match is_small {
            true => node.floor - *spent as f64,
            false => simplex.floor(basis, left, candidates, room)?,
        };
        (node.floor, node.choices, node.is_stale) = (*spent as f64 + floor, 0, false);
        if floor > room {
            return Ok(());
        }
        let slack = ((room - floor) as f32).next_up();
        retain(candidates, |candidate| candidate.excess <= slack);

        // A word that takes most of the slack leads to few others, so it counts for little.
        let mut uses = [0f32; 256];
        for candidate in &*candidates {
            let share = 1.0 - candidate.excess.max(0.0) / (slack + 1.0);
            self.columns.rows(candidate.word).for_each(|row| uses[row] += share * share * share);
        }
        let letters = self.columns.letters(left);
        let present = (0..letters.len()).filter(|&row| letters[row] > 0.0);
        let rarest = present.min_by_key(|&row| uses[row].to_bits()).unwrap_or(0);

        let Packed { packing, bags, places, .. } = &self.packed;
        let holds = |held: &Candidate| packing.count(bags[held.word as usize], places[rarest]) > 0;
        let mut choices: Vec<_> = candidates.iter().copied().filter(holds).collect();
        choices.sort_unstable_by(|one, other| sooner(other, one));
        retain(candidates, |candidate| !holds(candidate));
        candidates.extend_from_slice(&choices);
        node.choices = choices.len();
        simplex.work += 15 * candidates.len() as u64;
        Ok(())
    }
}

/// `Vec::retain` without its branch, which would be mispredicted as often as not.
#[inline]
fn retain(candidates: &mut Vec<Candidate>, keep: impl Fn(&Candidate) -> bool) {
    let mut kept = 0;
    for at in 0..candidates.len() {
        let candidate = candidates[at];
        candidates[kept] = candidate;
        kept += usize::from(keep(&candidate));
    }
    candidates.truncate(kept);
}
