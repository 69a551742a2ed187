//! The quality of `termdist streams` and `termdist fibers`, beside simpler baselines.

mod baselines;
mod brain;
mod fibers;
mod generated;
mod hotelling;
mod motes;
mod office;
mod planted;
mod plants;
mod scoring;
mod tracts;

use termdist_benches::Suite;

fn main() -> anyhow::Result<()> {
    Suite::run(&[
        ("plants", plants::all),
        ("tuning", plants::tuning),
        ("held-out", plants::held_out),
        ("clean", planted::clean),
        ("planted", planted::faults),
        ("office", office::faults),
        ("generated", generated::relations),
        ("wandering", generated::wandering),
        ("motes", motes::events),
        ("brain", brain::generated),
        ("few-bundles", brain::few_bundles),
        ("lone-bundles", brain::lone_bundles),
        ("mirror", fibers::mirror),
        ("halves", fibers::halves),
        ("unknown", fibers::unknown),
        ("people", fibers::people),
        ("clusters", fibers::clusters),
        ("formats", fibers::formats),
    ])
}
