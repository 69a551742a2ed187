//! From files to bytes, text, tables and collections.

pub mod records;
mod source;
pub mod table;
mod text;

pub use source::{Source, extension};
pub use text::{Text, TextReader};
