//! The one error type of the library.

use std::{fmt, io, path::Path};

use crate::search::{Stop, Stopped};

/// A result whose error is [`Error`].
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why a question got no complete answer.
#[derive(thiserror::Error)]
pub enum Error {
    /// The puzzle, a file or a setting cannot be used.
    #[error("{0}")]
    Input(Box<BadInput>),
    /// Reading or writing failed.
    #[error("{place}: {source}")]
    Io {
        /// The file, or a description such as "the output".
        place: String,
        /// What the system reported.
        source: io::Error,
    },
    /// The search ended early. This says nothing about whether a solution exists.
    #[error("{0}")]
    Stopped(Box<Stopped>),
}

/// What is wrong with an input, where, and how to mend it.
#[derive(Debug)]
pub struct BadInput {
    /// The file, when the input came from one.
    pub file: Option<String>,
    /// The line, counted from 1.
    pub line: Option<usize>,
    /// What is wrong.
    pub cause: String,
    /// What to do about it.
    pub remedy: String,
}

impl Error {
    /// Bad input, with its cause and its remedy.
    pub fn input(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        Self::Input(Box::new(BadInput {
            file: None,
            line: None,
            cause: cause.into(),
            remedy: remedy.into(),
        }))
    }

    /// A failure to read or write `path`.
    pub fn io(path: impl AsRef<Path>, source: io::Error) -> Self {
        let place = path.as_ref().display().to_string();
        Self::Io { place, source }
    }

    /// Places bad input on a line, counted from 1, unless it has one already.
    #[must_use]
    pub fn at_line(mut self, line: usize) -> Self {
        if let Self::Input(bad) = &mut self {
            bad.line.get_or_insert(line);
        }
        self
    }

    /// Places bad input in a file, unless it has one already.
    #[must_use]
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        if let Self::Input(bad) = &mut self {
            bad.file.get_or_insert_with(|| file.as_ref().display().to_string());
        }
        self
    }
}

/// The message, since this is what `main` prints of an error.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl From<Stop> for Error {
    fn from(reason: Stop) -> Self {
        Stopped::new(reason).into()
    }
}

impl From<Stopped> for Error {
    fn from(stopped: Stopped) -> Self {
        Self::Stopped(Box::new(stopped))
    }
}

impl fmt::Display for BadInput {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, self.line) {
            (Some(file), Some(line)) => write!(f, "{file}, line {line}: ")?,
            (Some(file), None) => write!(f, "{file}: ")?,
            (None, Some(line)) => write!(f, "line {line}: ")?,
            (None, None) => {}
        }
        write!(f, "{}; {}", self.cause, self.remedy)
    }
}

/// The first rule of a puzzle that a claimed solution breaks, in words.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BrokenRule(pub String);
