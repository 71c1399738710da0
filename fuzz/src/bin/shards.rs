//! Results of shards, whose checksums hold and whose fields may be anything.
#![no_main]

use std::fs;

use backtrail_fuzz::{command, resealed, scratch, sow};

libfuzzer_sys::fuzz_target!(
    init: sow(|job| {
        let shard = |index| {
            assert_eq!(command(&format!("{job} --shard {index}/2 -o shard.jsonl")), 0);
            fs::read(scratch("shard.jsonl")).unwrap()
        };
        [1, 2].map(shard).concat()
    }),
    |input: &[u8]| {
        let Some((_, file)) = input.split_first() else { return };
        fs::write(scratch("shards.jsonl"), resealed(&String::from_utf8_lossy(file))).unwrap();
        fs::write(scratch("merged.txt"), "old").unwrap();
        if command("merge shards.jsonl -o merged.txt") == 2 {
            assert_eq!(fs::read(scratch("merged.txt")).unwrap(), b"old");
        }
    }
);
