//! The detector: four checks, whose findings are gathered into windows and incidents.
//!
//! | Check | Sees | Judges |
//! |---|---|---|
//! | [`levels`] | A change of level, or of the linear relations among all streams | Each step |
//! | [`runs`] | A stuck or dead sensor, and a value that training never showed | Each step |
//! | [`noise`] | A sensor that gets noisier or quieter | Each window |
//! | [`pairs`] | A broken relation that is lagged, not monotone or categorical | Each window |
//!
//! Each has a part that is learned, which a [`Model`] holds and saves, and a monitor, which a
//! [`Watcher`] feeds.

mod baseline;
mod cholesky;
mod episode;
mod findings;
mod hotelling;
mod incidents;
mod level_monitor;
mod levels;
mod line;
mod model;
mod noise;
mod pair_monitor;
mod pairs;
mod reason;
mod results;
mod runs;
mod saved;
mod watcher;

pub use model::Model;
pub use reason::Reason;
pub use results::{Event, Evidence, Results, Verdict, Window};
pub use watcher::Watcher;

/// Every score is 0 where all is as in training, and an alarm above this.
pub const THRESHOLD: f64 = 1.0;
