//! A Python problem's words and drawings.

use backtrail::{
    Problem,
    trace::{Candidate, Explain, Ground, Mark, Scene, Stage, Style, Tile},
};
use pyo3::{intern, prelude::*};

use super::tree::{Custom, Path, attempt, last};

impl Custom {
    fn text(&self, method: &str, path: &Path, choice: Option<u32>) -> String {
        attempt(|py| {
            let (object, node) = (self.object.bind(py), last(path));
            let text = match choice {
                Some(index) => {
                    object.call_method1(method, (&node.state, &node.choices[index as usize].0))
                }
                None => object.call_method1(method, (&node.state,)),
            };
            Ok(text?.str()?.to_string_lossy().into_owned())
        })
    }

    /// The rows of texts that the state draws, if any.
    fn drawing(&self, path: &Path) -> Vec<Vec<String>> {
        attempt(|py| self.call(intern!(py, "_drawing"), path)?.extract())
    }
}

impl Explain for Custom {
    fn describe(&self, path: &Path) -> String {
        self.text("describe", path, None)
    }

    fn label(&self, path: &Path, index: u32) -> String {
        self.text("label", path, Some(index))
    }

    fn candidates(&self, path: &Path) -> Vec<Candidate<u32>> {
        let candidate = |(index, (_, reason)): (u32, &(_, Option<String>))| match reason {
            Some(reason) => Candidate::rejected(self.label(path, index), reason, None),
            None => Candidate::Viable(index),
        };
        (0..).zip(&last(path).choices).map(candidate).collect()
    }

    fn show(&self, path: &Path) -> String {
        self.text("show", path, None)
    }

    fn stage(&self) -> Option<Stage> {
        let rows = self.drawing(&self.root());
        let columns = rows
            .first()
            .map(Vec::len)
            .filter(|columns| (1..=Stage::MAX_PLACES).contains(&(columns * rows.len())))?;
        Some(Stage::Grid {
            columns,
            tiles: vec![Tile::new(Ground::Open, ""); columns * rows.len()],
        })
    }

    fn scene(&self, path: &Path) -> Scene {
        let cells = self.drawing(path).into_iter().flatten().enumerate();
        let marks = cells
            .filter(|(_, text)| !text.is_empty())
            .map(|(place, text)| Mark::new(place, Style::Piece, text));
        Scene { marks: marks.collect(), caption: self.describe(path), ..Scene::default() }
    }
}
