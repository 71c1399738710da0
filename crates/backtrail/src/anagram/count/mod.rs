//! Counting without listing.
//!
//! A table says in how many ways each rest can be reached, and starts with the phrase alone. Take
//! the rarest letter, and for each class of words that hold it, every number of words from that
//! class. Then drop the rests that still hold the letter, since no later word does, and go on to
//! the next. In the end only the empty rest is left, with the answer.

mod arrivals;
mod dense;
mod number;
mod sparse;
mod step;
mod ways;

use num_bigint::BigUint;

use self::{
    number::Number,
    sparse::Sparse,
    ways::{Ways, binomial},
};
use super::{
    Vocabulary,
    bag::Bag,
    menu::{Menu, Rest, UNLIMITED},
};
use crate::{
    Stop,
    search::{Control, Pacer},
};

pub(super) fn count<const N: usize>(
    vocabulary: &Vocabulary,
    control: &Control,
) -> Result<BigUint, Stop> {
    let menu = Menu::<N>::by_rarest_letter(vocabulary, control)?;
    let rough: f64 = Sweep::new(vocabulary, &menu, control).run()?;
    // No path to the total meets more roundings than this, each of at most 2⁻⁵³ of its value.
    let roundings =
        8.0 * (vocabulary.words.len() as f64 + 100.0) * (menu.most_words() as f64 + 1.0);
    Ok(if rough < 2f64.powi(53) {
        (rough as u64).into()
    } else if rough * roundings < 2f64.powi(53 + 62) {
        number::restore(rough, Sweep::new(vocabulary, &menu, control).run()?)
    } else {
        Sweep::new(vocabulary, &menu, control).run()?
    })
}

struct Sweep<'a, const N: usize, T> {
    vocabulary: &'a Vocabulary,
    menu: &'a Menu<N>,
    /// The number of words left at the start; 0 if that makes no difference to the count.
    budget: usize,
    ways: Ways<'a, T>,
    one: T,
    control: &'a Control<'a>,
    pacer: Pacer<'a>,
    words_done: usize,
}

/// Words with the same letters.
struct Class<const N: usize> {
    bag: Bag<N>,
    letters: u16,
    size: usize,
    /// The most of them that one anagram can hold.
    copies: usize,
}

/// How many words have been used to reach `rest`; 0 if they are not kept track of.
fn used<const N: usize>(budget: usize, rest: Rest<N>) -> usize {
    budget.saturating_sub(rest.words.into())
}

impl<'a, const N: usize, T: Number> Sweep<'a, N, T> {
    fn new(vocabulary: &'a Vocabulary, menu: &'a Menu<N>, control: &'a Control) -> Self {
        let matters = vocabulary.rules.ordered || menu.whole.words != UNLIMITED;
        let budget = if matters { menu.most_words() } else { 0 };
        let (ways, one) = (Ways::new(vocabulary, budget), T::from_big(&1u8.into()));
        Self { vocabulary, menu, budget, ways, one, control, pacer: control.pacer(), words_done: 0 }
    }

    fn run(mut self) -> Result<T, Stop> {
        let (mut table, mut total, places) =
            (self.start()?, T::default(), self.menu.packing.places());
        for first in 0..places {
            let (most, words_done) = (self.most_for_hashing(&table, first), self.words_done);
            if let Some(next) = self.sparse_step(&mut table, first, most)? {
                table = next;
                continue;
            }
            self.words_done = words_done;
            let mut dense = self.densify(table, first)?;
            (first..places).try_for_each(|place| self.dense_step(&mut dense, place))?;
            dense.into_cells().for_each(|ways| total.add_product(&ways, &self.one));
            return Ok(total);
        }
        table.cells.iter().for_each(|(_, ways)| total.add_product(ways, &self.one));
        Ok(total)
    }

    /// The table before the first letter.
    ///
    /// In a sequence, a further copy of an included word cannot be told from the included one. So
    /// each such word is placed here, with every number of further copies, and joins no class.
    fn start(&mut self) -> Result<Sparse<'a, N, T>, Stop> {
        let (menu, mut table) = (self.menu, Sparse::new(self.control)?);
        let words = if self.budget > 0 { self.budget as u16 } else { menu.whole.words };
        *table.cell(Rest { words, ..menu.whole })? = self.one.clone();

        let (mut included, mut placed) = (self.set_apart().to_vec(), 0);
        included.sort_unstable();
        for same in included.chunk_by(u32::eq) {
            placed += same.len();
            let at = (0..menu.shelf.len()).find(|&at| menu.word(at) == same[0]);
            let before = std::mem::replace(&mut table, Sparse::new(self.control)?);
            for &(mut rest, ref ways) in &before.cells {
                for copies in same.len().. {
                    self.pacer.tick()?;
                    let places = binomial(placed + used(self.budget, rest), copies);
                    table.cell(rest)?.add_product(ways, &T::from_big(&places));
                    let fits = |&at: &usize| {
                        rest.words > 0 && menu.packing.fits(menu.shelf.get(at), rest.bag)
                    };
                    let Some(at) = at.filter(fits) else { break };
                    rest = Rest { words: rest.words - 1, ..menu.take(rest, at) };
                }
            }
        }
        Ok(table)
    }

    fn set_apart(&self) -> &'a [u32] {
        if self.vocabulary.rules.ordered { &self.vocabulary.included } else { &[] }
    }

    /// The classes whose rarest letter is the one at `place`.
    fn classes(&mut self, place: usize) -> Result<Vec<Class<N>>, Stop> {
        let (menu, set_apart, rules) = (self.menu, self.set_apart(), &self.vocabulary.rules);
        let class = |at| {
            let bag = menu.shelf.get(at);
            let mut twins = menu.spelling(bag).peekable();
            twins.peek().filter(|&&first| first == at)?;
            let size = twins.filter(|&twin| !set_apart.contains(&menu.word(twin))).count();
            let fewer = |&rest: &Bag<N>| menu.packing.fits(bag, rest).then(|| rest - bag);
            let fitting = std::iter::successors(Some(menu.whole.bag), fewer).count() - 1;
            let copies =
                fitting.min(menu.most_words()).min(if rules.no_repeats { size } else { fitting });
            (size > 0).then_some(Class { bag, letters: menu.length(at) as u16, size, copies })
        };
        let mut classes = Vec::new();
        for class in menu.bucket(place).filter_map(class) {
            self.pacer.tick()?;
            self.ways.prepare(class.size, class.copies, &mut self.pacer)?;
            classes.push(class);
        }
        Ok(classes)
    }

    /// Reports that `words` more are taken up, and polls if the table is large enough to be slow.
    fn advance(&mut self, words: usize, cells: usize) -> Result<(), Stop> {
        self.words_done += words;
        if cells < 1 << 16 {
            return self.pacer.tick();
        }
        self.report(self.words_done as f64);
        self.control.check()
    }

    fn report(&self, words_done: f64) {
        let share = words_done / self.menu.shelf.len() as f64;
        self.control.report(|progress| progress.share = Some(share));
    }
}
