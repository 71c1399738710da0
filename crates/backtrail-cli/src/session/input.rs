//! Reading the files that the user names, and keeping them from being written over.

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

use backtrail::{Error, Result, require_memory};
use encoding_rs_io::DecodeReaderBytesBuilder;
use same_file::Handle;

use super::Session;

impl Session {
    /// What messages call an input.
    pub fn name(path: &Path) -> String {
        if path == "-" { "standard input".into() } else { path.display().to_string() }
    }

    /// Opens a file, or standard input for `-`. Refuses if an output would replace it.
    pub fn reader(&self, path: &Path) -> Result<Box<dyn Read>> {
        if path == "-" {
            if self.has_read_standard_input.replace(true) {
                return Err(Error::input("standard input can be read only once", "name a file"));
            }
            self.protect(Handle::stdin)?;
            return Ok(Box::new(io::stdin()));
        }
        let file = File::open(path).map_err(|error| Error::io(path, error))?;
        self.protect(|| Handle::from_file(file.try_clone()?))?;
        Ok(Box::new(file))
    }

    /// All of a file, or of standard input for `-`, if that fits in memory.
    pub fn bytes(&self, path: &Path) -> Result<Vec<u8>> {
        let (name, mut reader, mut bytes) = (Self::name(path), self.reader(path)?, Vec::new());
        // A pipe has no size, so it is asked for twice as much each time.
        let mut wanted = path.metadata().map_or(0, |file| file.len() as usize).max(1 << 16) + 1;
        loop {
            require_memory(wanted, "reading it").map_err(|error| error.in_file(&name))?;
            bytes.reserve_exact(wanted);
            let read = reader.by_ref().take(wanted as u64).read_to_end(&mut bytes);
            if read.map_err(|error| Error::io(&name, error))? < wanted {
                return Ok(bytes);
            }
            wanted = bytes.len();
        }
    }

    /// Reads a file, or standard input for `-`, and has `parse`'s complaints name it.
    pub fn read<T>(&self, path: &Path, parse: impl FnOnce(&[u8]) -> Result<T>) -> Result<T> {
        parse(&self.bytes(path)?).map_err(|error| error.in_file(Self::name(path)))
    }

    fn protect(&self, input: impl Fn() -> io::Result<Handle>) -> Result<()> {
        let is_input = |output: &&Path| {
            output.is_file()
                && Handle::from_path(output).is_ok_and(|o| input().is_ok_and(|i| i == o))
        };
        self.outputs().find(is_input).map_or(Ok(()), |output| {
            let cause = "this is an input, and writing to it would destroy it";
            Err(Error::input(cause, "name another file").in_file(output))
        })
    }

    pub(super) fn keep_outputs_apart(&self) -> Result<()> {
        for (index, output) in self.outputs().enumerate() {
            if self.outputs().take(index).any(|other| same_file(output, other)) {
                let error = Error::input("two outputs share this file", "give each its own");
                return Err(error.in_file(output));
            }
        }
        Ok(())
    }
}

/// A stream as UTF-8, if a byte order mark says that it is something else, as PowerShell's `>` does.
pub fn unicode(reader: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(reader)
}

/// Whether two names lead to one ordinary file, or will once it is written.
fn same_file(one: &Path, other: &Path) -> bool {
    fn future(path: &Path) -> Option<PathBuf> {
        let path = std::path::absolute(path).ok()?;
        Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?))
    }
    if one.exists() {
        one.is_file() && other.is_file() && same_file::is_same_file(one, other).unwrap_or(false)
    } else {
        future(one).is_some_and(|one| Some(one) == future(other))
    }
}
