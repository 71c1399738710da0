//! Running the real binary in a folder of its own.
#![allow(dead_code, reason = "each test file uses its own part of this")]

use std::{
    fs,
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use serde_json::Value;
use tempfile::TempDir;

/// A scratch folder that starts with a copy of the shipped examples.
pub struct Folder(TempDir);

/// What a run left behind.
#[derive(Debug)]
pub struct Run {
    pub code: i32,
    pub out: String,
    pub err: String,
}

impl Folder {
    pub fn new() -> Self {
        let folder = Self(TempDir::new().unwrap());
        let examples = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples");
        for entry in fs::read_dir(examples).unwrap().map(Result::unwrap) {
            if entry.path().is_file() {
                fs::copy(entry.path(), folder.0.path().join(entry.file_name())).unwrap();
            }
        }
        folder
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> &Self {
        fs::write(self.path(name), contents).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `backtrail` with `arguments`, which are split at spaces outside single quotes.
    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_backtrail"));
        for (index, part) in arguments.split('\'').enumerate() {
            match index % 2 {
                0 => command.args(part.split_whitespace()),
                _ => command.arg(part),
            };
        }
        command.current_dir(self.0.path()).stdin(Stdio::null());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    /// Runs a shell script, in which `backtrail` is the binary.
    pub fn shell(&self, script: &str) -> Run {
        let binary = Path::new(env!("CARGO_BIN_EXE_backtrail")).parent().unwrap().display();
        let mut shell = Command::new("bash");
        shell.args(["-e", "-o", "pipefail", "-c", script]).current_dir(self.0.path());
        shell.env("PATH", format!("{binary}:{}", std::env::var("PATH").unwrap()));
        shell.stdin(Stdio::null()).output().unwrap().into()
    }

    pub fn run(&self, arguments: &str) -> Run {
        self.command(arguments).output().unwrap().into()
    }
}

impl From<std::process::Output> for Run {
    fn from(output: std::process::Output) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let code = output.status.code().expect("it ended by itself");
        Self { code, out: text(output.stdout), err: text(output.stderr) }
    }
}

impl Run {
    /// Asserts the exit status.
    #[track_caller]
    pub fn exits(self, code: i32) -> Self {
        assert_eq!(self.code, code, "{}", self.err);
        self
    }

    /// Asserts status 2, no answer, and a message with all these words.
    #[track_caller]
    pub fn refuses(self, words: &[&str]) {
        assert_eq!((self.code, &*self.out), (2, ""), "{}", self.err);
        for word in words {
            assert!(self.err.contains(word), "{word:?} is not in {:?}", self.err);
        }
    }

    /// The JSON lines before the closing one.
    pub fn solutions(&self) -> Vec<Value> {
        let mut lines: Vec<_> = self.out.lines().map(|line| line.parse().unwrap()).collect();
        lines.pop();
        lines
    }

    pub fn closing(&self) -> Value {
        self.out.lines().last().unwrap().parse().unwrap()
    }
}
