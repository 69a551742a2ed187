//! Self-contained HTML pages.

pub mod clones;
mod clusters;
pub mod fibers;
mod kit;
pub mod links;
mod page;
pub mod streams;

pub use clusters::{Cluster, Clusters};
pub use kit::page::escape;
