//! The order of a search for the fewest trolls.

use std::{collections::VecDeque, mem};

/// Hands out everything behind no troll, then behind one, and so on. The cost lies on the cell
/// entered, so the first step into a cell is always a cheapest one.
#[derive(Default)]
pub(super) struct Flood {
    now: VecDeque<u32>,
    later: VecDeque<u32>,
    /// The trolls on the way to the latest cell handed out, its own included.
    pub trolls: u32,
}

impl Flood {
    /// Begins afresh from these cells.
    pub fn begin(&mut self, cells: &[u32]) {
        self.now.clear();
        self.later.clear();
        self.now.extend(cells);
        self.trolls = 0;
    }

    /// Adds a cell beside the latest.
    #[inline(always)]
    pub fn push(&mut self, cell: u32, is_troll: bool) {
        (if is_troll { &mut self.later } else { &mut self.now }).push_back(cell);
    }

    #[inline(always)]
    pub fn pop(&mut self) -> Option<u32> {
        if self.now.is_empty() {
            mem::swap(&mut self.now, &mut self.later);
            self.trolls += 1;
        }
        self.now.pop_front()
    }

    pub fn bytes(&self) -> usize {
        4 * (self.now.capacity() + self.later.capacity())
    }
}
