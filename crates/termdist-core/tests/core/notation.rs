use fastrand::Rng;
use termdist_core::Terms;

const PRINTED: [&str; 7] = [
    "car(Ford,cert([D52,RAC]),feats(75,-1.5),ChevKaG.jpg)",
    "p(X,_rest,'X','_rest','12')",
    "[a,b|T]",
    "[[],[[]]]",
    "(75,f(a))",
    r"'two words'('it\'s (so)','a\nb','',O'Brien)",
    "größe(日本)",
];

#[test]
fn printed_terms_read_back_as_they_are() {
    let mut terms = Terms::new();
    for text in PRINTED {
        let term = terms.parse(text).unwrap();
        assert_eq!(terms.display(term).to_string(), text);
    }
}

#[test]
fn spellings_of_one_term_share_its_handle() {
    let mut terms = Terms::new();
    for (first, second) in [
        (" p ( a ,\r\n b ) . ", "p(a,b)"),
        ("'p'(\"a\")", "p(a)"),
        ("[a|[b|[]]]", "'.'(a,[b])"),
        ("⟨1, a⟩", "(1,a)"),
        ("'it''s'", "it's"),
    ] {
        assert_eq!(terms.parse(first), terms.parse(second), "{first}");
    }
}

#[test]
fn errors_name_the_place_and_what_was_expected() {
    for (text, expected) in [
        ("", "line 1, column 1: expected a term, but the text ends"),
        ("p(a,\n  é]", "line 2, column 4: expected `,` or `)`, found `]`"),
        ("p('a)", "line 1, column 3: this ' is never closed"),
        ("[a|b,c]", "line 1, column 5: expected `]` after the list's tail, found `,`"),
        ("p(a))", "line 1, column 5: expected the end of the term, found `)`"),
    ] {
        assert_eq!(Terms::new().parse(text).unwrap_err().to_string(), expected);
    }
}

#[test]
fn whatever_a_mutation_parses_to_survives_printing() {
    let (mut rng, mut terms) = (Rng::with_seed(3), Terms::new());
    let marks: Vec<char> = "()[],|'\"\\ ._X1⟨⟩\n".chars().collect();
    for _ in 0..20_000 {
        let mut text: Vec<char> = PRINTED[rng.usize(..PRINTED.len())].chars().collect();
        for _ in 0..rng.usize(1..4) {
            let at = rng.usize(..=text.len());
            let end = text.len().min(at + rng.usize(..3));
            text.splice(at..end, rng.choice(&marks).copied().filter(|_| rng.bool()));
        }
        if let Ok(term) = terms.parse(&String::from_iter(&text)) {
            let printed = terms.display(term).to_string();
            assert_eq!(terms.parse(&printed), Ok(term), "{printed}");
        }
    }
}
