//! `termdist.terms`.

pub mod link;
mod options;
pub mod pair;
pub mod records;

pub use records::Records;
