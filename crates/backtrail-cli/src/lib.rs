//! The `backtrail` command as a function: arguments in, text or JSON out.

mod commands;
mod json;
mod options;
mod session;

use std::{ffi::OsString, io::ErrorKind};

use anstyle::AnsiColor;
use backtrail::{Error, text::printable};
use clap::Parser;

pub use self::session::describe_progress;
use self::{commands::Command, session::Status};

/// Exact search by backtracking: find one solution, all, their number or the best, and watch how.
#[derive(Parser)]
#[command(
    name = "backtrail",
    version,
    after_help = "\
Exit status: 0 answered, 1 no solution, 2 bad usage or input, 3 stopped by a limit.
`backtrail COMMAND --help` has examples."
)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// The most threads to use [default: every core]
    #[arg(long, global = true, value_name = "N", value_parser = options::positive::<usize>, help_heading = "Controls")]
    threads: Option<usize>,
}

/// Runs the command with these arguments, the first being its name. Returns the exit status.
pub fn run(arguments: impl IntoIterator<Item = OsString>) -> u8 {
    let cli = match Cli::try_parse_from(arguments) {
        Ok(cli) => cli,
        Err(usage) => {
            let lost = usage.print().is_err_and(|error| error.kind() != ErrorKind::BrokenPipe);
            return if lost { 2 } else { usage.exit_code() as u8 };
        }
    };
    match cli.command.run(cli.threads) {
        Ok(status) => status.code(),
        Err(Error::Io { source, .. }) if source.kind() == ErrorKind::BrokenPipe => 0,
        Err(Error::Stopped(stopped)) => {
            note(&stopped);
            Status::Stopped(stopped.reason).code()
        }
        Err(error) => {
            let red = AnsiColor::Red.on_default().bold();
            tell(format_args!("{red}error:{red:#} {}", printable(&error.to_string())));
            2
        }
    }
}

/// Tells the user something that is not part of the answer.
fn note(message: impl ToString) {
    tell(format_args!("{}", printable(&message.to_string())));
}

fn tell(line: std::fmt::Arguments) {
    use std::io::Write;
    // There is nowhere left to report a failure to write to standard error.
    let _ = writeln!(anstream::stderr(), "{line}");
}
