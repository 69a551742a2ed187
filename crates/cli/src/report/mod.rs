//! Self-contained HTML pages.

mod clusters;
mod page;

pub use clusters::{Cluster, Clusters};
pub use page::{Page, escape};
