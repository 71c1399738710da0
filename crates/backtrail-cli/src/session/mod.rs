//! One run of the command: what every puzzle does alike around its search.

mod answer;
mod closing;
mod input;
mod output;
mod progress;
mod signals;
mod verify;
mod watch;

use std::{
    cell::Cell,
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use backtrail::{Error, Result, Search};

use self::progress::Meter;
pub use self::{
    closing::{Finding, Status},
    input::unicode,
    output::Output,
    progress::describe as describe_progress,
};
use crate::options::Options;

const JSON_FORMS: [&str; 3] = ["json", "jsonl", "ndjson"];
/// Endings that ask for something other than text or JSON.
const OTHER_FORMS: [&str; 17] = [
    "png", "svg", "jpg", "jpeg", "bmp", "gif", "webp", "tif", "tiff", "pdf", "html", "htm", "npy",
    "npz", "csv", "xlsx", "gz",
];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    One,
    All,
    Count,
    /// Show the search, up to this many solutions.
    Watch {
        limit: Option<u64>,
    },
    Verify,
}

pub struct Session {
    pub options: Options,
    search: Search,
    meter: Arc<Meter>,
    output: Option<Output>,
    /// What `merge` needs to print this puzzle's solutions as text.
    context: serde_json::Value,
    searching: Duration,
    has_read_standard_input: Cell<bool>,
}

impl Session {
    /// `forms` are the endings, besides those of text and JSON, that this question can write.
    pub fn open(options: Options, threads: Option<usize>, forms: &[&str]) -> Result<Self> {
        Self::writing(options, threads, &[&["jsonl"], forms].concat())
    }

    fn writing(mut options: Options, threads: Option<usize>, forms: &[&str]) -> Result<Self> {
        if let Some(path) = options.output.as_mut().filter(|path| *path == "/dev/stdout") {
            *path = "-".into();
        }
        if options.checkpoint.as_ref().is_some_and(|path| path == "-") {
            return Err(Error::input("a checkpoint is read and written again", "name a file"));
        }
        if options.limit.is_some() && !options.all {
            return Err(Error::input("--limit cuts a list short, and there is none", "add --all"));
        }
        let viewed = options.tree.is_some() || options.explore.is_some();
        if viewed && options.output.is_some() && !options.trace {
            let cause = "--tree and --explore take the place of the answer that -o would write";
            return Err(Error::input(cause, "leave out -o, or ask for the answer in another run"));
        }
        let meter = Arc::new(Meter::default());
        let listener = Arc::clone(&meter);
        let mut search = Search::new()
            .plain(options.plain)
            .stop_flag(signals::listen())
            .on_progress(move |progress| listener.show(progress));
        search = threads.into_iter().fold(search, Search::threads);
        search = options.time_limit.into_iter().fold(search, Search::time_limit);
        search = options.memory_limit.into_iter().fold(search, Search::memory_limit);
        search = options.checkpoint.iter().fold(search, Search::checkpoint);
        search = options.shard.into_iter().fold(search, Search::shard);

        let (context, searching, has_read_standard_input) = Default::default();
        let session = Self {
            options,
            search,
            meter,
            output: None,
            context,
            searching,
            has_read_standard_input,
        };
        session.keep_outputs_apart()?;
        if let Some(ending) = session.ending() {
            let forms = if session.options.trace { &[] } else { forms };
            let form = if JSON_FORMS.contains(&&*ending) { "jsonl" } else { &ending };
            if (form == "jsonl" || OTHER_FORMS.contains(&form)) && !forms.contains(&form) {
                let choices: String = forms.iter().map(|form| format!(", .{form}")).collect();
                let remedy = format!("end the name in .txt{choices}");
                return Err(Error::input(format!("this answer has no .{ending} form"), remedy));
            }
        }
        Ok(session)
    }

    /// For a generated puzzle, which is text or one of `forms`, and never JSON.
    pub fn generating(output: Option<PathBuf>, forms: &[&str]) -> Result<Self> {
        Self::writing(Options { output, ..Options::default() }, None, forms)
    }

    pub fn question(&self) -> Question {
        let options = &self.options;
        let every = options.all || options.count;
        match () {
            () if options.verify.is_some() => Question::Verify,
            () if options.trace || options.tree.is_some() || options.explore.is_some() => {
                Question::Watch { limit: if every { options.limit } else { Some(1) } }
            }
            () if options.count => Question::Count,
            () if options.all => Question::All,
            () => Question::One,
        }
    }

    /// The ending of the name given to `-o`, in lower case.
    pub fn ending(&self) -> Option<String> {
        Some(self.options.output.as_deref()?.extension()?.to_str()?.to_ascii_lowercase())
    }

    /// Whether the answer is written as JSON Lines.
    pub fn is_json(&self) -> bool {
        match self.ending().as_deref() {
            Some(json) if JSON_FORMS.contains(&json) => true,
            // A shard's result is of use only to `merge`, whatever its file is called.
            Some("txt") if self.options.shard.is_none() => false,
            Some(other) if OTHER_FORMS.contains(&other) => false,
            _ => self.options.json,
        }
    }

    /// Has a shard store what `merge` needs to print its solutions as text.
    pub fn store_context(&mut self, context: impl FnOnce() -> serde_json::Value) {
        if self.options.shard.is_some() && !self.options.count {
            self.context = context();
        }
    }

    /// Where the answer goes.
    pub fn output(&mut self) -> Result<&mut Output> {
        let output = match self.output.take() {
            Some(output) => output,
            None => Output::open(self.options.output.as_deref(), &self.meter)?,
        };
        Ok(self.output.insert(output))
    }

    /// Writes part of the answer.
    pub fn write(&mut self, bytes: &[u8]) -> Result<()> {
        let output = self.output()?;
        output.write_all(bytes).map_err(|error| output.failure(error))
    }

    /// Runs a search, on the clock and with its progress shown.
    pub fn search<T>(&mut self, find: impl FnOnce(&Search) -> Result<T>) -> Result<T> {
        // An output that cannot be written should not come to light after hours of work.
        self.output()?;
        self.timed(find)
    }

    /// One clock runs over all the stages of an answer.
    fn timed<T>(&mut self, work: impl FnOnce(&Search) -> T) -> T {
        self.search = std::mem::take(&mut self.search).started();
        let began = Instant::now();
        let found = signals::deferred(|| work(&self.search));
        self.searching += began.elapsed();
        self.meter.clear();
        found
    }

    /// Adds to the search time.
    pub fn spend(&mut self, seconds: f64) {
        self.searching += Duration::try_from_secs_f64(seconds).unwrap_or_default();
    }

    /// The files that this run writes.
    fn outputs(&self) -> impl Iterator<Item = &Path> {
        let Options { output, checkpoint, tree, explore, .. } = &self.options;
        [output, checkpoint, tree, explore].into_iter().flatten().map(AsRef::as_ref)
    }
}
