//! What one field of a row holds.

use icu_normalizer::ComposingNormalizer;

use super::rows::Row;

/// A field's entry, and whatever follows it.
pub(super) fn split_entry(field: &str) -> (&str, &str) {
    let ends_at = |at: usize, byte: u8| match byte {
        b'\t' | b',' | b';' | b'/' | b'\n' | b'\r' => true,
        b' ' => {
            let (before, next) = (&field[..at], field[at + 1..].split(' ').next().unwrap_or(""));
            let capitals = || before.contains(char::is_uppercase) && !before.contains(is_lower);
            number(next).is_some() || next.contains(is_lower) && capitals()
        }
        _ => false,
    };
    // No entry is this long, and a bound keeps a line of many spaces from taking quadratic time.
    let head = field.bytes().take(4096).enumerate();
    let end = head.into_iter().position(|(at, byte)| ends_at(at, byte)).unwrap_or(field.len());
    (field[..end].trim_end(), &field[end..])
}

/// `ß` has no capital in most lists.
pub(super) fn is_lower(c: char) -> bool {
    c.is_lowercase() && c != 'ß'
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim_start();
    text.split_once(char::is_whitespace)
        .map_or((text, ""), |(word, rest)| (word, rest.trim_start()))
}

/// The number that a row begins with, as a count or as `1.` or `1)`.
pub(super) fn leading_number(row: &Row) -> Option<f64> {
    number(first_word(&row[0]).0.trim_end_matches(['.', ')']))
}

pub(super) fn has_letters(text: &str) -> bool {
    text.contains(char::is_alphabetic)
}

/// A number in the notation of any spreadsheet: `1,234.5`, `1.234,5`, `1 234`, `2e-5`, `0.5%`, `１２`.
pub(super) fn number(text: &str) -> Option<f64> {
    let text = text.trim().trim_end_matches('%');
    if text.starts_with(|c| ('０'..='９').contains(&c)) {
        return number(&ComposingNormalizer::new_nfkc().normalize(text));
    }
    if !text.trim_start_matches(['-', '+', '.']).starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    if let Ok(number) = text.parse() {
        return Some(number);
    }
    let digits = text.replace(|c: char| c.is_whitespace() || "'’_".contains(c), "");
    let Some(last) = digits.rfind([',', '.']) else { return digits.parse().ok() };
    let (whole, (mark, fraction)) = (&digits[..last], digits[last..].split_at(1));
    let groups = fraction.len() == 3 && !whole.contains([',', '.']) && !whole.starts_with('0');
    let point = if whole.contains(mark) || groups && mark == "," { "" } else { "." };
    [&whole.replace([',', '.'], ""), point, fraction].concat().parse().ok()
}
