//! The fast lane for the commonest large file: lines of two small numbers and nothing else.

use super::{Builder, Graph, rows::Rows};
use crate::Result;

/// Edges are named in batches, so that the misses of the cache overlap.
const BATCH: usize = 1024;

/// Reads such lines for as long as they come, just as the general reader would.
pub(super) fn read(rows: &mut Rows, builder: &mut Builder) -> Result<()> {
    let (text, limit) = (rows.rest.as_bytes(), builder.names.quick_numbers());
    let is_blank = |byte| byte == b' ' || byte == b'\t';
    let parts = |byte| byte == rows.delimiter || is_blank(byte) && is_blank(rows.delimiter);
    let edge = |at: usize| {
        let line: &[u8; 24] = text[at..].first_chunk()?;
        // The next line waits only for these two places, and not for the numbers.
        let eights = line.as_chunks().0.iter().rev();
        let others = eights.fold(1, |others, eight| others << 8 | non_digits(eight));
        let digits = others.trailing_zeros() as usize;
        let end = (others & (others - 1)).trailing_zeros() as usize;
        let (from, to) = (number(line, digits)?, number(&line[digits + 1..], end - digits - 1)?);
        let length = match line[end..] {
            [b'\r', b'\n', ..] => end + 2,
            [b'\n' | b'\r', ..] => end + 1,
            _ => return None,
        };
        (parts(line[digits]) && (from.max(to) as usize) < limit).then_some(([from, to], length))
    };

    let (mut at, before) = (0, builder.edges.len());
    loop {
        builder.reserve(BATCH)?;
        let first = builder.edges.len();
        while builder.edges.len() < first + BATCH
            && let Some((numbers, length)) = edge(at)
        {
            builder.edges.push(numbers);
            at += length;
        }
        for end in builder.edges[first..].as_flattened_mut() {
            *end = builder.names.add_number(*end);
        }
        if builder.edges.len() < first + BATCH {
            break;
        }
    }
    (rows.rest, rows.line) = (&rows.rest[at..], rows.line + builder.edges.len() - before);
    Graph::admit(0, builder.edges.len() as u64)
}

const ONES: u64 = u64::MAX / 255;

/// Eight bytes, each less the code of `0`.
#[inline(always)]
fn values(bytes: &[u8; 8]) -> u64 {
    u64::from_le_bytes(*bytes) ^ (ONES * u64::from(b'0'))
}

/// A bit for each byte that is no digit. One beyond ASCII may also set that of the next.
#[inline(always)]
fn non_digits(bytes: &[u8; 8]) -> u64 {
    // A value above 9 has its top bit set, or gets it from the sum. The product gathers those.
    let tops = (values(bytes).wrapping_add(ONES * 118) | values(bytes)) & (ONES * 128);
    tops.wrapping_mul(0x0002_0408_1020_4081) >> 56
}

/// The number that these `digits` at the start of `bytes` make, unless it has a leading zero.
#[inline(always)]
fn number(bytes: &[u8], digits: usize) -> Option<u32> {
    if !(1..=8).contains(&digits) || (bytes[0] == b'0') & (digits > 1) {
        return None;
    }
    // Neighbouring digits are joined into pairs, then fours, then all eight.
    let mut value = values(bytes.first_chunk()?) << (64 - 8 * digits);
    value = (value.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
    value = (value.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
    Some((value.wrapping_mul(10_000 << 32 | 1) >> 32) as u32)
}
