//! The kinds of number that a count is tried in, from the fastest to the roomiest.

use fearless_simd::{f64x8, prelude::*, u64x8};
use num_bigint::BigUint;

/// A row is added this many cells at a time.
pub(super) const LANES: usize = 8;

pub(super) trait Number: Clone + Default + Send + Sync {
    /// The memory that one takes.
    const BYTES: usize = size_of::<Self>();

    fn from_big(number: &BigUint) -> Self;

    fn add_product(&mut self, one: &Self, other: &Self);

    /// Adds `weight` times the cells `from` to the cells `to`, where the mask is all ones.
    fn add_lanes<S: Simd>(simd: S, to: &mut [Self], from: &[Self], weight: &Self, mask: u64x8<S>);
}

/// Counts only add and multiply, so no step towards a total below 2⁵³ is rounded.
impl Number for f64 {
    fn from_big(number: &BigUint) -> Self {
        number.iter_u64_digits().rev().fold(0.0, |high, low| high * 2f64.powi(64) + low as f64)
    }

    #[inline(always)]
    fn add_product(&mut self, one: &Self, other: &Self) {
        *self += one * other;
    }

    #[inline(always)]
    fn add_lanes<S: Simd>(simd: S, to: &mut [Self], from: &[Self], weight: &Self, mask: u64x8<S>) {
        let from: f64x8<S> = (f64x8::from_slice(simd, from).bitcast::<u64x8<S>>() & mask).bitcast();
        (f64x8::from_slice(simd, to) + from * *weight).store_slice(to);
    }
}

/// The last 64 bits of a count.
impl Number for u64 {
    fn from_big(number: &BigUint) -> Self {
        number.iter_u64_digits().next().unwrap_or(0)
    }

    #[inline(always)]
    fn add_product(&mut self, one: &Self, other: &Self) {
        *self = self.wrapping_add(one.wrapping_mul(*other));
    }

    #[inline(always)]
    fn add_lanes<S: Simd>(simd: S, to: &mut [Self], from: &[Self], weight: &Self, mask: u64x8<S>) {
        let from = u64x8::from_slice(simd, from) & mask;
        (u64x8::from_slice(simd, to) + from * *weight).store_slice(to);
    }
}

impl Number for BigUint {
    const BYTES: usize = 128;

    fn from_big(number: &BigUint) -> Self {
        number.clone()
    }

    fn add_product(&mut self, one: &Self, other: &Self) {
        *self += one * other;
    }

    fn add_lanes<S: Simd>(_: S, to: &mut [Self], from: &[Self], weight: &Self, mask: u64x8<S>) {
        for lane in (0..LANES).filter(|&lane| mask[lane] != 0 && from[lane] != Self::ZERO) {
            to[lane].add_product(&from[lane], weight);
        }
    }
}

/// The number whose last 64 bits are `low` and which is within 2⁶³ of `rough`.
pub(super) fn restore(rough: f64, low: u64) -> BigUint {
    let rough = rough as u128;
    rough.wrapping_add_signed((low.wrapping_sub(rough as u64) as i64).into()).into()
}
