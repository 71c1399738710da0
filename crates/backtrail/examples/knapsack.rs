//! An optimisation of one's own: the most valuable load, found whole and then in shards.
//!
//! `cargo run --example knapsack`

use std::{error::Error, fs, ops::RangeInclusive};

use backtrail::{Fingerprint, Merge, Optimize, Optimum, Problem, Search, Shard, WholeFile};

struct Knapsack {
    capacity: u32,
    /// Weights and values.
    items: Vec<(u32, u32)>,
}

#[derive(Default)]
struct Load {
    /// For each item so far, 1 if it is taken.
    taken: Vec<u32>,
    weight: u32,
    value: u32,
}

impl Problem for Knapsack {
    type State = Load;
    type Choice = u32;
    type Cursor = RangeInclusive<u32>;

    fn root(&self) -> Load {
        Load::default()
    }
    fn is_solution(&self, load: &Load) -> bool {
        load.taken.len() == self.items.len()
    }
    fn cursor(&self, load: &Load) -> Self::Cursor {
        0..=u32::from(load.weight + self.items[load.taken.len()].0 <= self.capacity)
    }
    fn next(&self, _: &Load, untried: &mut Self::Cursor) -> Option<u32> {
        untried.next_back()
    }
    fn choose(&self, load: &mut Load, take: u32) {
        let (weight, value) = self.items[load.taken.len()];
        (load.weight, load.value) = (load.weight + take * weight, load.value + take * value);
        load.taken.push(take);
    }
    fn undo(&self, load: &mut Load, take: u32) {
        load.taken.pop();
        let (weight, value) = self.items[load.taken.len()];
        (load.weight, load.value) = (load.weight - take * weight, load.value - take * value);
    }
    fn fingerprint(&self) -> Option<Fingerprint> {
        let fingerprint = Fingerprint::new("knapsack").number(self.capacity.into());
        Some(fingerprint.bytes(format!("{:?}", self.items)))
    }
}

impl Optimize for Knapsack {
    fn score(&self, load: &Load) -> i64 {
        load.value.into()
    }
    /// As if every item that is left would fit.
    fn bound(&self, load: &Load) -> i64 {
        self.items[load.taken.len()..].iter().fold(load.value, |sum, item| sum + item.1).into()
    }
}

/// The best load as a line of JSON, or nothing if this shard holds no load at all.
fn best(search: &Search, knapsack: &Knapsack) -> Result<String, Box<dyn Error>> {
    match search.best(knapsack)? {
        Optimum::Proved(Load { taken, value, .. }) => {
            Ok(format!("{{\"value\":{value},\"taken\":{taken:?}}}\n"))
        }
        Optimum::Unsolvable => Ok(String::new()),
        Optimum::Stopped { reason, .. } => Err(reason.to_string().into()),
    }
}

fn main() -> Result<(), Box<dyn Error>> {
    let items = (1..=20).map(|i| (i * 7 % 23 + 1, i * 11 % 29 + 1)).collect();
    let knapsack = Knapsack { capacity: 60, items };
    let whole = best(&Search::new(), &knapsack)?;
    print!("{whole}");

    // Each turn of this loop could run on a machine of its own.
    let (folder, mut merge) = (tempfile::tempdir()?, Merge::default());
    for index in 1..=3 {
        let file = folder.path().join(format!("{index}.jsonl"));
        let checkpoint = file.with_extension("checkpoint");
        let search = Search::new().shard(Shard::new(index, 3)?).checkpoint(&checkpoint);
        let line = best(&search, &knapsack)?;
        let mut receipt = search.take_receipt().ok_or("the shard is unfinished")?;
        receipt.add_line(line.as_bytes());
        WholeFile::save(&file, (line + &receipt.closing_line(().into(), 0.0)).as_bytes())?;
        fs::remove_file(checkpoint)?;
        merge.add(&file, &format!("shard {index}"))?;
    }
    merge.finish()?.solutions(|line| {
        assert_eq!(line, whole.as_bytes());
        println!("three shards agree");
        Ok(())
    })?;
    Ok(())
}
