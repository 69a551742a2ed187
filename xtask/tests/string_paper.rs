//! The worked examples of the string paper, by Cauteruccio and others.

use insta::assert_snapshot;
use pstring_core::{
    Block, Builtin, Comparison, Edit, Error, Hamming, Jaccard, Options, Rules, Schema, Step, apply,
    compare,
};

type Pair = [&'static str; 2];

/// Reads blocks such as `Kg-01 3Z-ax`.
fn schema(text: &str, rules: &Rules<u8>) -> Result<Schema<u8>, Error> {
    let blocks = text.split_whitespace().map(|block| block.split_once('-').unwrap());
    Schema::new(
        blocks.map(|(left, right)| Block { left: left.into(), right: right.into() }).collect(),
        rules,
    )
}

/// The distance, the schema, and the alignment as the paper draws it.
fn describe(title: &str, pair: Pair, found: &Comparison<u8>) -> String {
    let text = |symbols: &[u8]| String::from_utf8_lossy(symbols).into_owned();
    let block = |block: &Block<u8>| format!(" {}-{}", text(&block.left), text(&block.right));
    let blocks: String = found.schema.blocks().iter().map(block).collect();
    let mut lines = vec![format!("{title}: {}", found.distance), format!("  schema{blocks}")];
    if let Some(alignment) = &found.alignment {
        let symbol =
            |side: usize, at: Option<usize>| at.map_or('-', |at| pair[side].as_bytes()[at].into());
        let mut rows = [(); 3].map(|()| String::from("  "));
        for (step, left, right) in alignment.columns() {
            let column =
                [symbol(0, left), symbol(1, right), if step == Step::Match { ' ' } else { '*' }];
            rows.iter_mut().zip(column).for_each(|(row, symbol)| row.push(symbol));
        }
        lines
            .extend(rows.iter().map(|row| row.trim_end().to_owned()).filter(|row| !row.is_empty()));
    }
    lines.join("\n")
}

/// The best schema, which the default search must prove, and which must cost `expected`.
fn best(metric: Builtin, pair: Pair, rules: Rules<u8>, expected: f64) -> String {
    let [left, right] = pair;
    let forbidden = rules.forbidden().map(|(a, b)| format!(", not {}:{}", *a as char, *b as char));
    let title = format!(
        "{metric} of {left} and {right}, pi {:?}{}",
        rules.pi(),
        String::from_iter(forbidden)
    );
    let options = Options { rules, ..Options::default() };
    let found = compare(metric, left.as_bytes(), right.as_bytes(), &options).unwrap();
    assert_eq!((found.distance, found.optimal), (expected, true), "{title}");
    describe(&title, pair, &found)
}

/// A given schema, which must cost `expected`.
fn under(metric: Builtin, pair: Pair, rules: Rules<u8>, blocks: &str, expected: f64) -> String {
    let [left, right] = pair;
    let schema = schema(blocks, &rules).unwrap();
    let found = apply(metric, left.as_bytes(), right.as_bytes(), &schema, &rules).unwrap();
    assert_eq!(found.distance, expected, "{blocks}");
    describe(&format!("{metric} of {left} and {right} under a given schema"), pair, &found)
}

fn pi(both: usize) -> Rules<u8> {
    Rules::new(both, both)
}

#[test]
fn section_1_same_structure() {
    assert_snapshot!(best(Edit, ["AABACCDC", "11213343"], pi(1), 0.0));
}

#[test]
fn section_1_hamming_and_jaccard() {
    let pair = ["AQQkk48zzttQ", "01111CXXX0CC"];
    let results = [
        best(Hamming, pair, pi(0).with_identity(true), 12.0),
        best(Hamming, pair, pi(1), 6.0),
        best(Hamming, pair, pi(2), 2.0),
        best(Jaccard, pair, pi(0).with_identity(true), 1.0),
        best(Jaccard, pair, pi(1), 3.0 / 7.0),
        best(Jaccard, pair, pi(2), 0.0),
        under(Jaccard, pair, pi(2), "Qk-1C zt-0X", 3.0 / 11.0),
    ];
    assert_snapshot!(results.join("\n\n"));
}

#[test]
fn section_3_example_1() {
    let pair = ["KggZ333Z", "101xxxaa"];
    let results = [
        best(Edit, pair, pi(1), 3.0),
        under(Edit, pair, pi(1), "3-1 K-a Z-x g-0", 6.0),
        best(Edit, pair, pi(2), 0.0),
        under(Edit, pair, pi(2), "Kg-01 3Z-ax", 0.0),
    ];
    assert_snapshot!(results.join("\n\n"));
}

#[test]
fn section_3_example_2() {
    let pair = ["KggZ333Z", "101xxxaa"];
    let rules = pi(2).forbid(b'K', b'a').forbid(b'Z', b'0').forbid(b'g', b'1');
    let results = [
        format!("Kg-01 3Z-ax: {}", schema("Kg-01 3Z-ax", &rules).unwrap_err()),
        under(Edit, pair, rules.clone(), "KZ-1x 3g-0a", 4.0),
        best(Edit, pair, rules, 1.0),
    ];
    assert_snapshot!(results.join("\n\n"));
}

#[test]
fn section_3_blocks_of_any_size() {
    let results = [
        best(Edit, ["aabbcd", "XYZWVV"], pi(2), 0.0),
        best(Edit, ["abab", "XXXX"], Rules::new(2, 1), 0.0),
        best(Edit, ["abab", "XXXX"], Rules::new(1, 2), 2.0),
    ];
    assert_snapshot!(results.join("\n\n"));
}

#[test]
fn section_3_no_triangle_inequality() {
    let results = [
        best(Edit, ["aaaa", "aabb"], pi(2), 0.0),
        best(Edit, ["aabb", "abcd"], pi(2), 0.0),
        best(Edit, ["aaaa", "abcd"], pi(2), 2.0),
    ];
    assert_snapshot!(results.join("\n\n"));
}

#[test]
fn section_4a_union_and_intersection() {
    let results = [
        under(Jaccard, ["ABC", "12"], pi(1), "A-1 B-2", 1.0 / 3.0),
        under(Jaccard, ["ABC", "12"], pi(2), "AB-12", 1.0 / 5.0),
    ];
    assert_snapshot!(results.join("\n\n"));
}

#[test]
fn section_5_edit_distance() {
    let pair = ["QQQx88yy8QQ", "KKHbEbbHEE"];
    let constrained = pi(1).forbid(b'Q', b'K');
    let results = [
        best(Edit, pair, pi(1), 5.0),
        under(Edit, pair, pi(1), "8-E Q-K x-b y-H", 5.0),
        best(Edit, pair, pi(2), 3.0),
        under(Edit, pair, pi(2), "8y-Hb Qx-EK", 3.0),
        best(Edit, pair, constrained.clone(), 5.0),
        under(Edit, pair, constrained, "8-H Q-E x-K y-b", 5.0),
    ];
    assert_snapshot!(results.join("\n\n"));
}
