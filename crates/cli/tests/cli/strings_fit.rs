//! `strings fit`.

use serde_json::json;

use crate::support::Sandbox;

#[test]
fn pairs_share_one_schema() {
    let sandbox = Sandbox::new().file("left", "aab\nabbb\n").file("right", "xxy\nyxxx\n");
    let found = sandbox.json("strings fit left right --metric hamming").remove(0);
    assert_eq!(
        [&found["distance"], &found["total"], &found["optimal"]],
        [&json!(1.5), &json!(3), &json!(true)]
    );
    assert_eq!(
        found["schema"],
        json!([{"left": ["a"], "right": ["y"]}, {"left": ["b"], "right": ["x"]}])
    );
    sandbox.stdout("strings fit left right --metric hamming -o pairs.csv");
    assert_eq!(sandbox.read("pairs.csv"), "left,right,distance\n1,1,3\n2,2,0\n");
}

#[test]
fn unordered_pairs_are_named_and_cover_the_smaller_side() {
    let sandbox = Sandbox::new()
        .file("left.fa", ">seed\nseed\n>desert\ndesert\n")
        .file("right.csv", "id,text\nx,412331\ny,534321\nz,4335\n");
    let found = sandbox.json("strings fit left.fa right.csv --unordered --id id").remove(0);
    let pair = |left, right| json!({"left": left, "right": right, "distance": 0});
    assert_eq!(found["pairs"], json!([pair("seed", "z"), pair("desert", "y")]));
    assert!(sandbox.error("strings fit left.fa right.csv --id id").contains("--unordered"));
}

#[test]
fn a_blank_line_does_not_shift_the_pairs() {
    let sandbox = Sandbox::new()
        .file("left", "aab\n\nabab\nbbbbb\n")
        .file("gap", "xxy\nxx\nxyxy\nyyyyy\n")
        .file("tight", "xxy\nxyxy\nyyyyy\n\n");
    let total = |right| sandbox.json(&format!("strings fit left {right}"))[0]["total"].clone();
    assert_eq!([total("gap"), total("tight")], [2, 0]);
}
