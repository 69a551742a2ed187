//! Self-contained HTML pages.

pub mod clones;
mod clusters;
pub mod fibers;
mod kit;
mod page;
pub mod streams;

pub use clusters::{Cluster, Clusters};
pub use kit::page::escape;
