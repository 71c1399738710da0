//! Numbering the halves of a grid's frontier.
//!
//! A half is read from the grid's edge inwards. Each symbol rises by one, falls by one or stays
//! level, and the half's *height* is where it ends.

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symbol {
    Blank,
    Open,
    Close,
}

pub(super) const SYMBOLS: [Symbol; 3] = [Symbol::Blank, Symbol::Open, Symbol::Close];

impl Symbol {
    pub fn rise(self) -> isize {
        [0, 1, -1][self as usize]
    }
}

pub(super) fn height(half: &[Symbol]) -> isize {
    half.iter().map(|symbol| symbol.rise()).sum()
}

/// How many halves there are of each length and height.
pub(super) struct Halves {
    counts: Vec<Vec<usize>>,
    depth: isize,
}

impl Halves {
    /// The halves that never fall more than `depth` below zero.
    pub fn new(longest: usize, depth: usize) -> Self {
        let (empty, depth) = ([vec![0; depth], vec![1]].concat(), depth as isize);
        let mut halves = Self { counts: vec![empty], depth };
        for length in 1..=longest {
            let count = |height: isize| {
                SYMBOLS.iter().map(|last| halves.count(length - 1, height - last.rise())).sum()
            };
            let counts = (-depth..=length as isize).map(count).collect();
            halves.counts.push(counts);
        }
        halves
    }

    pub fn count(&self, length: usize, height: isize) -> usize {
        self.counts[length].get((height + self.depth) as usize).copied().unwrap_or(0)
    }

    /// The rank of the first half of this length and height that ends in `last`.
    pub fn first_ending(&self, length: usize, height: isize, last: Symbol) -> usize {
        SYMBOLS[..last as usize]
            .iter()
            .map(|earlier| self.count(length - 1, height - earlier.rise()))
            .sum()
    }

    /// Its place among those of its length and height. The innermost symbol counts most, so halves
    /// that differ only further out lie side by side.
    pub fn rank(&self, half: &[Symbol]) -> usize {
        let (mut height, mut rank) = (0, 0);
        for (length, &symbol) in (1..).zip(half) {
            height += symbol.rise();
            rank += self.first_ending(length, height, symbol);
        }
        rank
    }

    /// Every half of this length, by height and then by rank.
    pub fn all(&self, length: usize) -> Vec<Vec<Symbol>> {
        let mut all = Vec::new();
        for top in -self.depth..=length as isize {
            all.extend((0..self.count(length, top)).map(|mut rank| {
                let (mut half, mut height) = (vec![Symbol::Blank; length], top);
                for at in (0..length).rev() {
                    let begins = |last| self.first_ending(at + 1, height, last);
                    half[at] = SYMBOLS
                        .into_iter()
                        .rfind(|&last| begins(last) <= rank)
                        .unwrap_or(Symbol::Blank);
                    (rank, height) = (rank - begins(half[at]), height - half[at].rise());
                }
                half
            }));
        }
        all
    }
}

/// Where the bracket that matches the one at `at` stands, unless that one is still open.
pub(super) fn partner(half: &[Symbol], at: usize) -> Option<usize> {
    let mut depth = 0;
    let balances = |&other: &usize| {
        depth += half[other].rise();
        depth == 0
    };
    if half[at] == Symbol::Open {
        (at..half.len()).find(balances)
    } else {
        (0..=at).rev().find(balances)
    }
}
