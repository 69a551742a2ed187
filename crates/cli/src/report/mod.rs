//! Self-contained HTML pages.

mod page;

pub use page::{Page, escape};
