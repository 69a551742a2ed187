//! The quality of record distances and readers, on real data.

mod classes;
mod duplicates;
mod files;
mod matches;
mod prolog;

use anyhow::Result;
use termdist_benches::Suite;

fn main() -> Result<()> {
    Suite::run(&[
        ("classify", classes::tuned),
        ("trees", classes::trees),
        ("matches", matches::run),
        ("ids", classes::with_ids),
        ("files", files::run),
        ("proteins", files::proteins),
        ("duplicates", duplicates::run),
        ("prolog", prolog::run),
    ])
}
