//! Readers that hand over the records of a file one at a time, and never hold the whole file.
//!
//! Input is UTF-8. Each reader calls a closure with a [`Value`](crate::Value) and the line on
//! which it starts. The closure's error type needs a conversion from [`Error`].

mod error;
#[cfg(feature = "json")]
mod json;
#[cfg(test)]
pub(crate) mod testing;
#[cfg(feature = "xml")]
mod xml;

pub use error::Error;
pub(crate) use error::Position;
#[cfg(feature = "json")]
pub use json::{JsonRecords, json, json_document};
#[cfg(feature = "xml")]
pub use xml::{Dtd, XmlRecords, no_dtd, xml, xml_document};
