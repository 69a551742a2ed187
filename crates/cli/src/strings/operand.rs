//! A string on the command line: literal text, or the name of a file.

use std::path::Path;

use anyhow::Result;
use pstring_core::{Setup, Side};
use termdist_analysis::read_string;
use termdist_io::is_dash;

use crate::context::Context;

/// The text of an argument, with LF for each line end of a file but the last.
pub fn read(
    argument: &str,
    is_path: bool,
    side: Side,
    setup: &mut Setup,
    context: &Context,
) -> Result<String> {
    let path = Path::new(argument);
    if !is_path && !is_dash(path) {
        if path.is_file() {
            context.note(format!("`{argument}` is read as literal text; --files reads the file"));
        }
        return Ok(argument.to_owned());
    }
    Ok(read_string(path, side, setup, &context.input)?)
}
