//! An order of the items that does not depend on their numbers.

use crate::Space;

/// The collection's items by their fingerprints, and else by number.
pub(crate) fn canonical_order(space: &dyn Space) -> Vec<usize> {
    let mut items: Vec<usize> = (0..space.len()).collect();
    items.sort_by_cached_key(|item| space.fingerprint(*item));
    items
}

/// At most `most` of `all`, evenly spread.
pub(crate) fn spread<T: Copy>(all: &[T], most: usize) -> Vec<T> {
    let count = all.len().min(most);
    (0..count).map(|at| all[(at as u128 * all.len() as u128 / count as u128) as usize]).collect()
}

/// The places in `items` of each set of copies.
pub(crate) fn copies(space: &dyn Space, items: &[usize]) -> Vec<Vec<usize>> {
    let fingerprint = |item| space.fingerprint(item).filter(|_| space.zero_means_same());
    let mut keyed: Vec<_> =
        (0..).zip(items).map(|(place, &item)| (fingerprint(item), item, place)).collect();
    keyed.sort_unstable();
    let are_copies = |a: &(Option<u64>, usize, usize), b: &(Option<u64>, usize, usize)| {
        a.0.is_some() && a.0 == b.0 && space.distance(a.1, b.1) == 0.0
    };
    keyed.chunk_by(are_copies).map(|copies| copies.iter().map(|copy| copy.2).collect()).collect()
}

/// Some of a space's items, numbered anew.
pub(crate) fn selection<'a>(space: &'a dyn Space, items: &'a [usize]) -> impl Space + 'a {
    crate::from_fn(items.len(), move |a, b| space.distance(items[a], items[b]))
}
