//! The tree of choices: at each level, a word that fits the letters that are left.

use std::{cell::RefCell, sync::Arc};

use super::{
    Vocabulary,
    bag::Scan,
    list::Tails,
    menu::{Menu, Rest},
};
use crate::{Fingerprint, Problem, Stop, search::Control};

#[derive(Clone)]
pub(super) struct Tree<const N: usize> {
    pub vocabulary: Arc<Vocabulary>,
    pub menu: Arc<Menu<N>>,
    method: Option<&'static str>,
}

pub(super) struct Draft<const N: usize> {
    pub rest: Rest<N>,
    /// The menu position of each word chosen, and the rest before it.
    pub path: Vec<(usize, Rest<N>)>,
    /// How many included words a sequence has yet to place. A collection starts with them all.
    pub owed: usize,
    /// What this thread has learned of the tree. It never changes the tree's shape.
    pub tails: RefCell<Tails<N>>,
}

#[derive(Clone, Copy)]
pub(super) struct Choice {
    pub at: usize,
    /// Whether it places an included word, whose letters were set aside at the start.
    pub owed: bool,
}

pub(super) struct Cursor {
    scan: Scan,
    /// The first position that has not been offered.
    next: usize,
}

impl<const N: usize> Tree<N> {
    /// The textbook's tree, which tries the words in the dictionary's order.
    pub fn plain(vocabulary: &Arc<Vocabulary>, control: &Control) -> Result<Self, Stop> {
        let menu = Arc::new(Menu::as_listed(vocabulary, control)?);
        Ok(Self { vocabulary: Arc::clone(vocabulary), menu, method: None })
    }

    /// For collections, a far smaller tree. The order of sequences is fixed, and so is their tree.
    pub fn fast(vocabulary: &Arc<Vocabulary>, control: &Control) -> Result<Self, Stop> {
        let (menu, method) = match vocabulary.rules.ordered {
            true => (Menu::as_listed(vocabulary, control)?, "tails"),
            false => (Menu::by_rarest_letter(vocabulary, control)?, "rarest letter"),
        };
        Ok(Self { vocabulary: Arc::clone(vocabulary), menu: Arc::new(menu), method: Some(method) })
    }

    /// The words of a draft, by their numbers in the vocabulary.
    pub fn words<'a>(&'a self, draft: &'a Draft<N>) -> impl Iterator<Item = u32> + 'a {
        let given = if self.vocabulary.rules.ordered { &[][..] } else { &self.vocabulary.included };
        given.iter().copied().chain(draft.path.iter().map(|&(at, _)| self.menu.word(at)))
    }

    /// The first position that may follow the word at `at`. A collection keeps to the menu's
    /// order, so that it is met once.
    #[inline]
    pub fn after(&self, at: usize, ordered: bool) -> usize {
        if ordered { 0 } else { at + usize::from(self.vocabulary.rules.no_repeats) }
    }

    /// The first position that may follow a draft.
    #[inline]
    pub fn resume(&self, draft: &Draft<N>) -> usize {
        draft.path.last().map_or(0, |&(at, _)| self.after(at, self.vocabulary.rules.ordered))
    }

    pub fn is_repeat(&self, draft: &Draft<N>, at: usize) -> bool {
        self.vocabulary.rules.no_repeats && draft.path.iter().any(|&(used, _)| used == at)
    }

    /// The first position from `from` on of an included word that is still owed.
    fn next_owed(&self, draft: &Draft<N>, from: usize) -> Option<usize> {
        // The menu of sequences is in the vocabulary's order, so positions are words.
        let included = || self.vocabulary.included.iter().map(|&word| word as usize);
        let placed = |at| draft.path.iter().filter(|&&(used, _)| used == at).count();
        let is_owed = |at| placed(at) < included().filter(|&other| other == at).count();
        included().filter(|&at| at >= from && is_owed(at)).min()
    }
}

impl<const N: usize> Problem for Tree<N> {
    type State = Draft<N>;
    type Choice = Choice;
    type Cursor = Cursor;

    fn root(&self) -> Draft<N> {
        let owed = if self.vocabulary.rules.ordered { self.vocabulary.included.len() } else { 0 };
        Draft { rest: self.menu.whole, path: Vec::new(), owed, tails: RefCell::default() }
    }

    #[inline]
    fn is_solution(&self, draft: &Draft<N>) -> bool {
        draft.rest.letters == 0 && draft.owed == 0
    }

    #[inline]
    fn cursor(&self, draft: &Draft<N>) -> Cursor {
        Cursor { scan: self.menu.scan(draft.rest, self.resume(draft)), next: 0 }
    }

    #[inline]
    fn next(&self, draft: &Draft<N>, cursor: &mut Cursor) -> Option<Choice> {
        let fitting = std::iter::from_fn(|| self.menu.shelf.next(&mut cursor.scan, draft.rest.bag))
            .find(|&at| !self.is_repeat(draft, at));
        let owed = if draft.owed > 0 { self.next_owed(draft, cursor.next) } else { None };
        let choice = match owed.filter(|&owed| fitting.is_none_or(|at| owed <= at)) {
            Some(at) => {
                cursor.scan = self.menu.scan(draft.rest, at + 1);
                Choice { at, owed: true }
            }
            None => Choice { at: fitting?, owed: false },
        };
        cursor.next = choice.at + 1;
        Some(choice)
    }

    #[inline]
    fn choose(&self, draft: &mut Draft<N>, Choice { at, owed }: Choice) {
        draft.path.push((at, draft.rest));
        if owed {
            draft.owed -= 1;
        } else {
            draft.rest = self.menu.take(draft.rest, at);
        }
    }

    #[inline]
    fn undo(&self, draft: &mut Draft<N>, choice: Choice) {
        draft.owed += usize::from(choice.owed);
        draft.rest = draft.path.pop().map_or(draft.rest, |(_, before)| before);
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        let named = |fingerprint: Fingerprint, method| fingerprint.method(method, 1);
        Some(self.method.into_iter().fold(self.vocabulary.fingerprint(), named))
    }
}
