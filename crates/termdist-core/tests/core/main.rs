//! The public API against naive versions of the definitions, and at its limits.

mod documents;
mod fast_paths;
mod kinds;
mod limits;
mod lists;
#[cfg(feature = "load")]
mod loading;
mod notation;
mod support;
mod terms;
mod texts;
