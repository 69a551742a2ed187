//! `strings compare`, and the flags and readers that all `strings` commands share.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn compare(sandbox: &Sandbox, arguments: &str) -> Value {
    sandbox.json(&format!("strings compare {arguments}")).remove(0)
}

#[test]
fn the_flags_reach_the_search() {
    let sandbox = Sandbox::new()
        .file("known.tsv", "cat\tgatto\r\n\r\ndog cane\n")
        .file("words", "if\nelse\n");
    for (arguments, distance) in [
        ("QQQx88yy8QQ KKHbEbbHEE --pi 2", 3),
        ("abab XXXX --pi 2,1", 0),
        ("abab XXXX --pi 1,2", 2),
        ("KggZ333Z 101xxxaa --pi 2 --forbid K:a,Z:0 --forbid g:1", 1),
        ("::,, ,,:: --forbid ::, --forbid ,::", 4),
        ("AQQkk48zzttQ 01111CXXX0CC --metric hamming --exact", 6),
        ("kitten sitting --pi 0 --identity --metric LCS", 5),
        ("ab xy --pi 0 --known a:x", 1),
        ("a+b x-y --constants +-", 1),
        ("'a + b' x+y --code", 0),
        ("a+b x-y --code", 1),
        ("'cat dog' 'gatto cane' --tokens both --pi 0 --known-file known.tsv", 0),
        ("'if a' 'else b' --tokens both --constants-file words", 1),
        ("e\u{301}🇮🇹é aba", 0),
        ("'' abc --time-limit 5", 3),
    ] {
        let found = compare(&sandbox, arguments);
        assert_eq!(
            (&found["distance"], &found["optimal"]),
            (&json!(distance), &json!(true)),
            "{arguments}"
        );
    }
    let jaccard = compare(&sandbox, "AQQkk48zzttQ 01111CXXX0CC --metric jaccard");
    assert_eq!((&jaccard["distance"], &jaccard["alignment"]), (&json!(3.0 / 7.0), &Value::Null));
}

#[test]
fn the_alignment_replays_to_the_strings_and_the_distance() {
    let found = compare(&Sandbox::new(), "QQQx88yy8QQ KKHbEbbHEE");
    let columns = found["alignment"].as_array().unwrap();
    let side = |name| columns.iter().filter_map(|column| column[name].as_str()).collect::<String>();
    assert_eq!([side("left"), side("right")], ["QQQx88yy8QQ", "KKHbEbbHEE"]);
    let in_schema = |column: &&Value| {
        let block = json!({"left": [column["left"]], "right": [column["right"]]});
        found["schema"].as_array().unwrap().contains(&block)
    };
    assert!(columns.iter().all(|column| in_schema(&column) == (column["op"] == "match")));
    assert_eq!(found["distance"], columns.len() - columns.iter().filter(in_schema).count());
}

#[test]
fn a_person_sees_wide_symbols_lined_up_and_no_control_codes() {
    let sandbox = Sandbox::new();
    let shown = sandbox.stdout("strings compare 日本日本日 'a\x1ba\x1b'");
    assert!(
        shown.ends_with("1  日本    日本    日\n   | |     | |\n1  a \\u{1b}a \\u{1b}-\n"),
        "{shown}"
    );
    let long =
        sandbox.stdout(&format!("strings compare {} {}", "日本".repeat(40), "ab".repeat(40)));
    assert!(long.contains(&format!("\n49  {}\n", "日本".repeat(16))), "{long}");
}

#[test]
fn says_when_any_schema_fits_or_a_path_is_taken_as_text() {
    let sandbox = Sandbox::new().file("a.txt", "abab\r\ncc\r\n").file("b.fa", ">b\nxyxy-\nzz\n");
    assert!(sandbox.notes("strings compare cat dog").contains("--pi 0 --identity"));
    assert_eq!(sandbox.notes("strings compare cat dog --pi 0 --identity"), "");
    assert!(sandbox.notes("strings compare a.txt b.fa").contains("--files reads the file"));
    assert_eq!(compare(&sandbox, "--files a.txt b.fa")["distance"], 0);
}

#[test]
fn marks_that_are_hard_to_see_are_dropped_or_pointed_out() {
    let sandbox = Sandbox::new()
        .file("blank.txt", "abab\n\n")
        .file("quoted.tsv", "\"abab\"\t\"xyxy\"\n")
        .file("title.tsv", "My pairs\t\nabab\txyxy\n")
        .file("spaces.tsv", "a b a\t x x\n")
        .file("padded.txt", "a b a \nx y x  \nn m n \n");
    for (arguments, expected) in [
        ("--files blank.txt blank.txt", "blank lines, which count"),
        ("--pairs quoted.tsv", "in quotes"),
        ("--pairs title.tsv", "line 1: an empty cell"),
        ("--pairs spaces.tsv", "which is kept"),
        ("'a a\u{a0}a' x", "no-break spaces"),
    ] {
        assert!(
            sandbox.notes(&format!("strings compare {arguments}")).contains(expected),
            "{arguments}"
        );
    }
    assert_eq!(sandbox.json("strings pairs padded.txt --within 0").len(), 3);
}

#[test]
fn pairs_come_out_in_order_on_any_number_of_threads() {
    let line = |length: usize| format!("{}\tx\r\n", "a".repeat(length));
    let sandbox = Sandbox::new().file("pairs.tsv", (1..=300).map(line).collect::<String>() + "\n");
    for threads in [1, 3] {
        let rows = sandbox.json(&format!("strings compare --pairs pairs.tsv --threads {threads}"));
        assert!(rows.iter().map(|row| row["distance"].as_u64().unwrap()).eq(0..300));
    }
}

#[test]
fn a_saved_schema_brings_its_rules_and_its_way_of_splitting() {
    let sandbox = Sandbox::new();
    let learned = compare(
        &sandbox,
        "'10 20 10 . 30' aba.a --tokens left --pi 2,1 --constants . --save-schema key.json",
    );
    assert_eq!(learned["distance"], 0);
    let applied = compare(&sandbox, "'30 . 20 20' a.ba --schema key.json");
    assert_eq!((&applied["distance"], &applied["schema"]), (&json!(1), &learned["schema"]));
    assert_eq!(applied["optimal"], false);
}

#[test]
fn significance_tells_a_cipher_from_another_text() {
    let sandbox = Sandbox::new().with_examples();
    let p_value = |other| {
        let files = format!("--files examples/strings/plain.txt examples/strings/{other}");
        compare(&sandbox, &format!("{files} --significance --shuffles 19 --effort 0.2"))["p_value"]
            .as_f64()
    };
    assert_eq!(p_value("cipher.txt"), Some(0.05));
    assert!(p_value("tunes.csv") > Some(0.05));
}

#[test]
fn every_format_gives_the_same_collection() {
    let sandbox = Sandbox::new()
        .file("lines.txt", "abab \r\n\r\nxyxy\r\naabb")
        .file("wrapped.txt", "\n>p kind=A\nab\nab\n>q kind=A\nXY XY\n\n>r kind=B\naabb\n")
        .file("table.csv", "Name;Kind;Text\np;A;abab\nq;A;xyxy\nr;B;aabb\n");
    let pairs = |arguments| sandbox.stdout(&format!("strings pairs --within 0 {arguments}"));
    assert_eq!(pairs("lines.txt"), "left\tright\tdistance\n1\t2\t0.0\n");
    assert_eq!(pairs("table.csv --column text"), pairs("lines.txt"));
    assert_eq!(pairs("wrapped.txt --id id --label kind"), "left\tright\tdistance\np\tq\t0.0\n");
    assert_eq!(pairs("table.csv --id name --label kind"), pairs("wrapped.txt --id 1"));
}

#[test]
fn bad_input_gets_a_message_that_says_what_to_do() {
    let sandbox = Sandbox::new()
        .file("three.tsv", "a\tb\na\tb\tc\n")
        .file("uneven.tsv", "a\tb\n\naa\tb\n")
        .file("empty.txt", "\n")
        .file("two.fa", ">a x\nAC\n>a\nAC\n")
        .file("table.csv", "name,text\np,abab\n");
    for (arguments, expected) in [
        ("compare ab abc --metric hamming", "equal lengths"),
        ("compare a b --pi 1,x", "such as 1,7"),
        ("compare a b --forbid ab:c", "words need --tokens"),
        ("compare a b --known a:b --forbid a:b", "both known and forbidden"),
        ("compare a b --significance --shuffles 0", "1 or more"),
        ("compare a b --save-schema new.json -o ./new.json", "named for two outputs"),
        ("compare a b --save-schema -", "name a file"),
        ("compare a b --time-limit=-1", "number of seconds"),
        ("compare a b --metric jaccard --significance", "ignores order"),
        ("compare a b --schema three.tsv", "three.tsv: this is not a schema file"),
        ("compare a b --schema key.json --pi 2", "cannot be used with"),
        ("compare a b --known-file three.tsv", "three.tsv, line 2"),
        ("compare --pairs three.tsv", "three.tsv, line 2: expected two strings"),
        ("compare --pairs uneven.tsv --metric hamming", "uneven.tsv, line 3: Hamming"),
        ("compare --files two.fa two.fa", "2 sequences"),
        ("compare --files empty.txt empty.txt --save-schema empty.txt", "also an input"),
        ("matrix empty.txt", "no strings"),
        ("matrix two.fa --id id", "two.fa, line 3: record 1 has the id `a` too"),
        ("matrix two.fa --id 2", "two.fa, line 3: this string has no id"),
        ("matrix two.fa --label family", "a word's number"),
        ("matrix two.fa --tokens left", "--tokens both"),
        ("matrix table.csv", "name, text; name the one with the strings in --column"),
    ] {
        let message = sandbox.error(&format!("strings {arguments}"));
        assert!(message.contains(expected), "{arguments}: {message}");
    }
}

#[test]
fn pairs_may_be_two_columns_of_a_table() {
    let expected = Sandbox::new()
        .file("plain.tsv", "ab,ab\txyzxy\naab\txyz\n")
        .stdout("strings compare --pairs plain.tsv");
    for (name, contents, options) in [
        ("p.tsv", "left\tright\nab,ab\txyzxy\naab\txyz\n", ""),
        ("p.txt", "Cases\n\nid\tRight\tLeft\n1\txyzxy\tab,ab\n2\txyz\taab\n", ""),
        ("p.csv", "\"\",\"source\",\"target\"\n1,\"ab,ab\",xyzxy\n2,aab,xyz\n", ""),
        ("p.csv", "cipher;plain\r\nxyzxy;ab,ab\r\n;\r\nxyz;aab\r\n", "--columns plain,cipher"),
        ("p.tsv", "plain\tcipher\nab,ab\txyzxy\naab\txyz\n", "--header 1"),
        ("p.csv", "\"ab,ab\",xyzxy\naab,xyz\n", "--header none"),
    ] {
        let command = format!("strings compare --pairs {name} {options}");
        assert_eq!(Sandbox::new().file(name, contents).stdout(&command), expected, "{contents}");
    }
    let sandbox = Sandbox::new()
        .file("first.tsv", "left\tright\nup\tdown\n")
        .file("second.tsv", "up\tdown\nleft\tright\n")
        .file("unclear.csv", "up,down\nin,out\n");
    assert!(sandbox.notes("strings compare --pairs first.tsv").contains("--header none"));
    assert_eq!(sandbox.json("strings compare --pairs first.tsv --header none").len(), 2);
    assert_eq!(sandbox.json("strings compare --pairs second.tsv").len(), 2);
    assert!(sandbox.error("strings compare --pairs unclear.csv").contains("a header or a pair"));
}

#[test]
fn a_long_alignment_is_shortened_unless_all_is_asked_for() {
    let sandbox = Sandbox::new().file("a", "abc".repeat(1_000)).file("b", "xyz".repeat(1_000));
    let [short, full] =
        ["", "--full"].map(|flag| sandbox.stdout(&format!("strings compare --files a b {flag}")));
    let hidden =
        short.lines().find_map(|line| line.split_once(" more columns, with 0 of the edits"));
    assert_eq!(short.matches('|').count() + hidden.unwrap().0.parse::<usize>().unwrap(), 3_000);
    assert!(short.lines().count() < 40);
    assert_eq!(full.matches('|').count(), 3_000);
}
