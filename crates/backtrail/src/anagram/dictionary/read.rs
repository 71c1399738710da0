//! A file as a list.

use std::borrow::Cow;

use super::{
    Builder, List,
    field::has_letters,
    layout::Layout,
    rows::{Row, Rows},
};
use crate::{Error, Result, text};

const REMEDY: &str = "give a text file with a word on each line";

pub(super) fn read(bytes: Vec<u8>) -> Result<List> {
    // Most lists need no change, and for a short phrase a copy of one would be much of the work.
    let mut text = match text::decode(&bytes) {
        Cow::Borrowed(same) if same.len() == bytes.len() => {
            String::from_utf8(bytes).unwrap_or_default()
        }
        decoded => decoded.into_owned(),
    };
    refuse_other_formats(&text)?;
    let mut rows = Rows::new(&text);
    let layout = Layout::read(&mut rows);

    let list = if is_bare(rows.rest) {
        text.drain(..text.len() - rows.rest.len());
        if !text.ends_with('\n') {
            text.push('\n');
        }
        List { lines: text.into(), ..List::default() }
    } else {
        let (mut list, mut row) = (Builder::default(), Row::new());
        while rows.read(&mut row) {
            if let Some((entry, frequency)) = layout.entry(&row) {
                let is_sum = entry.eq_ignore_ascii_case("total") && frequency == Some(list.total);
                if !is_sum {
                    list.push(entry, frequency.unwrap_or(0.0));
                }
            }
        }
        list.finish()
    };
    if !has_letters(&list.lines) {
        return Err(Error::input("there are no words in this file", REMEDY));
    }
    Ok(List { hunspell: layout.hunspell, may_be_titled: layout.may_be_titled, ..list })
}

fn refuse_other_formats(text: &str) -> Result<()> {
    if let Some(at) = memchr::memchr(0, text.as_bytes()) {
        let cause = "this holds a zero byte: it is binary, or UTF-16 without a byte order mark";
        let line = text::lines(&text[..=at]).count();
        return Err(Error::input(cause, "save the list as UTF-8 text").at_line(line));
    }
    let text = text.trim();
    if text.starts_with(['[', '{']) && text.ends_with([']', '}']) && text.contains('"') {
        return Err(Error::input("this is JSON", REMEDY));
    }
    Ok(())
}

/// Whether every line is an entry and nothing more, as in most lists.
fn is_bare(text: &str) -> bool {
    let bare = |byte: u8| (byte >= b'A') | (byte == b'\n') | (byte == b'\'') | (byte == b'-');
    // Without an early exit inside a chunk, the test compiles to vectors.
    let mut chunks = text.as_bytes().chunks(1024);
    chunks.all(|chunk| chunk.iter().fold(true, |all, &byte| all & bare(byte)))
        && !text.contains('\u{a0}')
}
