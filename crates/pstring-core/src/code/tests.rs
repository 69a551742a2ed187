use super::*;

/// The tokens with spaces between, a keyword in capitals and a literal as `L`.
fn outline(language: &str, text: &str) -> String {
    let show = |token: Token| match token.kind {
        TokenKind::Keyword => token.text.to_uppercase(),
        TokenKind::Literal => "L".to_owned(),
        _ => token.text.to_owned(),
    };
    Language::named(language).unwrap().tokens(text).map(show).collect::<Vec<_>>().join(" ")
}

#[test]
fn comments_go_and_a_literal_is_one_token() {
    for (language, text, expected) in [
        ("c", "#define N 1.5e-3f /* a\nb */ // it's", "# DEFINE N L"),
        ("c", r#"if (s == "// \" /*") c = '"';"#, "IF ( s = = L ) c = L ;"),
        ("c", "x = 0xe+1; s = L\"a\\\r\nb\";", "x = L + L ; s = L ;"),
        ("cpp", "auto s = R\"x(a)\"\n)x\" + 1'000;", "AUTO s = L + L ;"),
        ("cs", r#"var p = @"c:\" + @"a""b" + $"{x}";"#, "VAR p = L + L + $ L ;"),
        ("go", "s := `a\\` + \"`\" // c", "s : = L + L"),
        ("haskell", "f x' = 'a' {- a {- b -} c -} -- d", "f x' = L"),
        ("java", "String $s = \"\"\"\n \"a\" \"\"\";", "String $s = L ;"),
        ("js", "a = b / c / d; r = /[/'](\\/)/g; i++ / 2", "a = b / c / d ; r = L ; i + + / L"),
        ("js", "t = `a ${f(`//${'}'}`)} b`; return /'/", "t = L ; RETURN L"),
        (
            "jsx",
            "<p a={b} />; <b>x</b>; <i>y</i>",
            "< p a = { b } / > ; < b > x < / b > ; < i > y < / i >",
        ),
        ("kotlin", r#"val s = "${m["k"]}" /* /* */ */"#, "VAL s = L"),
        ("lisp", "(defun is-odd? (n) \\; 'x) ; c", "( DEFUN is-odd? ( n ) L ' x )"),
        ("lua", "x = [==[ ]] ]==] --[[ a\nb ]] y = t[i] -- c", "x = L y = t [ i ]"),
        ("matlab", "y = x' * a(1)' + 'it''s' % c", "y = x ' * a ( L ) ' + L"),
        ("perl", "my @a = qw(' #); s/'/#/; $#a # c\n=pod\n'\n=cut\n1", "MY @ a = L ; L ; $# a L"),
        ("php", "#[A] ECHO $list; # c\n$s = <<<EOT\n'\nEOT;", "# [ A ] ECHO $list ; $s = L ;"),
        (
            "python",
            "def f():\n  r\"\"\"Doc.\"\"\"\n  return a // rb'#' # c",
            "DEF f ( ) : RETURN a / / L",
        ),
        ("python", "f(\n'''a'''\n)\nx = \"\"\"'\n\"\"\"", "f ( L ) x = L"),
        ("ruby", "=begin\n'\n=end\nx = %w(a ') % b + \"#{h[\"k\"]}\" # c", "x = L % b + L"),
        ("ruby", "a <<b; s = <<~END\n it's\n END\nend", "a < < b ; s = L END"),
        ("rust", "fn f<'a>(x: &'a u8) { '\\''; b'\"' }", "FN f < ' a > ( x : & ' a u8 ) { L ; L }"),
        ("rust", "r#\"a\"b\"# /* /* */ ' */ r#try 0..9", "L r # try L . . L"),
        ("sh", "echo ${#a} $# \\' 'a\\' # it's", "echo $ { # a } $ # L L"),
        ("sql", "Select 'it''s' FROM t -- c", "SELECT L FROM t"),
    ] {
        assert_eq!(outline(language, text), expected, "{language}: {text}");
    }
}

#[test]
fn text_of_no_known_language_keeps_what_may_be_code() {
    for (text, expected) in [
        ("while (a) return b; // done", "WHILE ( a ) RETURN b ;"),
        ("n = n // 2 # halve", "n = n / / L"),
        ("n := 2 // the base", "n : = L"),
        ("#include <a.h>\n#[test] this.#x /* c */", "# include < a . h > # [ test ] THIS . # x"),
        ("fn f<'a>(x: &'a T, c: 'b c')", "FN f < 'a > ( x : & 'a T , c : L )"),
        ("größe_1 + 数 \u{a0}→ e\u{301}", "größe_1 + 数 → e\u{301}"),
    ] {
        assert_eq!(outline("generic", text), expected, "{text}");
    }
}

#[test]
fn what_is_never_closed_hides_no_code() {
    assert_eq!(outline("c", "a /* b\nit's c\n'd'"), "a / * b it ' s c L");
    assert_eq!(outline("js", "`${ ' ` + a"), "L + a");
}

#[test]
fn a_file_tells_its_language() {
    let name = |path, text| Language::of_file(path, text).map(Language::name);
    assert_eq!(name("src/Main.JAVA", ""), Some("java"));
    assert_eq!(name("a.b/c.py.gz", ""), Some("python"));
    assert_eq!(name("run", "#!/usr/bin/env -S python3.12 -u\n"), Some("python"));
    assert_eq!(name("README.md", "# Title"), None);
}

#[test]
fn any_text_is_split_into_pieces_of_itself() {
    let pieces =
        "\" ' ` \\ / * # $ { } ( ) [ ] < << = % - @ ! ; \n \r é 数 r R\" q s A 1 . e+ \"\"\" ${";
    let pieces: Vec<_> = pieces.split(' ').chain([" "]).collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..3_000 {
        let text: String = (0..rng.usize(..16)).map(|_| *rng.choice(&pieces).unwrap()).collect();
        for language in Language::all() {
            let mut end = 0;
            for token in language.tokens(&text) {
                assert!(token.start >= end && !token.text.is_empty(), "{language:?}: {text:?}");
                end = token.start + token.text.len();
                assert!(text[token.start..end].eq_ignore_ascii_case(token.text));
            }
        }
    }
}
