//! Given boards of queens.
#![no_main]

use backtrail::{
    queens::{Board, Queens},
    text,
};
use backtrail_fuzz::{brief, claimed};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Ok(board) = Board::parse(&text::decode(input)) else { return };
    let queens = Queens::completing(board);
    let Ok(first) = queens.first(&brief()) else { return };
    if let Some(rows) = &first {
        queens.check(&claimed(rows.iter().map(|&row| row as usize))).unwrap();
    }
    if let (Ok(fast), Ok(plain)) = (queens.count(&brief()), queens.count(&brief().plain(true))) {
        assert_eq!((&fast, first.is_some()), (&plain, plain > 0u8.into()));
    }
});
