//! Universes.
#![no_main]

use backtrail::{
    Optimum,
    universe::{Claim, Escape, Journey, Purse, Universe},
};
use backtrail_fuzz::{brief, claimed};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let Some((&bars, file)) = input.split_first() else { return };
    let Ok(universe) = Universe::parse(file) else { return };
    let reread = Universe::parse(universe.to_string().as_bytes()).unwrap();
    assert!((reread.shape(), reread.cells()) == (universe.shape(), universe.cells()));

    let purse = Purse { gold: u64::from(bars & 7), silver: u64::from(bars >> 3) };
    let Ok(escape) = Escape::new(universe, None, purse) else { return };
    let gold = |journey: Journey| {
        let position = |&cell: &u32| claimed(escape.universe().shape().position(cell as usize));
        let (path, gold) = (journey.path.iter().map(position).collect(), journey.end.gold as i64);
        escape.check(&Claim { path, gold: Some(gold), ..Claim::default() }).unwrap();
        gold
    };
    let most = |plain| match escape.max_gold(&brief().plain(plain)).ok()?.map(gold) {
        Optimum::Stopped { .. } => None,
        finished => Some(finished),
    };
    if let (Some(fast), Some(plain), Ok(first)) = (most(false), most(true), escape.first(&brief()))
    {
        assert_eq!((&fast, first.map(gold).is_none()), (&plain, plain == Optimum::Unsolvable));
    }
});
