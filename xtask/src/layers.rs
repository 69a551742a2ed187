//! Dependencies point down only.

use anyhow::{Result, ensure};
use serde_json::Value;

use crate::shell::{cargo, stdout};

const ALIGN: &str = "termdist-align";
const IO: &str = "termdist-io";
const TERMS: &str = "termdist-core";
const STRINGS: &str = "pstring-core";
const ANALYSIS: &str = "termdist-analysis";
const BITEXT: &str = "termdist-bitext";
const SIGNALS: &str = "termdist-signals";

/// Each library, and the libraries that it may use.
const LAYERS: [(&str, &[&str]); 7] = [
    (ALIGN, &[]),
    (IO, &[]),
    (TERMS, &[ALIGN, IO]),
    (STRINGS, &[ALIGN]),
    (ANALYSIS, &[IO, TERMS, STRINGS]),
    (BITEXT, &[ALIGN, IO, STRINGS]),
    (SIGNALS, &[IO, STRINGS, ANALYSIS]),
];

pub fn libraries() -> impl Iterator<Item = &'static str> {
    LAYERS.iter().map(|layer| layer.0)
}

pub fn check() -> Result<()> {
    let metadata = stdout(&mut cargo("metadata --no-deps --format-version 1"))?;
    let metadata: Value = serde_json::from_str(&metadata)?;
    for package in metadata["packages"].as_array().into_iter().flatten() {
        let user = package["name"].as_str().unwrap_or_default();
        for dependency in package["dependencies"].as_array().into_iter().flatten() {
            let used = dependency["name"].as_str().unwrap_or_default();
            ensure!(
                may_use(user, used, dependency["path"].is_string()),
                "{user} may not use {used}"
            );
        }
    }
    Ok(())
}

fn may_use(user: &str, used: &str, is_ours: bool) -> bool {
    match LAYERS.iter().find(|layer| layer.0 == user) {
        _ if !is_ours => used != "pathfinding" || user == ALIGN,
        Some((_, below)) => below.contains(&used),
        None => libraries().any(|library| library == used),
    }
}

#[test]
fn only_lower_layers_may_be_used() {
    assert!(may_use(BITEXT, ALIGN, true) && may_use("termdist-cli", SIGNALS, true));
    assert!(!may_use(ALIGN, TERMS, true) && !may_use("termdist-python", "termdist-cli", true));
    assert!(!may_use(BITEXT, "pathfinding", false));
}
