//! `backtrail anagram`

use std::{
    io::IsTerminal,
    path::{Path, PathBuf},
    time::Duration,
};

use backtrail::{
    Result, Search, Stop,
    anagram::{Alphabet, Anagrams, Dictionary, LetterInventory, LineFormat, Ranking, Rules},
};
use clap::Args;
use serde::Deserialize;
use serde_json::json;

use super::Reteller;
use crate::{
    note,
    options::{Options, positive},
    session::{Finding, Question, Session, Status},
};

/// What `--dict` calls the dictionary inside the program.
const BUILT_IN: &str = "builtin";
const DEFAULT_TOP: usize = 20;
/// How long a person at a terminal is kept waiting for a count that they did not ask for.
const COUNT_PATIENCE: Duration = Duration::from_millis(100);
/// How long the default question may take. The best anagrams of a paragraph are never proved.
const RANK_PATIENCE: Duration = Duration::from_secs(5);

/// Find the best anagrams of a phrase, all of them, or their number
#[derive(Args)]
#[command(after_help = "\
Examples:
  backtrail anagram dormitory                             the 20 best
  backtrail anagram clint eastwood --include west         those with a word of your choice
  backtrail anagram clint eastwood --include west --words the words that still fit
  backtrail anagram astronomer --all --max-words 2        every one of one or two words
  backtrail anagram william shakespeare --count           how many there are
  backtrail anagram george bush --dict examples/four-words.txt --ordered --trace")]
pub struct Arguments {
    /// The letters to rearrange; anything else is ignored
    #[arg(value_name = "PHRASE", required = true)]
    phrase: Vec<String>,

    /// A word list, or `builtin`; several add up [default: builtin]
    #[arg(long = "dict", value_name = "FILE")]
    dictionaries: Vec<PathBuf>,

    /// The most words in an anagram
    #[arg(long, value_name = "K", value_parser = positive::<usize>)]
    max_words: Option<usize>,

    /// The fewest letters in a word
    #[arg(long, value_name = "L")]
    min_length: Option<usize>,

    /// The most letters in a word
    #[arg(long, value_name = "L", value_parser = positive::<usize>)]
    max_length: Option<usize>,

    /// A word that every anagram holds, in the dictionary or not; several may have commas between
    #[arg(long, value_name = "WORD", value_delimiter = ',')]
    include: Vec<String>,

    /// A word that no anagram holds; several may have commas between
    #[arg(long, value_name = "WORD", value_delimiter = ',')]
    exclude: Vec<String>,

    /// Use no word twice
    #[arg(long)]
    no_repeats: bool,

    /// Tell accented Latin letters from plain ones
    #[arg(long)]
    keep_accents: bool,

    /// Follow this language's casing; with tr and az, I is the capital of ı
    #[arg(long, value_name = "CODE")]
    language: Option<String>,

    /// The K best, whose words are the most common [default: 20, or the best found in 5 s]
    #[arg(long, value_name = "K", value_parser = positive::<usize>, help_heading = "Questions", conflicts_with_all = [
        "all", "count", "ordered", "watch", "verify",
    ])]
    top: Option<usize>,

    /// List every order of the words, or with --count count them
    #[arg(long, help_heading = "Questions")]
    ordered: bool,

    /// List the words that fit, longest first, to build an anagram by hand
    #[arg(long, help_heading = "Questions", conflicts_with_all = [
        "top", "ordered", "max_words", "all", "count", "limit", "watch", "verify", "plain",
        "checkpoint", "shard",
    ])]
    words: bool,

    #[command(flatten)]
    options: Options,
}

#[derive(Deserialize)]
struct Line {
    words: Vec<String>,
}

impl Arguments {
    pub fn run(mut self, threads: Option<usize>) -> Result<Status> {
        self.options.all |= self.ordered && !self.options.count;
        let mut session = Session::open(self.options, threads, &[])?;
        let alphabet = Alphabet::default().keep_accents(self.keep_accents);
        let rules = Rules {
            alphabet: self.language.map_or(Ok(alphabet), |code| alphabet.language(&code))?,
            ordered: self.ordered,
            max_words: self.max_words,
            min_length: self.min_length.unwrap_or(0),
            max_length: self.max_length,
            include: self.include,
            exclude: self.exclude,
            no_repeats: self.no_repeats,
        };
        let phrase = self.phrase.join(" ");
        let dictionary = match &self.dictionaries[..] {
            [] => Dictionary::english(),
            paths => {
                // A phrase that will be refused should not wait for a long list.
                Anagrams::new(&phrase, &Dictionary::default(), &rules)?;
                let letters = LetterInventory::with_alphabet(&phrase, rules.alphabet);
                let fits = |entry: &str| {
                    letters
                        .checked_sub(&LetterInventory::with_alphabet(entry, rules.alphabet))
                        .is_some()
                };
                paths.iter().map(|path| read(path, &session, fits)).collect::<Result<_>>()?
            }
        };
        let anagrams = Anagrams::new(&phrase, &dictionary, &rules)?;

        let format =
            if session.is_json() { LineFormat::JSON } else { LineFormat::text(self.ordered) };
        session.store_context(|| json!({"ordered": self.ordered}));
        match session.question() {
            Question::One if self.words => list_words(session, &anagrams, format),
            Question::One => rank(session, &anagrams, self.top, format),
            Question::All => session.all(|search, listing| anagrams.write(search, listing, format)),
            Question::Count => session.count(|search| anagrams.count(search)),
            Question::Watch { limit } => session.watch(&anagrams.trace(limit)?),
            Question::Verify => session.verify(|line: Line| anagrams.check(&line.words)),
        }
    }
}

fn read(path: &Path, session: &Session, fits: impl Fn(&str) -> bool) -> Result<Dictionary> {
    if path == BUILT_IN {
        return Ok(Dictionary::english());
    }
    let name = Session::name(path);
    let dictionary =
        Dictionary::read(session.bytes(path)?).map_err(|error| error.in_file(&name))?;
    if dictionary.has_unexpanded_affixes() {
        note(format!("{name}: hunspell's affixes are not expanded, so only the stems are used"));
    }
    if let Some(first) = dictionary.possible_title().filter(|first| fits(first)) {
        note(format!("{name}: {first:?} is taken for a word; if it is a title, put # before it"));
    }
    Ok(dictionary)
}

fn list_words(session: Session, anagrams: &Anagrams, format: LineFormat) -> Result<Status> {
    let (words, left) = (anagrams.words(), anagrams.letters_left());
    session.one(
        |_| Ok(if words.is_empty() { Err(format!("no word fits {left}")) } else { Ok(words) }),
        |words, out| words.iter().for_each(|word| format.write(&[word], out)),
    )
}

fn rank(
    mut session: Session,
    anagrams: &Anagrams,
    top: Option<usize>,
    format: LineFormat,
) -> Result<Status> {
    let is_casual = top.is_none() && session.options.time_limit.is_none();
    let find = |search: &Search| match is_casual {
        true => anagrams.best(&search.clone().time_limit(RANK_PATIENCE), DEFAULT_TOP),
        false => anagrams.best(search, top.unwrap_or(DEFAULT_TOP)),
    };
    let Ranking { anagrams: best, met_own_words, stopped } = match session.search(find) {
        Ok(ranking) => ranking,
        Err(error) => return session.abandon(error, false),
    };
    let mut text = Vec::new();
    best.iter().for_each(|ranked| format.write(&ranked.words, &mut text));
    session.write(&text)?;

    if let Some((reason, bound)) = stopped {
        if is_casual && reason == Stop::TimeLimit {
            let seconds = RANK_PATIENCE.as_secs();
            note(format!(
                "the search takes {seconds} s at most, unless --time-limit or --top is given"
            ));
        }
        return session.close(Finding::Unproved { reason, shown: !best.is_empty(), bound });
    }
    if best.is_empty() && !met_own_words {
        return session.close(Finding::Nothing(Some(why_none(anagrams))));
    }
    if best.is_empty() {
        note("nothing fits but the phrase's own words");
    } else if session.output()?.is_terminal()
        && std::io::stderr().is_terminal()
        && let Ok(count) = anagrams
            .count(&Search::new().threads(1).time_limit(COUNT_PATIENCE).memory_limit(64 << 20))
    {
        note(format!("the best {} of {count}", best.len()));
    }
    session.close(Finding::Something)
}

fn why_none(anagrams: &Anagrams) -> String {
    let stranded = anagrams.stranded_letters();
    let cause = format!("the phrase has no anagram: no word that fits has {stranded}");
    match stranded.counts().last() {
        None => "the phrase has no anagram".into(),
        Some((letter, _)) if letter.is_ascii() => cause,
        Some(_) => cause + "; spell it with other letters, or give a word list with --dict",
    }
}

pub fn reteller(context: &serde_json::Value) -> Option<Reteller> {
    let format = LineFormat::text(context["ordered"].as_bool()?);
    Some(Box::new(move |line, out| {
        serde_json::from_slice(line).ok().map(|Line { words }| format.write(&words, out))
    }))
}
