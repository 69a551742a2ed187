//! The crate through its public interface, on made-up languages and small files.

mod alignment;
mod dictionaries;
mod language;
mod mutation;
mod order;
mod reading;
