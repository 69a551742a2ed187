//! Self-contained HTML pages.

pub mod clones;
mod clusters;
mod kit;
mod page;

pub use clusters::{Cluster, Clusters};
pub use kit::page::escape;
pub use page::Page;
