//! The flags that ask for a proved answer.

use std::time::Duration;

use clap::Args;
use pstring_core::Setup;

#[derive(Args)]
pub struct ProofArgs {
    /// Search until the answer is proved. That can take very long on unrelated strings
    #[arg(long, conflicts_with = "schema")]
    exact: bool,
    /// The same, but stop after this long with the best schema and the proved lower bound
    #[arg(long, value_name = "SECONDS", value_parser = seconds, conflicts_with = "schema")]
    time_limit: Option<Duration>,
}

impl ProofArgs {
    pub fn add_to(&self, setup: Setup) -> Setup {
        setup.with_proof(self.exact, self.time_limit)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.strip_suffix('s').unwrap_or(text).parse().ok();
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.ok_or("use a number of seconds, such as 10 or 0.5")
}
