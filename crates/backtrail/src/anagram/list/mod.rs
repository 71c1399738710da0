//! Listing: the engine walks the top of the tree, and remembered tails finish its lines.
//!
//! The tails are only a cache. The lines below a node are the same, in the same order, whether they
//! are copied or walked, so threads, checkpoints and shards need know nothing of it.

mod format;
mod lazy;
mod store;
mod tails;

use std::sync::{Arc, Mutex, PoisonError};

pub use self::format::LineFormat;
use self::{
    format::Pieces,
    store::{Run, Store},
    tails::Source,
};
pub(super) use self::{lazy::solutions, tails::Tails};
use super::{
    Vocabulary,
    menu::Menu,
    tree::{Draft, Tree},
};
use crate::{
    Listed, Listing, Result, Stop,
    search::{Batch, Control, Goal, Reservation, Visit, WalkJob},
};

/// The most memory for one thread's tails. A larger table takes too long to grow for a prompt stop.
const MOST_MEMORY: usize = 256 << 20;

/// A tree, and what it takes to see below its nodes.
struct Scout<const N: usize> {
    tree: Tree<N>,
    /// For a tree of sequences, the menu that shows quickly whether a rest can be finished at all.
    collections: Option<Menu<N>>,
    pieces: Pieces,
}

/// What lies below a node.
enum Below {
    /// These tails, and nothing else.
    Tails(Run),
    /// Something that must be walked.
    More,
    /// Poll, and ask again.
    Later,
}

impl<const N: usize> Scout<N> {
    fn new(
        vocabulary: &Arc<Vocabulary>,
        format: LineFormat,
        control: &Control,
    ) -> Result<Self, Stop> {
        let by_rarest = || Menu::by_rarest_letter(vocabulary, control);
        Ok(Self {
            tree: Tree::fast(vocabulary, control)?,
            collections: vocabulary.rules.ordered.then(by_rarest).transpose()?,
            pieces: Pieces::new(vocabulary, format, control)?,
        })
    }

    /// `grant` says whether the tails may have so many more bytes.
    #[inline(always)]
    fn look(&self, draft: &Draft<N>, grant: impl FnOnce(usize) -> bool) -> Below {
        let Self { tree, pieces, .. } = self;
        let tails = &mut *draft.tails.borrow_mut();
        if tails.take_break() {
            // Any of the tables may double before the next break.
            let (wanted, allowed) = (2 * tails.memory(), tails.allowance);
            if wanted > allowed && wanted <= MOST_MEMORY && grant(wanted - allowed) {
                tails.allowance = wanted;
            } else if wanted > allowed || tails.store.is_empty() {
                tails.forget(pieces);
            }
            return Below::Later;
        }
        let source =
            Source { tree, collections: self.collections.as_ref().unwrap_or(&tree.menu), pieces };
        let rules = &tree.vocabulary.rules;
        // A line's first word has no separator, and a sequence's tails may depend on its beginning.
        let is_bound = rules.ordered && (rules.no_repeats || draft.owed > 0);
        let copies =
            draft.rest.letters == 0 && draft.owed == 0 || !draft.path.is_empty() && !is_bound;
        if !copies {
            let is_dead = tails.is_dead(&source, draft.rest, 0);
            return if is_dead { Below::Tails(Store::NONE) } else { Below::More };
        }
        let run = tails.meet(&source, draft.rest);
        run.map_or(Below::More, |run| Below::Tails(tails.store.from(run, tree.resume(draft))))
    }
}

struct Writer<'a, const N: usize> {
    scout: &'a Scout<N>,
    control: &'a Control<'a>,
    memory: Mutex<(Reservation<'a>, usize)>,
}

impl<const N: usize> Writer<'_, N> {
    /// The tails can make do with any amount, so they leave most of the limit to the output.
    fn grant(&self, more: usize) -> bool {
        let (reservation, held) = &mut *self.memory.lock().unwrap_or_else(PoisonError::into_inner);
        let total = *held + more;
        let granted =
            self.control.affordable(2 * total) == 2 * total && reservation.resize(total).is_ok();
        *held = if granted { total } else { *held };
        granted
    }
}

impl<const N: usize> Goal<Tree<N>> for Writer<'_, N> {
    #[inline(always)]
    fn visit(
        &self,
        tree: &Tree<N>,
        draft: &Draft<N>,
        _: &mut Option<i64>,
        batch: &mut Batch,
    ) -> Visit {
        match self.scout.look(draft, |more| self.grant(more)) {
            Below::Later => Visit::Pause,
            Below::More => Visit::Descend,
            Below::Tails(run) if run.is_empty() => Visit::Skip,
            Below::Tails(run) => {
                let Tails { store, head, .. } = &mut *draft.tails.borrow_mut();
                head.clear();
                self.scout.pieces.begin(tree.words(draft), head);
                batch.record_lines(|out| {
                    store.join(head, &run, out);
                    run.len()
                });
                Visit::Skip
            }
        }
    }

    #[inline(always)]
    fn satisfied(&self, batch: &Batch) -> bool {
        batch.is_full()
    }
}

pub(super) fn write<const N: usize>(
    vocabulary: &Arc<Vocabulary>,
    control: &Control,
    listing: &mut Listing,
    format: LineFormat,
) -> Result<Listed> {
    if control.plain() {
        let tree = Tree::<N>::plain(vocabulary, control)?;
        let pieces = Pieces::new(vocabulary, format, control)?;
        return control.write(&tree, listing, |draft, out| {
            pieces.begin(tree.words(draft), out);
            out.extend_from_slice(pieces.close());
        });
    }
    let scout = Scout::<N>::new(vocabulary, format, control)?;
    let writer = Writer { scout: &scout, control, memory: Mutex::new((control.reserve(0)?, 0)) };
    control.write_job(&WalkJob::new(&scout.tree, writer, control)?, listing)
}
