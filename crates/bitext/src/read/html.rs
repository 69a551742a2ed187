//! The text of a web page, by paragraph.

use html5gum::{DefaultEmitter, Token, Tokenizer};

use crate::split::Paragraph;

/// Elements that end a paragraph.
#[rustfmt::skip]
const BLOCKS: &[&str] = &[
    "address", "article", "aside", "blockquote", "body", "button", "caption", "dd", "details", "div", "dt",
    "figcaption", "figure", "footer", "form", "h1", "h2", "h3", "h4", "h5", "h6", "header", "hr",
    "legend", "li", "main", "nav", "ol", "option", "p", "pre", "section", "summary", "table", "td",
    "th", "title", "tr", "ul",
];
/// Elements whose text is not read: code, fallbacks, and the readings above Japanese.
const UNREAD: &[&str] = &["iframe", "noscript", "rp", "rt", "script", "style", "template"];

pub(super) fn is_html(text: &str) -> bool {
    let start: String = text.trim_start().chars().take(14).collect();
    ["<!doctype html", "<html"].iter().any(|tag| start.to_lowercase().starts_with(tag))
}

pub(super) fn paragraphs(page: &str) -> Vec<Paragraph> {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let (mut paragraphs, mut paragraph) = (Vec::new(), Paragraph::default());
    let (mut line, mut counted, mut is_read) = (1, 0, true);
    for Ok(token) in Tokenizer::new_with_emitter(page, emitter) {
        let (name, opens) = match &token {
            Token::StartTag(tag) => (&tag.name, !tag.self_closing),
            Token::EndTag(tag) => (&tag.name, false),
            Token::String(text) if is_read => {
                let passed = page.as_bytes().get(counted..text.span.start).unwrap_or_default();
                line += passed.iter().filter(|byte| **byte == b'\n').count();
                counted += passed.len();
                for (number, piece) in
                    (line..).zip(String::from_utf8_lossy(&text.value).split_inclusive('\n'))
                {
                    paragraph.push(number, piece);
                }
                continue;
            }
            _ => continue,
        };
        match &*String::from_utf8_lossy(name) {
            name if UNREAD.contains(&name) => is_read = !opens,
            // The end tag of a reading may be left out.
            "ruby" => is_read = true,
            "br" => paragraph.push(line, " "),
            name if BLOCKS.contains(&name) => paragraphs.push(std::mem::take(&mut paragraph)),
            _ => {}
        }
    }
    paragraphs.push(paragraph);
    paragraphs.retain(|paragraph| !paragraph.text.is_empty());
    paragraphs
}
