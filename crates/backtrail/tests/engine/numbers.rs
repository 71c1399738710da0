//! Even trees, in which every share and bound can be worked out by hand.

use std::{
    ops::Range,
    sync::{
        Arc,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use backtrail::{Fingerprint, Optimize, Problem};

/// Every number with this many digits, in order. It stops its search on reaching `stop_at`.
#[derive(Default)]
pub struct Numbers {
    pub base: u64,
    pub digits: u32,
    pub stop_at: Option<u64>,
    pub flag: Arc<AtomicBool>,
    /// A fingerprint that does not tell these numbers from others.
    pub name: Option<&'static str>,
    /// How many choices have been made.
    pub steps: AtomicU64,
}

impl Numbers {
    pub fn new(base: u64, digits: u32) -> Self {
        Self { base, digits, ..Self::default() }
    }

    pub fn vast() -> Self {
        Self::new(10, 18)
    }
}

impl Problem for Numbers {
    /// The digits so far, and how many are left.
    type State = (u64, u32);
    type Choice = u64;
    type Cursor = Range<u64>;

    fn root(&self) -> (u64, u32) {
        (0, self.digits)
    }
    fn is_solution(&self, &(_, left): &(u64, u32)) -> bool {
        left == 0
    }
    fn cursor(&self, _: &(u64, u32)) -> Range<u64> {
        0..self.base
    }
    fn next(&self, _: &(u64, u32), digits: &mut Range<u64>) -> Option<u64> {
        digits.next()
    }
    fn choose(&self, state: &mut (u64, u32), digit: u64) {
        *state = (state.0 * self.base + digit, state.1 - 1);
        self.steps.fetch_add(1, Relaxed);
        if state.1 == 0 && Some(state.0) == self.stop_at {
            self.flag.store(true, Relaxed);
        }
    }
    fn undo(&self, state: &mut (u64, u32), _: u64) {
        *state = (state.0 / self.base, state.1 + 1);
    }
    fn fingerprint(&self) -> Option<Fingerprint> {
        let own = Fingerprint::new("numbers").number(self.base).number(self.digits.into());
        Some(self.name.map_or(own, Fingerprint::new))
    }
}

/// The same numbers, where the best is the nearest to `goal`, with a bound that is too high by
/// `slack` for each digit left.
#[derive(Default)]
pub struct Nearest {
    pub numbers: Numbers,
    pub goal: u64,
    pub slack: i64,
}

impl Problem for Nearest {
    type State = (u64, u32);
    type Choice = u64;
    type Cursor = Range<u64>;
    const COSTLY: bool = true;

    fn root(&self) -> (u64, u32) {
        self.numbers.root()
    }
    fn is_solution(&self, state: &(u64, u32)) -> bool {
        self.numbers.is_solution(state)
    }
    fn cursor(&self, state: &(u64, u32)) -> Range<u64> {
        self.numbers.cursor(state)
    }
    fn next(&self, _: &(u64, u32), digits: &mut Range<u64>) -> Option<u64> {
        digits.next()
    }
    fn choose(&self, state: &mut (u64, u32), digit: u64) {
        self.numbers.choose(state, digit);
    }
    fn undo(&self, state: &mut (u64, u32), digit: u64) {
        self.numbers.undo(state, digit);
    }
}

impl Optimize for Nearest {
    fn score(&self, &(number, _): &(u64, u32)) -> i64 {
        -(number.abs_diff(self.goal) as i64)
    }
    fn bound(&self, &(digits, left): &(u64, u32)) -> i64 {
        let span = self.numbers.base.pow(left);
        self.score(&(self.goal.clamp(digits * span, digits * span + span - 1), 0))
            + self.slack * i64::from(left)
    }
}

impl Optimize for Numbers {
    fn score(&self, &(number, _): &(u64, u32)) -> i64 {
        (number % 7) as i64
    }
}
