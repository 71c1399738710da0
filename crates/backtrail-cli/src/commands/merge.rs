//! `backtrail merge`

use std::{
    io::{self, BufRead, BufReader, BufWriter, Write},
    path::PathBuf,
};

use backtrail::{BigUint, Error, Merge, Merged, Result};
use clap::Args;

use super::reteller;
use crate::{
    options::Options,
    session::{Finding, Session, Status, unicode},
};

/// Join the results of shards into the answer of the whole search
#[derive(Args)]
#[command(after_help = "\
Example:
  for i in 1 2 3 4; do backtrail queens 17 --count --shard $i/4 --json > part-$i.jsonl; done
  backtrail merge part-*.jsonl")]
pub struct Arguments {
    /// What the shards wrote with --json, in any order; - for standard input
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,

    /// Write JSON Lines: one for each solution, then a closing line
    #[arg(long)]
    json: bool,

    /// Write the answer to FILE, in the form that its ending asks for
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

impl Arguments {
    pub fn run(self) -> Result<Status> {
        let options = Options { json: self.json, output: self.output, ..Options::default() };
        let mut session = Session::open(options, None, &[])?;
        let (mut merge, mut copies) = (Merge::default(), Vec::new());
        for file in &self.files {
            let (name, mut reader) = (Session::name(file), BufReader::new(session.reader(file)?));
            let failed = |error| Error::io(&name, error);
            let is_marked = matches!(reader.fill_buf().map_err(failed)?, [0xef | 0xfe | 0xff, ..]);
            if file.is_file() && !is_marked {
                merge.add(file, &name)?;
            } else {
                // A merge reads everything twice, which a pipe does not allow, and only as UTF-8.
                let mut copy = tempfile::NamedTempFile::new().map_err(failed)?;
                io::copy(&mut unicode(reader), &mut copy).map_err(failed)?;
                merge.add(copy.path(), &name)?;
                copies.push(copy);
            }
        }
        let merged = merge.finish()?;
        session.spend(merged.search_seconds());
        let count = merged.count();
        let finding = match () {
            () if merged.is_count() => return session.count(|_| Ok(count)),
            () if merged.is_optimum() && count == BigUint::ZERO => Finding::Nothing(None),
            () if merged.is_optimum() => Finding::Something,
            () if merged.is_cut() => Finding::AtLeast(count),
            () => Finding::Exactly(count),
        };
        write_solutions(merged, &mut session)?;
        session.close(finding)
    }
}

fn write_solutions(merged: Merged, session: &mut Session) -> Result<()> {
    let unknown = || Error::input("these solutions have no text form", "add --json");
    let retell = match session.is_json() {
        true => None,
        false => Some(reteller(merged.puzzle(), merged.context()).ok_or_else(unknown)?),
    };
    let failed = |error| Error::io("the output", error);
    let (mut out, mut text) = (BufWriter::with_capacity(1 << 16, session.output()?), Vec::new());
    merged.solutions(|line| {
        let Some(retell) = &retell else { return out.write_all(line).map_err(failed) };
        text.clear();
        retell(line, &mut text).ok_or_else(unknown)?;
        out.write_all(&text).map_err(failed)
    })?;
    out.flush().map_err(failed)
}
