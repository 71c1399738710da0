//! Text on its way in and out.

use std::{
    borrow::Cow,
    io::{self, BufRead, Read, Write},
};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use serde::Serialize;
use serde_json::{Serializer, ser::Formatter};

use crate::require_memory;

/// Turns a file's bytes into text, whichever encoding it was saved in.
pub fn decode(bytes: &[u8]) -> Cow<'_, str> {
    let mut encoding = encoding_rs::UTF_8;
    // The detector reads a few megabytes a second, so it gets only a sample of what is not UTF-8.
    let valid = encoding_rs::Encoding::utf8_valid_up_to(bytes);
    if valid < bytes.len() {
        let line = memchr::memrchr(b'\n', &bytes[..valid]).unwrap_or(0);
        let sample = &bytes[line..bytes.len().min(valid + (1 << 18))];
        let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
        detector.feed(sample, line + sample.len() == bytes.len());
        encoding = detector.guess(None, Utf8Detection::Deny);
    }
    encoding.decode(bytes).0
}

/// The lines of `text`, numbered from 1. A line ends in LF, CRLF or CR.
pub fn lines(mut text: &str) -> impl Iterator<Item = (usize, &str)> + Clone {
    (1..).zip(std::iter::from_fn(move || {
        if text.is_empty() {
            return None;
        }
        let end = memchr::memchr2(b'\n', b'\r', text.as_bytes()).unwrap_or(text.len());
        let (line, rest) = text.split_at(end);
        text = rest.strip_prefix("\r\n").or(rest.get(1..)).unwrap_or("");
        Some(line)
    }))
}

/// Puts the next line in `line`, with its LF. False at the end. Fails on one that would not fit
/// in memory.
pub fn read_line(reader: &mut impl BufRead, line: &mut Vec<u8>) -> io::Result<bool> {
    line.clear();
    let mut wanted = 1 << 24;
    while reader.by_ref().take(wanted as u64).read_until(b'\n', line)? == wanted
        && !line.ends_with(b"\n")
    {
        wanted = line.len();
        require_memory(2 * wanted, "one line").map_err(io::Error::other)?;
    }
    Ok(!line.is_empty())
}

/// `text` with its control characters escaped, so that it cannot steer a terminal.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(char::is_control) {
        return text.into();
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if c.is_control() {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    safe.into()
}

/// Appends `value` as JSON, with every control character escaped and not only those that must be.
pub fn write_json(out: &mut Vec<u8>, value: &(impl Serialize + ?Sized)) {
    struct Printable;
    impl Formatter for Printable {
        fn write_string_fragment<W>(&mut self, out: &mut W, mut text: &str) -> io::Result<()>
        where
            W: Write + ?Sized,
        {
            while let Some((at, control)) = text.char_indices().find(|(_, c)| c.is_control()) {
                write!(out, "{}\\u{:04x}", &text[..at], u32::from(control))?;
                text = &text[at + control.len_utf8()..];
            }
            out.write_all(text.as_bytes())
        }
    }
    let mut serializer = Serializer::with_formatter(out, Printable);
    value.serialize(&mut serializer).expect("plain data can be written to memory");
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decodes_what_editors_save() {
        assert_eq!(decode("\u{feff}café".as_bytes()), "café");
        assert_eq!(decode(b"\xff\xfec\0a\0f\0\xe9\0"), "café");
        assert_eq!(decode(b"caf\xe9 cr\xe8me"), "café crème");
    }

    #[test]
    fn every_line_end_ends_one_line() {
        let found: Vec<_> = lines("a\r\nb\rc\n\nd\n").collect();
        assert_eq!(found, [(1, "a"), (2, "b"), (3, "c"), (4, ""), (5, "d")]);
    }

    #[test]
    fn control_characters_are_escaped() {
        assert_eq!(printable("é\x1b[2J\n"), "é\\u{1b}[2J\\n");
        let mut json = Vec::new();
        write_json(&mut json, "é\x1b\x7f\u{9b}2J\"");
        assert_eq!(json, r#""é\u001b\u007f\u009b2J\"""#.as_bytes());
    }
}
