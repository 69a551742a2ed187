//! HTML pages, each one file that needs no network.
//!
//! Each folder but `kit/` is one page: Rust that gathers its data, and the scripts that show it.

pub mod align;
pub mod clones;
pub mod clusters;
pub mod fibers;
mod kit;
pub mod links;
pub mod streams;

pub use kit::page::escape;
