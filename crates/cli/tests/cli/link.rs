//! `terms link` and `terms dedupe`.

use serde_json::json;

use crate::support::Sandbox;

const LINK: &str =
    "terms link examples/customers.csv examples/subscribers.jsonl --id id --right-id no";
const PEOPLE: [[&str; 3]; 4] = [
    ["Ingrid Halvorsen", "12 Quay Street", "Eastmere"],
    ["Tomas Okafor", "7 Mill Lane", "Fenwick"],
    ["Ingird Halvorsen", "12 Quay St", "Eastmere"],
    ["Priya Raman", "90 Orchard Road", "Saltby"],
];

#[test]
fn keep_writes_the_file_as_it_was_less_its_duplicates() {
    type Layout = (&'static str, [&'static str; 3], fn([&str; 3]) -> String);
    let layouts: [Layout; 5] = [
        ("csv", ["name;street;town\r\n", "\r\n", "\r\n"], |row| row.join(";")),
        ("json", ["[\n", ",\n", "\n]\n"], |[name, street, town]| {
            json!({"name": name, "home": [street, town]}).to_string()
        }),
        ("jsonl", ["", "\n", "\n"], |[name, street, town]| {
            json!({"name": name, "home": {"street": street, "town": town}}).to_string()
        }),
        ("xml", ["<all>\n", "\n", "\n</all>\n"], |[name, street, town]| {
            format!("<p town='{town}'><n>{name}</n><s>{street}</s></p>")
        }),
        ("pl", ["", "\n", "\n"], |[name, street, town]| {
            format!("person('{name}', home('{street}', '{town}')).")
        }),
    ];
    for (extension, [start, between, end], record) in layouts {
        let file = |rows: &[usize]| {
            format!(
                "{start}{}{end}",
                Vec::from_iter(rows.iter().map(|&row| record(PEOPLE[row]))).join(between)
            )
        };
        let sandbox = Sandbox::new().file(&format!("in.{extension}"), file(&[0, 1, 2, 3]));
        let rows = sandbox.json(&format!("terms dedupe in.{extension} --keep out.{extension}"));
        assert_eq!(
            Vec::from_iter(rows.iter().map(|row| &row["group"])),
            [1, 2, 1, 3],
            "{extension}"
        );
        assert_eq!(sandbox.read(&format!("out.{extension}")), file(&[0, 1, 3]));
    }
}

#[test]
fn keep_refuses_its_input_and_another_format() {
    let sandbox = Sandbox::new().with_examples();
    let error = |keep| sandbox.error(&format!("terms dedupe examples/customers.csv --keep {keep}"));
    assert!(error("examples/customers.csv").contains("is also an input"));
    assert!(
        error("out.json").contains("wrong extension")
            && error("out.csv.gz").contains("uncompressed")
    );
    assert!(!sandbox.path("out.json").exists());
}

#[test]
fn a_folder_is_kept_as_a_table() {
    let file = |sandbox: Sandbox, (at, [name, street, _]): (usize, [&str; 3])| {
        sandbox.file(
            &format!("people/{at}.json"),
            json!({"no": at, "name": name, "street": street}).to_string(),
        )
    };
    let sandbox = PEOPLE.into_iter().enumerate().fold(Sandbox::new(), file);
    sandbox.stdout("terms dedupe people --id no --keep out.csv");
    let expected = "no,name,street\n0,Ingrid Halvorsen,12 Quay Street\n1,Tomas Okafor,7 Mill Lane\n3,Priya Raman,90 Orchard Road\n";
    assert_eq!(sandbox.read("out.csv"), expected);
}

#[test]
fn joined_holds_every_field_of_both_records() {
    let sandbox = Sandbox::new().with_examples();
    let rows = sandbox.json(&format!("{LINK} --ignore plan --joined both.jsonl"));
    let joined: Vec<serde_json::Value> =
        sandbox.read("both.jsonl").lines().map(|line| line.parse().unwrap()).collect();
    assert_eq!((rows.len(), joined.len()), (4, 4));
    let fields = ["left", "right", "left.name", "right.person.last", "right.plan"]
        .map(|field| &joined[2][field]);
    assert_eq!(fields, ["c07", "s1", "Wei Lindqvist", "Lindquist", "monthly"]);
}

#[test]
fn explain_names_the_values_for_and_against() {
    let rows = Sandbox::new()
        .with_examples()
        .json("terms dedupe examples/customers.csv --id id --explain");
    let lena = &rows[4];
    assert_eq!(
        (&lena["partner"], &lena["agree"][0]["agreement"]),
        (&json!("c02"), &json!("equal"))
    );
    let against = lena["disagree"].as_array().unwrap();
    assert!(
        against
            .iter()
            .any(|reason| reason["left"] == "1987-06-30" && reason["right"] == "1985-11-23")
    );
    assert_ne!(lena["group"], rows[1]["group"]);
}

#[test]
fn options_are_checked() {
    let sandbox = Sandbox::new().with_examples();
    assert!(sandbox.error(&format!("{LINK} --min-score 50")).contains("from 0 to 1"));
    assert!(sandbox.error(&format!("{LINK} --ignore nmae")).contains("no field is called `nmae`"));
    assert!(
        sandbox
            .notes(&format!("{LINK} --ignore id --weight 'person.*=2' --min-score 0.7"))
            .contains("cut at a score of 0.7")
    );
}

#[test]
fn a_list_of_names_is_one_field() {
    let names = "alpha\nIngrid Halvorsen\nbravo\ncharlie\nAcme (UK)\ningrid halvorsen\ndelta\n";
    let sandbox = Sandbox::new().file("names.txt", names);
    sandbox.stdout("terms dedupe names.txt --keep kept.txt");
    assert_eq!(sandbox.read("kept.txt"), names.replace("ingrid halvorsen\n", ""));
}

#[test]
fn the_path_to_the_records_is_not_asked_of_a_table() {
    let people = r#"{"a": [{"n": "Ingrid Halvorsen"}, {"n": "Tom Baker"}], "b": [{"n": "x"}]}"#;
    let sandbox =
        Sandbox::new().file("a.json", people).file("b.csv", "name\nTom Baker\nIngrid Halvorsen\n");
    assert_eq!(sandbox.json("terms link a.json b.csv --records a --min-score 0.01").len(), 2);
}
