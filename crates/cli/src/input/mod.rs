//! From files to bytes, text, tables and collections.

pub mod names;
pub mod records;
mod source;
pub mod strings;
pub mod table;
mod text;

pub use source::{Source, extension};
pub use text::{Text, TextReader};
