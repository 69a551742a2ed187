//! The collection commands.

use serde_json::{Value, json};

use crate::support::Sandbox;

const ANIMALS: &str = "name,kind,cover,legs,home\n\
    cat,mammal,fur,four,land\ndog,mammal,fur,four,house\nfox,mammal,fur,four,land\n\
    cod,fish,scales,none,sea\ncarp,fish,scales,none,lake\npike,?,scales,none,lake\n";
const NAMED: &str = "animals.csv --id name --label kind";

fn animals() -> Sandbox {
    Sandbox::new().file("animals.csv", ANIMALS)
}

fn column(rows: &[Value], name: &str) -> Value {
    rows.iter().map(|row| row[name].clone()).collect()
}

#[test]
fn every_form_of_the_matrix_holds_the_same_values() {
    let sandbox = Sandbox::new().file("terms.txt", "p(a,a)\np(b,b)\np(c,d)\n");
    let (near, far) = (5.0 / 32.0, 1.0 / 6.0);
    let square = [0.0, near, far, near, 0.0, far, far, far, 0.0];
    for (flag, shape, values) in
        [("", "(3, 3, )", &square[..]), ("--condensed", "(3, )", &[near, far, far])]
    {
        sandbox.stdout(&format!("terms matrix terms.txt {flag} -o m.npy"));
        let bytes = std::fs::read(sandbox.path("m.npy")).unwrap();
        let (header, data) = bytes.split_at(10 + usize::from(bytes[8]));
        assert!(header.len() % 64 == 0 && String::from_utf8_lossy(header).contains(shape));
        assert_eq!(data, bytemuck::cast_slice::<f64, u8>(values));
    }
    assert_eq!(
        column(&sandbox.json("terms matrix terms.txt"), "distances")[1],
        json!(square[3..6])
    );
    assert!(
        sandbox.stdout("terms matrix terms.txt").starts_with("record\t1\t2\t3\n1\t0.0\t0.15625\t")
    );
    assert!(sandbox.error("terms matrix terms.txt --metric ramon").contains("pair of numbers"));
}

#[test]
fn ties_break_by_input_order_and_a_cutoff_is_inclusive() {
    let sandbox = animals();
    let nearest = sandbox.json(&format!("terms nearest {NAMED} -k 1"));
    assert_eq!(column(&nearest, "neighbor"), json!(["fox", "cat", "cat", "carp", "pike", "carp"]));
    let within = &nearest[1]["distance"];
    let pairs = sandbox.json(&format!("terms pairs {NAMED} --within {within}"));
    assert_eq!(column(&pairs, "left"), json!(["cat", "cat", "dog", "cod", "cod", "carp"]));
    assert_eq!(column(&pairs, "right"), json!(["dog", "fox", "fox", "carp", "pike", "pike"]));
}

#[test]
fn unlabelled_records_do_not_vote() {
    let sandbox = animals().file("new.csv", "name,cover,legs,home\neel,scales,none,lake\n");
    let validation = &sandbox.json(&format!("terms classify {NAMED}"))[0];
    assert_eq!((&validation["accuracy"], &validation["tested"]), (&json!(1.0), &json!(5)));
    for tune in ["", "--tune"] {
        let found = &sandbox.json(&format!("terms classify {NAMED} --query new.csv {tune}"))[0];
        assert_eq!((&found["query"], &found["label"]), (&json!("eel"), &json!("fish")));
    }
    assert!(sandbox.error("terms classify animals.csv").contains("--label"));
}

#[test]
fn tuning_keeps_what_was_given() {
    let tuned = animals().json(&format!("terms classify {NAMED} --tune --decay 0.7 -k 2"));
    let flags = tuned[0]["flags"].as_str().unwrap();
    assert!(flags.starts_with("--decay 0.7") && flags.ends_with("-k 2"), "{flags}");
}

#[test]
fn every_method_finds_the_two_clusters() {
    let sandbox = animals();
    for flags in ["", "--method medoids", "--method average", "--clusters 2", "--within 0.07"] {
        let rows = sandbox.json(&format!("terms cluster {NAMED} {flags}"));
        assert_eq!(column(&rows, "cluster"), json!([1, 1, 1, 2, 2, 2]), "{flags}");
    }
    let summary = sandbox.json(&format!("terms cluster {NAMED} --summary"));
    assert_eq!(column(&summary, "medoid"), json!(["cat", "carp"]));
    let template = summary[0]["template"].as_str().unwrap();
    assert!(template.contains("fur") && !template.contains("land"), "{template}");
    assert!(sandbox.error(&format!("terms cluster {NAMED} --clusters 7")).contains("from 1 to 6"));
}

#[test]
fn strings_use_the_normalised_distance_on_any_number_of_threads() {
    let sandbox = Sandbox::new().file("words.txt", "abcabcabca\nxyzxyzxyzz\naaaaabbbbb\n");
    let rows = sandbox.json("strings matrix words.txt --condensed --threads 1");
    assert_eq!(
        rows[0]["distance"],
        sandbox.json("strings compare abcabcabca xyzxyzxyzz")[0]["normalized"]
    );
    assert_eq!(rows, sandbox.json("strings matrix words.txt --condensed --threads 3"));
}

#[test]
fn text_stays_text_in_reports_and_spreadsheets() {
    let records = "{\"id\":\"=1+1\",\"a\":\"x\"}\n{\"id\":\"</script><b>\",\"a\":\"<!--\"}\n";
    let sandbox = Sandbox::new().file("<i>.jsonl", records);
    sandbox.stdout("terms cluster <i>.jsonl --id id -o r.html");
    let page = sandbox.read("r.html");
    assert!(!page.contains("<b>") && !page.contains("<i>") && !page.contains("<!--"));
    sandbox.stdout("terms matrix <i>.jsonl --id id -o m.csv");
    assert!(sandbox.read("m.csv").starts_with("record,\"'=1+1\",</script><b>\n\"'=1+1\",0.0,"));
}

#[test]
fn among_many_copies_the_earliest_are_the_nearest() {
    let lines: String = (0..6000).map(|record| format!("p(k{})\n", record % 3)).collect();
    let found = Sandbox::new().file("t.txt", lines).json("terms nearest t.txt -k 1");
    assert_eq!(found.len(), 6000);
    for (record, row) in found.iter().enumerate() {
        let earliest = if record < 3 { record + 3 } else { record % 3 };
        assert_eq!(row["neighbor"], earliest + 1);
    }
}
