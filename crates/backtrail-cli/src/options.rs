//! The questions and controls that every puzzle takes.

use std::{path::PathBuf, str::FromStr, time::Duration};

use backtrail::Shard;
use clap::{ArgGroup, Args};

#[derive(Args, Default)]
#[command(group(ArgGroup::new("watch").multiple(true).conflicts_with_all(["checkpoint", "shard"])))]
#[command(group(ArgGroup::new("view").multiple(true)))]
pub struct Options {
    /// List every solution, in an order that no thread count or processor changes
    #[arg(long, help_heading = "Questions")]
    pub all: bool,

    /// Count the solutions exactly, without listing them
    #[arg(long, conflicts_with = "all", help_heading = "Questions")]
    pub count: bool,

    /// With --all: stop after the first K
    #[arg(long, value_name = "K", value_parser = positive::<u64>, help_heading = "Questions")]
    pub limit: Option<u64>,

    /// Search nothing; check the solutions in FILE (JSON Lines) against the rules
    #[arg(long, value_name = "FILE", help_heading = "Questions", conflicts_with_all = [
        "all", "count", "limit", "watch", "output", "plain", "time_limit", "memory_limit",
        "checkpoint", "shard",
    ])]
    pub verify: Option<PathBuf>,

    /// Write JSON Lines: one for each solution, then a closing line
    #[arg(long, help_heading = "Output")]
    pub json: bool,

    /// Write the answer to FILE, in the form that its ending asks for
    #[arg(short, long, value_name = "FILE", help_heading = "Output")]
    pub output: Option<PathBuf>,

    /// Print the search step by step, in place of the answer
    #[arg(long, group = "watch", conflicts_with = "json", help_heading = "Output")]
    pub trace: bool,

    /// Draw the search's decision tree, in place of the answer
    #[arg(long, value_name = "FILE.svg", groups = ["watch", "view"], value_parser = ending("svg"), help_heading = "Output")]
    pub tree: Option<PathBuf>,

    /// Write a page that steps through the search, in place of the answer
    #[arg(long, value_name = "FILE.html", groups = ["watch", "view"], value_parser = ending("html"), help_heading = "Output")]
    pub explore: Option<PathBuf>,

    /// The heading of the picture or the page [default: the command]
    #[arg(long, value_name = "TEXT", requires = "view", help_heading = "Output")]
    pub title: Option<String>,

    /// Stop after this long, and report what is known
    #[arg(long, value_name = "SECONDS", value_parser = seconds, allow_negative_numbers = true, help_heading = "Controls")]
    pub time_limit: Option<Duration>,

    /// Stop before the search's tables outgrow SIZE, such as 500M or 4G [default: three quarters
    /// of what is available]
    #[arg(long, value_name = "SIZE", value_parser = size, help_heading = "Controls")]
    pub memory_limit: Option<usize>,

    /// Save progress to FILE about once a second, and go on from it if it exists
    #[arg(long, value_name = "FILE", help_heading = "Controls")]
    pub checkpoint: Option<PathBuf>,

    /// Do the I-th of N parts; `backtrail merge` joins their --json output
    #[arg(long, value_name = "I/N", help_heading = "Controls")]
    pub shard: Option<Shard>,

    /// Use the plain backtracking walk, which is slower but can always be checkpointed and sharded
    #[arg(long, help_heading = "Controls")]
    pub plain: bool,
}

/// A path whose ending, if it has one, is `wanted` or its first three letters.
fn ending(wanted: &'static str) -> impl Fn(&str) -> Result<PathBuf, String> + Clone {
    move |text| {
        let path = PathBuf::from(text);
        match path.extension().map(|ending| ending.to_string_lossy().to_lowercase()) {
            Some(ending) if !wanted.starts_with(&*ending) || ending.len() < 3 => {
                Err(format!("its ending asks for another form; end it in .{wanted}"))
            }
            _ => Ok(path),
        }
    }
}

/// A whole number from 1 up.
pub fn positive<T: FromStr>(text: &str) -> Result<T, &'static str> {
    match text.parse::<u128>() {
        Ok(1..) => text.parse().map_err(|_| "that is too large"),
        _ => Err("give a whole number from 1 up"),
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    seconds.ok_or("give a number of seconds, such as 90 or 0.5")
}

/// K, M and G are powers of 1024, as in Slurm and Docker.
fn size(text: &str) -> Result<usize, &'static str> {
    match parse_size::Config::new().with_binary().parse_size(text) {
        Ok(bytes) if bytes >= 1 << 20 => Ok(usize::try_from(bytes).unwrap_or(usize::MAX)),
        _ => Err("give a size of 1M or more with its unit, such as 500M or 4G"),
    }
}
