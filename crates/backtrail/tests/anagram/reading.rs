//! Word lists as people save them, and the checker.

use backtrail::{
    Search,
    anagram::{Alphabet, Anagrams, Dictionary, Rules},
};

use crate::strings;

fn fitting(phrase: &str, file: impl AsRef<[u8]>, alphabet: Alphabet) -> Vec<String> {
    let (dictionary, rules) =
        (Dictionary::read(file.as_ref()).unwrap(), Rules { alphabet, ..Rules::default() });
    Anagrams::new(phrase, &dictionary, &rules)
        .unwrap()
        .words()
        .into_iter()
        .map(String::from)
        .collect()
}

/// Every entry of an English list, in lower case.
fn entries(file: impl AsRef<[u8]>) -> Vec<String> {
    let phrase = "abcdefghijklmnopqrstuvwxyz".repeat(9);
    fitting(&phrase, file, Alphabet::default()).iter().map(|word| word.to_lowercase()).collect()
}

#[test]
fn every_form_gives_the_same_entries() {
    for file in [
        "dirty\nmoor\nroom",
        "\u{feff}dirty\r\n\r\nmoor \r\n  room\r\n",
        "dirty\rmoor\rroom\r",
        "# a comment, with a comma\nDIRTY\nDirty\nmoor\n123\n---\nroom\nROOM\n",
        "3\ndirty/TGS\nmoor po:noun\nroom/SM\n",
        "DIRTY\tnot clean [adj]\nMOOR\tto tie up, as a boat\nROOM\ta part of a house\n",
        "Scrabble words, with definitions.\n\nDIRTY not clean\nMOOR (Scots) a heath; a fen\nROOM [n] space\n",
        "My own list\r\n\r\ndirty\r\nmoor\r\nroom\r\n",
        "My word list\ndirty\nmoor\nroom\n",
        "SOWPODS word list\nGenerated on Monday\nDIRTY\nMOOR\nROOM\n",
        "Top 1000 words\ndirty\nmoor\nroom\n",
        "Spring 2024\ndirty\nmoor\nroom\n",
        "Places:\ndirty\nmoor\nroom\n",
        "Odd places\n==========\ndirty\nmoor\nroom\n",
        "Places\n1. dirty\n2. moor\n3. room\n",
        "Scrabble words\nDIRTY not clean\nMOOR a heath\nROOM space\n",
        "Word\ndirty\nmoor\nroom\n",
        "word,definition\n\"dirty\",\"not \"\"clean\"\",\nsoiled\"\nmoor,\"a heath\nroom,space\n",
        "Exported list;;\n;;\n;Word;Notes\n;dirty;x\n;moor;\n;;\n;room;y\n",
        "My report\t\n\t\ndirty\tsoiled\nmoor\theath\nroom\tspace\n",
        "```csv\nsep=,\nDetails,Values\nword,count\ndirty,1\nmoor,2\nroom,4\nTotal,7\n```\n",
        "1. dirty\n2. moor\n3. room\n",
        "\tdirty\n\tmoor\n\troom\n",
    ] {
        assert_eq!(entries(file), ["dirty", "moor", "room"], "{file:?}");
    }
    let utf16: Vec<_> = "\u{feff}dirty\r\nroom".encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(entries(utf16), ["dirty", "room"]);
}

#[test]
fn entries_that_look_like_something_else_are_kept() {
    assert_eq!(
        entries("ice cream\nICE AGE\nNew York\ndon't\n"),
        ["ice cream", "new york", "ice age", "don't"]
    );
    assert_eq!(entries("word\ncount\n"), ["count", "word"]);
    assert_eq!(entries("word,9\ncount,5\n"), ["count", "word"]);
    assert_eq!(entries("ice cream\nword,9\n"), ["ice cream", "word"]);
    assert_eq!(entries("4 wheel drive\nroom\n"), ["4 wheel drive", "room"]);
}

#[test]
fn a_first_line_that_could_be_either_is_kept_and_pointed_out() {
    for (file, doubtful) in [
        ("Farm animals\ncow\npig\n", Some("Farm animals")),
        ("Animals\ncow\npig\n", Some("Animals")),
        ("My list\nNew York\nBoston\nDallas\n", Some("New York")),
        ("Word of mouth\nBy heart\nnews\nIn short\n", Some("Word of mouth")),
        ("Farm animals\n\ncow\npig\n", None),
        ("Boston\nDallas\nDenver\n", None),
        ("AA a word for lava\nAB a muscle\nAD a notice\n", None),
    ] {
        assert_eq!(Dictionary::read(file).unwrap().possible_title(), doubtful, "{file:?}");
        assert!(doubtful.is_none_or(|first| entries(file).contains(&first.to_lowercase())));
    }
    assert_eq!(entries("AA a word for lava\nAB a muscle\n"), ["aa", "ab"]);
}

#[test]
fn given_words_lose_the_space_around_them() {
    let dictionary = Dictionary::from_words(["dirty\r\n", " room\n"]);
    let anagrams = Anagrams::new("dormitory", &dictionary, &Rules::default()).unwrap();
    assert_eq!(anagrams.words(), ["dirty", "room"]);
}

#[test]
fn frequencies_are_found_in_every_form() {
    for file in [
        "room 20\nmoor 9000\ndirty 980\n",
        "word count\nroom 20\nmoor 9,000\ndirty 980\n",
        "word,count\nroom,20\nmoor,\"9,000\"\ndirty,980\n",
        "word;count\nroom;20\nmoor;9.000\ndirty;980\n",
        "room\t20\nmoor\t9.000\ndirty\t980\n",
        "room,２０\nmoor,９０００\ndirty,９８０\n",
        "1,room,1.500\n2,moor,675.000\n3,dirty,73.5\n",
        "Wort;Anteil\nroom;0,002\nmoor;0,9\ndirty;0,098\n",
        "Top words\nrank\tword\tpos\tFrequency\n1\troom\tn\t2e1\n2\tmoor\tv\t9 000\n3\tdirty\tj\t980\n",
        ",word,length,n\n0,room,4,0.2%\n1,moor,4,90%\n2,dirty,5,9.8%\n",
        "     20 room\n   9000 moor\n    980 dirty\n",
        "Seen this year\n20 room\n9000 moor\n980 dirty\n",
        "room\t-2.69897\nmoor\t-0.045757\ndirty\t-1.008774\n",
    ] {
        let dictionary = Dictionary::read(file.as_bytes()).unwrap();
        let anagrams = Anagrams::new("dormitory", &dictionary, &Rules::default()).unwrap();
        let best = &anagrams.best(&Search::new(), 1).unwrap().anagrams[0];
        assert_eq!(best.words, ["dirty", "moor"], "{file:?}");
        // −ln 0.9 − ln 0.098
        assert!((best.cost - 2428).abs() <= 2, "{file:?} costs {}", best.cost);
    }
}

#[test]
fn an_english_list_without_frequencies_borrows_them() {
    let dictionary = Dictionary::from_words(["moor", "room", "dirty", "ytrid"]);
    let anagrams = Anagrams::new("dormitory", &dictionary, &Rules::default()).unwrap();
    assert_eq!(anagrams.best(&Search::new(), 1).unwrap().anagrams[0].words, ["dirty", "room"]);
}

#[test]
fn any_script_fits_by_its_own_rules() {
    let (plain, accents) = (Alphabet::default(), Alphabet::default().keep_accents(true));
    let turkish = accents.language("tr").unwrap();
    for (phrase, file, alphabet, words) in [
        ("cafe", "café\ncafe\u{301}\nface\nCAFÉ", plain, "café face"),
        ("café", "cafe\u{301}\nface", accents, "cafe\u{301}"),
        ("STRASSE", "Straße\nSTRASSE\nrest", plain, "Straße rest"),
        ("МОЙ", "мои\nмой\nми\nйом\nмои\u{306}", plain, "мой йом"),
        ("KIŞ", "kış\nŞIK\nkiş\nKİŞ", turkish, "kış ŞIK"),
        ("가방", "\u{1107}\u{1161}\u{11bc}\n가\n바", plain, "\u{1107}\u{1161}\u{11bc} 가"),
    ] {
        assert_eq!(fitting(phrase, file, alphabet), strings(words), "{phrase}");
    }
    assert_eq!(fitting("cafe", b"caf\xe9\ncr\xe8me\nfor\xeat\n", plain), ["café"]);
}

#[test]
fn what_is_no_word_list_is_refused() {
    for (file, cause) in [
        ("", "no words"),
        ("word,count\n", "no words"),
        ("1,2\n3,4\n", "no words"),
        ("a\nb\0", "line 2"),
        ("[\"a\"]", "JSON"),
    ] {
        let message = Dictionary::read(file.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn any_text_is_read_or_refused() {
    let pieces = [
        "a", "B", "é", "ß", "word", "count", " ", "\t", ",", ";", "/", "\"", "#", "\n", "\r", "1",
        "-", ".", ":", "1e400",
    ];
    let (mut rng, mut read) = (fastrand::Rng::with_seed(2), 0);
    for _ in 0..10_000 {
        let file: String =
            (0..rng.usize(..14)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
        let Ok(dictionary) = Dictionary::read(file.as_bytes()) else { continue };
        let anagrams = Anagrams::new("abe", &dictionary, &Rules::default()).unwrap();
        let best = anagrams.best(&Search::new(), 2).unwrap().anagrams;
        assert!(best.iter().all(|found| anagrams.check(&found.words).is_ok()), "{file:?}");
        read += 1;
    }
    assert!(read > 3000);
}

#[test]
fn the_checker_names_the_first_rule_broken() {
    let dictionary = Dictionary::from_words(strings("a at tat tata ta aaa t"));
    let rules = Rules { max_words: Some(3), max_length: Some(3), ..Rules::default() };
    let strict = Rules {
        min_length: 2,
        no_repeats: true,
        exclude: strings("TAT"),
        include: strings("Tt"),
        ..rules.clone()
    };
    for (rules, words, rule) in [
        (&rules, "AT ta", ""),
        (&rules, "at tt", "\"tt\" is not in the dictionary"),
        (&rules, "aaa t", "\"aaa\" needs [a]"),
        (&rules, "at a", "[t] are left over"),
        (&rules, "a t a t", "4 words"),
        (&rules, "tata", "more than 3 letters"),
        (&strict, "tt a a", "fewer than 2 letters"),
        (&strict, "at at", "repeated"),
        (&strict, "tat a", "excluded"),
        (&strict, "at ta", "\"tt\" must be included"),
    ] {
        let verdict = Anagrams::new("tata", &dictionary, rules).unwrap().check(&strings(words));
        assert!(
            verdict.as_ref().map_or_else(
                |broken| !rule.is_empty() && broken.0.contains(rule),
                |()| rule.is_empty()
            ),
            "{words}: {verdict:?}"
        );
    }
}
