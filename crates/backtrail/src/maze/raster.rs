//! The pixels of a PNG, JPEG, GIF, WebP or BMP file, a row at a time and as they would look on white.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader};
use memchr::memmem::rfind;
use png::{BitDepth, ColorType, Transformations};

use crate::{Error, Result, Shape, require_memory};

pub(super) type Rgb = [u8; 3];

/// The most memory for a picture that has to be decoded whole.
const WHOLE_BYTES: u64 = 1 << 30;
/// Deflate cannot shrink anything further than this.
const BEST_RATIO: usize = 1032;
/// Each block of 8 × 8 takes a bit at least; this allows twice as many.
const MOST_JPEG_PIXELS_A_BYTE: u64 = 1024;

pub(super) struct Raster<'a> {
    /// Rows and columns.
    pub size: [usize; 2],
    /// The two colours of a picture with a bit for each pixel.
    pub tones: Option<[Rgb; 2]>,
    source: Source<'a>,
    channels: usize,
    row: Vec<Rgb>,
}

enum Source<'a> {
    Stream(Box<png::Reader<Cursor<&'a [u8]>>>),
    Whole { samples: Vec<u8>, read: usize },
}

fn damaged(error: impl ToString) -> Error {
    let cause = format!("the picture cannot be read: {}", error.to_string().trim_end_matches('.'));
    Error::input(cause, "save it again, as a PNG file that is not interlaced")
}

#[inline(always)]
fn on_white(colour: Rgb, alpha: u8) -> Rgb {
    colour.map(|sample| 255 - (u16::from(255 - sample) * u16::from(alpha) / 255) as u8)
}

impl<'a> Raster<'a> {
    /// Whether `file` begins as a picture does. Some formats begin with mere letters, but text
    /// in a one-byte encoding has no zeros.
    pub fn is_picture(file: &[u8]) -> bool {
        image::guess_format(file).is_ok_and(|format| {
            matches!(format, ImageFormat::Png | ImageFormat::Jpeg)
                || file.iter().take(64).any(|&byte| byte == 0)
        })
    }

    pub fn open(file: &'a [u8]) -> Result<Self> {
        let format = image::guess_format(file).map_err(damaged)?;
        if format == ImageFormat::Png {
            let mut decoder = png::Decoder::new(Cursor::new(file));
            let info = decoder.read_header_info().map_err(damaged)?;
            let size = [info.height as usize, info.width as usize];
            if Shape::new(size)?.cells() * info.bits_per_pixel() / 8 > BEST_RATIO * file.len() {
                return Err(damaged("it promises more pixels than it holds"));
            } else if !info.interlaced {
                let is_two_tone = info.bit_depth == BitDepth::One;
                return Self::stream(decoder, size, is_two_tone);
            }
        }
        // The decoder would make up the rest of a JPEG file that ends within its last scan.
        if format == ImageFormat::Jpeg && rfind(file, b"\xff\xd9") < rfind(file, b"\xff\xda") {
            return Err(damaged("it is cut short"));
        }
        Self::whole(file, format)
    }

    fn stream(
        mut decoder: png::Decoder<Cursor<&'a [u8]>>,
        size: [usize; 2],
        is_two_tone: bool,
    ) -> Result<Self> {
        if !is_two_tone {
            decoder.set_transformations(Transformations::normalize_to_color8());
        }
        let reader = Box::new(decoder.read_info().map_err(damaged)?);
        let info = reader.info();
        let (palette, clear) = (info.palette.as_deref(), info.trns.as_deref().unwrap_or_default());
        let tone = |index: usize| match palette.filter(|_| info.color_type == ColorType::Indexed) {
            Some(palette) => {
                let colour = palette.as_chunks().0.get(index).copied().unwrap_or_default();
                on_white(colour, clear.get(index).copied().unwrap_or(255))
            }
            None => [if index == 1 || clear.last() == Some(&0) { 255 } else { 0 }; 3],
        };
        let (tones, channels) =
            (is_two_tone.then(|| [tone(0), tone(1)]), reader.output_color_type().0.samples());
        Ok(Self { size, tones, source: Source::Stream(reader), channels, row: Vec::new() })
    }

    fn whole(file: &[u8], format: ImageFormat) -> Result<Self> {
        if !format.reading_enabled() {
            let cause = format!("{} pictures cannot be read", format!("{format:?}").to_uppercase());
            return Err(Error::input(cause, "save it as a PNG file"));
        }
        let reader = ImageReader::with_format(Cursor::new(file), format);
        let mut decoder = reader.into_decoder().map_err(damaged)?;
        if decoder.total_bytes() > WHOLE_BYTES {
            return Err(damaged("in this format the limit is 1 GB of pixels"));
        }
        let (width, height) = decoder.dimensions();
        let pixels = u64::from(width) * u64::from(height);
        if format == ImageFormat::Jpeg && pixels > MOST_JPEG_PIXELS_A_BYTE * file.len() as u64 {
            return Err(damaged("it promises more pixels than it holds"));
        }
        // Turning it, or changing its depth, makes a copy.
        require_memory(2 * decoder.total_bytes() as usize, "this picture")?;
        let orientation = decoder.orientation().map_err(damaged)?;
        let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
        picture.apply_orientation(orientation);
        let (size, colour) =
            ([picture.height() as usize, picture.width() as usize], picture.color());
        let (channels, samples) = match colour.bytes_per_pixel() == colour.channel_count() {
            true => (colour.channel_count().into(), picture.into_bytes()),
            false => (4, picture.into_rgba8().into_raw()),
        };
        Ok(Self {
            size,
            tones: None,
            source: Source::Whole { samples, read: 0 },
            channels,
            row: Vec::new(),
        })
    }

    /// With two tones, a bit for each pixel, the first one highest; otherwise RGB.
    pub fn next_row(&mut self) -> Result<&[u8]> {
        let samples = match &mut self.source {
            Source::Stream(reader) => reader
                .next_row()
                .map_err(damaged)?
                .ok_or_else(|| damaged("it is cut short"))?
                .data(),
            Source::Whole { samples, read } => {
                let first = std::mem::replace(read, *read + self.size[1] * self.channels);
                &samples[first..*read]
            }
        };
        self.row.clear();
        match self.channels {
            _ if self.tones.is_some() => return Ok(samples),
            1 => self.row.extend(samples.iter().map(|&grey| [grey; 3])),
            2 => self.row.extend(
                samples.as_chunks().0.iter().map(|&[grey, alpha]| on_white([grey; 3], alpha)),
            ),
            3 => return Ok(samples),
            _ => self.row.extend(
                samples.as_chunks().0.iter().map(|&[r, g, b, alpha]| on_white([r, g, b], alpha)),
            ),
        }
        Ok(self.row.as_flattened())
    }
}
