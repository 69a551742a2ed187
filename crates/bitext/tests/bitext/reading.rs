use termdist_bitext::{Gold, ReadOptions, Text, split_sentences};
use termdist_io::Input;

use crate::mutation::mutations;

const SRT: &str = "1\r\n00:00:01,000 --> 00:00:02,000\r\n{\\an8}<i>Fish & chips,</i>\r\nplease.\r\n\r\n2\r\n00:00:03,000 --> 00:00:04,000\r\n12\r\n3\r\n00:00:05,000 --> 00:00:06,000\r\n3 < 4\r\n";
const VTT: &str = "WEBVTT\n\nNOTE not said\n\nfirst\n00:01.000 --> 00:02.000 line:0\n<v Ann>Fish &amp; <00:01.500>chips,\nplease.\n\n00:03.000 --> 00:04.000\n12\n\n00:05.000 --> 00:06.000\n3 &lt; 4\n";
const HTML: &str = "<!DOCTYPE html><style>p { }</style><script>if (a<b) go()</script>\n<p>Fish &amp; ch<b>ips</b>,<br>\nplease.<!-- no -->\n<li><ruby>12<rt>twelve</ruby><td>3 &lt; 4";
const CSV: &str = "\"Fish & chips,\nplease.\"\n12\n3 < 4\n";
const TMX: &str = r#"<?xml version="1.0"?><tmx version="1.4"><header srclang="en-GB"/><body>
<tu><tuv xml:lang="it"><seg>Pesce</seg></tuv><note>no</note>
  <tuv xml:lang="EN-gb"><seg><bpt i="1">&lt;b></bpt>Fish<ept i="1">&lt;/b></ept> &amp; <hi>chips</hi></seg></tuv></tu>
<tu><tuv xml:lang="en-GB"><seg>Tea</seg></tuv></tu>
</body></tmx>"#;

fn parse(name: &str, text: &str, split: bool) -> termdist_io::Result<Text> {
    Text::parse(termdist_io::Text::new(name, text), &ReadOptions::default().with_split(split))
}

/// Saves a file, and hands over its path.
fn with_file<T>(name: &str, text: &str, read: impl Fn(&std::path::Path) -> T) -> T {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join(name), text).unwrap();
    read(&folder.path().join(name))
}

fn read_pairs(
    name: &str,
    text: &str,
    languages: Option<[&str; 2]>,
) -> termdist_io::Result<[Vec<String>; 2]> {
    let texts = with_file(name, text, |path| Text::read_pairs(path, languages, &Input::new()))?;
    Ok(texts.map(|text| text.sentences().to_vec()))
}

#[test]
fn every_layout_gives_the_text_alone_with_its_lines() {
    for (name, text, lines) in [
        ("a.srt", SRT, [3, 8, 11]),
        ("a.txt", SRT, [3, 8, 11]),
        ("a.txt", VTT, [7, 11, 14]),
        ("a.txt", HTML, [2, 4, 4]),
        ("a.csv", CSV, [1, 3, 4]),
    ] {
        let read = parse(name, text, false).unwrap();
        assert_eq!(read.sentences(), ["Fish & chips, please.", "12", "3 < 4"], "{text}");
        assert_eq!([0, 1, 2].map(|it| read.line(it)), lines, "{text}");
    }
}

#[test]
fn empty_rows_and_lone_returns_keep_two_files_in_step() {
    assert_eq!(parse("a.csv", "a\n\n\"b, c\"\n", false).unwrap().sentences(), ["a", "", "b, c"]);
    assert_eq!(parse("a.txt", "a\rb\nc\nd\n", false).unwrap().sentences(), ["a\rb", "c", "d"]);
}

#[test]
fn a_folder_skips_what_is_not_text_and_says_so() {
    let input = Input::new();
    let read = |path: &std::path::Path| {
        std::fs::write(path.with_file_name("cover.jpg"), [0xFF, 0xD8, 0xFF, 0]).unwrap();
        Text::read(path.parent().unwrap(), &ReadOptions::default(), &input).unwrap()
    };
    assert_eq!(with_file("one.txt", "Hello.", read).sentences(), ["Hello."]);
    assert!(input.take_notes()[0].contains("cover.jpg"));
}

#[test]
fn one_file_may_hold_both_sides() {
    assert_eq!(read_pairs("m.tmx", TMX, None).unwrap(), [["Fish & chips", "Tea"], ["Pesce", ""]]);
    assert_eq!(read_pairs("m.xml", TMX, Some(["it", "en"])).unwrap()[0], ["Pesce", ""]);
    assert!(
        read_pairs("m.tmx", TMX, Some(["it", "de"]))
            .unwrap_err()
            .to_string()
            .contains("[en-gb, it]")
    );
    for (name, table) in [
        ("a.txt", "\"Go on\tVai pure\nOh, no\tOh no\n"),
        (
            "a.tsv",
            "https://example.org/a-long-address\t\"Go on\tVai pure\t0.5\nx\tOh, no\tOh no\t1\n",
        ),
        ("a.csv", "target,source\nVai pure,\"\"\"Go on\"\nOh no,\"Oh, no\"\n"),
    ] {
        assert_eq!(
            read_pairs(name, table, None).unwrap(),
            [["\"Go on", "Oh, no"], ["Vai pure", "Oh no"]],
            "{table}"
        );
    }
}

#[test]
fn mutated_texts_give_sentences_in_the_order_of_their_lines() {
    let samples = [SRT, VTT, HTML, CSV, "a-1\tDr. No, z. B. am 3. Mai.\n\na-2\tTwo. 2.\n"];
    for (number, text) in mutations(&samples, "\n\r\t <>{}\\&;:-\".é中0", 300).iter().enumerate()
    {
        let name = ["a.srt", "a.vtt", "a.html", "a.csv", "a.txt"][number % samples.len()];
        match parse(name, text, number % 2 == 0) {
            Ok(read) => {
                let lines: Vec<usize> =
                    (0..read.sentences().len()).map(|it| read.line(it)).collect();
                assert!(
                    lines.is_sorted() && lines[0] >= 1 && lines[lines.len() - 1] <= text.len(),
                    "{text:?}"
                );
            }
            Err(error) => assert!(error.to_string().contains(name), "{text:?}: {error}"),
        }
        // Splitting loses nothing but white space.
        let letters = |text: &str| text.replace(char::is_whitespace, "");
        assert_eq!(
            letters(&split_sentences(text).into_iter().map(|it| it.1).collect::<String>()),
            letters(text)
        );
    }
}

#[test]
fn mutated_memories_and_gold_files_read_or_name_the_file() {
    for text in mutations(&[TMX], "\n<>/&;\"=é", 600) {
        match read_pairs("m.tmx", &text, None) {
            Ok([source, target]) => assert!(source.len() == target.len() && source.len() <= 2),
            Err(error) => assert!(error.to_string().contains("m.tmx"), "{text}: {error}"),
        }
    }
    let texts = [Text::new(["a", "b", "c"]), Text::new(["d", "e", "f"]).with_ids(["x", "y", "z"])];
    for text in mutations(
        &["source,target\n1,x\n2,3\n3,y\n", "1 2 0.5\n2 3 0.25\n3 1 0.1\n"],
        "\n\t ,;\".0é",
        200,
    ) {
        match with_file("gold", &text, |path| Gold::read(path, &texts, &Input::new())) {
            Ok(gold) => assert!((1..=4).contains(&gold.accuracy(&[], &texts).gold), "{text:?}"),
            Err(error) => assert!(error.to_string().contains("gold"), "{text:?}: {error}"),
        }
    }
}

#[test]
fn pages_and_subtitles_may_be_untidy() {
    for (name, text) in [
        ("a.html", "<html><head><title/><script src='a'/></head><p>One<br/>Two<br/>\nwords</p>"),
        ("a.srt", "1\n00:00:01,000 -> 00:00:02,000\nOne\n\n2\n0:03 --> 0:04\nTwo\n\nwords\n"),
    ] {
        assert_eq!(parse(name, text, false).unwrap().sentences(), ["One", "Two words"], "{name}");
    }
}

#[test]
fn a_table_of_pairs_may_name_its_languages() {
    let rows = "Some tea.\tDel tè.\nA cat.\tUn gatto.\n";
    let expected = [["Some tea.", "A cat."], ["Del tè.", "Un gatto."]];
    assert_eq!(read_pairs("a.tsv", &format!("English\tItalian\n{rows}"), None).unwrap(), expected);
    let [italian, english] =
        read_pairs("a.tsv", &format!("en\tit\n{rows}"), Some(["it", "en"])).unwrap();
    assert_eq!([english, italian], expected);
}
