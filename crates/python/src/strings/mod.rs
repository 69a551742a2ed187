//! `termdist.strings`.

pub mod clones;
mod collection;
pub mod find;
pub mod fit;
pub mod pair;
mod symbols;

pub use collection::Strings;
