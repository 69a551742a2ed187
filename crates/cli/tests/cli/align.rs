use serde_json::{Value, json};

use crate::support::Sandbox;

const EXAMPLES: &str = "align examples/english.txt examples/italian.txt";
const GOLD: [(u64, u64); 10] =
    [(1, 3), (2, 9), (3, 6), (4, 1), (6, 5), (7, 12), (8, 7), (9, 10), (10, 2), (11, 8)];

fn lines(rows: &[Value]) -> Vec<(u64, u64)> {
    let number = |row: &Value, field| row[field].as_u64().unwrap();
    rows.iter().map(|row| (number(row, "source_line"), number(row, "target_line"))).collect()
}

fn travellers() -> Sandbox {
    Sandbox::new()
        .file("a.txt", "Marco Polo left Venice in 1271.\n\nColumbus & <Pinzon> sailed in 1492.\nOK, Google\n")
        .file("b.txt", "ok google\r\nColombo & <Pinzon> salparono nel 1492.\r\nMarco Polo lasciò Venezia nel 1271.")
}

#[test]
fn the_examples_align_with_and_without_a_dictionary() {
    let sandbox = Sandbox::new().with_examples();
    assert_eq!(lines(&sandbox.json(EXAMPLES)), GOLD);
    assert_eq!(
        lines(&sandbox.json(&format!("{EXAMPLES} --dict examples/english-italian.tsv"))),
        GOLD
    );
    assert_eq!(sandbox.notes(EXAMPLES), "");
}

#[test]
fn line_numbers_are_the_files_own_and_copies_are_marked() {
    let rows = travellers().json("align a.txt b.txt --explain");
    assert_eq!(lines(&rows), [(1, 3), (3, 2), (4, 1)]);
    assert!(rows.iter().map(|row| &row["copy"]).eq(&[json!(false), json!(false), json!(true)]));
    assert_eq!(rows[0]["target"], "Marco Polo lasciò Venezia nel 1271.");
    assert_eq!(rows[0]["words"][0], json!({ "source": "marco", "target": "marco" }));
}

#[test]
fn ids_are_printed_and_serve_as_gold() {
    let sandbox = Sandbox::new()
        .file("a", "en-1\tDinner is ready.\nen-2\tMarco Polo left Venice in 1271.\n")
        .file("b", "it-7\tMarco Polo lasciò Venezia nel 1271.\n")
        .file("gold", "source\ttarget\nen-2\tit-7\nen-1\tit-7\n")
        .file("twice", "x\tOne.\nx\tTwo.\n");
    let rows = sandbox.json("align a b");
    assert_eq!((&rows[0]["source_id"], &rows[0]["target_id"]), (&json!("en-2"), &json!("it-7")));
    assert_eq!(rows[0]["source"], "Marco Polo left Venice in 1271.");
    let accuracy =
        json!({ "precision": 1.0, "recall": 0.5, "f1": 0.6667, "found": 1, "gold": 2, "right": 1 });
    assert_eq!(sandbox.json("align a b --gold gold"), [accuracy]);
    assert!(sandbox.error("align twice b").contains("twice: line 2: the id x is on line 1 too"));
    sandbox.stdout("align twice b --format lines");
}

#[test]
fn a_group_has_its_last_lines_and_what_is_left_is_listed() {
    let sandbox = Sandbox::new()
        .file("en/x.txt", "Marco Polo left Venice in 1271.\nColumbus sailed in 1492.\nMagellan followed in 1519.\nCook reached Tahiti in 1769.\n")
        .file("en/y.txt", "Nobody translated this.\n")
        .file("it/z.txt", "Marco Polo lasciò Venezia nel 1271.\nColombo salpò nel 1492 e Magellano seguì nel 1519.\nCook raggiunse Tahiti nel 1769.\n");
    let rows = sandbox.json("align en it");
    assert_eq!(lines(&rows), [(1, 1), (2, 2), (4, 3)]);
    assert_eq!(
        (&rows[1]["source_last_line"], &rows[1]["target_last_line"]),
        (&json!(3), &json!(2))
    );
    assert_eq!(rows[1]["source"], "Columbus sailed in 1492. Magellan followed in 1519.");
    assert!(rows[1]["target_file"].as_str().unwrap().ends_with("z.txt"));
    assert!(sandbox.notes("align en it").contains("y.txt was found"));
    let left = sandbox.json("align en it --unpaired");
    assert_eq!(
        (left.len(), &left[0]["side"], &left[0]["text"]),
        (1, &json!("source"), &json!("Nobody translated this."))
    );
}

#[test]
fn our_own_tables_and_memories_can_be_filtered() {
    let sandbox = Sandbox::new().with_examples();
    let sentences = |rows: Vec<Value>| {
        Vec::from_iter(rows.iter().map(|row| [row["source"].clone(), row["target"].clone()]))
    };
    for name in ["out.tsv", "out.csv", "out.tmx"] {
        sandbox.stdout(&format!("{EXAMPLES} --langs en,it -o {name}"));
        let again = sandbox.json(&format!("align {name} --paired --min-score 0"));
        assert_eq!(sentences(again), sentences(sandbox.json(EXAMPLES)), "{name}");
    }
}

#[test]
fn running_text_is_split() {
    let sandbox = Sandbox::new()
        .file("c.txt", "Mr. Marco Polo left\nVenice in 1271. Columbus & Pinzon sailed in 1492.");
    let sandbox = sandbox.file(
        "d.txt",
        "Colombo & Pinzon salparono nel 1492.\nIl sig. Marco Polo lasciò Venezia nel 1271.",
    );
    let rows = sandbox.json("align c.txt d.txt --split");
    assert_eq!(lines(&rows), [(1, 2), (2, 1)]);
    assert_eq!(rows[0]["source"], "Mr. Marco Polo left Venice in 1271.");
}

#[test]
fn tmx_and_moses_files_hold_the_translations_only() {
    let sandbox = travellers();
    let notes = sandbox.notes("align a.txt b.txt --langs en,it -o out.tmx --moses out");
    assert!(notes.contains("copies left out: 1"));
    assert_eq!(
        sandbox.read("out.en"),
        "Marco Polo left Venice in 1271.\nColumbus & <Pinzon> sailed in 1492.\n"
    );
    assert_eq!(sandbox.read("out.it").lines().count(), 2);
    let tmx = sandbox.read("out.tmx");
    assert!(tmx.contains(
        r#"<tuv xml:lang="en"><seg>Columbus &amp; &lt;Pinzon&gt; sailed in 1492.</seg>"#
    ));
    assert_eq!(tmx.matches("<tu>").count(), 2);
}

#[test]
fn a_saved_lexicon_is_a_dictionary_either_way_round() {
    let sandbox = Sandbox::new().with_examples();
    sandbox.stdout(&format!("{EXAMPLES} --save-lexicon learned.tsv"));
    assert!(sandbox.read("learned.tsv").contains("\nmuseum\tmuseo\t"));
    assert_eq!(sandbox.notes(&format!("{EXAMPLES} --dict learned.tsv")), "");
    let notes = sandbox.notes("align examples/italian.txt examples/english.txt --dict learned.tsv");
    assert!(notes.contains("so it was reversed"));
}

#[test]
fn a_few_lines_in_order_are_aligned_in_groups() {
    let sandbox = Sandbox::new().with_examples();
    let rows = sandbox.json("align examples/tale/en/harbour.txt examples/tale/de/hafen.txt");
    assert_eq!(lines(&rows), [(1, 1), (2, 2), (4, 3), (6, 4), (7, 6)]);
    assert_eq!(rows[1]["source_last_line"], 3);
    assert_eq!(rows[3]["target_last_line"], 5);
}

#[test]
fn texts_that_share_nothing_ask_for_a_dictionary() {
    let sandbox = Sandbox::new()
        .file("a", "the cat sleeps\nwe eat bread\nit is cold\n")
        .file("b", "猫在睡觉\n我们吃饭\n");
    assert!(sandbox.notes("align a b").contains("give a dictionary with --dict"));
}

#[test]
fn mistakes_are_named() {
    let sandbox = travellers()
        .file("empty", "\n")
        .file("sub/file", "")
        .file("bad.tsv", "a\nb\nc\n")
        .file("gold", "1\t3\n0\t1\n");
    for (arguments, cause) in [
        ("empty", "empty has no sentences"),
        ("b.txt --paired", "a.txt has 4 lines and b.txt has 3"),
        ("b.txt --dict bad.tsv", "bad.tsv: line 1: expected a word and its translation"),
        ("b.txt --gold gold", "gold: line 2: \"0\" is neither"),
        ("b.txt --min-score 90", "between 0 and 1"),
        ("b.txt --pi 1", "--method paper"),
        ("b.txt -o out.tmx", "add --langs"),
        ("b.txt --langs en", "two different language codes"),
        ("b.txt --moses out/", "not a folder"),
        ("b.txt --moses x --save-lexicon sub/../x.source", "named for two outputs"),
        ("b.txt --save-lexicon a.txt", "is also an input"),
        ("b.txt --save-lexicon x.tsv -o x.tsv", "named for two outputs"),
    ] {
        let message = sandbox.error(&format!("align a.txt {arguments}"));
        assert!(message.contains(cause), "{arguments}: {message}");
    }
}

#[test]
fn a_gold_files_header_says_which_columns_are_the_pair() {
    for gold in [
        "target\tsource\n3\t1\n2\t3\n",
        ",src,tgt\n0,1,3\n1,3,2\n",
        "1 3 0.9\n\n3 2 0.8\n",
        "# Exported: 2022\n1E+00,3.0\n3,2\n",
    ] {
        let rows = travellers().file("gold", gold).json("align a.txt b.txt --gold gold");
        assert_eq!((&rows[0]["gold"], &rows[0]["right"]), (&json!(2), &json!(2)), "{gold}");
    }
    let numbered = travellers().file("gold", "1\t1\t3\n2\t3\t2\n");
    assert!(numbered.error("align a.txt b.txt --gold gold").contains("line 1: of three numbers"));
}

#[cfg(target_os = "linux")]
#[test]
fn moses_files_appear_together_or_not_at_all() {
    let sandbox = travellers().file("out.en", "earlier");
    std::os::unix::fs::symlink("/dev/full", sandbox.path("out.it")).unwrap();
    assert!(sandbox.error("align a.txt b.txt --langs en,it --moses out").contains("out.it"));
    assert_eq!(sandbox.read("out.en"), "earlier");
}
