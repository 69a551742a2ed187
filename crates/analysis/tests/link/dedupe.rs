use fastrand::Rng;
use termdist_analysis::Error;
use termdist_analysis::link::{Agreement, LinkOptions, Table, dedupe, dedupe_watched};
use termdist_core::{FieldRule, Value};

use crate::people::{HEADER, Row, f1, grouped, housemate, people, spoiled, table, word};

/// 500 people, and then spoiled copies of the first `copies`.
fn with_copies(rng: &mut Rng, copies: usize) -> Vec<Row> {
    let mut rows = people(rng, 500);
    rows.extend(Vec::from_iter(rows[..copies].iter().map(|row| spoiled(rng, row))));
    rows
}

fn groups(table: &Table, options: &LinkOptions) -> Vec<usize> {
    dedupe(table, options).unwrap().members.iter().map(|member| member.group).collect()
}

#[test]
fn duplicates_are_found_however_rare() {
    for copies in [1, 10, 200] {
        let table = table(&with_copies(&mut Rng::with_seed(1), copies));
        let found = grouped(&dedupe(&table, &LinkOptions::default()).unwrap());
        assert!(f1(&found, (0..copies).map(|row| (row, 500 + row))) >= 0.98, "{copies} copies");
    }
}

#[test]
fn a_file_without_duplicates_stays_as_it_is() {
    for count in [0, 1, 2, 5, 30, 800] {
        let table = table(&people(&mut Rng::with_seed(2), count));
        assert_eq!(dedupe(&table, &LinkOptions::default()).unwrap().groups, count);
    }
}

#[test]
fn households_stay_apart_and_a_note_says_why() {
    let rng = &mut Rng::with_seed(3);
    let mut rows = with_copies(rng, 30);
    rows.extend(Vec::from_iter(rows[100..400].iter().map(|row| housemate(rng, row))));
    let table = table(&rows);
    let found = dedupe(&table, &LinkOptions::default()).unwrap();
    assert!(f1(&grouped(&found), (0..30).map(|row| (row, 500 + row))) >= 0.85);
    assert!(found.notes.iter().any(|note| note.contains("`first`")), "{:?}", found.notes);
}

#[test]
fn the_variants_of_a_product_stay_apart() {
    let rng = &mut Rng::with_seed(4);
    let mut rows = Vec::new();
    for _ in 0..100 {
        let (name, price) =
            (format!("{} {} shirt", word(rng, 900, 0), word(rng, 900, 1)), rng.u8(9..60));
        for size in ["small", "medium", "large"] {
            rows.push([
                format!("SKU{}", 1000 + rows.len()),
                name.clone(),
                size.into(),
                format!("{price}.99"),
            ]);
        }
    }
    let table = Table::from_rows(&["sku", "name", "size", "price"], &rows);
    assert_eq!(dedupe(&table, &LinkOptions::default()).unwrap().groups, 300);
}

#[test]
fn without_an_identifying_field_only_identical_rows_merge() {
    let rng = &mut Rng::with_seed(5);
    // Twelve answers that mostly follow one of four habits.
    let answers = |_| {
        let habit = rng.u8(..4);
        Vec::from_iter(
            (0..12)
                .map(|_| format!("answer{}", if rng.u8(..5) == 0 { rng.u8(..6) } else { habit })),
        )
    };
    let rows = Vec::from_iter((0..600).map(answers));
    let table =
        Table::from_rows(&["a", "b", "c", "d", "e", "f", "g", "h", "i", "j", "k", "l"], &rows);
    let found = dedupe(&table, &LinkOptions::default()).unwrap();
    let pairs = grouped(&found);
    assert!(!pairs.is_empty() && pairs.iter().all(|&(first, second)| rows[first] == rows[second]));
    assert!(found.notes[0].starts_with("no field tells"));
}

#[test]
fn a_row_number_and_a_time_stamp_hide_no_duplicates() {
    let rng = &mut Rng::with_seed(6);
    let mut rows = with_copies(rng, 40);
    for (at, row) in rows.iter_mut().enumerate() {
        row.extend([
            (100_000 + at).to_string(),
            format!("2024-05-01 {:02}:{:02}", at / 60, at % 60),
        ]);
    }
    let table = Table::from_rows(&[&HEADER[..], &["row", "added"]].concat(), &rows);
    let found = grouped(&dedupe(&table, &LinkOptions::default()).unwrap());
    assert!(f1(&found, (0..40).map(|row| (row, 500 + row))) >= 0.97);
}

#[test]
fn neither_row_order_nor_column_order_nor_threads_matter() {
    let mut rows = with_copies(&mut Rng::with_seed(7), 100);
    let scores = |table: &Table, threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        let found = pool.install(|| dedupe(table, &LinkOptions::default())).unwrap();
        Vec::from_iter(found.members.iter().map(|member| member.score))
    };
    let mut expected = scores(&table(&rows), 1);
    let mut header = HEADER;
    header.reverse();
    rows.reverse();
    rows.iter_mut().for_each(|row| row.reverse());
    expected.reverse();
    assert_eq!(scores(&Table::from_rows(&header, &rows), 3), expected);
}

#[test]
fn identical_rows_merge_blank_rows_do_not_and_the_fullest_is_kept() {
    let rows = [
        ["Aiko Brennan", ""],
        ["", "NA"],
        ["AIKO  BRENNAN", "?"],
        ["", ""],
        ["Aiko Brennan", "Northolt"],
    ];
    let table = Table::from_rows(&["name", "town"], rows);
    assert_eq!(groups(&table, &LinkOptions::default().with_min_score(1.0)), [0, 1, 0, 2, 3]);
    let found = dedupe(&table, &LinkOptions::default().with_min_score(0.05)).unwrap();
    assert_eq!(
        Vec::from_iter(found.members.iter().map(|member| member.is_kept)),
        [false, true, false, true, true]
    );
    assert_eq!((found.members[2].score, found.members[2].partner), (1.0, Some(0)));
    assert_eq!(found.explain(1, 3), []);
}

#[test]
fn nested_records_match_whatever_the_order_of_their_lists() {
    let rng = &mut Rng::with_seed(8);
    let paper = |title: &str, authors: &[Row]| {
        let author = |row: &Row| {
            Value::Object(vec![("name".into(), Value::Text(row[..2].join(" ").into()))])
        };
        let authors = Value::Array(authors.iter().map(author).collect());
        Value::Object(vec![
            ("title".into(), Value::Text(title.to_owned().into())),
            ("authors".into(), authors),
        ])
    };
    let (mut papers, mut copy) = (Vec::new(), Value::Null);
    for _ in 0..50 {
        let (title, mut authors) =
            ([0, 1, 2].map(|salt| word(rng, 900, salt)).join(" "), people(rng, 3));
        papers.push(paper(&title, &authors));
        authors.reverse();
        copy = paper(&title[1..], &authors);
    }
    let table = Table::from_iter(papers.iter().chain([&copy]));
    let found = dedupe(&table, &LinkOptions::default()).unwrap();
    assert_eq!(Vec::from_iter(grouped(&found)), [(49, 50)]);
    let reasons = found.explain(49, 50);
    let told = reasons
        .iter()
        .map(|reason| (reason.left.as_ref().unwrap().field.as_str(), reason.agreement));
    assert_eq!(
        Vec::from_iter(told),
        [("authors.name", Agreement::Equal), ("title", Agreement::Similar)]
    );
}

#[test]
fn fields_can_be_ignored_and_weighed() {
    let rng = &mut Rng::with_seed(9);
    let mut rows = people(rng, 200);
    rows.extend(Vec::from_iter(rows[..100].iter().map(|row| housemate(rng, row))));
    let table = table(&rows);
    let with =
        |rules: &[FieldRule]| dedupe(&table, &LinkOptions::default().with_fields(rules.to_vec()));
    assert!(with(&[]).unwrap().groups >= 297);
    assert_eq!(with(&[FieldRule::ignore("FIRST"), FieldRule::ignore("b*")]).unwrap().groups, 200);
    assert!(with(&[FieldRule::weight("first", 0.05)]).unwrap().groups <= 205);
    let error = with(&[FieldRule::ignore("frist")]).err().unwrap().to_string();
    assert!(error.contains("`frist`") && error.contains("first, last"), "{error}");
    assert!(with(&[FieldRule::weight("first", -1.0)]).is_err());
    assert!(dedupe(&table, &LinkOptions::default().with_min_score(f64::NAN)).is_err());
    let cancelled = dedupe_watched(&table, &LinkOptions::default(), &|_, _| false);
    assert!(matches!(cancelled, Err(Error::Cancelled(_))));
}

#[test]
fn a_few_couples_stay_apart_among_many_duplicates() {
    let rng = &mut Rng::with_seed(10);
    let mut rows = with_copies(rng, 200);
    rows.extend(Vec::from_iter(rows[300..330].iter().map(|row| housemate(rng, row))));
    let found = grouped(&dedupe(&table(&rows), &LinkOptions::default()).unwrap());
    assert!(found.len() >= 195 && found.iter().filter(|pair| pair.1 >= 700).count() <= 2);
}

#[test]
fn short_words_that_are_a_letter_apart_are_not_duplicates() {
    let rng = &mut Rng::with_seed(11);
    let table = Table::from_rows(&["word"], (0..2000).map(|_| [word(rng, 100_000, 0)]));
    let found = dedupe(&table, &LinkOptions::default()).unwrap();
    assert!(found.members.iter().all(|member| member.score == 1.0 || member.score < 0.5));
}

#[test]
fn namesakes_stay_apart_in_a_small_file() {
    let rows = [
        ["1", "Colm Whitaker", "1958-10-16"],
        ["2", "Aiko Brennan", "1982-07-19"],
        ["3", "Colm Whitaker", "1991-03-02"],
        ["4", "Aiko Brenan", "1982-07-19"],
    ];
    let table = Table::from_rows(&["row", "name", "born"], rows);
    assert_eq!(groups(&table, &LinkOptions::default()), [0, 1, 2, 1]);
}

#[test]
fn edges_and_series_of_readings_are_not_duplicates() {
    let rng = &mut Rng::with_seed(12);
    let edges = (0..600).map(|edge| {
        let (graph, node) = (edge / 20, edge % 20 / 2);
        [format!("g{graph}_{node}"), format!("g{graph}_{}", node + 1 + edge % 2), graph.to_string()]
    });
    let edges = Table::from_rows(&["from", "to", "graph"], edges);
    let series = (0..600).map(|row| {
        let readings = [1, 2, 3, 4].map(|step| format!("0.{}", 101 + row / 3 * step));
        [readings.join(" "), format!("{:.3}", rng.f64())]
    });
    for table in [edges, Table::from_rows(&["readings", "level"], series)] {
        assert!(dedupe(&table, &LinkOptions::default()).unwrap().groups >= 594);
    }
}
