//! Laying a path over the picture that a maze was read from, without ever holding all its pixels.

use std::io::{self, Write};

use super::{canvas::write_png, failed};
use crate::{
    Result,
    maze::{
        bits::Bits,
        raster::{Raster, Rgb},
    },
};

pub(super) fn write(file: &[u8], stroke: &Bits, ink: Rgb, out: &mut dyn Write) -> Result<()> {
    let mut raster = Raster::open(file)?;
    let ([rows, columns], tones) = (raster.size, raster.tones);
    let (mut cells, mut pixels) = (stroke.ones().peekable(), Vec::new());
    let palette = tones.map(|[zero, one]| [zero, one, ink]);
    let palette = palette.as_ref().map(|palette| (&palette[..], png::BitDepth::Two));
    // Each byte of one-bit pixels, as two bytes of two-bit pixels.
    let widened: [_; 256] = std::array::from_fn(|byte| {
        (0..8).fold(0u16, |wide, bit| wide | (byte as u16 >> bit & 1) << (2 * bit)).to_be_bytes()
    });
    let write_rows = |out: &mut dyn Write| {
        (0..rows).try_for_each(|row| {
            let old = raster.next_row().map_err(io::Error::other)?;
            pixels.clear();
            if tones.is_some() {
                pixels.extend(old.iter().flat_map(|&byte| widened[usize::from(byte)]));
                pixels.truncate(columns.div_ceil(4));
            } else {
                pixels.extend_from_slice(old);
            }
            while let Some(cell) = cells.next_if(|&cell| cell < (row + 1) * columns) {
                let column = cell - row * columns;
                if tones.is_some() {
                    let (byte, shift) = (&mut pixels[column / 4], 6 - 2 * (column % 4));
                    *byte = *byte & !(3 << shift) | 2 << shift;
                } else {
                    pixels[3 * column..][..3].copy_from_slice(&ink);
                }
            }
            out.write_all(&pixels)
        })
    };
    write_png([rows, columns], palette, out, write_rows).map_err(failed)
}
