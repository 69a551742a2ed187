//! The quality of `termdist streams` and `termdist fibers`, beside simpler baselines.

mod baselines;
mod fibers;
mod generated;
mod motes;
mod office;
mod scoring;
mod tracts;

use termdist_benches::Suite;

fn main() -> anyhow::Result<()> {
    Suite::run(&[
        ("office", office::faults),
        ("generated", generated::relations),
        ("wandering", generated::wandering),
        ("motes", motes::events),
        ("mirror", fibers::mirror),
        ("halves", fibers::halves),
        ("unknown", fibers::unknown),
        ("people", fibers::people),
        ("clusters", fibers::clusters),
        ("formats", fibers::formats),
    ])
}
