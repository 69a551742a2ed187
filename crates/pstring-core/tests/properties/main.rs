//! The public functions against naive versions of their definitions.

mod naive;
mod search;
