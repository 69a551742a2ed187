//! Every command on a tiny input, on a usual one, and on one ten times that size.

mod growth;
mod inputs;
mod startup;

use anyhow::Result;
use termdist_benches::Suite;

fn main() -> Result<()> {
    Suite::run(&[("startup", startup::run), ("growth", growth::run)])
}
