//! The `termdist` command.

fn main() {}
