//! Checkpoints, whose checksums hold and whose fields may be anything.
#![no_main]

use std::fs;

use backtrail_fuzz::{command, job, resealed, scratch, sow};

fn resume(job: &str, more: &str) -> u8 {
    command(&format!("{job} --checkpoint saved.checkpoint -o out.jsonl --time-limit {more}"))
}

libfuzzer_sys::fuzz_target!(
    init: sow(|job| {
        let _ = fs::remove_file(scratch("saved.checkpoint"));
        resume(job, "0");
        fs::read(scratch("saved.checkpoint")).unwrap_or_default()
    }),
    |input: &[u8]| {
        let Some((job, file)) = job(input) else { return };
        let saved = resealed(&String::from_utf8_lossy(file));
        fs::write(scratch("saved.checkpoint"), &saved).unwrap();
        if resume(job, "1") == 2 && !saved.contains("\"next\"") {
            assert_eq!(fs::read_to_string(scratch("saved.checkpoint")).unwrap(), saved);
        }
    }
);
