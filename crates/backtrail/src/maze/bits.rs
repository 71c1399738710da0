//! A bit for each cell.

use std::ops::Range;

/// A row of bits that can be read 64 at a time from any of them.
#[derive(Clone, Debug)]
pub(super) struct Bits {
    /// Zeros follow the last bit, to the end of a spare word.
    words: Vec<u64>,
    len: usize,
}

pub(super) const GLANCE: usize = 56;

/// A word whose lowest `count` bits are set, for a count from 1 up.
#[inline(always)]
pub(super) fn lowest(count: usize) -> u64 {
    u64::MAX >> 64usize.saturating_sub(count)
}

/// The positions of the bits that are set in `word`.
#[inline(always)]
pub(super) fn ones(mut word: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (word != 0).then(|| word.trailing_zeros() as usize)?;
        word &= word - 1;
        Some(at)
    })
}

impl Bits {
    pub fn zeros(len: usize) -> Self {
        Self { words: vec![0; len / 64 + 2], len }
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> bool {
        self.words[at / 64] >> (at % 64) & 1 != 0
    }

    #[inline(always)]
    pub fn set(&mut self, at: usize, bit: bool) {
        let word = &mut self.words[at / 64];
        *word = *word & !(1 << (at % 64)) | u64::from(bit) << (at % 64);
    }

    /// The 64 bits from `at` on, the first of them lowest.
    #[inline(always)]
    pub fn window(&self, at: usize) -> u64 {
        let (high, low) = (self.words[at / 64 + 1], self.words[at / 64]);
        ((u128::from(high) << 64 | u128::from(low)) >> (at % 64)) as u64
    }

    /// Like a [`window`](Self::window) but quicker, and only its first [`GLANCE`] bits are sure
    /// to be filled in.
    #[inline(always)]
    pub fn glance(&self, at: usize) -> u64 {
        if cfg!(target_endian = "big") {
            return self.window(at);
        }
        let bytes: &[u8] = bytemuck::cast_slice(&self.words);
        bytemuck::pod_read_unaligned::<u64>(&bytes[at / 8..at / 8 + 8]) >> (at % 8)
    }

    /// Sets the bits from `at` on that are set in `window`.
    #[inline(always)]
    pub fn add(&mut self, at: usize, window: u64) {
        let wide = u128::from(window) << (at % 64);
        self.words[at / 64 + 1] |= (wide >> 64) as u64;
        self.words[at / 64] |= wide as u64;
    }

    /// Sets the bit of each item that passes `test`, the first item's being `at`.
    #[inline]
    pub fn add_where<T>(&mut self, at: usize, items: &[T], test: impl Fn(&T) -> bool) {
        for (index, items) in items.chunks(64).enumerate() {
            let mut flags = [0; 64];
            flags.iter_mut().zip(items).for_each(|(flag, item)| *flag = u8::from(test(item)));
            // The product gathers the low bits of eight bytes in the top one.
            let gather = |eight: &[u8; 8]| {
                u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56
            };
            let eights = flags.as_chunks().0.iter().rev();
            self.add(at + 64 * index, eights.fold(0, |word, eight| word << 8 | gather(eight)));
        }
    }

    pub fn fill(&mut self, range: Range<usize>, bit: bool) {
        let mut at = range.start;
        while at < range.end {
            let mask = lowest(range.end - at) << (at % 64);
            let word = &mut self.words[at / 64];
            *word = if bit { *word | mask } else { *word & !mask };
            at = (at | 63) + 1;
        }
    }

    /// Sets the bits from `at` on that are set in this `range` of `other`.
    pub fn add_from(&mut self, at: usize, other: &Self, range: Range<usize>) {
        for from in range.clone().step_by(64) {
            self.add(at + from - range.start, other.window(from) & lowest(range.end - from));
        }
    }

    /// Mixes each word with that of `other`. Two zeros must make a zero.
    pub fn combine(&mut self, other: &Self, mix: impl Fn(u64, u64) -> u64) {
        self.words
            .iter_mut()
            .zip(&other.words)
            .for_each(|(word, &other)| *word = mix(*word, other));
    }

    /// The first position in `range` that holds `bit`.
    pub fn first(&self, range: Range<usize>, bit: bool) -> Option<usize> {
        self.matches(range, bit).next().map(|(at, found)| at + found.trailing_zeros() as usize)
    }

    /// The last one.
    pub fn last(&self, range: Range<usize>, bit: bool) -> Option<usize> {
        self.matches(range, bit).next_back().map(|(at, found)| at + found.ilog2() as usize)
    }

    /// The windows of `range` that hold `bit`, each with a one where it does.
    fn matches(
        &self,
        range: Range<usize>,
        bit: bool,
    ) -> impl DoubleEndedIterator<Item = (usize, u64)> {
        range.clone().step_by(64).filter_map(move |at| {
            let found =
                if bit { self.window(at) } else { !self.window(at) } & lowest(range.end - at);
            (found != 0).then_some((at, found))
        })
    }

    /// The positions of the bits that are set.
    pub fn ones(&self) -> impl Iterator<Item = usize> {
        let words = self.words().iter().enumerate();
        words.flat_map(|(index, &word)| ones(word).map(move |bit| 64 * index + bit))
    }

    pub fn words(&self) -> &[u64] {
        &self.words[..self.len.div_ceil(64)]
    }

    /// The word that holds bit `at`.
    #[inline(always)]
    pub fn word(&self, at: usize) -> u64 {
        self.words[at / 64]
    }
}
