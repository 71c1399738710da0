//! Sorting pixels into walls, floor and marks.

use crate::{
    Result,
    maze::{
        bits::lowest,
        raster::{Raster, Rgb},
        read::plane::Plane,
    },
    require_memory,
};

/// How far the channels of a pixel must differ for it to be a colour, and no tinted grey.
const CHROMA: u8 = 64;
/// The same for the blurred edge of a coloured spot, and how many pixels wide that may be.
const FRINGE_CHROMA: u8 = 12;
const FRINGE: usize = 2;

pub(super) struct Tones {
    pub open: Plane,
    pub coloured: Plane,
    pub green: Plane,
}

/// The dark pixels that are coloured, or nearly so.
#[derive(Default)]
struct Ink {
    area: usize,
    /// How many of them are coloured.
    coloured: usize,
    /// The sum of their hues.
    hue: [f32; 3],
}

#[inline(always)]
fn chroma([red, green, blue]: Rgb) -> u8 {
    red.max(green).max(blue) - red.min(green).min(blue)
}

/// Weighed as in ITU-R BT.601, in 256ths.
#[inline(always)]
fn grey([red, green, blue]: Rgb) -> u8 {
    ((77 * u16::from(red) + 150 * u16::from(green) + 29 * u16::from(blue) + 128) >> 8) as u8
}

/// A direction that neither white nor black, mixed in, can change.
#[inline(always)]
fn hue(pixel: Rgb) -> [f32; 3] {
    let [red, green, blue] = pixel.map(f32::from);
    [red - green, green - blue, blue - red]
}

#[inline(always)]
fn dot(one: [f32; 3], other: [f32; 3]) -> f32 {
    one[0] * other[0] + one[1] * other[1] + one[2] * other[2]
}

impl Tones {
    /// Greys below `threshold` are walls, in the picture's negative if its walls are light. So is
    /// a colour that the maze is plainly drawn in.
    pub fn read(file: &[u8], threshold: u8, is_light: bool) -> Result<Self> {
        let flip = if is_light { u8::MAX } else { 0 };
        let (tones, ink) = Self::sort(file, threshold, flip, chroma)?;
        let cells = tones.open.cells();
        let dark = cells - tones.open.area() + ink.coloured;
        if 3 * ink.area <= 2 * dark || 8 * ink.coloured < ink.area || 3 * ink.area > 2 * cells {
            return Ok(tones);
        }
        let main = ink.hue.map(|part| part / dot(ink.hue, ink.hue).sqrt());
        let other_chroma = |pixel| {
            let (along, hue) = (dot(hue(pixel), main), hue(pixel));
            if along > 0.0 && 4.0 * along * along > 3.0 * dot(hue, hue) { 0 } else { chroma(pixel) }
        };
        let drawn = Self::sort(file, threshold, flip, other_chroma)?.0;
        // A colour that lies in wide patches is that of the floor, or of the marks.
        let solid =
            !drawn.open.clone().grown([drawn.open.size[0].min(drawn.open.size[1]) / 16 + 1; 2]);
        Ok(if 4 * solid.area() > ink.area { tones } else { drawn })
    }

    fn sort(
        file: &[u8],
        threshold: u8,
        flip: u8,
        chroma: impl Fn(Rgb) -> u8,
    ) -> Result<(Self, Ink)> {
        let mut raster = Raster::open(file)?;
        let (size @ [rows, columns], mut ink) = (raster.size, Ink::default());
        require_memory(rows * columns / 8 * 6, "this picture")?;
        let [mut open, mut coloured, mut green, mut tinted] = [(); 4].map(|()| Plane::empty(size));
        let seen = |pixel: &Rgb| pixel.map(|sample| sample ^ flip);
        let is_dark = |pixel: &Rgb| grey(seen(pixel)) < threshold;
        let is_coloured = |pixel: &Rgb| chroma(seen(pixel)) >= CHROMA;
        // A paler shade of what would be a colour.
        let is_tinted = |pixel: &Rgb| {
            let (chroma, [red, green, blue]) = (chroma(seen(pixel)), seen(pixel));
            (FRINGE_CHROMA..CHROMA).contains(&chroma)
                & (4 * chroma.min(CHROMA - 1) >= !red.min(green).min(blue))
        };
        let two_tones = raster.tones.map(|[zero, one]| {
            let is_wall = |tone, other| is_dark(tone) && !(is_coloured(tone) && is_dark(other));
            [is_wall(&zero, &one), is_wall(&one, &zero)]
                .map(|is_wall| u64::from(!is_wall).wrapping_neg())
        });
        for first in (0..rows).map(|row| row * columns) {
            let row = raster.next_row()?;
            if let Some([zeros, ones]) = two_tones {
                for (column, bytes) in (0..columns).step_by(64).zip(row.chunks(8)) {
                    let mut eight = [0; 8];
                    eight[..bytes.len()].copy_from_slice(bytes);
                    let bits = u64::from_be_bytes(eight).reverse_bits();
                    open.bits.add(
                        first + column,
                        (bits & ones | !bits & zeros) & lowest(columns - column),
                    );
                }
                continue;
            }
            let pixels = row.as_chunks().0;
            open.bits.add_where(first, pixels, |pixel| !is_dark(pixel) | is_coloured(pixel));
            if pixels.iter().fold(0, |most, pixel| most.max(chroma(seen(pixel)))) >= FRINGE_CHROMA {
                coloured.bits.add_where(first, pixels, is_coloured);
                tinted.bits.add_where(first, pixels, |pixel| is_tinted(pixel) & is_dark(pixel));
                green.bits.add_where(first, pixels, |&[red, green, blue]| green > red.max(blue));
                let mut sum = [0.0; 3];
                for pixel in
                    pixels.iter().filter(|pixel| chroma(**pixel) >= CHROMA / 2 && is_dark(pixel))
                {
                    sum = [0, 1, 2].map(|part| sum[part] + hue(seen(pixel))[part]);
                    ink.area += 1;
                    ink.coloured += usize::from(is_coloured(pixel));
                }
                ink.hue = [0, 1, 2].map(|part| ink.hue[part] + sum[part]);
            }
        }
        // The edge of a dark spot would otherwise wall it in.
        if tinted.area() > 0 {
            open = coloured.clone().grown([FRINGE; 2]).and(&tinted).or(&open);
        }
        Ok((Self { open, coloured, green }, ink))
    }
}
