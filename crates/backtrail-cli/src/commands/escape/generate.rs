//! `backtrail generate universe`

use std::path::PathBuf;

use backtrail::{
    Result, Shape,
    universe::{Recipe, Universe},
};
use clap::Args;

use crate::session::{Finding, Session, Status};

/// Make a random universe, with the start and an escape in opposite corners
#[derive(Args)]
#[command(after_help = "\
Examples:
  backtrail generate universe 12x12 --seed 7
  backtrail generate universe 8 8 8 --bombs 0.4 | backtrail escape - --silver 60 --max-gold")]
pub struct Generate {
    /// The size along each dimension: 20 30, or 20x30
    #[arg(value_name = "SIZE", required = true, value_delimiter = 'x')]
    sizes: Vec<usize>,

    /// The share of the cells that are bombs
    #[arg(long, value_name = "SHARE", default_value_t = Recipe::default().bombs)]
    bombs: f64,

    /// The share that are gold trolls
    #[arg(long, value_name = "SHARE", default_value_t = Recipe::default().gold)]
    gold_trolls: f64,

    /// The share that are silver trolls
    #[arg(long, value_name = "SHARE", default_value_t = Recipe::default().silver)]
    silver_trolls: f64,

    /// How many escapes; all but the first lie at random
    #[arg(long, value_name = "K", default_value_t = Recipe::default().escapes)]
    escapes: usize,

    /// The same seed gives the same universe
    #[arg(long, value_name = "S", default_value_t = Recipe::default().seed)]
    seed: u64,

    /// Write the universe to FILE
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Generate {
    pub fn run(self) -> Result<Status> {
        let Self { sizes, bombs, gold_trolls: gold, silver_trolls: silver, escapes, seed, output } =
            self;
        let mut session = Session::generating(output, &[])?;
        let recipe = Recipe { bombs, gold, silver, escapes, seed };
        session.write(Universe::random(Shape::new(sizes)?, &recipe)?.to_string().as_bytes())?;
        session.close(Finding::Something)
    }
}
