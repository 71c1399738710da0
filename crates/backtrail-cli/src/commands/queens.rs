//! `backtrail queens`

use std::path::PathBuf;

use backtrail::{
    Result,
    queens::{Board, Queens, write_board},
    text,
};
use clap::Args;
use serde::Deserialize;

use crate::{
    json, note,
    options::Options,
    session::{Question, Session, Status},
};

/// Place N queens so that no two attack each other
#[derive(Args)]
#[command(after_help = "\
Examples:
  backtrail queens 8                           one board
  backtrail queens 16 --count                  how many there are
  backtrail queens --board examples/board.txt  complete a position
  backtrail queens 4 --all --trace             the search, step by step")]
pub struct Arguments {
    /// The width of the board
    #[arg(
        value_name = "N",
        value_parser = size,
        required_unless_present = "board",
        conflicts_with = "board",
        allow_negative_numbers = true
    )]
    size: Option<usize>,

    /// Complete the position in FILE: Q a queen, . a free square, x a blocked one
    #[arg(long, value_name = "FILE")]
    board: Option<PathBuf>,

    /// Take only the first of each class under rotation and reflection
    #[arg(long, conflicts_with = "verify")]
    unique: bool,

    #[command(flatten)]
    options: Options,
}

fn size(text: &str) -> Result<usize, &'static str> {
    text.parse().map_err(|_| "give the board's width, such as 8, or a file with --board")
}

#[derive(Deserialize)]
struct Line<T> {
    queens: Vec<T>,
}

impl Arguments {
    pub fn run(self, threads: Option<usize>) -> Result<Status> {
        let session = Session::open(self.options, threads, &[])?;
        let queens = match &self.board {
            Some(path) => {
                Queens::completing(session.read(path, |bytes| Board::parse(&text::decode(bytes)))?)
            }
            None => Queens::new(self.size.unwrap_or_default())?,
        };
        let queens = if self.unique { queens.unique()? } else { queens };
        if let Some([one, other]) =
            queens.clash().filter(|_| session.question() != Question::Verify)
        {
            let place =
                |(row, column): (usize, usize)| format!("row {}, column {}", row + 1, column + 1);
            note(format!(
                "the given queens at {} and {} attack each other",
                place(one),
                place(other)
            ));
        }
        let json = session.is_json();
        match session.question() {
            Question::One => session.one(
                |search| Ok(queens.first(search)?.ok_or_else(|| "no solution".into())),
                |rows, out| if json { write_json(rows, out) } else { write_board(rows, out) },
            ),
            Question::All => session.all(|search, listing| {
                queens.write(search, listing, if json { write_json } else { write_listed })
            }),
            Question::Count => session.count(|search| queens.count(search)),
            Question::Watch { limit } => session.watch(&queens.trace(limit)?),
            Question::Verify => session.verify(|line: Line<i64>| queens.check(&line.queens)),
        }
    }
}

fn write_json(queens: &[u32], out: &mut Vec<u8>) {
    out.extend_from_slice(b"{\"queens\":");
    json::numbers(out, queens);
    out.extend_from_slice(b"}\n");
}

/// A blank line keeps the boards of a list apart.
fn write_listed(queens: &[u32], out: &mut Vec<u8>) {
    write_board(queens, out);
    out.push(b'\n');
}

pub fn retell(line: &[u8], out: &mut Vec<u8>) -> Option<()> {
    let Line::<u32> { queens } = serde_json::from_slice(line).ok()?;
    queens.iter().all(|&row| (row as usize) < queens.len()).then(|| write_listed(&queens, out))
}
