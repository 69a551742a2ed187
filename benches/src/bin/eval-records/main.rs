//! The quality of record distances and readers, on real data.

mod prolog;

use anyhow::Result;
use termdist_benches::Suite;

fn main() -> Result<()> {
    Suite::run(&[("prolog", prolog::run)])
}
