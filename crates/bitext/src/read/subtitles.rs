//! SubRip (`.srt`) and WebVTT: blocks of a name, a line of times, and text.

use super::html;

/// A line such as `00:01,500 --> 00:04,000`.
fn is_timing(line: &str) -> bool {
    line.split_once("-->").is_some_and(|(start, _)| {
        start.contains(':') && start.trim().chars().all(|c| c.is_ascii_digit() || ":,.".contains(c))
    })
}

pub(super) fn is_subtitles(text: &str) -> bool {
    let mut lines = termdist_io::lines(text).filter(|line| !line.trim().is_empty());
    text.starts_with("WEBVTT") || lines.nth(1).is_some_and(is_timing)
}

/// The text of each cue, with the line where it starts. A block without times is no cue.
pub(super) fn cues(file: &termdist_io::Text) -> Vec<(usize, String)> {
    let lines: Vec<(usize, &str)> = file.lines().map(|(at, line)| (at, line.trim())).collect();
    let mut cues = Vec::new();
    for block in lines.split(|(_, line)| line.is_empty()) {
        // Files that were edited by hand may lack the empty line between two cues.
        let mut texts = block.split(|(_, line)| is_timing(line)).skip(1).peekable();
        while let Some(mut text) = texts.next() {
            if let [rest @ .., (_, number)] = text
                && texts.peek().is_some()
                && number.parse::<u32>().is_ok()
            {
                text = rest;
            }
            let words: Vec<String> = text.iter().map(|(_, line)| without_styles(line)).collect();
            let words: Vec<_> =
                html::paragraphs(&words.join(" ")).into_iter().map(|it| it.text).collect();
            cues.extend(text.first().map(|(line, _)| (*line, words.join(" ").trim().to_owned())));
        }
    }
    cues.retain(|(_, text)| !text.is_empty());
    cues
}

/// A line without codes such as `{\an8}`, and without WebVTT's time stamps, which are no HTML.
fn without_styles(mut line: &str) -> String {
    let mut kept = String::new();
    while let Some(at) = line.find(['{', '<']) {
        let (before, code) = line.split_at(at);
        let is_code = code.starts_with("{\\") || code.starts_with("<0");
        let end = is_code
            .then(|| code.bytes().take(100).position(|it| matches!(it, b'}' | b'>')))
            .flatten();
        kept.extend([before, if end.is_some() { "" } else { &code[..1] }]);
        line = &code[end.unwrap_or(0) + 1..];
    }
    kept + line
}
