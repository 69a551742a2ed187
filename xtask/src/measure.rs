//! `eval` and `bench`: builds the suites of `benches/` for release, and runs them.

use std::env;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;

use crate::python::Environment;
use crate::shell::{self, cargo, command, target};

const SUITES: [&str; 6] = ["strings", "clones", "records", "linkage", "sentences", "signals"];

#[derive(Args)]
pub struct Selection {
    /// strings, clones, records, linkage, sentences or signals; for `bench` also commands or python [default: all]
    suite: Option<String>,
    /// The parts of that suite [default: all]
    parts: Vec<String>,
    /// The folder of public data, laid out as docs/performance.md describes
    #[arg(long, value_name = "DIR")]
    data: PathBuf,
    /// The seed of everything that is generated or sampled
    #[arg(long)]
    seed: Option<u64>,
}

pub fn run(kind: &str, selection: &Selection) -> Result<()> {
    let interfaces = if kind == "bench" { &["commands", "python"][..] } else { &[] };
    let mut suites = [&SUITES[..], interfaces].concat();
    let known = suites.join(", ");
    suites.retain(|suite| selection.suite.as_deref().is_none_or(|chosen| chosen == *suite));
    anyhow::ensure!(!suites.is_empty(), "the suites are {known}");
    shell::run(&mut cargo("build --release --all-features -p termdist-cli -p termdist-benches"))?;
    let python = match env::var_os("PYTHON") {
        Some(python) => Environment::existing(python.into()),
        None => Environment::create("peers", "benches/peers/requirements.txt")?,
    };
    for suite in suites {
        let program = format!("{kind}-{suite}");
        if suite == "python" {
            python.install_wheel()?;
        }
        let mut suite = command(target()?.join("release").join(program), "--data");
        suite.arg(std::path::absolute(&selection.data)?).args(&selection.parts);
        suite.env("PYTHON", python.interpreter());
        shell::run(suite.args(selection.seed.map(|seed| format!("--seed={seed}"))))?;
    }
    Ok(())
}
