//! Reading mazes from files. Each reader knows one form, and none knows a solver.

mod cells;
mod customs;
mod drawing;
mod layout;
mod moving_ai;
mod npy;
mod outline;
mod picture;
mod plane;
mod queries;

use memchr::memmem;

pub use self::queries::Queries;
use super::{Maze, draw::Look, floor::Floor, raster::Raster};
use crate::{Error, Result, text};

/// What a file does not say by custom.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The characters of walls or, for an array, their values with commas between. All else is
    /// open. For a picture, `light` says that the walls are light and the ground is dark.
    pub wall: Option<String>,
    /// In a picture, the grey below which a pixel is a wall; by default 200.
    pub threshold: Option<u8>,
    /// The start: its coordinates with commas between, or the character that marks it.
    pub from: Option<String>,
    /// The same for the target. A character may mark several.
    pub to: Option<String>,
}

/// What a reader found.
struct Plan {
    floor: Floor,
    look: Look,
    ends: Ends,
}

enum Ends {
    /// The cells of the start's mark and of the target's, and why either may not do.
    Marked { starts: Vec<u32>, targets: Vec<u32>, doubt: String },
    /// The cells of each gap or spot, its middle first. Two of them are the ends.
    Openings(Vec<Vec<u32>>),
    /// With the reason, if it is not plain.
    Unknown(Option<&'static str>),
}

/// A numbered line of text.
type Line<'a> = (usize, &'a str);

impl Reading {
    /// The characters that are said to mark the start and the target.
    fn marks(&self) -> [Option<char>; 2] {
        [&self.from, &self.to].map(|end| end.as_ref()?.parse().ok())
    }
}

impl Maze {
    /// Reads a maze in any form: text, a line drawing, a table, a Moving AI map, a picture or a
    /// NumPy array. Ends that the file leaves in doubt are an error only once they are needed.
    pub fn parse(bytes: &[u8], reading: &Reading) -> Result<Self> {
        let is_picture = Raster::is_picture(bytes);
        if !is_picture && reading.threshold.is_some() {
            return Err(Error::input("--threshold is for pictures", "leave it out, or use --wall"));
        }
        let plan = if is_picture {
            picture::read(bytes, reading)?
        } else if bytes.starts_with(npy::MAGIC) {
            npy::read(bytes, reading.wall.as_deref())?
        } else {
            refuse_foreign(bytes)?;
            read_text(&text::decode(bytes), reading)?
        };
        plan.settle(reading)
    }
}

/// Refuses, by name, what a maze may well come as but cannot be read from.
fn refuse_foreign(bytes: &[u8]) -> Result<()> {
    let head = bytes[..bytes.len().min(1024)].trim_ascii_start();
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head);
    let has_tag = |tag: &[u8]| head.starts_with(b"<") && memmem::find(head, tag).is_some();
    let (what, remedy) = match () {
        () if head.starts_with(b"%PDF-") => ("a PDF document", "save its page as a PNG picture"),
        () if has_tag(b"<html") => ("a web page", "save the maze on it as a PNG picture"),
        () if has_tag(b"<svg") => {
            ("an SVG drawing, which has no pixels", "save it as a PNG picture")
        }
        () if head.starts_with(b"PK\x03\x04") => {
            ("a zip archive", "save a spreadsheet as CSV, or an array with numpy.save")
        }
        () => return Ok(()),
    };
    Err(Error::input(format!("this is {what}"), remedy))
}

fn read_text(text: &str, reading: &Reading) -> Result<Plan> {
    if text.contains('\0') {
        let remedy = "give text, a PNG, JPEG, GIF, WebP or BMP picture, or a .npy array";
        return Err(Error::input("this file is in no known form", remedy));
    }
    let lines: Vec<_> = text::lines(text).skip_while(|(_, line)| line.trim().is_empty()).collect();
    if moving_ai::is_map(&lines) {
        moving_ai::read(&lines, reading.wall.as_deref())
    } else if let Some(lines) = drawing::find(&lines).filter(|_| reading.wall.is_none()) {
        drawing::read(lines, reading)
    } else {
        cells::read(&lines, reading)
    }
}

impl Plan {
    /// Gives the maze the ends that `reading` names, and otherwise those of its file.
    fn settle(self, reading: &Reading) -> Result<Maze> {
        let maze = Maze { look: self.look, ..Maze::over(self.floor) };
        let is_marked = matches!(self.ends, Ends::Marked { .. });
        let cell = |flag: &str, end: &Option<String>| match end {
            Some(end) if !is_marked || end.parse::<char>().is_err() => {
                let Some(position) = numbers(end) else {
                    let remedy =
                        "give a row and a column, as in 3,14, or a character of a text maze";
                    return Err(Error::input(format!("{flag} {end:?} names no cell"), remedy));
                };
                maze.cell(&position).map(Some)
            }
            _ => Ok(None),
        };
        let (from, to) = (cell("--from", &reading.from)?, cell("--to", &reading.to)?);

        let (start, targets, doubt) = match self.ends {
            Ends::Marked { starts, targets, doubt } => {
                (starts.first().copied().filter(|_| starts.len() == 1), targets, Some(doubt))
            }
            Ends::Openings(openings) if openings.len() == 2 => {
                let other = |given: Option<u32>, default: usize| match given {
                    None => Some(openings[default][0]),
                    Some(cell) => {
                        Some(openings[1 - openings.iter().position(|o| o.contains(&cell))?][0])
                    }
                };
                let doubt = "either of the two ways in could be meant".into();
                (other(to, 0), Vec::from_iter(other(from, 1)), Some(doubt))
            }
            Ends::Openings(openings) => {
                // The only way in is the end that is not given.
                let other = |given: Option<u32>| match &openings[..] {
                    [only] => given.filter(|given| !only.contains(given)).map(|_| only[0]),
                    _ => None,
                };
                (other(to), Vec::from_iter(other(from)), Some(unmarked(&maze, &openings)))
            }
            Ends::Unknown(doubt) => (None, Vec::new(), doubt.map(Into::into)),
        };
        let (start, targets) = (from.or(start), to.map_or(targets, |to| vec![to]));
        Ok(Maze { start, targets: targets.into(), doubt: doubt.map(Into::into), ..maze })
    }
}

/// Why the ends are in doubt, when the gaps in the outer wall are not two.
fn unmarked(maze: &Maze, gaps: &[Vec<u32>]) -> String {
    let places = || Vec::from_iter(gaps.iter().map(|gap| maze.vertex_name(gap[0]))).join(" and ");
    let gaps = match gaps.len() {
        1 => format!("1 gap, at {}", places()),
        few @ 2..=6 => format!("{few} gaps, at {}", places()),
        count => format!("{count} gaps"),
    };
    format!("two ends are not marked, and the outer wall has {gaps}")
}

/// The whole numbers of a line that has nothing else but separators and brackets.
fn numbers(line: &str) -> Option<Vec<usize>> {
    let fields = line.split(|c: char| c.is_whitespace() || ",;()[]\"".contains(c));
    let number = |field: &str| {
        field.bytes().all(|byte| byte.is_ascii_digit()).then(|| field.parse().unwrap_or(usize::MAX))
    };
    fields.filter(|field| !field.is_empty()).map(number).collect()
}
