//! The Mr Evans sentences of the string paper's section IV-B.

use pstring_core::{Block, Matches, Schema, Symbol, overlap};
use termdist_bitext::paper::Lemmatized;

const ENGLISH: &str = "If the House agrees, I shall do as Mr Evans has suggested.";
const ITALIAN: &str = "Se l'Assemblea è d'accordo seguirò il suggerimento dell'onorevole Evans.";
const TABLE_1: [(&str, &str); 6] = [
    ("if", "se"),
    ("the", "il"),
    ("have", "avere"),
    ("agree", "accordo"),
    ("do", "fare"),
    ("as", "secondo"),
];
const M1: [(&str, &str); 4] =
    [("suggested", "suggerimento"), ("mr", "onorevole"), ("i", "seguirò"), ("house", "assemblea")];

/// The sentences' lemmas, what matches under Table 1 and a 1:1 schema, and the Jaccard distance.
fn describe(schema: &[(&str, &str)]) -> String {
    let texts = Lemmatized::new(&[ENGLISH], &[ITALIAN], &[TABLE_1.into_iter().collect()]);
    let block = |(left, right): &(&str, &str)| {
        let [left, right] = [*left, *right].map(|word| vec![texts.alphabet.get(word).unwrap()]);
        Block { left, right }
    };
    let rules = texts.rules(usize::from(!schema.is_empty()));
    let schema = Schema::new(schema.iter().map(block).collect(), &rules).unwrap();
    let matches = Matches::new(&schema, &rules, texts.alphabet.len());

    let spell = |symbol: &Symbol| texts.alphabet.symbol(*symbol).as_str();
    let [english, italian] = texts.sentences.each_ref().map(|side| &side[0]);
    let pairs = english.iter().flat_map(|a| italian.iter().map(move |b| (a, b)));
    let matched = pairs
        .filter(|(a, b)| matches.contains(**a, **b))
        .map(|(a, b)| format!("{}={}", spell(a), spell(b)));
    let [left, right] = [english, italian].map(|lemmas| {
        let mut set = lemmas.clone();
        set.sort_unstable();
        set
    });
    let found = overlap(&left, &right, &matches);
    format!(
        "en: {}\nit: {}\nmatches: {}\nintersection {}, union {}, distance {:.4}",
        english.iter().map(spell).collect::<Vec<_>>().join(" "),
        italian.iter().map(spell).collect::<Vec<_>>().join(" "),
        matched.collect::<Vec<_>>().join(" "),
        found.pairs,
        found.pairs + found.alone,
        found.distance()
    )
}

#[test]
fn section_4b_dictionary_alone() {
    insta::assert_snapshot!(describe(&[]));
}

#[test]
fn section_4b_dictionary_and_schema() {
    insta::assert_snapshot!(describe(&M1));
}
