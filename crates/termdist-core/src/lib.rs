//! Distances between first-order terms, and between JSON, XML and Prolog records read as terms.

pub mod numeral;
mod value;

pub use value::Value;
