//! The command, run as a user runs it.
#![allow(dead_code)]

#[cfg(unix)]
mod docs;
mod records;
mod support;
mod terms;
