//! Readers that hand over the records of a file one at a time, and never hold the whole file.
//!
//! They are those of `termdist-io`. Each calls a closure with a [`Value`](crate::Value) and the line
//! on which it starts. The closure's error type needs a conversion from [`Error`].

pub use termdist_io::Error;
#[cfg(feature = "json")]
pub use termdist_io::json::{JsonRecords, json, json_document};
#[cfg(feature = "xml")]
pub use termdist_io::xml::{Dtd, XmlRecords, no_dtd, xml, xml_document};
