//! A suite: named parts that each print figures beside their targets.

use std::fmt::Display;
use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::Parser;

/// A part's name on the command line, and its work.
pub type Part = (&'static str, fn(&Suite) -> Result<()>);

/// What a figure should reach.
#[derive(Clone, Copy)]
pub enum Target {
    /// This much or more.
    AtLeast(f64),
    /// This much or less.
    AtMost(f64),
}

/// The arguments of a run.
#[derive(Parser)]
pub struct Suite {
    /// The folder of public data
    #[arg(long)]
    data: PathBuf,
    /// The seed of everything that is generated or sampled
    #[arg(long, default_value_t = 2027)]
    pub seed: u64,
    /// The parts to run [default: all]
    parts: Vec<String>,
}

impl Suite {
    /// Runs the parts that the command line names.
    pub fn run(parts: &[Part]) -> Result<()> {
        let suite = Self::parse();
        let names: Vec<&str> = parts.iter().map(|part| part.0).collect();
        for part in &suite.parts {
            ensure!(
                names.contains(&part.as_str()),
                "no part {part}; there are {}",
                names.join(", ")
            );
        }
        for (name, work) in parts {
            if suite.parts.is_empty() || suite.parts.iter().any(|part| part == name) {
                println!("\n## {name}");
                work(&suite).with_context(|| format!("in part {name}"))?;
            }
        }
        Ok(())
    }

    /// A file in the data folder, such as `records/soybean.csv`.
    pub fn path(&self, name: &str) -> PathBuf {
        self.data.join(name)
    }

    /// A UTF-8 file in the data folder.
    pub fn read(&self, name: &str) -> Result<String> {
        let path = self.path(name);
        fs::read_to_string(&path).with_context(|| format!("cannot read {}", path.display()))
    }

    /// Prints a figure that has no target.
    pub fn report(&self, what: impl Display, figure: f64) {
        println!("{:<76} {:>11}", what.to_string(), rounded(figure));
    }

    /// Prints a figure beside its target.
    pub fn check(&self, what: impl Display, figure: f64, target: Target) {
        let (sign, bound, met) = match target {
            Target::AtLeast(bound) => (">=", bound, figure >= bound),
            Target::AtMost(bound) => ("<=", bound, figure <= bound),
        };
        let (figure, bound) = (rounded(figure), rounded(bound));
        let verdict = if met { "met" } else { "MISSED" };
        println!("{:<76} {figure:>11}  {sign} {bound:<9} {verdict}", what.to_string());
    }
}

/// Four significant digits, and whole numbers as they are.
fn rounded(figure: f64) -> String {
    let whole = figure.fract() == 0.0;
    let decimals = if whole { 0 } else { (3.0 - figure.abs().log10().floor()).max(0.0) as usize };
    format!("{figure:.decimals$}")
}
