//! Counting modulo several numbers. Each number in a sweep then fits a vector's lane, and each
//! thread has a sweep of its own.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use num_integer::Integer;

use super::Grid;
use crate::{BigUint, Stop, search::Control};

/// Numbers without common factors, whose product exceeds a grid's count.
pub(super) struct Moduli {
    moduli: Vec<u64>,
    rows: usize,
}

impl Moduli {
    /// Takes the first `candidates` that serve. There must be enough of them.
    pub fn new(
        grid: &Grid,
        mut candidates: impl Iterator<Item = u64>,
        control: &Control,
    ) -> Result<Self, Stop> {
        let (mut moduli, mut product) = (Vec::new(), BigUint::from(1u8));
        while product.bits() <= grid.cycles as u64 + 1 {
            control.check()?;
            let is_coprime =
                |&candidate: &u64| (&product % candidate).gcd(&candidate.into()).bits() == 1;
            let modulus = candidates.find(is_coprime).expect("there are enough candidates");
            product *= modulus;
            moduli.push(modulus);
        }
        Ok(Self { moduli, rows: grid.height() })
    }

    /// Each thread makes a `sweeper` of about `bytes`, which finds the count's residue for one
    /// modulus after another and tells of each row that it has swept.
    pub fn count<S: FnMut(u64, &dyn Fn()) -> Result<u64, Stop>>(
        &self,
        threads: usize,
        bytes: usize,
        control: &Control,
        report: &(dyn Fn(f64) + Sync),
        sweeper: impl Fn() -> S + Sync,
    ) -> Result<BigUint, Stop> {
        let threads = (control.affordable(threads.min(self.moduli.len()) * bytes) / bytes).max(1);
        let _memory = control.reserve(threads * bytes)?;
        let (next, rows) = (AtomicUsize::new(0), AtomicUsize::new(0));
        let row_done =
            || report(rows.fetch_add(1, Relaxed) as f64 / (self.moduli.len() * self.rows) as f64);
        let work = || {
            let (mut sweep, mut residues) = (sweeper(), Vec::new());
            while let Some(&modulus) = self.moduli.get(next.fetch_add(1, Relaxed)) {
                residues.push((sweep(modulus, &row_done)?, modulus));
            }
            Ok::<_, Stop>(residues)
        };
        let residues: Vec<_> =
            control.together(threads, work).into_iter().collect::<Result<_, _>>()?;
        Ok(chinese_remainder(&residues.concat()))
    }
}

/// The least number with these residues, for moduli without common factors.
fn chinese_remainder(residues: &[(u64, u64)]) -> BigUint {
    let (mut number, mut product) = (BigUint::ZERO, BigUint::from(1u8));
    for &(residue, modulus) in residues {
        let big = BigUint::from(modulus);
        let inverse = (&product % modulus).modinv(&big).expect("the moduli have no common factor");
        let missing = (&big + residue - &number % modulus) * inverse % modulus;
        number += &product * missing;
        product *= modulus;
    }
    number
}
