//! The HTML pages: the lints of their scripts and styles, and their tests in a browser.

use anyhow::Result;

use crate::python::Environment;
use crate::shell::{cargo, command, run, target};

pub fn check() -> Result<()> {
    run(&mut command("npx", "--yes @biomejs/biome@2.6.9 ci --error-on-warnings"))?;
    let environment = Environment::create("pages", "crates/cli/tests/pages/requirements.txt")?;
    run(&mut cargo("build --bin termdist"))?;
    let mut pytest = command(environment.interpreter(), "-m pytest crates/cli/tests/pages");
    run(pytest.env("TERMDIST", target()?.join("debug/termdist")))
}
