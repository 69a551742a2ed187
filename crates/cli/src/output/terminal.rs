//! Text that a person reads in a terminal.

use std::borrow::Cow;
use std::io::Write;

use anstyle::{AnsiColor, Style};

/// `text` with each control code, which could drive a terminal, as a visible escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    if !text.contains(is_control) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for character in text.chars() {
        if is_control(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown.into()
}

/// Control codes, and the overrides that reorder the text after them.
fn is_control(character: char) -> bool {
    character.is_control() || matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// `text` cut to `length` characters, with an ellipsis if it had more.
pub fn shorten(text: &str, length: usize) -> String {
    text.char_indices()
        .nth(length)
        .map_or_else(|| text.into(), |(end, _)| format!("{}…", &text[..end]))
}

pub fn note(message: &str) {
    say("note", AnsiColor::Cyan.on_default().bold(), message);
}

pub fn complain(message: &str) {
    say("error", AnsiColor::Red.on_default().bold(), message);
}

fn say(kind: &str, style: Style, message: &str) {
    let lines: Vec<_> = message.split('\n').map(printable).collect();
    // There is nowhere left to report a failure to write here.
    let _ = writeln!(anstream::stderr(), "{style}{kind}:{style:#} {}", lines.join("\n"));
}
