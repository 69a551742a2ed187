//! The command, run as a user runs it.

mod align;
mod collection;
#[cfg(unix)]
mod docs;
mod fibers;
mod files;
mod interfaces;
mod link;
mod records;
mod streams;
mod strings;
mod strings_clones;
mod strings_code;
mod strings_collections;
mod strings_decode;
mod strings_find;
mod strings_fit;
mod support;
mod terms;
