//! Counts whose tables take several blocks and threads, against one flat array.

use backtrail::{
    Search, Vectors,
    anagram::{Anagrams, Dictionary, Rules},
};
use fastrand::Rng;

/// The cells of the array that `word` fits beside, in rising order, and the step that it takes.
fn beside(phrase: &[usize], word: &str) -> (Vec<usize>, usize) {
    let (mut cells, mut step) = (vec![0], 0);
    for (letter, &count) in ('a'..).zip(phrase) {
        let need = word.matches(letter).count();
        let digits = |cell| (0..=count - need).map(move |digit| cell * (count + 1) + digit);
        (cells, step) = (cells.into_iter().flat_map(digits).collect(), step * (count + 1) + need);
    }
    (cells, step)
}

/// As coins are counted, with an array for each number of words if that matters.
fn plain_count(phrase: &[usize], words: &[String], rules: &Rules) -> u128 {
    let size = phrase.iter().map(|count| count + 1).product();
    let rise = usize::from(rules.max_words.is_some());
    let mut layers = vec![vec![0u128; size]; rules.max_words.unwrap_or(0) + 1];
    layers[0][0] = 1;
    let mut moves = Vec::from_iter(words.iter().map(|word| beside(phrase, word)));
    if rules.no_repeats {
        moves.iter_mut().for_each(|(cells, _)| cells.reverse());
    }
    let uses = Vec::from_iter(0..layers.len() - rise);
    let mut take = |(cells, step): &(Vec<usize>, usize), uses: &[usize]| {
        for &used in uses {
            cells.iter().for_each(|&cell| layers[used + rise][cell + step] += layers[used][cell]);
        }
    };
    match rules.ordered {
        true => uses.iter().for_each(|&used| moves.iter().for_each(|word| take(word, &[used]))),
        false => moves.iter().for_each(|word| take(word, &uses)),
    }
    layers.iter().map(|layer| layer[size - 1]).sum()
}

#[test]
fn large_tables_agree_with_a_flat_array() {
    let mut rng = Rng::with_seed(11);
    let most = Rules { max_words: Some(7), ..Rules::default() };
    for (phrase, rules) in [
        (&[1, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 4][..], Rules::default()),
        (&[2, 2, 3, 3, 4, 4, 5, 6], Rules::default()),
        (&[1, 2, 2, 3, 3, 4, 4, 4, 5], Rules { no_repeats: true, ..Rules::default() }),
        (&[1, 1, 1, 2, 2, 2, 2, 3, 3, 4], most.clone()),
        (&[1, 2, 2, 2, 3, 3, 4, 4, 5], Rules { ordered: true, ..most }),
    ] {
        let mut letters = Vec::from_iter(('a'..).zip(phrase).flat_map(|(c, &n)| vec![c; n]));
        let mut words = Vec::from_iter((0..600).map(|_| {
            rng.shuffle(&mut letters);
            String::from_iter(&letters[..rng.usize(2..7)])
        }));
        words.sort();
        words.dedup();
        let right = plain_count(phrase, &words, &rules);
        assert!(right > 0);
        let dictionary = Dictionary::from_words(&words);
        let anagrams = Anagrams::new(&String::from_iter(letters), &dictionary, &rules).unwrap();
        for (threads, vectors) in (1..=4).zip(Vectors::ALL) {
            let search = Search::new().threads(threads).vectors(vectors);
            assert_eq!(anagrams.count(&search).unwrap(), right.into(), "{phrase:?} on {threads}");
        }
    }
}
