//! Distances between first-order terms, and between JSON, XML and Prolog records read as terms.

mod value;

pub use value::Value;
