//! SubRip (`.srt`) and WebVTT: blocks of a name, a line of times, and text.

use super::html;

/// A line such as `00:01,500 --> 00:04,000`, also as it is mistyped.
fn is_timing(line: &str) -> bool {
    line.split_once("->").is_some_and(|(start, _)| {
        start.contains(':') && start.chars().all(|c| c.is_ascii_digit() || ":,.- ".contains(c))
    })
}

pub(super) fn is_subtitles(text: &str) -> bool {
    let mut lines = termdist_io::lines(text).filter(|line| !line.trim().is_empty());
    text.starts_with("WEBVTT") || lines.nth(1).is_some_and(is_timing)
}

/// The text of each cue, with the line where it starts: all that lies between two lines of times,
/// but for the next cue's name and for WebVTT's comments.
pub(super) fn cues(file: &termdist_io::Text) -> Vec<(usize, String)> {
    let lines: Vec<(usize, &str)> = file.lines().map(|(at, line)| (at, line.trim())).collect();
    let mut cues = Vec::new();
    let mut stretches = lines.split(|(_, line)| is_timing(line)).skip(1).peekable();
    while let Some(stretch) = stretches.next() {
        let is_comment = |block: &[(usize, &str)]| {
            block.first().is_some_and(|it| it.1.split(' ').next() == Some("NOTE"))
        };
        let blocks = (0..).zip(stretch.split(|(_, line)| line.is_empty()));
        let kept = blocks.filter(|(at, block)| *at == 0 || !is_comment(block));
        let mut text = Vec::from_iter(kept.flat_map(|(_, block)| block));
        if stretches.peek().is_some() && stretch.last().is_some_and(|it| !it.1.is_empty()) {
            let stands_alone = matches!(stretch, [.., (_, ""), _]);
            text.pop_if(|(_, name)| stands_alone || name.parse::<u32>().is_ok());
        }
        let words: Vec<String> = text.iter().map(|(_, line)| without_styles(line)).collect();
        let words = Vec::from_iter(
            html::paragraphs(&words.join(" ")).into_iter().map(|it| it.text.trim().to_owned()),
        );
        cues.extend(text.first().map(|(line, _)| (*line, words.join(" ").trim().to_owned())));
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
