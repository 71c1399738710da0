//! Taking an edge of the grid, or leaving it out: sums of whole rows, in vectors.

use fearless_simd::{prelude::*, u64x8};

use super::{
    Table, number,
    program::{Edge, Run, Side},
};
use crate::{Stop, search::Pacer, simd::Eight};

/// The most vectors to go through between two polls.
const STRETCH: usize = 1 << 12;

/// Passes `each` the runs in stretches, as their starts and length.
#[inline(always)]
fn stretches<const N: usize>(
    runs: &[Run<N>],
    pacer: &mut Pacer,
    mut each: impl FnMut([usize; N], usize),
) -> Result<(), Stop> {
    for run in runs {
        let mut done = 0;
        while done < run.length {
            pacer.tick()?;
            each(
                run.starts.map(
                    #[inline(always)]
                    |start| start + done,
                ),
                STRETCH.min(run.length - done),
            );
            done += STRETCH;
        }
    }
    Ok(())
}

#[derive(Clone, Copy)]
pub(super) struct Modular<S: Simd>(pub S, pub u64);

impl<S: Simd> Modular<S> {
    #[inline(always)]
    fn add(self, one: &Eight, other: &Eight) -> Eight {
        let sum = u64x8::from_slice(self.0, &one.0) + u64x8::from_slice(self.0, &other.0);
        Eight(sum.min(sum - self.1).to_array())
    }
}

impl Table<'_> {
    #[inline(always)]
    pub(super) fn take<S: Simd>(
        &mut self,
        modular: Modular<S>,
        side: &Side,
        edge: &Edge,
    ) -> Result<(), Stop> {
        let Self { main, full, pacer, .. } = self;
        stretches(
            &edge.pairs,
            pacer,
            #[inline(always)]
            |[blank, pair, at], length| {
                let Ok([blanks, pairs]) =
                    main.get_disjoint_mut([blank..blank + length, pair..pair + length])
                else {
                    unreachable!()
                };
                for ((blank, pair), full) in blanks.iter_mut().zip(pairs).zip(&mut full[at..]) {
                    (*pair, *blank) = (modular.add(pair, blank), modular.add(blank, full));
                    *full = Eight::default();
                }
            },
        )?;
        stretches(
            &edge.moves,
            pacer,
            #[inline(always)]
            |[next, current, at], length| {
                let Ok([nexts, currents]) =
                    main.get_disjoint_mut([next..next + length, current..current + length])
                else {
                    unreachable!()
                };
                for ((next, current), full) in nexts.iter_mut().zip(currents).zip(&mut full[at..]) {
                    let sum = modular.add(next, &modular.add(current, full));
                    *full = std::mem::replace(next, sum);
                }
            },
        )?;
        stretches(
            &edge.joins,
            pacer,
            #[inline(always)]
            |[from, to], length| {
                for (full, main) in full[to..to + length].iter_mut().zip(&main[from..]) {
                    *full = modular.add(full, main);
                }
            },
        )?;
        for scatter in &edge.scatters {
            pacer.tick()?;
            for (ranks, main) in
                side.renumberings[scatter.renumbering].chunks(8).zip(&main[scatter.from..])
            {
                for (&rank, &ways) in ranks.iter().zip(&main.0) {
                    let full = number(full, scatter.to, rank as usize);
                    let sum = *full + ways;
                    *full = sum.min(sum.wrapping_sub(modular.1));
                }
            }
        }
        Ok(())
    }

    /// Moves on without an edge across.
    #[inline(always)]
    pub(super) fn release<S: Simd>(
        &mut self,
        modular: Modular<S>,
        releases: &[Run<2>],
    ) -> Result<(), Stop> {
        let Self { main, full, pacer, .. } = self;
        stretches(
            releases,
            pacer,
            #[inline(always)]
            |[to, from], length| {
                for (main, full) in main[to..to + length].iter_mut().zip(&mut full[from..]) {
                    *main = modular.add(main, &std::mem::take(full));
                }
            },
        )
    }

    /// Drops the states in which a piece would go down from `at`, where there is no edge down.
    pub(super) fn end_pieces(
        &mut self,
        side: &Side,
        at: usize,
        next: Option<usize>,
    ) -> Result<(), Stop> {
        let (Self { main, full, pacer, .. }, vertex) = (self, &side.vertices[at]);
        stretches(&vertex.brackets, pacer, |[start], length| {
            main[start..start + length].fill(Eight::default())
        })?;
        let moves = next.map_or(&[][..], |next| &vertex.edges[usize::from(next > at)].moves);
        stretches(moves, pacer, |[.., start], length| {
            full[start..start + length].fill(Eight::default())
        })
    }
}
