//! A progress bar on a terminal, for work that turns out to be long.

use std::io::{IsTerminal, stderr};
use std::sync::OnceLock;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

const DELAY: Duration = Duration::from_millis(400);

/// The bar clears itself when this is dropped.
pub struct Progress {
    label: &'static str,
    shown_from: Option<Instant>,
    bar: OnceLock<ProgressBar>,
}

impl Progress {
    pub fn new(label: &'static str, quiet: bool) -> Self {
        let shown_from = (!quiet && stderr().is_terminal()).then(|| Instant::now() + DELAY);
        Self { label, shown_from, bar: OnceLock::new() }
    }

    /// The closure that the libraries take. It never cancels, because Ctrl-C ends the process.
    pub fn callback(&self) -> impl Fn(u64, u64) -> bool + Sync + '_ {
        |done, total| {
            if self.shown_from.is_some_and(|start| Instant::now() >= start) {
                let bar = self.bar.get_or_init(|| self.new_bar());
                bar.set_length(total);
                bar.set_position(done);
            }
            true
        }
    }

    fn new_bar(&self) -> ProgressBar {
        let style = ProgressStyle::with_template("{prefix} {wide_bar} {percent:>3}%, {eta} left");
        ProgressBar::no_length()
            .with_style(style.expect("the template is valid"))
            .with_prefix(self.label)
            .with_finish(ProgressFinish::AndClear)
    }
}
