//! Writing squares of colour as PNG or SVG, a row at a time.

use std::io::{self, BufWriter, Write};

use crate::maze::raster::Rgb;

/// The form of a picture.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// Pixels. A maze that was read from a picture keeps its size, and a small one is enlarged.
    Png,
    /// Pixels, with this many for the side of a cell.
    ScaledPng(usize),
    /// Shapes.
    Svg,
}

/// Small mazes are enlarged to about this many pixels.
const COMFORTABLE: usize = 800;
/// Shapes are written once they fill this many bytes, so that a large drawing is never held whole.
const SVG_PIECE: usize = 1 << 20;

pub(super) struct Canvas<'a, F> {
    pub size: [usize; 2],
    /// The first colour is the background.
    pub palette: &'a [Rgb],
    /// Fills in the colour of each square of a row.
    pub paint: F,
}

impl<F: FnMut(usize, &mut [u8])> Canvas<'_, F> {
    pub fn write(self, format: Format, out: &mut dyn Write) -> io::Result<()> {
        let scale = (COMFORTABLE / self.size[0].max(self.size[1])).clamp(1, 32);
        match format {
            Format::Png => self.write_png(scale, out),
            Format::ScaledPng(scale) => self.write_png(scale, out),
            Format::Svg => self.write_svg(scale, out),
        }
    }

    fn write_png(mut self, scale: usize, out: &mut dyn Write) -> io::Result<()> {
        let (mut squares, mut pixels) = (vec![0; self.size[1]], Vec::new());
        let is_packed = self.palette.len() <= 16;
        let depth = if is_packed { png::BitDepth::Four } else { png::BitDepth::Eight };
        let size = self.size.map(|size| size * scale);
        write_png(size, Some((self.palette, depth)), out, |rows| {
            (0..self.size[0]).try_for_each(|row| {
                (self.paint)(row, &mut squares);
                pixels.clear();
                pixels
                    .extend(squares.iter().flat_map(|&colour| std::iter::repeat_n(colour, scale)));
                if is_packed {
                    pixels.push(0);
                    pixels = pixels
                        .as_chunks()
                        .0
                        .iter()
                        .map(|[left, right]| left << 4 | right)
                        .collect();
                }
                (0..scale).try_for_each(|_| rows.write_all(&pixels))
            })
        })
    }

    fn write_svg(mut self, scale: usize, out: &mut dyn Write) -> io::Result<()> {
        let (mut out, [rows, columns]) = (BufWriter::new(out), self.size);
        let [height, width] = self.size.map(|size| size * scale);
        write!(
            out,
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}""#
        )?;
        writeln!(out, r#" viewBox="0 0 {columns} {rows}" shape-rendering="crispEdges">"#)?;
        let (mut squares, mut outlines) = (vec![0; columns], vec![Vec::new(); self.palette.len()]);
        write!(outlines[0], "M0 0h{columns}v{rows}H0")?;
        for row in 0..rows {
            (self.paint)(row, &mut squares);
            let mut left = 0;
            for run in squares.chunk_by(u8::eq) {
                if run[0] != 0 {
                    write!(outlines[usize::from(run[0])], "M{left} {row}h{}v1H{left}", run.len())?;
                }
                left += run.len();
            }
            if row + 1 < rows && outlines.iter().map(Vec::len).sum::<usize>() < SVG_PIECE {
                continue;
            }
            for ([red, green, blue], outline) in self.palette.iter().zip(&mut outlines) {
                if !outline.is_empty() {
                    write!(out, r##"<path fill="#{red:02x}{green:02x}{blue:02x}" d=""##)?;
                    out.write_all(&std::mem::take(outline))?;
                    writeln!(out, r#""/>"#)?;
                }
            }
        }
        writeln!(out, "</svg>")?;
        out.flush()
    }
}

/// A PNG file whose pixels `write_rows` gives: as indices into a palette, or else as RGB.
pub(super) fn write_png(
    [height, width]: [usize; 2],
    palette: Option<(&[Rgb], png::BitDepth)>,
    out: &mut dyn Write,
    write_rows: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let plain = |error| match error {
        png::EncodingError::IoError(error) => error,
        error => io::Error::other(error),
    };
    let mut encoder = png::Encoder::new(out, width as u32, height as u32);
    encoder.set_deflate_compression(png::DeflateCompression::Level(1));
    encoder.set_filter(png::Filter::Up);
    encoder.set_color(png::ColorType::Rgb);
    if let Some((palette, depth)) = palette {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_depth(depth);
        encoder.set_palette(palette.as_flattened());
        encoder.set_filter(png::Filter::NoFilter);
    }
    let mut writer = encoder.write_header().map_err(plain)?;
    let mut rows = writer.stream_writer_with_size(1 << 16).map_err(plain)?;
    write_rows(&mut rows)?;
    rows.finish().map_err(plain)?;
    writer.finish().map_err(plain)
}
