//! Record linkage, on generated files whose answers are known.

#![cfg(feature = "terms")]

mod dedupe;
mod link;
mod people;
