//! How much a page may hold and still open in about a second.

use anyhow::Result;
use serde::Serialize;
use serde_json::value::{RawValue, to_raw_value};

/// The bytes of results on one page.
pub const MOST_BYTES: usize = 12_000_000;

/// As many of the first `entries` as fit, and at least one, as JSON. Later ones are never made.
pub fn fitting(entries: impl Iterator<Item: Serialize>) -> Result<Vec<Box<RawValue>>> {
    let (mut held, mut bytes) = (Vec::new(), 0);
    for entry in entries {
        let entry = to_raw_value(&entry)?;
        bytes += entry.get().len();
        if bytes > MOST_BYTES && !held.is_empty() {
            break;
        }
        held.push(entry);
    }
    Ok(held)
}

/// The sentence for a list that holds fewer than its `total`, such as "longest passages".
pub fn omission(held: usize, total: usize, which: &str) -> Option<String> {
    (held < total).then(|| {
        format!(
            "This page lists the {held} {which}, of {total}. A .tsv file holds the whole result."
        )
    })
}
