//! A walk that keeps its path as text, since one path differs from the next only near its end.

use crate::{Fingerprint, Problem};

/// Short texts are copied whole, whatever their length.
const SHORT: usize = 16;
/// For a map with more places, a table of their texts would cost more than it saves.
const MOST_TABULATED: usize = 1 << 14;

pub(super) struct Spelled<'a, P> {
    walk: P,
    spell: &'a (dyn Fn(u32, &mut Vec<u8>) + Sync),
    /// Each place's text and its length; the length is 0 if it is not short.
    table: Vec<([u8; SHORT], u8)>,
}

pub(super) struct Line<S> {
    pub state: S,
    pub text: Vec<u8>,
    /// Where the text of each place after the first begins.
    starts: Vec<usize>,
}

impl<'a, P: Problem<State: AsRef<[u32]>>> Spelled<'a, P> {
    pub fn new(walk: P, places: usize, spell: &'a (dyn Fn(u32, &mut Vec<u8>) + Sync)) -> Self {
        let entry = |place| {
            let mut text = Vec::new();
            spell(place, &mut text);
            let length = if text.len() <= SHORT { text.len() as u8 } else { 0 };
            (std::array::from_fn(|at| text.get(at).copied().unwrap_or(0)), length)
        };
        let tabulated = if places <= MOST_TABULATED { places as u32 } else { 0 };
        Self { walk, spell, table: (0..tabulated).map(entry).collect() }
    }

    #[inline(always)]
    fn spell_end(&self, line: &mut Line<P::State>) {
        let (path, start) = (line.state.as_ref(), line.text.len());
        let place = path[path.len() - 1];
        match self.table.get(place as usize) {
            Some((text, length @ 1..)) => {
                line.text.extend_from_slice(text);
                line.text.truncate(start + usize::from(*length));
            }
            _ => (self.spell)(place, &mut line.text),
        }
    }
}

impl<P: Problem<State: AsRef<[u32]>>> Problem for Spelled<'_, P> {
    type State = Line<P::State>;
    type Choice = P::Choice;
    type Cursor = P::Cursor;
    const COSTLY: bool = P::COSTLY;

    fn root(&self) -> Self::State {
        let mut line = Line { state: self.walk.root(), text: Vec::new(), starts: Vec::new() };
        self.spell_end(&mut line);
        line
    }

    #[inline(always)]
    fn is_solution(&self, line: &Self::State) -> bool {
        self.walk.is_solution(&line.state)
    }

    #[inline(always)]
    fn cursor(&self, line: &Self::State) -> P::Cursor {
        self.walk.cursor(&line.state)
    }

    #[inline(always)]
    fn next(&self, line: &Self::State, cursor: &mut P::Cursor) -> Option<P::Choice> {
        self.walk.next(&line.state, cursor)
    }

    #[inline(always)]
    fn choose(&self, line: &mut Self::State, choice: P::Choice) {
        self.walk.choose(&mut line.state, choice);
        line.starts.push(line.text.len());
        self.spell_end(line);
    }

    #[inline(always)]
    fn undo(&self, line: &mut Self::State, choice: P::Choice) {
        self.walk.undo(&mut line.state, choice);
        line.text.truncate(line.starts.pop().unwrap_or(0));
    }

    fn bytes(&self, line: &Self::State) -> usize {
        self.walk.bytes(&line.state) + line.text.capacity() + 8 * line.starts.capacity()
    }

    fn fingerprint(&self) -> Option<Fingerprint> {
        self.walk.fingerprint()
    }
}
