//! The crate through its public interface.

mod alignment;
mod dictionaries;
mod language;
