//! Claimed solutions, for `--verify`.
#![no_main]

use std::fs;

use backtrail_fuzz::{command, job, scratch, sow};

libfuzzer_sys::fuzz_target!(
    init: sow(|job| {
        assert_eq!(command(&format!("{job} -o claims.jsonl")), 0);
        fs::read(scratch("claims.jsonl")).unwrap()
    }),
    |input: &[u8]| {
        let Some((job, file)) = job(input) else { return };
        let questions = [" --all", " --count", " --scenarios", " --max-gold"];
        let puzzle = questions.iter().fold(job, |job, flag| job.split(flag).next().unwrap());
        fs::write(scratch("claims.jsonl"), file).unwrap();
        assert!(command(&format!("{puzzle} --verify claims.jsonl")) <= 2);
    }
);
