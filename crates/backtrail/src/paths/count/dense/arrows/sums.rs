//! Arithmetic on rectangles of residues, in vectors. Arrays have a vector to spare at their end.

use fearless_simd::{f32x16, i32x16, prelude::*, u32x16};

use super::layout::Rows;
use crate::{Stop, paths::count::dense::tile::transposed, search::Pacer};

pub(super) const LANES: usize = 16;
/// The most numbers to go through between two polls.
const STRETCH: usize = 1 << 16;

/// A rectangle times a power of `i`.
pub(super) struct Term {
    pub rows: Rows,
    pub power: u8,
}

/// The numbers modulo `i² + 1`. Zero may also appear as the modulus itself.
#[derive(Clone, Copy)]
pub(super) struct Ring {
    i: u32,
    modulus: u32,
    ratio: f32,
}

impl Ring {
    /// Below 2³¹, so that a sum of two residues fits a lane.
    pub fn moduli() -> impl Iterator<Item = u64> {
        (2..=i32::MAX.isqrt() as u64).rev().map(|i| i * i + 1)
    }

    pub fn new(modulus: u64) -> Self {
        let i = modulus.isqrt();
        Self { i: i as u32, modulus: modulus as u32, ratio: (i as f64 / modulus as f64) as f32 }
    }

    /// A number of up to twice the modulus, as a residue.
    #[inline(always)]
    fn reduced<S: Simd>(self, numbers: u32x16<S>) -> u32x16<S> {
        numbers.min(numbers - self.modulus)
    }

    #[inline(always)]
    fn turned<S: Simd>(self, simd: S, mut numbers: u32x16<S>, power: u8) -> u32x16<S> {
        if power & 1 == 1 {
            // The quotient is below 2¹⁶, so floats miss it by far less than the half taken off.
            let quotients = numbers.cast_signed().to_float::<f32x16<S>>() * self.ratio - 0.5;
            let quotients = quotients.to_int::<i32x16<S>>().cast_unsigned();
            numbers = self.reduced(numbers * self.i - quotients * self.modulus);
        }
        if power & 2 == 2 { u32x16::splat(simd, self.modulus) - numbers } else { numbers }
    }

    /// Sets a rectangle of the size `[rows, columns]` to the sum of `terms`.
    #[inline(always)]
    pub fn sum<S: Simd>(
        self,
        simd: S,
        (source, terms): (&[u32], &[Term]),
        (target, to): (&mut [u32], Rows),
        [rows, columns]: [usize; 2],
        pacer: &mut Pacer,
    ) -> Result<(), Stop> {
        for row in 0..rows {
            for column in (0..columns).step_by(LANES) {
                if column % STRETCH == 0 {
                    pacer.tick()?;
                }
                let mut sum = u32x16::splat(simd, 0);
                for term in terms {
                    let numbers = load(simd, source, term.rows.at(row, column));
                    sum = self.reduced(sum + self.turned(simd, numbers, term.power));
                }
                store(simd, sum, columns - column, target, to.at(row, column));
            }
        }
        Ok(())
    }
}

/// Copies a matrix of the size `[rows, columns]`, turned over.
#[inline(always)]
pub(super) fn transpose<S: Simd>(
    simd: S,
    (source, from): (&[u32], Rows),
    (target, to): (&mut [u32], Rows),
    [rows, columns]: [usize; 2],
    pacer: &mut Pacer,
) -> Result<(), Stop> {
    for top in (0..rows).step_by(LANES) {
        pacer.tick()?;
        for left in (0..columns).step_by(LANES) {
            let mut tile = [u32x16::splat(simd, 0); LANES];
            for (row, numbers) in (top..rows).zip(&mut tile) {
                *numbers = load(simd, source, from.at(row, left));
            }
            for (column, numbers) in (left..columns).zip(transposed(tile)) {
                store(simd, numbers, rows - top, target, to.at(column, top));
            }
        }
    }
    Ok(())
}

#[inline(always)]
fn load<S: Simd>(simd: S, array: &[u32], at: usize) -> u32x16<S> {
    u32x16::from_slice(simd, &array[at..at + LANES])
}

/// Stores no more lanes than there is `room` for.
#[inline(always)]
fn store<S: Simd>(simd: S, mut numbers: u32x16<S>, room: usize, array: &mut [u32], at: usize) {
    if room < LANES {
        let lanes = u32x16::from_fn(simd, |lane| lane as u32);
        numbers = lanes.simd_lt(room as u32).select(numbers, load(simd, array, at));
    }
    numbers.store_slice(&mut array[at..at + LANES]);
}
