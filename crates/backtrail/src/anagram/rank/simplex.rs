//! A floor under the cost of spelling some letters: what it would cost with fractions of words.
//!
//! Give each letter a price, such that no word costs less than its letters. Then no anagram costs
//! less than the price of all the letters, plus each of its words' excess. The dual simplex method
//! raises the prices. It is only a guide: the floor is worked out afresh from whatever prices it has
//! reached, less all that rounding could have added.
//!
//! The programs are tiny and there are millions of them, so a general solver would spend longer
//! setting one up than this takes to solve it.

use super::{
    basis::{Amounts, Basis, LANES, Lanes, NEGLIGIBLE, add_scaled},
    columns::Columns,
};
use crate::{
    Stop,
    search::{Control, Pacer, Reservation},
    simd::vectorized,
};

/// When a word undercuts the prices by this much, errors have piled up and a basis is given up.
const DRIFT: f32 = 2.0;
/// Beyond this, prices could overflow.
const DEAREST: f32 = 1e15;
/// Added to each excess, so that of words that tie the one with the steepest slope wins.
const NUDGE: f32 = 0.01;

/// A word that may still be taken.
#[derive(Clone, Copy)]
pub(super) struct Candidate {
    pub word: u32,
    /// How much more it costs than its letters; if the fractions use it, minus its amount.
    pub excess: f32,
}

/// One thread's scratch space.
pub(super) struct Simplex<'a> {
    columns: &'a Columns,
    /// The rows that something is left of.
    rows: Vec<usize>,
    /// For each group of candidates: their costs, then their counts of each of those rows.
    tiles: Vec<Lanes>,
    excesses: Vec<Lanes>,
    /// For each of the rows, minus its price, and the direction in which the price is to move.
    factors: Vec<(f32, f32)>,
    /// Whether each slot's word is a candidate.
    allowed: Vec<bool>,
    amounts: Amounts,
    /// Roughly in nanoseconds, but the same on every run.
    pub work: u64,
    pub pacer: Pacer<'a>,
    control: &'a Control<'a>,
    memory: Reservation<'a>,
}

/// What a look at every candidate shows.
struct Survey {
    least_excess: f32,
    /// How far the prices can move, and the position of the candidate that stops them.
    stop: Option<(f32, usize)>,
}

impl<'a> Simplex<'a> {
    pub fn new(columns: &'a Columns, control: &'a Control) -> Result<Self, Stop> {
        let (rows, tiles, excesses, factors, allowed, amounts, work) = Default::default();
        let (pacer, memory) = (control.pacer(), control.reserve(0)?);
        Ok(Self {
            columns,
            rows,
            tiles,
            excesses,
            factors,
            allowed,
            amounts,
            work,
            pacer,
            control,
            memory,
        })
    }

    /// A floor under the cost of spelling `left` with the candidates, all of which fit it. Unless
    /// that is above `room`, their excesses are brought up to date.
    pub fn floor(
        &mut self,
        basis: &mut Basis,
        left: &[f32],
        candidates: &mut [Candidate],
        room: f64,
    ) -> Result<f64, Stop> {
        self.load(basis, left, candidates)?;
        let level = self.control.level();
        let floor = vectorized!(level, _simd => self.raise(basis, left, candidates, room))?;
        if floor <= room {
            for (candidate, excess) in candidates.iter_mut().zip(self.excesses.as_flattened()) {
                candidate.excess = excess.max(0.0);
                let slot =
                    slot_of(basis, *candidate).filter(|&at| self.amounts.of(at) > NEGLIGIBLE);
                candidate.excess = slot.map_or(candidate.excess, |slot| -self.amounts.of(slot));
            }
        }
        Ok(floor)
    }

    fn load(&mut self, basis: &Basis, left: &[f32], candidates: &[Candidate]) -> Result<(), Stop> {
        self.rows.clear();
        self.rows.extend((0..left.len()).filter(|&row| left[row] > 0.0));
        let mut line_of = [0u8; 256];
        (1..).zip(&self.rows).for_each(|(line, &row)| line_of[row] = line);

        let (height, groups) = (1 + self.rows.len(), candidates.len().div_ceil(LANES));
        self.tiles.clear();
        if height * groups > self.tiles.capacity() {
            self.memory.resize((height + 1) * groups * size_of::<Lanes>())?;
            self.tiles = Vec::with_capacity(height * groups);
        }
        self.excesses.resize(groups, [0.0; LANES]);
        self.allowed.clear();
        self.allowed.resize(left.len().next_multiple_of(LANES), false);
        for group in candidates.chunks(LANES) {
            self.pacer.tick()?;
            let start = self.tiles.len();
            self.tiles.resize(start + height, [0.0; LANES]);
            let tile = &mut self.tiles[start..];
            for (lane, &candidate) in (0..LANES).zip(group) {
                tile[0][lane] = self.columns.cost(candidate.word) as f32;
                for row in self.columns.rows(candidate.word) {
                    tile[usize::from(line_of[row])][lane] += 1.0;
                }
                slot_of(basis, candidate).inspect(|&slot| self.allowed[slot] = true);
            }
        }
        self.work += 300 + 15 * candidates.len() as u64;
        Ok(())
    }

    #[inline(always)]
    fn raise(
        &mut self,
        basis: &mut Basis,
        left: &[f32],
        candidates: &[Candidate],
        room: f64,
    ) -> Result<f64, Stop> {
        // The method can go round in circles.
        let (mut steps_left, mut is_fresh) = (50 + 20 * left.len(), false);
        loop {
            // A step among many candidates is slow, and follows the quick ones of loading them.
            if candidates.len() > 4096 {
                self.pacer.poll()?
            } else {
                self.pacer.tick()?
            }
            self.work += (left.len() * (left.len() / 4 + self.excesses.len() / 2)) as u64;
            basis.spell(self.rows.iter().map(|&row| (row, left[row])), &mut self.amounts);
            let leaving = self.amounts.worst(self.allowed.as_chunks().0);
            let (slot, amount) = leaving.map_or((0, 0.0), |slot| (slot, self.amounts.of(slot)));
            let factors =
                |&row: &usize| (-basis.prices[row], amount.signum() * basis.direction(row, slot));
            self.factors.clear();
            self.factors.extend(self.rows.iter().map(factors));

            let Survey { least_excess, stop } = self.survey();
            let is_sane = self.factors.iter().all(|(price, _)| price.abs() < DEAREST);
            let floor = self.certain(left, least_excess, room);
            if is_sane && floor > room {
                return Ok(floor);
            }
            if !is_sane || least_excess < -DRIFT && !is_fresh {
                (*basis, is_fresh) = (Basis::new(left.len()), true);
                self.allowed.fill(false);
                continue;
            }
            if leaving.is_none() || steps_left == 0 {
                return Ok(floor);
            }
            steps_left -= 1;

            // If nothing stops the prices, there is no way, and they go far enough to show it.
            let step = stop.map_or((2.0 * (room - floor) as f32 + 1e3) / amount.abs(), |s| s.0);
            for (&row, (_, direction)) in self.rows.iter().zip(&self.factors) {
                basis.prices[row] += step * direction;
            }
            let Some((_, at)) = stop else {
                steps_left = 0;
                continue;
            };
            // A basis whose floor is about to pass the room has no further use.
            if floor + f64::from(step * amount.abs()) <= room + 1e2 {
                let word = candidates[at].word;
                basis.spell(self.columns.rows(word).map(|row| (row, 1.0)), &mut self.amounts);
                basis.exchange(slot, word, &mut self.amounts, &self.rows);
                self.allowed[slot] = true;
            }
        }
    }

    /// Works out each candidate's excess, and how fast moving the prices would use that up.
    #[inline(always)]
    fn survey(&mut self) -> Survey {
        let (mut least, mut ratios, mut groups) = ([0f32; LANES], [f32::MAX; LANES], [0; LANES]);
        let mut steps = [0.0; LANES];
        let tiles = self.tiles.chunks_exact(1 + self.rows.len());
        for ((tile, excesses), group) in tiles.zip(&mut self.excesses).zip(0u32..) {
            let (mut excess, mut slope) = (tile[0], [0.0; LANES]);
            for (&counts, &(price, direction)) in tile[1..].iter().zip(&self.factors) {
                excess = add_scaled(excess, counts, price);
                slope = add_scaled(slope, counts, direction);
            }
            *excesses = excess;
            for lane in 0..LANES {
                let (excess, inverse) = (excess[lane], 1.0 / slope[lane]);
                let step = if excess > 0.0 { excess * inverse } else { 0.0 };
                let ratio = step + NUDGE * inverse;
                let stops = (slope[lane] > NEGLIGIBLE) & (ratio < ratios[lane]);
                least[lane] = if excess < least[lane] { excess } else { least[lane] };
                ratios[lane] = if stops { ratio } else { ratios[lane] };
                steps[lane] = if stops { step } else { steps[lane] };
                groups[lane] = if stops { group } else { groups[lane] };
            }
        }
        // Positive numbers compare as their bits do.
        let lane = (0..LANES).min_by_key(|&lane| ratios[lane].to_bits()).unwrap_or(0);
        let stop = (steps[lane], groups[lane] as usize * LANES + lane);
        Survey {
            least_excess: -f32::from_bits(least.iter().fold(0, |m, e| e.abs().to_bits().max(m))),
            stop: (ratios[lane] < f32::MAX).then_some(stop),
        }
    }

    /// The price of what is `left`, less the most that the words of an anagram that costs at most
    /// `room` can undercut it by, with the rounding of their excesses.
    #[inline(always)]
    fn certain(&self, left: &[f32], least_excess: f32, room: f64) -> f64 {
        let (mut price, mut size, mut most_words) = (0.0, room.abs(), 0.0);
        for (&row, &(minus_price, _)) in self.rows.iter().zip(&self.factors) {
            let worth = f64::from(left[row]) * f64::from(-minus_price);
            (price, size) = (price + worth, size + worth.abs());
            most_words += left[row];
        }
        let rounding = (self.rows.len() + 1) as f64 * f64::from(f32::EPSILON) * size;
        price + f64::from(least_excess) * f64::from(most_words) - rounding
    }
}

/// Only words without an excess can be in the basis.
#[inline]
fn slot_of(basis: &Basis, Candidate { word, excess }: Candidate) -> Option<usize> {
    if excess < DRIFT { basis.words.iter().position(|&other| other == Some(word)) } else { None }
}
