//! The checks that need only Rust.

use anyhow::Result;

use crate::layers;
use crate::shell::{cargo, command, run};

pub fn ci() -> Result<()> {
    run(&mut cargo("fmt --all --check"))?;
    layers::check()?;
    run(&mut cargo("clippy --locked --workspace --all-targets --all-features -- -D warnings"))?;
    for library in layers::libraries() {
        run(cargo("clippy --no-default-features --package").args([library, "--", "-Dwarnings"]))?;
    }
    run(cargo("doc --no-deps --all-features --lib").env("RUSTDOCFLAGS", "-D warnings"))?;
    // The README's test command. The snapshots are xtask's own tests, so it runs them too.
    run(cargo("test").env("INSTA_UPDATE", "no"))
}

pub fn snapshots(review: bool) -> Result<()> {
    let update = if review { "always" } else { "no" };
    run(cargo("test --package xtask --test *").env("INSTA_UPDATE", update))?;
    if review { run(&mut command("git", "diff -- xtask/tests")) } else { Ok(()) }
}
