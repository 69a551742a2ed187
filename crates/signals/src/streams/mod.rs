//! Sensor streams: which follow each other, and when something goes wrong.
//!
//! A [`Recording`] holds streams side by side. It comes from columns of numbers or from a [`Log`].
//! [`Recording::mates`] finds which streams follow each other. A [`Model`] learns what is normal,
//! and then watches another recording, or a live feed through a [`Watcher`].

mod detector;
mod error;
mod grid;
mod limit;
mod log;
mod mates;
mod options;
mod recording;

pub use detector::{Event, Evidence, Model, Reason, Results, THRESHOLD, Verdict, Watcher, Window};
pub use error::Error;
pub use grid::{Grid, Placed, Stamp, Step, usual_step};
pub use log::{Log, LogOptions};
pub use mates::alphabet::{MOST_CATEGORIES, Symbols, Values};
pub use mates::{Mate, mates};
pub use options::Options;
pub use recording::{Kind, Recording, Stream};

/// The most streams in one recording. Every pair of them is compared.
pub const MOST_STREAMS: usize = 1000;
