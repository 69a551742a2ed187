//! The worked examples of Estruch, Ferri, Hernández-Orallo and Ramírez-Quintana's term distance.

use insta::assert_snapshot;
use termdist_core::{Metric, Options, Records, Terms};

/// Table 3, a row for each car: make and model, certificates, power, other features, price, photo.
const CARS: [(&str, &str, u32, &str, u32, &str); 8] = [
    ("Ford,Ka", "E3", 75, "red,abs,airbag(full,mid),motor(gas,no)", 9000, "ChevKaG.jpg"),
    ("Ford,Ka", "E3", 80, "red,abs,airbag(full,mid),motor(diesel,yes)", 10000, "ChevKaD.jpg"),
    ("Chev,Corv", "E3", 250, "red,abs,airbag(full,mid),motor(gas,no)", 60000, "ChevCorv.jpg"),
    ("Ford,Ka", "E3", 100, "blue,abs,airbag(mid,mid),motor(diesel,yes)", 10000, "ChevKaD2.jpg"),
    ("Ford,Ka", "E3", 125, "blue,abs,airbag(full,full),motor(diesel,yes)", 10500, "ChevKa3.jpg"),
    ("Ford,Ka", "E3", 125, "blue,abs,airbag(extra,no),motor(diesel,yes)", 11000, "ChevKaD4.jpg"),
    (
        "Chev,Xen",
        "D52, RAC, H5",
        300,
        "red,abs,airbag(full,mid),motor(gas,no)",
        70000,
        "ChevXen.jpg",
    ),
    ("Chev,Prot", "RAC", 300, "red,abs,airbag(full,mid),motor(gas,no)", 60000, "ChevProt.jpg"),
];

fn records(texts: &[impl AsRef<str>]) -> Records {
    let mut terms = Terms::new();
    let roots = texts.iter().map(|text| terms.parse(text.as_ref()).unwrap()).collect();
    Records::from_terms(terms, roots)
}

/// A line for each pair, with all four distances.
fn table(pairs: impl IntoIterator<Item = (String, [String; 2])>) -> String {
    let line = |name: &str, cells: [String; 4]| {
        let [estruch, strict, cheng, ramon] = cells;
        format!("{name:<48} {estruch:<14} {strict:<14} {cheng:<15} {ramon}\n")
    };
    let mut table = line("", Metric::ALL.map(|metric| metric.to_string()));
    for (name, pair) in pairs {
        let records = records(&pair);
        let distance = |metric| {
            let pair = records.prepare(&Options { metric, ..Options::default() }).unwrap();
            match metric {
                Metric::Ramon => format!("{:?}", pair.ramon(0, 1)),
                _ => pair.exact(0, 1).unwrap().to_string(),
            }
        };
        table += &line(&name, Metric::ALL.map(distance));
    }
    table
}

fn distances(pairs: &[[&str; 2]]) -> String {
    table(pairs.iter().map(|pair| (pair.join("  "), pair.map(String::from))))
}

fn all_pairs(cars: &[String; 8]) -> String {
    let pairs = (0..8).flat_map(|left| (left + 1..8).map(move |right| (left, right)));
    table(
        pairs.map(|(a, b)| {
            (format!("cars {}-{}", a + 1, b + 1), [cars[a].clone(), cars[b].clone()])
        }),
    )
}

/// The working of Definition 4: each class with its sizes, and each occurrence with its context.
fn working(pair: [&str; 2]) -> String {
    let mut terms = Terms::new();
    let [s, t] = pair.map(|text| terms.parse(text).unwrap());
    let mut lines = distances(&[pair]);
    for class in terms.differences(s, t) {
        let [left, right] = [class.left, class.right]
            .map(|term| format!("{} of size {}", terms.display(term), terms.size(term)));
        lines += &format!("{left}, {right}\n");
        for occurrence in &class.occurrences {
            lines +=
                &format!("  at {occurrence}, context {}\n", terms.context(s, occurrence).unwrap());
        }
    }
    let lgg = terms.lgg(&[s, t]).unwrap();
    lines + &format!("lgg {}", terms.display(lgg))
}

#[test]
fn section_2_occurrences() {
    let mut terms = Terms::new();
    let term = terms.parse("p(a,f(b))").unwrap();
    let lines = terms
        .occurrences(term)
        .map(|(at, subterm)| format!("{at:<4} {}\n", terms.display(subterm)));
    assert_snapshot!(lines.collect::<String>());
}

#[test]
fn section_3_earlier_distances() {
    assert_snapshot!(distances(&[
        ["p(a,b)", "p(c,d)"],
        ["p(a)", "p(b)"],
        ["p(f(a))", "p(f(b))"],
        ["p(f(a1,a2,a3),g(a))", "p(f(b1,b2,b3),g(a))"],
        ["p(f(a1,a2,a3),g(a))", "p(f(a1,a2,a3),g(b))"],
        ["p(a,a)", "p(b,b)"],
        ["p(a,a)", "p(c,d)"],
        ["p(a)", "p(f(c))"],
    ]));
}

#[test]
fn section_3_dummy_symbols() {
    assert_snapshot!(distances(&[["f(a)", "f(b)"], ["f(d1(d2(a)))", "f(d1(d2(b)))"]]));
}

#[test]
fn section_4_definitions_1_and_3() {
    assert_snapshot!(working(["p(f(a),h(b),b)", "p(g(c),h(d),d)"]));
}

#[test]
fn section_4_definition_2() {
    let mut terms = Terms::new();
    let sizes = ["a", "f(a)", "f(f(a),h(b),b)"].map(|text| {
        let term = terms.parse(text).unwrap();
        format!("Size'({text}) = {}\n", terms.size(term))
    });
    assert_snapshot!(sizes.concat());
}

#[test]
fn section_4_example_1() {
    assert_snapshot!(working(["f(a)", "a"]));
}

#[test]
fn section_4_example_2() {
    assert_snapshot!(working(["p(a,a)", "p(f(b),f(b))"]));
}

#[test]
fn section_4_example_3() {
    assert_snapshot!(working(["p(a,a,f(c))", "p(b,b,f(b))"]));
}

#[test]
fn section_4_theorem_1_counterexample() {
    let [r, s, t] = ["p(f(f(a)),f(f(b)))", "p(f(f(a)),f(f(a)))", "p(c,c)"];
    let records = records(&[r, s, t]);
    let three = records.prepare(&Options::default()).unwrap();
    let d = |left, right| three.exact(left, right).unwrap();
    assert!(d(0, 2) > d(0, 1) + d(1, 2));
    assert_snapshot!(distances(&[[r, t], [r, s], [s, t]]));
}

#[test]
fn section_5_table_3() {
    assert_snapshot!(all_pairs(&CARS.map(
        |(name, certificates, power, features, price, photo)| {
            format!(
                "car({name},cert([{certificates}]),feats({power}, {features}), {price}, {photo})"
            )
        }
    )));
}

#[test]
fn section_5_table_4() {
    assert_snapshot!(all_pairs(&CARS.map(|(name, certificates, _, features, ..)| {
        format!("car({name},cert([{certificates}]),feats({features}))")
    })));
}

#[test]
fn section_6_variables() {
    assert_snapshot!(distances(&[
        ["p(X)", "p(a)"],
        ["p(X,Y)", "p(Y,X)"],
        ["p(X,X)", "p(a,b)"],
        ["p(X,X)", "p(Y,Z)"],
    ]));
}
