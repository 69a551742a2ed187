//! A file's own text without some of its records.

use std::ops::Range;

/// `text` less the byte ranges `spans`, which are in order. A span that fills its lines takes them
/// with it. With `commas`, as in JSON, it also takes the comma that joined it to its neighbours.
///
/// ```
/// assert_eq!(termdist_io::without_spans("[\n  1,\n  2\n]", [9..10], true), "[\n  1\n]");
/// ```
pub fn without_spans(
    text: &str,
    spans: impl IntoIterator<Item = Range<usize>>,
    commas: bool,
) -> String {
    const BLANK: [char; 2] = [' ', '\t'];
    let (mut kept, mut at) = (String::with_capacity(text.len()), 0);
    for span in spans {
        // The white space that the last span took may have been the start of this one.
        kept.push_str(&text[at..span.start.max(at)]);
        let mut rest = &text[span.end.max(at)..];
        if let Some(after) = after_comments(rest).strip_prefix(',').filter(|_| commas) {
            rest = after;
        } else if let Some(before) = kept.trim_end().strip_suffix(',').filter(|_| commas) {
            kept.remove(before.len());
        }
        let (before, after) = (kept.trim_end_matches(BLANK), rest.trim_start_matches(BLANK));
        let next_line = after.strip_prefix("\r\n").or(after.strip_prefix(['\n', '\r']));
        if let Some(next_line) = next_line
            && (before.is_empty() || before.ends_with(['\n', '\r']))
        {
            kept.truncate(before.len());
            rest = next_line;
        }
        at = text.len() - rest.len();
    }
    kept + &text[at..]
}

fn after_comments(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let end = match text.get(..2) {
            Some("//") => text.split_once(['\n', '\r']),
            Some("/*") => text[2..].split_once("*/"),
            _ => None,
        };
        let Some((_, rest)) = end else { return text };
        text = rest;
    }
}

#[test]
fn a_comma_goes_with_its_span_past_a_comment() {
    assert_eq!(without_spans("[1 /* a */, 2 // b\n, 3]", [1..2, 12..13], true), "[  3]");
}

#[test]
fn a_span_may_start_in_white_space_that_is_already_gone() {
    assert_eq!(without_spans("k\na\n\rb\nc\n", [2..4, 4..7], false), "k\nc\n");
}
