//! Where each state lies in an array.
//!
//! A state is the arrows behind the current cell, its status, and the arrows ahead. There is a
//! matrix for each status and each height behind. The arrows nearest the cell count most in a
//! half's rank, so a step moves whole rectangles.

use super::rules::{STATUSES, Status};
use crate::paths::count::dense::halves::Halves;

pub(super) struct Layout<'a> {
    pub halves: &'a Halves,
    /// How many arrows are behind, and how many ahead.
    pub lengths: [usize; 2],
    /// The sum of all the arrows: 1 between the two ends, and otherwise 0.
    pub total: isize,
    /// Which half runs along the rows.
    pub along: usize,
    /// Where each matrix begins.
    starts: Vec<usize>,
}

/// Where a rectangle's first row begins, and how far apart its rows are.
#[derive(Clone, Copy)]
pub(super) struct Rows {
    start: usize,
    pitch: usize,
}

impl Rows {
    #[inline(always)]
    pub fn at(self, row: usize, column: usize) -> usize {
        self.start + row * self.pitch + column
    }
}

impl<'a> Layout<'a> {
    pub fn new(halves: &'a Halves, lengths: [usize; 2], total: isize, along: usize) -> Self {
        let mut layout = Self { halves, lengths, total, along, starts: Vec::new() };
        let areas = layout.matrices().map(|(_, at)| layout.size(at).iter().product::<usize>());
        layout.starts =
            areas.scan(0, |end, area| Some(std::mem::replace(end, *end + area))).collect();
        layout
    }

    /// Each matrix's status, and its heights behind and ahead.
    pub fn matrices(&self) -> impl Iterator<Item = (Status, [isize; 2])> {
        let reach = self.lengths[0] as isize;
        STATUSES.into_iter().flat_map(move |status| {
            (-reach..=reach).map(move |behind| (status, self.heights(status, behind)))
        })
    }

    fn heights(&self, status: Status, behind: isize) -> [isize; 2] {
        [behind, self.total - status.arrow() - behind]
    }

    /// How many halves have these heights, behind and ahead.
    pub fn size(&self, heights: [isize; 2]) -> [usize; 2] {
        [0, 1].map(|half| self.halves.count(self.lengths[half], heights[half]))
    }

    /// Figures for behind and ahead, as figures for rows and columns.
    pub fn oriented(&self, pair: [usize; 2]) -> [usize; 2] {
        [pair[1 - self.along], pair[self.along]]
    }

    /// The part of a matrix that begins at these ranks behind and ahead.
    pub fn rows(&self, status: Status, behind: isize, ranks: [usize; 2]) -> Rows {
        let reach = self.lengths[0] as isize;
        let start = self.starts[(status as isize * (2 * reach + 1) + reach + behind) as usize];
        let pitch = self.size(self.heights(status, behind))[self.along];
        let [row, column] = self.oriented(ranks);
        Rows { start: start + row * pitch + column, pitch }
    }

    /// The state without arrows.
    pub fn blank(&self, status: Status) -> usize {
        self.rows(status, 0, [0, 0]).start
    }
}
