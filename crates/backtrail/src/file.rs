//! Writing a file so that it appears whole or not at all.

use std::{
    fs::File,
    io::{self, ErrorKind, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

/// A file on its way to disk. Dropped without [`commit`](Self::commit), it leaves an old one as it
/// was. It is unbuffered.
pub struct WholeFile(Sink);

enum Sink {
    Replacement(AtomicWriteFile),
    /// A device, a pipe or an open descriptor, which cannot be replaced.
    InPlace(File),
}

impl WholeFile {
    /// Fails wherever opening `path` for writing would. A link stays, and its target is replaced.
    pub fn create(path: impl AsRef<Path>) -> io::Result<Self> {
        let mut path = path.as_ref().to_owned();
        // Replacing needs only the folder's permission, so the file's own is asked for first.
        let old = match File::options().append(true).open(&path) {
            Ok(old) if !old.metadata()?.is_file() => return Ok(Self(Sink::InPlace(old))),
            Err(error) if error.kind() != ErrorKind::NotFound => return Err(error),
            old => old.ok(),
        };
        // The system has just followed these links, so they end.
        while let (Ok(target), Some(folder)) = (path.read_link(), path.parent()) {
            if folder.canonicalize().is_ok_and(|folder| folder.starts_with("/proc"))
                && let Some(old) = old
            {
                return Ok(Self(Sink::InPlace(old)));
            }
            path = folder.join(target);
        }
        let name = path.file_name().unwrap_or_default().as_encoded_bytes();
        if !path.as_os_str().as_encoded_bytes().ends_with(name) {
            return Err(ErrorKind::IsADirectory.into());
        }
        Ok(Self(Sink::Replacement(AtomicWriteFile::open(path)?)))
    }

    /// Puts the file in place, once it is safely on disk.
    pub fn commit(self) -> io::Result<()> {
        match self.0 {
            Sink::Replacement(file) => file.commit(),
            Sink::InPlace(_) => Ok(()),
        }
    }

    /// Writes `bytes` to `path`.
    pub fn save(path: impl AsRef<Path>, bytes: &[u8]) -> io::Result<()> {
        let mut file = Self::create(path)?;
        file.write_all(bytes)?;
        file.commit()
    }
}

impl Write for WholeFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.0 {
            Sink::Replacement(file) => file.write(bytes),
            Sink::InPlace(file) => file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
