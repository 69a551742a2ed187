//! Cuts running text into sentences.

use unicode_segmentation::UnicodeSegmentation;

/// Titles that come before a name, so that their full stop ends no sentence.
const TITLES: &[&str] = &[
    "capt", "col", "dott", "dr", "dra", "fig", "gen", "gov", "hr", "ing", "lt", "mgr", "mlle",
    "mme", "mr", "mrs", "ms", "mt", "prof", "rep", "rev", "sen", "sgt", "sig", "sr", "sra", "srta",
    "st", "vs", "ул",
];
/// Abbreviations that come before a number.
const LABELS: &[&str] = &["art", "ca", "cf", "n", "no", "nr", "p", "pp", "vol"];

/// The sentences of running text, each with the line where it starts, counted from 1.
///
/// Sentences end by Unicode's rules (UAX 29), but not after an initial, a title such as `Mr.` or
/// a day of the month. An empty line ends a paragraph; other line ends are spaces.
///
/// ```
/// let sentences = termdist_bitext::split_sentences("Mr. Evans spoke\nfirst. We left.");
/// assert_eq!(sentences, [(1, "Mr. Evans spoke first.".into()), (2, "We left.".into())]);
/// ```
pub fn split_sentences(text: &str) -> Vec<(usize, String)> {
    let lines: Vec<(usize, &str)> = (1..).zip(text.lines().map(str::trim)).collect();
    lines.split(|(_, line)| line.is_empty()).flat_map(split_paragraph).collect()
}

fn split_paragraph(lines: &[(usize, &str)]) -> Vec<(usize, String)> {
    let (mut paragraph, mut line_starts) = (String::new(), Vec::new());
    for (_, line) in lines {
        line_starts.push(paragraph.len());
        paragraph.extend([line, " "]);
    }
    let mut sentences = Vec::new();
    let mut start = 0;
    for (offset, piece) in paragraph.split_sentence_bound_indices() {
        let end = offset + piece.len();
        if end == paragraph.len() || !goes_on(&paragraph[start..end], &paragraph[end..]) {
            let line = lines[line_starts.partition_point(|line| *line <= start) - 1].0;
            sentences.push((line, paragraph[start..end].trim().to_owned()));
            start = end;
        }
    }
    sentences.retain(|(_, sentence)| !sentence.is_empty());
    sentences
}

/// Whether the full stop that ends `before` belongs to an abbreviation.
fn goes_on(before: &str, after: &str) -> bool {
    let Some(before) = before.trim_end().strip_suffix('.') else { return false };
    let mut words = before.rsplit(|c: char| !c.is_alphanumeric());
    let word = words.next().unwrap_or_default();
    let is_among = |list: &[&str]| list.contains(&word.to_lowercase().as_str());
    let is_initial = word.chars().count() == 1 && word.chars().all(char::is_uppercase);
    // "1. Introduction", and the German "am 3. Oktober".
    let is_ordinal = word.len() <= 2
        && word.parse::<u8>().is_ok()
        && words
            .next()
            .is_none_or(|word| ["am", "vom", "zum", "den"].contains(&&*word.to_lowercase()));
    is_initial
        || is_ordinal
        || is_among(TITLES)
        || is_among(LABELS) && after.starts_with(char::is_numeric)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sentences(text: &str) -> Vec<String> {
        split_sentences(text).into_iter().map(|(_, sentence)| sentence).collect()
    }

    #[test]
    fn abbreviations_end_no_sentence() {
        let whole =
            ["Dr. J. Watson has No. 7.", "He said no.", "Am 3. Mai kam er.", "We are 12.", "So?"];
        assert_eq!(sentences(&whole.join(" ")), whole);
    }

    #[test]
    fn paragraphs_and_full_width_stops_do() {
        let found = split_sentences("Title\r\n\r\n\r\n下雨了。我们回家！");
        assert_eq!(found, [(1, "Title".into()), (4, "下雨了。".into()), (4, "我们回家！".into())]);
    }
}
