//! `--trace`, `--tree` and `--explore`

use std::{io::Write, path::Path, time::Duration};

use backtrail::{
    Result, Search, Stop,
    trace::{Trace, View},
};

use super::{Finding, Output, Session, Status, signals};

/// Folded subtrees are still counted, which for a huge search would never end. Without
/// `--time-limit`, a picture or a page shows what is known after this long.
const PATIENCE: Duration = Duration::from_secs(10);

impl Session {
    pub fn watch(mut self, trace: &Trace) -> Result<Status> {
        let (tree, explore) = (self.options.tree.clone(), self.options.explore.clone());
        let mut outcomes = Vec::new();
        if let Some(path) = tree {
            outcomes.push(self.view(&path, |search, title| trace.picture(search, title))?);
        }
        if let Some(path) = explore {
            outcomes.push(self.view(&path, |search, title| trace.page(search, title))?);
        }
        let solutions = if self.options.trace {
            signals::enforce();
            let mut output = Output::open(self.options.output.as_deref(), &self.meter)?;
            let solutions = self.timed(|search| trace.write_text(search, &mut output));
            self.output = Some(output);
            solutions
        } else {
            outcomes.into_iter().try_fold(0, |_, outcome| Ok(outcome?))
        };
        let (every, limit) =
            ((self.options.all || self.options.count) && trace.counts(), self.options.limit);
        match solutions {
            Ok(count) if every && Some(count) == limit => {
                self.close(Finding::AtLeast(count.into()))
            }
            Ok(count) if every && self.options.count && !self.options.trace => {
                self.count(|_| Ok(count.into()))
            }
            Ok(count) if every => {
                self.options.count.then(|| crate::note(format!("the count is {count}")));
                self.close(Finding::Exactly(count.into()))
            }
            Ok(0) => self.close(Finding::Nothing(None)),
            Ok(_) => self.close(Finding::Something),
            Err(error) => self.abandon(error, false),
        }
    }

    fn view(
        &mut self,
        path: &Path,
        make: impl FnOnce(&Search, &str) -> Result<View>,
    ) -> Result<Result<u64, Stop>> {
        let mut file = Output::open(Some(path), &self.meter)?;
        let title = self.options.title.clone().unwrap_or_else(command_line);
        let view = self.timed(|search| make(&search.clone().time_limit(PATIENCE), &title))?;
        file.write_all(view.text.as_bytes()).map_err(|error| file.failure(error))?;
        file.commit()?;
        crate::note(format!("wrote {}", path.display()));
        Ok(view.solutions)
    }
}

/// The question as it was typed, less the views' own flags and any folders, since a page is shared.
fn command_line() -> String {
    let (mut arguments, mut words) = (std::env::args_os().skip(1), Vec::new());
    while let Some(argument) = arguments.next() {
        let word = argument.to_string_lossy();
        match word.split_once('=').map_or((&*word, false), |(flag, _)| (flag, true)) {
            ("--tree" | "--explore" | "--threads", false) => drop(arguments.next()),
            ("--tree" | "--explore" | "--threads" | "--trace" | "--json", _) => {}
            _ => words.extend(word.rsplit(std::path::is_separator).next().map(String::from)),
        }
    }
    words.join(" ")
}
