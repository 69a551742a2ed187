use super::*;
use crate::Value;

/// The clauses in the plain notation, or else the error.
fn plain(text: &str) -> String {
    let mut terms = Terms::new();
    match read(text, &mut terms) {
        Ok(program) => {
            let clauses = program.clauses.iter().map(|c| terms.display(c.term).to_string());
            clauses.collect::<Vec<_>>().join(" ")
        }
        Err(error) => error.to_string(),
    }
}

#[test]
fn operators_bind_by_priority_and_type() {
    for (text, expected) in [
        ("1-2-3*4^5^6.", "-(-(1,2),*(3,^(4,^(5,6))))"),
        ("h(X) :- \\+ a, b ; c.", ":-(h(A),;(','(\\+(a),b),c))"),
        ("f(- 1, -1, a-1, -(1), - (a), -(-)).", "f(-(1),-1,-(a,1),-(1),-(a),-(-))"),
        ("f(a :- b, - = +, [-|+]).", "f(:-(a,b),=(-,+),[-|+])"),
        ("{a, b}. {}(c). '.'(a, []).", "{}(','(a,b)) {}(c) [a]"),
        (":- op(200, yf, [!, kg]), op(0, yfx, mod). 3 kg ! + 1. f(mod).", "+(!(kg(3)),1) f(mod)"),
        (":- module(m, [op(700, xfx, in)]). a in b.", "in(a,b)"),
    ] {
        assert_eq!(plain(text), expected, "{text}");
    }
}

#[test]
fn each_value_has_one_spelling() {
    for (text, expected) in [
        ("f(007, 0x1F, 0b11, 36'z, 0'a, 0''', 0'\\n, 1_000).", "f(7,31,3,35,97,39,10,1000)"),
        (
            "f(1.50, 15e-1, 1.0, 123456789012345678901234567890).",
            "f(1.5,1.5,1.0,123456789012345678901234567890)",
        ),
        (
            "f('a', 'it''s', '\\x41\\\\102\\\\\nc', \"a\", `a`, '1'). % note",
            "f(a,it's,ABc,\"a\",[97],'1')",
        ),
        ("f(Y, _, /* . */ _X, _, Y, élan, Été).", "f(A,B,C,D,A,élan,E)"),
    ] {
        assert_eq!(plain(text), expected, "{text}");
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    for (text, expected) in [
        ("a.\nf(a b).", "line 2, column 5: expected `,` or `)`, found `b`; if that is an operator"),
        ("a = b = c.", "line 1, column 7: the priority of `=` clashes"),
        ("f(a)", "line 1, column 5: expected the full stop that ends a clause"),
        ("f('a).", "line 1, column 3: this ' is never closed"),
        ("f('C:\\dir').", "line 1, column 6: unknown escape"),
        (":- op(1300, xfx, a).", "line 1, column 1: op/3 takes"),
    ] {
        assert!(plain(text).starts_with(expected), "{text}: {}", plain(text));
    }
}

#[test]
fn errors_count_lines_whatever_ends_them() {
    for end in ["\n", "\r\n", "\r"] {
        let text = ["#!swipl", "a(1).", "% c", "c(3 4)."].join(end);
        let error = read(&text, &mut Terms::new()).err().unwrap();
        assert_eq!((error.line, error.column), (4, 5), "{end:?}");
    }
}

#[test]
fn nesting_has_no_limit() {
    for (open, close) in [("f(", ")"), ("[", "]"), ("- ", ""), ("a,", "")] {
        let text = open.repeat(100_000) + "a" + &close.repeat(100_000);
        assert!(term(&text, &mut Terms::new()).is_ok(), "{open}");
    }
}

#[test]
fn grouped_facts_become_a_document_without_their_key() {
    let mut terms = Terms::new();
    let text = "pos(m). ring(m, [a]).\nq(m) :- r.\natom(m, c, 1). atom(m, h, f(2)).";
    let clauses = read(text, &mut terms).unwrap().clauses;
    let (groups, others) = group_by(&terms, &clauses, 0);
    assert_eq!(others.iter().map(|rule| rule.line).collect::<Vec<_>>(), [2]);

    let object = |entries: &[(&'static str, Value<'static>)]| {
        Value::Object(entries.iter().map(|(key, value)| ((*key).into(), value.clone())).collect())
    };
    let atom = |name: &'static str, last| object(&[("2", Value::Text(name.into())), ("3", last)]);
    let atoms = vec![
        atom("c", Value::Number("1".into())),
        atom("h", object(&[("f", Value::Number("2".into()))])),
    ];
    let rings = vec![Value::Array(vec![Value::Text("a".into())])];
    let expected =
        [("pos", Value::Bool(true)), ("ring", Value::Array(rings)), ("atom", Value::Array(atoms))];
    assert_eq!(document(&terms, &groups[0].facts, Some(0)).unwrap(), object(&expected));
}

#[test]
fn nothing_after_end_of_file_is_read() {
    assert_eq!(plain("a(1). end_of_file. not Prolog"), "a(1)");
}

#[test]
fn mutated_text_gives_clauses_or_an_error_inside_the_text() {
    let seed = ":- op(200, xf, !).\nh([X|_], {é}, 'a\\x41\\\\u00e9') :- \\+ X = -1.5e3, 0'a ! ; \"s\". /* c */ % d";
    let random = &mut fastrand::Rng::with_seed(7);
    for _ in 0..6000 {
        let mut characters = Vec::from_iter(seed.chars());
        for _ in 0..random.usize(1..4) {
            let at = random.usize(1..characters.len());
            let copied =
                Vec::from_iter(seed.chars().skip(random.usize(..90)).take(random.usize(..4)));
            characters.splice(at - random.usize(..2)..at, copied);
        }
        let text = String::from_iter(characters);
        let last_line = text.matches(['\n', '\r']).count() + 1;
        match read(&text, &mut Terms::new()) {
            Ok(program) => assert!(program.clauses.iter().all(|c| c.line <= last_line), "{text}"),
            Err(error) => assert!(error.line <= last_line, "{text}"),
        }
    }
}
