//! The counting sort that builds adjacency lists.

/// Sorts items by keys below `keys`, and keeps the order of those with one key.
///
/// `put` is given each item with its place, and `tick` is called for each step of work. Returns
/// where each key's items begin, and then where the last ones end.
#[inline(always)]
pub(crate) fn sort<T, E>(
    keys: usize,
    items: impl Iterator<Item = (usize, T)> + Clone,
    mut tick: impl FnMut() -> Result<(), E>,
    mut put: impl FnMut(usize, T),
) -> Result<Vec<u32>, E> {
    // Counted two places up, each key's cursor ends as the beginning of the next key.
    let mut offsets = vec![0; keys + 2];
    for (key, _) in items.clone() {
        tick()?;
        offsets[key + 2] += 1;
    }
    (2..offsets.len()).for_each(|at| offsets[at] += offsets[at - 1]);
    for (key, item) in items {
        tick()?;
        let place = offsets[key + 1];
        offsets[key + 1] = place + 1;
        put(place as usize, item);
    }
    offsets.pop();
    Ok(offsets)
}
