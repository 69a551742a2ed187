//! Distances between first-order terms, and between JSON, XML and Prolog records read as terms.

mod interner;
pub mod numeral;
pub mod prolog;
pub mod read;
mod term;
mod value;

pub use term::{Sort, SyntaxError, Term, Terms};
pub use value::Value;
