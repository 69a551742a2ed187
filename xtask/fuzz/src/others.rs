//! The targets for cells, strings, sentences and signals.

use pstring_core::code::Language;
use tempfile::NamedTempFile;
use termdist_bitext::{Dictionary, Gold, Layout, ReadOptions};
use termdist_io::numeral::Notation;
use termdist_io::time::{DateOrder, TimeParser};
use termdist_io::{Input, Text, fasta};
use termdist_signals::fibers::Tractogram;
use termdist_signals::streams::{Log, LogOptions};

use crate::source;

pub fn numbers_and_times_are_finite(text: &str) {
    let mut parsers = DateOrder::NAMED.map(|(_, order)| TimeParser::new(order));
    for cell in text.split(['\n', ';']) {
        for (_, notation) in Notation::NAMED {
            let plain = notation.plain(cell).map(|plain| plain.parse::<f64>().expect(cell));
            assert_eq!(notation.parse(cell), plain.filter(|number| number.is_finite()), "{cell}");
        }
        let mut times = parsers.iter_mut().filter_map(|parser| parser.parse(cell));
        assert!(times.all(|time| time.unix_time().is_finite()));
    }
}

pub fn fasta_keeps_every_header(text: &str) {
    let text = Text::new("f", text);
    let Ok(records) = fasta::records(&text) else { return };
    assert_eq!(records.len(), text.lines().filter(|it| it.1.trim().starts_with('>')).count());
    for record in records {
        assert!(
            ["k", "2"]
                .iter()
                .filter_map(|it| record.field(it))
                .all(|it| record.header.contains(it))
        );
    }
}

pub fn tokens_lie_in_order(text: &str) {
    for language in Language::all() {
        let mut end = 0;
        for token in language.tokens(text) {
            // Keywords are in lower case where a language ignores case.
            let written = &text[token.start..][..token.text.len()];
            assert!(token.start >= end && written.eq_ignore_ascii_case(token.text));
            end = token.start + token.text.len();
        }
    }
}

pub fn sentences_lie_in_the_file(text: &str) {
    let last_line = text.matches(['\n', '\r']).count() + 1;
    for (_, layout) in Layout::NAMED {
        for split in [false, true] {
            let options = ReadOptions::default().with_layout(Some(layout)).with_split(split);
            let Ok(read) = termdist_bitext::Text::parse(Text::new("f", text), &options) else {
                continue;
            };
            assert!((0..read.sentences().len()).all(|at| (1..=last_line).contains(&read.line(at))));
        }
    }
}

/// The readers of paired texts and of gold take a path.
fn saved(bytes: &[u8], suffix: &str) -> NamedTempFile {
    let file = NamedTempFile::with_suffix(suffix).expect("a temporary file");
    std::fs::write(&file, bytes).expect("room for it");
    file
}

pub fn both_sides_are_equally_long(bytes: &[u8]) {
    for suffix in [".tmx", ".tsv"] {
        let read = termdist_bitext::Text::read_pairs(saved(bytes, suffix), None, &Input::new());
        assert!(
            read.is_err() || read.is_ok_and(|[a, b]| a.sentences().len() == b.sentences().len())
        );
    }
}

pub fn gold_names_only_sentences(bytes: &[u8]) {
    let texts = [(); 2].map(|()| termdist_bitext::Text::new(["one", "two", "three"]));
    let Ok(gold) = Gold::read(saved(bytes, ".tsv"), &texts, &Input::new()) else { return };
    assert!((1..=9).contains(&gold.accuracy(&[], &texts).gold));
}

pub fn entries_have_two_sides(text: &str) {
    let Ok(dictionary) = Dictionary::parse(text) else { return };
    let mut entries = dictionary.entries();
    assert!(
        entries.all(|(source, target, weight)| !source.is_empty()
            && !target.is_empty()
            && weight >= 0.0)
    );
}

pub fn a_log_has_a_value_for_each_stream(bytes: &[u8]) {
    let input = Input::new();
    let Ok(table) = input.table(source("f.csv", bytes)) else { return };
    let Ok(mut log) = Log::of_table(table, &LogOptions::default(), None, &input) else { return };
    let streams = log.streams().len();
    while let Ok(Some(step)) = log.next_step() {
        assert_eq!(step.values.len(), streams);
    }
}

pub fn every_fiber_can_be_read(bytes: &[u8]) {
    let Ok(tractogram) = Tractogram::read(bytes.to_vec()) else { return };
    let mut members = tractogram.groups().iter().flat_map(|(_, members)| members);
    assert!(members.all(|&fiber| fiber < tractogram.len()));
    (0..tractogram.len()).for_each(|fiber| tractogram.points(fiber).for_each(drop));
}
