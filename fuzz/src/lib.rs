//! What the fuzz targets share.
//!
//! A target fails on a panic, and on an answer that the puzzle's checker or another method rejects.
//! Where a reader has settings, an input's first byte chooses them.

use std::{fs, path::PathBuf, sync::LazyLock, time::Duration};

use backtrail::Search;
use tempfile::TempDir;
use twox_hash::XxHash64;

/// Questions whose jobs can be checkpointed and sharded, about the files in `examples/`.
const JOBS: [&str; 10] = [
    "queens 6 --all",
    "queens 9 --count",
    "queens --board board.txt --all --limit 3",
    "anagram george bush --dict four-words.txt --all",
    "anagram george bush --dict four-words.txt --ordered",
    "maze maze.txt --all --limit 2",
    "maze maze.txt --scenarios queries.txt --paths",
    "graph cycle.txt --from a --to d --all",
    "escape universe-1.txt --gold 2 --silver 2 --all",
    "escape universe-1.txt --gold 2 --silver 2 --max-gold --plain",
];

/// A search that gives up soon.
pub fn brief() -> Search {
    Search::new().threads(1).time_limit(Duration::from_millis(5)).memory_limit(64 << 20)
}

/// A cell's coordinates, as the checkers take them.
pub fn claimed(position: impl Iterator<Item = usize>) -> Vec<i64> {
    position.map(|at| at as i64).collect()
}

/// A file in a scratch folder, which starts with the examples in it.
pub fn scratch(name: &str) -> PathBuf {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
        let folder = TempDir::new().unwrap();
        for example in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../examples")).unwrap() {
            let example = example.unwrap();
            fs::copy(example.path(), folder.path().join(example.file_name())).unwrap();
        }
        fs::write(folder.path().join("queries.txt"), "1,11,6,6\n6,6,6,6\n").unwrap();
        folder
    });
    FOLDER.path().join(name)
}

/// Runs the command, in which a word with a dot is a scratch file. Returns the exit status.
pub fn command(arguments: &str) -> u8 {
    let words = ["backtrail", "--threads=1"].into_iter().chain(arguments.split(' '));
    backtrail_cli::run(words.map(|word| match word.contains('.') {
        true => scratch(word).into(),
        false => word.into(),
    }))
}

/// `text` with its checksums put right, so that a change gets past them.
pub fn resealed(text: &str) -> String {
    let (mut whole, mut solutions) = (String::new(), String::new());
    for line in text.lines() {
        let Some((covered, _)) = line.rsplit_once(",\"checksum\"") else {
            solutions += &format!("{line}\n");
            continue;
        };
        let hash = |text: &str| format!("{:016x}", XxHash64::oneshot(0, text.as_bytes()));
        let output = covered.split_once("{\"bytes\":").filter(|_| !solutions.is_empty());
        let covered = match output.and_then(|(head, rest)| Some((head, rest.split_once('}')?.1))) {
            Some((head, tail)) => {
                let (bytes, hash) = (solutions.len(), hash(&solutions));
                format!("{head}{{\"bytes\":{bytes},\"hash\":\"{hash}\"}}{tail}")
            }
            None => covered.into(),
        };
        whole += &std::mem::take(&mut solutions);
        whole += &format!("{covered},\"checksum\":\"{}\"}}\n", hash(&covered));
    }
    whole + &solutions
}

/// Puts what `make` leaves of each job into the folder that `CORPUS` names, as inputs to start from.
pub fn sow(make: impl Fn(&str) -> Vec<u8>) {
    let Some(corpus) = std::env::var_os("CORPUS").map(PathBuf::from) else { return };
    for (index, job) in (0..).zip(JOBS) {
        fs::write(corpus.join(format!("job-{index}")), [vec![index], make(job)].concat()).unwrap();
    }
}

/// The job that an input's first byte chooses, and the rest of the input.
pub fn job(input: &[u8]) -> Option<(&'static str, &[u8])> {
    input.split_first().map(|(&index, rest)| (JOBS[usize::from(index) % JOBS.len()], rest))
}
