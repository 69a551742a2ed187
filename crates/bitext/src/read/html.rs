//! The text of a web page, by paragraph.

use html5gum::{DefaultEmitter, Token, Tokenizer, naive_next_state};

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
    let mut tokens = Tokenizer::new_with_emitter(page, DefaultEmitter::<usize>::new_with_span());
    let (mut paragraphs, mut paragraph) = (Vec::new(), Paragraph::default());
    let (mut line, mut counted, mut is_read, mut follows_break) = (1, 0, true, false);
    while let Some(Ok(token)) = tokens.next() {
        let (name, opens) = match &token {
            Token::StartTag(tag) => (&tag.name, !tag.self_closing),
            Token::EndTag(tag) => (&tag.name, false),
            Token::String(text) if is_read => {
                let passed = page.as_bytes().get(counted..text.span.start).unwrap_or_default();
                line += passed.iter().filter(|byte| **byte == b'\n').count();
                counted += passed.len();
                let text = String::from_utf8_lossy(&text.value);
                // A line break ends a verse or an item, unless the sentence plainly goes on.
                if let Some(first) = text.trim_start().chars().next()
                    && std::mem::take(&mut follows_break)
                    && !first.is_lowercase()
                {
                    paragraphs.push(std::mem::take(&mut paragraph));
                }
                for (number, piece) in (line..).zip(text.split_inclusive('\n')) {
                    paragraph.push(number, piece);
                }
                continue;
            }
            _ => continue,
        };
        // Scripts and titles hold no markup, but XHTML's `<title/>` holds nothing at all.
        if let Some(state) = naive_next_state(name).filter(|_| opens) {
            tokens.set_state(state);
        }
        match &*String::from_utf8_lossy(name) {
            name if UNREAD.contains(&name) => is_read = !opens,
            // The end tag of a reading may be left out.
            "ruby" => is_read = true,
            "br" => {
                paragraph.push(line, " ");
                follows_break = true;
            }
            name if BLOCKS.contains(&name) => paragraphs.push(std::mem::take(&mut paragraph)),
            _ => {}
        }
    }
    paragraphs.push(paragraph);
    paragraphs.retain(|paragraph| !paragraph.text.is_empty());
    paragraphs
}
