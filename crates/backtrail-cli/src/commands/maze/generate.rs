//! `backtrail generate maze`

use std::path::PathBuf;

use backtrail::{
    Error, Result,
    maze::{Format, Maze, Pattern},
};
use clap::Args;

use super::picture_format;
use crate::session::{Finding, Session, Status};

/// Make a maze: perfect, with loops, or of scattered walls
#[derive(Args)]
#[command(after_help = "\
Examples:
  backtrail generate maze 21 41                        exactly one way between any two cells
  backtrail generate maze 21 41 --loops 0.1 --seed 7   several ways
  backtrail generate maze 500 500 --scatter 0.3 -o field.png")]
pub struct Generate {
    /// The rows and columns, the outer wall included: 21 41, 21x41, or 21 for a square. Both are
    /// odd, unless walls are scattered
    #[arg(value_name = "SIZE", required = true, value_delimiter = 'x')]
    sizes: Vec<usize>,

    /// Knock through this share of the inner walls, from 0 to 1
    #[arg(long, value_name = "SHARE", conflicts_with = "scatter")]
    loops: Option<f64>,

    /// Make this share of the cells walls, at random; there may be no way through
    #[arg(long, value_name = "SHARE")]
    scatter: Option<f64>,

    /// The same seed gives the same maze
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// For a .png: the side of a cell [default: 1]
    #[arg(long, value_name = "PIXELS", value_parser = clap::value_parser!(u16).range(1..))]
    scale: Option<u16>,

    /// Write the maze to FILE, as text, .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Generate {
    pub fn run(self) -> Result<Status> {
        let mut session = Session::generating(self.output, &["png", "svg"])?;
        let format = match (picture_format(&session), self.scale) {
            (Some(Format::Png), scale) => Some(Format::ScaledPng(scale.unwrap_or(1).into())),
            (_, Some(_)) => return Err(Error::input("--scale is for pixels", "add -o FILE.png")),
            (format, None) => format,
        };
        let pattern = self.loops.map(Pattern::Loops).or(self.scatter.map(Pattern::Scattered));
        let ([rows @ columns] | [rows, columns]) = self.sizes[..] else {
            return Err(Error::input("a generated maze is flat", "give its rows and its columns"));
        };
        let maze = Maze::generate([rows, columns], pattern.unwrap_or(Pattern::Perfect), self.seed)?;
        match format {
            Some(format) => maze.write_picture(&[], format, session.output()?)?,
            None => {
                let mut text = format!("{rows} {columns}\n").into_bytes();
                maze.sheet()?.draw(&[maze.start()?, maze.targets()?[0]], "", &mut text);
                session.write(&text)?;
            }
        }
        session.close(Finding::Something)
    }
}
