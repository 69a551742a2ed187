//! Project tasks, run as `cargo xtask TASK`.

mod checks;
mod dist;
mod fuzz;
mod layers;
mod licenses;
mod measure;
mod pages;
mod python;
mod shell;

use anyhow::Result;
use clap::Parser;

#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Check format, lints, layers, features and docs, then run the tests and snapshots
    Ci,
    /// Check the papers' worked examples
    Snapshots {
        /// Rewrite the snapshots that changed, and show the differences
        #[arg(long)]
        review: bool,
    },
    /// Build the wheel in a virtual environment, and run pytest, ruff and mypy
    Python,
    /// Lint the scripts of the HTML pages, and test the pages in headless Chromium
    Pages,
    /// Pack the command and the wheel for a release, with their dependencies' licences
    Dist,
    /// Fuzz the parsers, guided by coverage
    Fuzz(fuzz::Fuzzing),
    /// Measure quality on real data
    Eval(measure::Selection),
    /// Measure speed beside peers
    Bench(measure::Selection),
}

fn main() -> Result<()> {
    match Task::parse() {
        Task::Ci => checks::ci(),
        Task::Snapshots { review } => checks::snapshots(review),
        Task::Python => python::check(),
        Task::Pages => pages::check(),
        Task::Dist => dist::build(),
        Task::Fuzz(fuzzing) => fuzz::run(&fuzzing),
        Task::Eval(selection) => measure::run("eval", &selection),
        Task::Bench(selection) => measure::run("bench", &selection),
    }
}
