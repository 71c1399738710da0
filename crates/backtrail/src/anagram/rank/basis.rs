//! Where the simplex method stands. A node inherits this from its parent, and needs few more steps.

pub(super) const LANES: usize = 16;
pub(super) type Lanes = [f32; LANES];

/// Amounts and slopes smaller than this are taken for rounding errors.
pub(super) const NEGLIGIBLE: f32 = 1e-3;

/// A price for each letter, and as many words that cost just what their letters do.
#[derive(Clone)]
pub(super) struct Basis {
    pub prices: Vec<f32>,
    /// The word in each slot. At first there is none.
    pub words: Vec<Option<u32>>,
    /// For each letter in turn, the amount of each slot's word that would spell that letter alone.
    inverse: Vec<Lanes>,
}

/// What it takes of each slot's word to spell some letters.
#[derive(Default)]
pub(super) struct Amounts {
    amounts: Vec<Lanes>,
    /// The squared length of each slot's direction.
    norms: Vec<Lanes>,
}

impl Basis {
    pub fn new(rows: usize) -> Self {
        let width = rows.div_ceil(LANES);
        let mut inverse = vec![[0.0; LANES]; rows * width];
        for row in 0..rows {
            inverse.as_flattened_mut()[row * width * LANES + row] = 1.0;
        }
        Self { prices: vec![0.0; rows], words: vec![None; rows], inverse }
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.inverse[..]) + 12 * self.prices.len()
    }

    #[inline(always)]
    fn width(&self) -> usize {
        self.prices.len().div_ceil(LANES)
    }

    /// How the price of the letter `row` has to move for the word in `slot` alone to become dearer.
    #[inline(always)]
    pub fn direction(&self, row: usize, slot: usize) -> f32 {
        self.inverse[row * self.width() + slot / LANES][slot % LANES]
    }

    /// Works out the amounts that spell `letters`: rows, each with its count.
    #[inline(always)]
    pub fn spell(&self, letters: impl Iterator<Item = (usize, f32)> + Clone, into: &mut Amounts) {
        into.amounts.clear();
        into.norms.clear();
        for part in 0..self.width() {
            let (mut amounts, mut norms) = ([0.0; LANES], [NEGLIGIBLE; LANES]);
            for (row, count) in letters.clone() {
                let each = self.inverse[row * self.width() + part];
                amounts = add_scaled(amounts, each, count);
                norms = std::array::from_fn(|lane| norms[lane] + each[lane] * each[lane]);
            }
            into.amounts.push(amounts);
            into.norms.push(norms);
        }
    }

    /// Puts `word`, which the present words spell in these `amounts`, in `slot`. Only the letters
    /// in `rows` are kept up to date.
    #[inline(always)]
    pub fn exchange(&mut self, slot: usize, word: u32, amounts: &mut Amounts, rows: &[usize]) {
        let (pivot, width) = (amounts.of(slot), self.width());
        amounts.amounts.as_flattened_mut()[slot] -= 1.0;
        for &row in rows {
            let factor = -self.direction(row, slot) / pivot;
            for (each, &amounts) in self.inverse[row * width..].iter_mut().zip(&amounts.amounts) {
                *each = add_scaled(*each, amounts, factor);
            }
        }
        self.words[slot] = Some(word);
    }
}

impl Amounts {
    #[inline(always)]
    pub fn of(&self, slot: usize) -> f32 {
        self.amounts.as_flattened()[slot]
    }

    /// Of the slots whose amount is negative, or whose word is used though it is not `allowed`, the
    /// one that promises the steepest rise.
    #[inline(always)]
    pub fn worst(&self, allowed: &[[bool; LANES]]) -> Option<usize> {
        // Positive numbers compare as their bits do, and the last eight can be spared for the slot.
        let mut keys = [0u32; LANES];
        for (part, ((amounts, norms), allowed)) in
            self.amounts.iter().zip(&self.norms).zip(allowed).enumerate()
        {
            for lane in 0..LANES {
                let amount = amounts[lane];
                let is_wrong = (amount < -NEGLIGIBLE) | (amount > NEGLIGIBLE) & !allowed[lane];
                let slope = (amount * amount / norms[lane]).to_bits() & !0xff | 0x100;
                let key = slope | (LANES * part + lane) as u32;
                keys[lane] = keys[lane].max(key & u32::from(is_wrong).wrapping_neg());
            }
        }
        keys.into_iter().max().filter(|&key| key > 0).map(|key| key as usize & 0xff)
    }
}

/// Not fused, so that every processor rounds alike.
#[inline(always)]
pub(super) fn add_scaled(sum: Lanes, lanes: Lanes, factor: f32) -> Lanes {
    std::array::from_fn(|lane| sum[lane] + lanes[lane] * factor)
}
