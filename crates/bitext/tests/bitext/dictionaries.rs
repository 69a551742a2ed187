use termdist_bitext::Dictionary;

use crate::mutation::mutations;

const CEDICT: &str = "# a comment\n#! version=1\n書 书 [shu1] /book; letter/CL:本[ben3]/to write (by (own) hand)/\n山 山 [shan1] /hill/\n";

const DIX: &str = r#"<?xml version="1.0"?>
<dictionary>
  <pardefs><pardef n="p"><e><p><l>s</l><r>i</r></p></e></pardef></pardefs>
  <section id="main" type="standard">
    <e r="LR"><p><l>house<s n="n"/></l><r>casa<s n="n"/><s n="f"/></r></p><par n="p"/></e>
    <e><p><l>ice<g><b/>cream</g></l><r>gelato</r></p></e> <!-- <e><i>no</i></e> -->
    <e i="yes"><p><l>ignored</l><r>ignorato</r></p></e>
    <e><re>[0-9]+</re><i>th</i></e>
    <e><i>R&amp;D</i></e>
  </section>
</dictionary>"#;

const FORMS: [&str; 8] = [
    "house\tcasa\nice cream\tgelato\nR&D\tR&D\n",
    "\u{FEFF}# a comment\r\n\r\n house \tcasa\tnoun\r\nice  cream\tgelato\tnoun\r\nR&D\tR&D\t\r\n",
    "house,casa\r\"ice cream\",\"gelato\"\r,\rR&D,R&D",
    "My words\nhouse;casa\nice cream;gelato\nR&D;R&D",
    "1,house,0.5,casa\n2,ice cream,0.1,gelato\n3,R&D,1,R&D",
    "casa @ house\ngelato @ ice cream\nR&D @ R&D",
    "# termdist lexicon 1\nhouse\tcasa\t1.00\nice cream\tgelato\t1\nR&D\tR&D\n",
    DIX,
];

#[test]
fn every_format_gives_the_same_entries() {
    let expected = [("house", "casa", 1.0), ("ice cream", "gelato", 1.0), ("R&D", "R&D", 1.0)];
    for text in FORMS {
        assert_eq!(
            Dictionary::parse(text).unwrap().entries().collect::<Vec<_>>(),
            expected,
            "{text}"
        );
    }
}

#[test]
fn two_words_a_line_may_be_punctuation_too() {
    let dictionary = Dictionary::parse("house casa\n, ,\ncat  gatto").unwrap();
    assert_eq!(dictionary, [("house", "casa"), (",", ","), ("cat", "gatto")].into_iter().collect());
}

#[test]
fn a_version_1_lexicon_keeps_its_counts() {
    let dictionary =
        Dictionary::parse("# termdist lexicon 1\nthe\til\t41.25\n\"\t\"\t2.00\n").unwrap();
    assert!(dictionary.entries().eq([("the", "il", 41.25), ("\"", "\"", 2.0)]));
}

#[test]
fn cedict_gives_both_spellings_with_each_gloss() {
    let pairs =
        ["book", "letter", "write"].into_iter().flat_map(|gloss| [("書", gloss), ("书", gloss)]);
    assert_eq!(Dictionary::parse(CEDICT).unwrap(), pairs.chain([("山", "hill")]).collect());
}

#[test]
fn an_odd_line_is_skipped_and_reported() {
    for text in ["a\tb\nc\t\nd\te", "a\tb\nc x\nd\te", "a b\nc la x\nd e", "b @ a\nx @V c\ne @ d"] {
        let dictionary = Dictionary::parse(text).unwrap();
        assert!(dictionary.entries().eq([("a", "b", 1.0), ("d", "e", 1.0)]), "{text}");
        assert_eq!(dictionary.skipped_lines(), [2], "{text}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    for (text, line, cause) in [
        ("", 1, "no word pairs"),
        ("cat gatto\nice cream gelato\nred wine vino\nold man vecchio", 2, "to give phrases"),
        ("one\ntwo\nthree", 1, "expected a word and its translation"),
        ("# termdist lexicon 2\n", 1, "update termdist"),
        ("# termdist lexicon 1\na\tb\tNaN", 2, "a count"),
        ("<dictionary>\n<section>\n</e>", 3, "Apertium"),
        ("<dictionary>\n<section>", 2, "cut short"),
    ] {
        let error = Dictionary::parse(text).unwrap_err();
        assert!(error.line == line && error.message.contains(cause), "{text}: {error}");
    }
}

#[test]
fn mutated_files_parse_or_fail_and_print_what_parses_again() {
    for text in mutations(&[&FORMS[..], &[CEDICT]].concat(), "\t\n\r\",; @#<>/&=[]()é中0", 300) {
        match Dictionary::parse(&text) {
            Ok(parsed) => {
                assert_eq!(Dictionary::parse(&parsed.to_string()).unwrap().len(), parsed.len())
            }
            Err(error) => assert!((1..=text.len()).contains(&error.line)),
        }
    }
}
