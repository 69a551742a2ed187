//! The flags that name collections.

pub mod records;
pub mod strings;
