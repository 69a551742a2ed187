#![doc = include_str!("../README.md")]

pub mod fibers;
mod statistics;
pub mod streams;

pub use pstring_core::{Cancelled, Progress, unwatched};
pub use termdist_io::Input;
