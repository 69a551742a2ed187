//! What the evaluations and benchmarks share: arguments, timing, peers and the table of figures.

#[cfg(feature = "linkage")]
pub mod linkage;
#[cfg(feature = "strings")]
pub mod planted;
mod process;
#[cfg(feature = "records")]
pub mod records;
pub mod samples;
#[cfg(feature = "sentences")]
pub mod sentences;
mod suite;
mod timing;
#[cfg(feature = "clones")]
pub mod trees;

pub use process::{Usage, json_lines, measure, peer, termdist};
pub use suite::{Part, Suite, Target};
pub use timing::{seconds, seconds_per_call};
