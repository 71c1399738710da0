//! Text as rows of fields: CSV with any delimiter, or words between spaces. Both may have quotes.

use std::borrow::Cow;

use crate::{Error, Result};

pub(super) type Fields<'a> = Vec<Cow<'a, str>>;

/// What may stand between the ends of an edge that leads one way, and of one that leads both.
const ARROWS: [&str; 4] = ["->", "-->", "=>", "→"];
const LINES: [&str; 7] = ["-", "--", "–", "—", "<->", "<-->", "↔"];

#[derive(Clone)]
pub(super) struct Rows<'a> {
    pub rest: &'a str,
    /// The number of the line where `rest` begins.
    pub line: usize,
    /// A space stands for any run of spaces and tabs.
    pub delimiter: u8,
    /// Whether the latest row was written `a -> b`.
    pub has_arrow: bool,
}

impl<'a> Rows<'a> {
    pub fn new(text: &'a str, delimiter: u8) -> Self {
        Self { rest: text, line: 1, delimiter, has_arrow: false }
    }

    /// Reads a row without its comment, its arrow and its last empty fields. Returns its line number, or
    /// `None` at the end.
    pub fn next(&mut self, fields: &mut Fields<'a>) -> Result<Option<usize>> {
        fields.clear();
        if self.rest.is_empty() {
            return Ok(None);
        }
        let (number, delimiter) = (self.line, self.delimiter);
        let is_padding = |c| c == ' ' || c == '\u{a0}' || c == '\t' && delimiter != b'\t';
        loop {
            self.rest = self.rest.trim_start_matches(is_padding);
            let (bytes, is_first) = (self.rest.as_bytes(), fields.is_empty());
            let ends_field = |at: usize| match bytes[at] {
                b'\n' | b'\r' => true,
                b'\t' if delimiter == b' ' => true,
                // Between delimiters a name may hold these, as "Store #5" does.
                b'#' | b'%' if at == 0 => is_first || delimiter == b' ',
                b'#' | b'%' => bytes[at - 1] == b' ' && bytes.get(at + 1) == Some(&b' '),
                byte => byte == delimiter,
            };
            if bytes.first() == Some(&b'"') {
                fields.push(self.quoted().map_err(|error| error.at_line(number))?);
                self.rest = self.rest.trim_start_matches(|c| is_padding(c) && delimiter != b' ');
            } else {
                let (field, rest) = self
                    .rest
                    .split_at((0..bytes.len()).find(|&at| ends_field(at)).unwrap_or(bytes.len()));
                fields.push(field.trim_end().into());
                self.rest = rest;
            }
            match self.rest.bytes().next() {
                None | Some(b'\n' | b'\r' | b'#' | b'%') => break,
                Some(byte) if byte == delimiter || byte == b'\t' => self.rest = &self.rest[1..],
                Some(_) => {
                    let remedy = "quote the whole field, and double the quotes within it";
                    return Err(
                        Error::input("text follows a closing quote", remedy).at_line(number)
                    );
                }
            }
        }
        let end = self
            .rest
            .bytes()
            .position(|byte| byte == b'\n' || byte == b'\r')
            .unwrap_or(self.rest.len());
        self.rest =
            self.rest[end..].strip_prefix("\r\n").or(self.rest.get(end + 1..)).unwrap_or_default();
        self.line += 1;
        while fields.pop_if(|field| field.is_empty()).is_some() {}
        let link = fields.get(1).filter(|_| fields.len() > 2 && matches!(delimiter, b' ' | b'\t'));
        self.has_arrow = link.is_some_and(|link| ARROWS.contains(&&**link));
        if self.has_arrow || link.is_some_and(|link| LINES.contains(&&**link)) {
            fields.remove(1);
        }
        Ok(Some(number))
    }

    fn quoted(&mut self) -> Result<Cow<'a, str>> {
        let (text, mut end) = (&self.rest[1..], 0);
        loop {
            end += text[end..]
                .find('"')
                .ok_or_else(|| Error::input("a quote is never closed", "close it"))?;
            if !text[end + 1..].starts_with('"') {
                break;
            }
            end += 2;
        }
        let field = &text[..end];
        (self.rest, self.line) = (&text[end + 1..], self.line + field.matches('\n').count());
        Ok(if field.contains('"') {
            field.replace("\"\"", "\"").into()
        } else {
            field.trim().into()
        })
    }
}
