//! The command, run as a user runs it.
#![allow(dead_code)]

mod collection;
#[cfg(unix)]
mod docs;
mod files;
mod records;
mod support;
mod terms;
