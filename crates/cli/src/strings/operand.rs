//! A string on the command line: literal text, or the name of a file.

use std::path::Path;

use anyhow::{Result, bail};
use pstring_core::{Setup, Side};

use termdist_io::{Text, fasta, is_dash};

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
    let text = context.input.read_text(path)?;
    if fasta::has_extension(path) {
        return only_sequence(&text);
    }
    setup.expect_file(side, path, &text.text);
    let content = text.lines().map(|(_, line)| line).collect::<Vec<_>>().join("\n");
    if !setup.is_tokens(side) && content.ends_with(char::is_whitespace) {
        context
            .note(format!("{} ends with spaces or blank lines, which count as symbols", text.name));
    }
    Ok(content)
}

fn only_sequence(text: &Text) -> Result<String> {
    match &fasta::records(text)?[..] {
        [record] => Ok(record.words().replace(' ', "")),
        records => bail!(
            "{} holds {} sequences and not one; `strings matrix` compares a collection",
            text.name,
            records.len()
        ),
    }
}
