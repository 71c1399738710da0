//! Telling a list's title from its first entry.

use super::{
    field::{has_letters, is_lower, leading_number, number, split_entry},
    rows::Row,
};

/// Words that a title has and that few entries of several words do.
const TELLTALES: [&str; 12] = [
    "word",
    "words",
    "wordlist",
    "list",
    "dictionary",
    "lexicon",
    "vocabulary",
    "glossary",
    "export",
    "exported",
    "generated",
    "report",
];

/// What the first row of a list without a header is.
#[derive(PartialEq)]
pub(super) enum FirstRow {
    Title,
    /// Unlike the others, as both `Farm animals` and `New York` may be.
    Doubtful,
    Entry,
}

/// `later` holds the rows that follow.
pub(super) fn judge(row: &Row, later: &[Row]) -> FirstRow {
    let subtitles = later.iter().take(4).take_while(|row| is_prose(row)).count();
    let body =
        || later[subtitles..].iter().filter(|row| row.iter().any(|field| has_letters(field)));
    let all = |test: &dyn Fn(&Row) -> bool| body().all(test);
    let line = row.join(" ");
    let (line, size) = (line.trim(), body().count());
    if size == 0 || !has_letters(line) {
        return FirstRow::Entry;
    }

    let is_capitalised = line.starts_with(char::is_uppercase);
    let is_counted =
        |row: &Row| row.iter().any(|field| field.split(' ').any(|w| number(w).is_some()));
    let stands_out = is_prose(row) && all(&|row| !is_prose(row))
        || line.contains(' ') && all(&|row| row.len() == 1 && !row[0].contains(' '));
    let mut words = line.split(|c: char| !c.is_alphabetic()).map(str::to_lowercase);
    let is_telling = is_capitalised && words.any(|word| TELLTALES.contains(&&*word));
    let is_underlined = later[0].len() == 1
        && later[0][0].len() > 2
        && later[0][0].bytes().all(|byte| b"-=*_".contains(&byte));

    if line.ends_with(':')
        || stands_out && (is_telling || is_underlined)
        || stands_out
            && size > 1
            && is_capitalised
            && is_counted(row)
            && all(&|row| !is_counted(row))
        || size > 1 && leading_number(row).is_none() && all(&|row| leading_number(row).is_some())
    {
        FirstRow::Title
    } else if stands_out
        || is_telling && is_prose(row)
        || size > 1 && is_capitalised && all(&|row| row[0].starts_with(is_lower))
    {
        FirstRow::Doubtful
    } else {
        FirstRow::Entry
    }
}

/// Whether the row is several words, and not an entry with its definition or frequency.
pub(super) fn is_prose(row: &Row) -> bool {
    let (entry, after) = split_entry(&row[0]);
    let is_defined = !entry.contains(' ') && !entry.contains(is_lower);
    let is_counted = number(after).is_some() && !entry.contains(' ');
    row[0].contains(' ')
        && !is_defined
        && !is_counted
        && !has_number(row)
        && leading_number(row).is_none()
}

pub(super) fn has_number(row: &Row) -> bool {
    row.iter().any(|field| number(field).is_some())
}
