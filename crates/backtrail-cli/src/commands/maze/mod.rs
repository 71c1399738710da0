//! `backtrail maze`

mod distances;
mod generate;
mod scenarios;
mod style;

use std::path::PathBuf;

use backtrail::{
    Error, Result, Search,
    maze::{Format, Maze, Reading},
};
use clap::Args;
use serde::Deserialize;

use self::style::Style;
pub use self::{generate::Generate, style::reteller};
use super::graph::routes::{self, Kind, NO_PATH, Spelling};
use crate::{
    options::Options,
    session::{Finding, Question, Session, Status},
};

/// Find the way through a maze: text, a line drawing, a picture, a Moving AI map or a NumPy array
#[derive(Args)]
#[command(after_help = "\
Examples:
  backtrail maze examples/maze.txt                          a shortest path, drawn in
  backtrail maze examples/maze.txt --count                  how many simple paths there are
  backtrail maze examples/maze.txt --distances -o heat.png  a heat map
  backtrail maze scan.png -o solved.png                     the picture with the path on it
  backtrail maze city.map --scenarios city.map.scen         many queries on one map")]
pub struct Arguments {
    /// The maze; - for standard input
    file: PathBuf,

    /// The start: its row and column, counted from 0, or the character that marks it
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    from: Option<String>,

    /// The target, likewise; of several with one mark, the nearest counts
    #[arg(long, value_name = "R,C", allow_hyphen_values = true)]
    to: Option<String>,

    /// Allow diagonal moves, which cost √2 and cut no corner
    #[arg(long)]
    diagonal: bool,

    /// The characters of walls, or an array's values for them; everything else is open. For a
    /// picture: light, if its walls are light on a dark ground
    #[arg(long, value_name = "CHARS", allow_hyphen_values = true)]
    wall: Option<String>,

    /// In a picture, greys below this are walls [default: 200]
    #[arg(long, value_name = "GREY")]
    threshold: Option<u8>,

    #[command(flatten)]
    kind: Kind,

    /// The distance from the start to every cell
    #[arg(long, help_heading = "Questions", conflicts_with_all = [
        "to", "shortest", "backtrack", "all", "count", "verify",
    ])]
    distances: bool,

    /// Answer the queries in FILE: lines of r,c,r,c, or a Moving AI .scen, which implies --diagonal
    #[arg(long, value_name = "FILE", help_heading = "Questions", conflicts_with_all = [
        "from", "to", "distances", "backtrack", "all", "count", "verify", "watch",
    ])]
    scenarios: Option<PathBuf>,

    /// With --scenarios: give each path, and not only its length
    #[arg(long, help_heading = "Questions")]
    paths: bool,

    #[command(flatten)]
    options: Options,
}

#[derive(Deserialize)]
struct Line {
    length: Option<f64>,
    path: Vec<Vec<i64>>,
}

impl Arguments {
    pub fn run(self, threads: Option<usize>) -> Result<Status> {
        let Self { file, from, to, wall, threshold, kind, options, .. } = self;
        let backtracks = kind.backtracks(&options)?;
        if self.paths && self.scenarios.is_none() {
            return Err(Error::input("--paths adds to the answers of --scenarios", "leave it out"));
        }
        let forms: &[_] = match () {
            () if self.distances => &["png", "svg", "npy", "csv"],
            () if self.scenarios.is_some() => &["csv"],
            () if options.all || options.count => &[],
            () => &["png", "svg"],
        };
        let mut session = Session::open(options, threads, forms)?;
        let reading = Reading { wall, threshold, from, to };
        let maze = session.read(&file, |bytes| {
            let maze = Maze::parse(bytes, &reading)?.with_diagonals(self.diagonal)?;
            if self.scenarios.is_none() {
                maze.start()?;
                (!self.distances).then(|| maze.targets()).transpose()?;
            }
            Ok(maze)
        })?;
        let picture = picture_format(&session);
        picture.map(|_| maze.flat()).transpose()?;

        if let Some(file) = &self.scenarios {
            return scenarios::run(session, maze, file, self.paths);
        }
        let paths = |search: &Search| match kind.shortest {
            true => maze.shortest_paths(search),
            false => maze.paths(search),
        };
        match session.question() {
            Question::Verify => session.verify(|line: Line| maze.check(&line.path, line.length)),
            Question::Watch { .. } if self.distances => session.watch(&maze.trace_distances()?),
            Question::Watch { .. } if !backtracks => session.watch(&maze.trace()?),
            Question::One if self.distances => distances::run(session, &maze),
            Question::One => one(session, &maze, |search| match backtracks {
                true => paths(search)?.first(search),
                false => maze.shortest_path(search),
            }),
            Question::All => {
                let style = Style::new(&mut session, &maze)?;
                routes::ask(session, paths, &style.of(&maze, true))
            }
            Question::Count | Question::Watch { .. } => {
                routes::ask(session, paths, &Style::Json.of(&maze, false))
            }
        }
    }
}

fn picture_format(session: &Session) -> Option<Format> {
    match session.ending()?.as_str() {
        "png" => Some(Format::Png),
        "svg" => Some(Format::Svg),
        _ => None,
    }
}

fn one(
    mut session: Session,
    maze: &Maze,
    find: impl FnOnce(&Search) -> Result<Option<Vec<u32>>>,
) -> Result<Status> {
    let Some(format) = picture_format(&session) else {
        let style = Style::new(&mut session, maze)?;
        let find = |search: &Search| Ok(find(search)?.ok_or_else(|| NO_PATH.into()));
        return session.one(find, |path, out| style.of(maze, false).write(path, out));
    };
    match session.search(find) {
        Ok(Some(path)) => maze.write_picture(&path, format, session.output()?)?,
        Ok(None) => return session.close(Finding::Nothing(Some(NO_PATH.into()))),
        Err(error) => return session.abandon(error, false),
    }
    session.close(Finding::Something)
}
