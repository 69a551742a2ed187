//! `strings decode`.

use crate::support::Sandbox;

#[test]
fn a_text_goes_either_way_through_a_saved_schema() {
    let sandbox = Sandbox::new().file("cipher.txt", "12 40 7\r\n7 31 99\r\n");
    sandbox.stdout(
        "strings compare '12 40 7 31 7 40' banana --tokens left --pi 2,1 --save-schema key.json",
    );
    let decode = |arguments| format!("strings decode --schema key.json {arguments}");
    assert_eq!(sandbox.stdout(&decode("--files cipher.txt")), "ban\nna?\n");
    assert!(sandbox.notes(&decode("--files cipher.txt")).contains("does not know: 1"));
    assert_eq!(sandbox.stdout(&decode("nab")), "7 40 12\n");
    assert!(sandbox.notes(&decode("nab")).contains("written as the first: 1"));
    assert_eq!(sandbox.json(&decode("nab --from left --unknown _"))[0]["text"], "_");
}

#[test]
fn constants_white_space_and_the_layout_of_code_stay() {
    let sandbox = Sandbox::new();
    sandbox.stdout("strings compare ab.ba XY.YX --constants . --save-schema text.json");
    assert_eq!(sandbox.stdout("strings decode --schema text.json 'a b.é'"), "X Y.?\n");
    sandbox.stdout("strings compare 'a = a + b;' 'n = n + k;' --code --save-schema code.json");
    let renamed = sandbox.stdout("strings decode --schema code.json 'b=f( a ); // a'");
    assert_eq!(renamed, "k=f( n ); // a\n");
}
