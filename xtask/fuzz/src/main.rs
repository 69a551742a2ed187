//! libFuzzer's entry point. The variable `PARSER` names the target. Each target fails on a panic,
//! and on a result that breaks what its parser promises.
#![no_main]

mod others;
mod records;

use std::sync::LazyLock;

use termdist_io::Source;

static PARSER: LazyLock<String> = LazyLock::new(|| std::env::var("PARSER").unwrap_or_default());

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let text = &*String::from_utf8_lossy(bytes);
    match PARSER.as_str() {
        "table" => records::kept_records_read_back("f.csv", bytes),
        "json" => {
            records::json_agrees_with_serde(text);
            records::kept_records_read_back("f.json", bytes);
        }
        "xml" => records::kept_records_read_back("f.xml", bytes),
        "prolog" => records::kept_records_read_back("f.pl", bytes),
        "term" => records::a_term_prints_as_itself(text),
        "cell" => others::numbers_and_times_are_finite(text),
        "fasta" => others::fasta_keeps_every_header(text),
        "code" => others::tokens_lie_in_order(text),
        "sentences" => others::sentences_lie_in_the_file(text),
        "dictionary" => others::entries_have_two_sides(text),
        "pairs" => others::both_sides_are_equally_long(bytes),
        "gold" => others::gold_names_only_sentences(bytes),
        "log" => others::a_log_has_a_value_for_each_stream(bytes),
        "tractogram" => others::every_fiber_can_be_read(bytes),
        unknown => panic!("there is no target `{unknown}`"),
    }
});

fn source(name: &str, bytes: &[u8]) -> Source {
    Source::new(name, std::io::Cursor::new(bytes.to_vec()))
}
