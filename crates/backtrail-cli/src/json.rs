//! Pieces of JSON appended to a buffer. Listings write millions of lines, so they skip serde.

pub use backtrail::text::write_json as value;

/// Appends a whole number.
#[inline]
pub fn number(out: &mut Vec<u8>, number: impl itoa::Integer) {
    out.extend_from_slice(itoa::Buffer::new().format(number).as_bytes());
}

/// Appends `[a,b,c]`, with `item` writing each.
#[inline]
pub fn array<T>(
    out: &mut Vec<u8>,
    items: impl IntoIterator<Item = T>,
    mut item: impl FnMut(&mut Vec<u8>, T),
) {
    out.push(b'[');
    for (index, value) in items.into_iter().enumerate() {
        if index > 0 {
            out.push(b',');
        }
        item(out, value);
    }
    out.push(b']');
}

/// Appends an array of whole numbers, fastest when they are below 100.
#[inline]
pub fn numbers(out: &mut Vec<u8>, numbers: &[u32]) {
    /// Each number's digits and a comma, then how many bytes those are.
    const SMALL: [[u8; 4]; 100] = {
        let (mut table, mut n) = ([[0; 4]; 100], 0);
        while n < 100 {
            let (tens, ones) = (b'0' + n / 10, b'0' + n % 10);
            table[n as usize] = if n < 10 { [ones, b',', 0, 2] } else { [tens, ones, b',', 3] };
            n += 1;
        }
        table
    };
    if numbers.is_empty() || numbers.iter().fold(0, |most, &n| n.max(most)) >= 100 {
        return array(out, numbers, |out, &n| number(out, n));
    }
    let mut at = out.len() + 1;
    out.resize(at + 3 * numbers.len() + 1, b'[');
    for &n in numbers {
        let entry = SMALL[n as usize];
        out[at..at + 4].copy_from_slice(&entry);
        at += usize::from(entry[3]);
    }
    out[at - 1] = b']';
    out.truncate(at);
}
