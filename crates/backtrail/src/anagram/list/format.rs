//! An anagram as a line of text.

use crate::{
    Stop,
    anagram::Vocabulary,
    search::Control,
    text::{printable, write_json},
};

/// How to write an anagram on a line. Lists are pieced together from text that is prepared once,
/// which a function called for each line would not allow.
#[derive(Clone, Copy, Debug)]
pub struct LineFormat {
    open: &'static str,
    separator: &'static str,
    close: &'static str,
    spell: fn(&str, &mut Vec<u8>),
}

impl LineFormat {
    /// `bee go shrug`
    pub const WORDS: Self = Self { open: "", separator: " ", close: "\n", spell: as_text };
    /// `[bee, go, shrug]`
    pub const SEQUENCE: Self = Self { open: "[", separator: ", ", close: "]\n", spell: as_text };
    /// `{"words":["bee","go","shrug"]}`
    pub const JSON: Self = Self {
        open: "{\"words\":[",
        separator: ",",
        close: "]}\n",
        spell: |word, out| write_json(out, word),
    };

    /// The text form of sequences, or of collections.
    pub fn text(ordered: bool) -> Self {
        if ordered { Self::SEQUENCE } else { Self::WORDS }
    }

    /// Appends one anagram.
    pub fn write(&self, words: &[impl AsRef<str>], out: &mut Vec<u8>) {
        out.extend_from_slice(self.open.as_bytes());
        for (index, word) in words.iter().enumerate() {
            if index > 0 {
                out.extend_from_slice(self.separator.as_bytes());
            }
            (self.spell)(word.as_ref(), out);
        }
        out.extend_from_slice(self.close.as_bytes());
    }
}

fn as_text(word: &str, out: &mut Vec<u8>) {
    out.extend_from_slice(printable(word).as_bytes());
}

/// Every word of a vocabulary in a format, each with the separator before it.
pub(super) struct Pieces {
    format: LineFormat,
    text: Vec<u8>,
    bounds: Vec<usize>,
}

impl Pieces {
    pub fn new(
        vocabulary: &Vocabulary,
        format: LineFormat,
        control: &Control,
    ) -> Result<Self, Stop> {
        let mut pacer = control.pacer();
        let (mut text, mut bounds) = (Vec::new(), vec![0]);
        for word in 0..vocabulary.words.len() as u32 {
            pacer.tick()?;
            text.extend_from_slice(format.separator.as_bytes());
            (format.spell)(vocabulary.spelling(word), &mut text);
            bounds.push(text.len());
        }
        Ok(Self { format, text, bounds })
    }

    #[inline]
    pub fn get(&self, word: u32) -> &[u8] {
        &self.text[self.bounds[word as usize]..self.bounds[word as usize + 1]]
    }

    /// Appends the beginning of a line.
    #[inline]
    pub fn begin(&self, words: impl Iterator<Item = u32>, out: &mut Vec<u8>) {
        out.extend_from_slice(self.format.open.as_bytes());
        let mut skipped = self.format.separator.len();
        for word in words {
            out.extend_from_slice(&self.get(word)[std::mem::take(&mut skipped)..]);
        }
    }

    pub fn close(&self) -> &[u8] {
        self.format.close.as_bytes()
    }
}
