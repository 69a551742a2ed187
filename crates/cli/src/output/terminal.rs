//! Text that a person reads in a terminal.

use std::borrow::Cow;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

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

/// `text`, without as much of its middle as keeps it from fitting. A path's two ends say the most.
pub fn shorten(text: &str, width: usize) -> String {
    fn fitting(characters: impl Iterator<Item = char>, width: usize) -> usize {
        let mut used = 0;
        let fits = |character: &char| {
            used += character.width().unwrap_or(0);
            used <= width
        };
        characters.take_while(fits).map(char::len_utf8).sum()
    }
    if text.width() <= width {
        return text.to_owned();
    }
    let head = fitting(text.chars(), width / 2);
    let tail = fitting(text.chars().rev(), width.saturating_sub(1) / 2);
    format!("{}…{}", &text[..head], &text[text.len() - tail..])
}

/// The last part of a path.
pub fn file_name(path: &str) -> &str {
    path.rsplit(std::path::is_separator).find(|part| !part.is_empty()).unwrap_or(path)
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
