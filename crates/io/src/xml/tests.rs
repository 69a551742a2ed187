use super::*;
use crate::testing::{mutations, show};

fn read_bytes(text: &[u8], records: XmlRecords<'_>) -> String {
    let dtd = |name: &str| {
        match name {
        "people.dtd" => Ok("<!-- <!ENTITY uuml 'no'> --><!ENTITY % p 'x'><!ENTITY uuml '&#252;'><!ENTITY who 'DTD'>".to_owned()),
        _ => no_dtd(name),
    }
    };
    let mut found = Vec::new();
    let result = xml(text, records, &dtd, |value, line| {
        found.push(format!("{line}:{}", show(&value)));
        Ok::<_, Error>(())
    });
    result.map_or_else(|error| error.to_string(), |()| found.join(" "))
}

fn read(text: &str) -> String {
    read_bytes(text.as_bytes(), XmlRecords::Named("a"))
}

#[test]
fn elements_become_values() {
    for (text, expected) in [
        ("<r>\r\n<a k=' 1 '><b> x\n y </b><b/></a></r>", "2:{@k=1,b=x y,b=}"),
        ("<a>On <i>k</i>-means</a>", "1:{i=k,#text=On k-means}"),
        ("<a>AT&T <![CDATA[<&>]]><!-- no --> &lt;&#x41;</a>", "1:AT&T <&> <A"),
        ("<p:a xmlns:p='u' p:k='1'><p:b>2</p:b></p:a>", "1:{@k=1,b=2}"),
        ("<a><link>1</link><atom:link>2</atom:link></a>", "1:{link=1,atom:link=2}"),
        (
            "<r xmlns:i='http://www.w3.org/2001/XMLSchema-instance'><a><b i:nil='1'/></a></r>",
            "1:{b=null}",
        ),
        ("<a xmlns:xsi='mine'><b xsi:nil='1'/></a>", "1:{b={@nil=1}}"),
        ("<a><b xsi:nil='true'/><a>1</a></a>", "1:{b=null,a=1}"),
    ] {
        assert_eq!(read(text), expected, "{text}");
    }
}

#[test]
fn the_children_of_the_root_keep_their_tags() {
    let text =
        "\n<?xml version='1.0' ?>\n<!DOCTYPE r SYSTEM \"absent.dtd\" >\n<r><a>1</a>\n<b/></r>";
    assert_eq!(
        read_bytes(text.as_bytes(), XmlRecords::Children),
        "4:{#tag=\"a\",#text=1} 5:{#tag=\"b\"}"
    );
    let error = read_bytes(b"<r><a/>\n  ...\n</r>", XmlRecords::Children);
    assert!(error.starts_with("line 2, column 3: this text belongs to no record"), "{error}");
}

const ENTITIES: &str = r#"<!DOCTYPE a SYSTEM "people.dtd" [
<!ENTITY who "M&uuml;ller"> <!ENTITY bold "<b>&who;</b>"> <!ENTITY file SYSTEM "other.txt">
]>"#;

#[test]
fn entities_come_from_the_doctype_first_and_then_from_the_dtd() {
    assert_eq!(
        read(&format!("{ENTITIES}<a k='&who;?x=1&y=2'>&bold;</a>")),
        "3:{@k=Müller?x=1&y=2,b=Müller}"
    );
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, expected) in [
        (&*format!("{ENTITIES}<a>&file;</a>"), "line 3, column 6: `&file;` names a file or URL"),
        ("<a>\n&nbsp;</a>", "line 2, column 1: `&nbsp;` is not declared"),
        ("<!DOCTYPE a SYSTEM 'x.dtd'><a>&b;</a>", "`&b;` needs the DTD `x.dtd`"),
        ("<!DOCTYPE a [<!ENTITY e '&e;'>]><a>&e;</a>", "does it refer to itself?"),
        ("<a><b></a>", "line 1, column 7: expected `</b>`"),
        ("<a><b>", "the text ends inside an element"),
    ] {
        assert!(read(text).contains(expected), "{text}: {}", read(text));
    }
}

#[test]
fn the_limits_hold_from_both_sides() {
    let nested = |depth| "<a>".repeat(depth) + &"</a>".repeat(depth);
    assert!(read(&nested(MAX_DEPTH)).starts_with("1:{a="));
    assert!(read(&nested(MAX_DEPTH + 1)).ends_with("256 levels deep"));

    let tenfold = |levels: usize| {
        let level = |n: usize| format!("<!ENTITY e{n} '{}'>", format!("&e{};", n - 1).repeat(10));
        let declarations: String = (1..=levels).map(level).collect();
        read(&format!("<!DOCTYPE a [<!ENTITY e0 'x'>{declarations}]><a>&e{levels};</a>"))
    };
    assert_eq!(tenfold(4).len(), "1:".len() + 10_000);
    assert!(tenfold(9).ends_with("10 times the size of the file"));
}

#[test]
fn mutated_text_gives_records_or_a_placed_error() {
    let seed =
        format!("{ENTITIES}<r xmlns:p='u'><a p:k='&who;'>é&bold;<![CDATA[x]]>&#65;<c/></a></r>");
    for text in mutations(&seed, 4000) {
        let outcome = read_bytes(&text, XmlRecords::Children);
        let is_records = outcome.is_empty() || outcome.contains(":{#tag=");
        assert!(is_records || outcome.starts_with("line "), "{outcome}");
    }
}
