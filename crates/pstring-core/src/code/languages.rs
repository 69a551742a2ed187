//! The table of languages. To add one, give it a row here and a list in `keywords`.

use std::sync::OnceLock;

use super::forms::Form::{self, Block, Line, Multiline, Nested, Quoted, Raw, Template};
use super::keywords;
use super::lexer::Tables;
use super::special::*;

pub struct Syntax {
    pub name: &'static str,
    /// File extensions and interpreters, with spaces between.
    pub extensions: &'static str,
    /// Comments and literals. The first that fits is taken.
    pub forms: &'static [Form],
    /// What names may hold besides letters, digits and underscores.
    pub name_marks: &'static [u8],
    /// Whether `SELECT` is `select`.
    pub ignores_case: bool,
    pub tables: OnceLock<Tables>,
    keywords: &'static [&'static str],
}

impl Syntax {
    const fn new(
        name: &'static str,
        extensions: &'static str,
        keywords: &'static [&'static str],
        forms: &'static [Form],
    ) -> Self {
        let tables = OnceLock::new();
        Self { name, extensions, forms, name_marks: b"", ignores_case: false, tables, keywords }
    }

    const fn names_with(mut self, name_marks: &'static [u8]) -> Self {
        self.name_marks = name_marks;
        self
    }

    const fn in_any_case(mut self) -> Self {
        self.ignores_case = true;
        self
    }

    pub fn keywords(&self) -> impl Iterator<Item = &'static str> + use<> {
        self.keywords.iter().flat_map(|list| list.split_whitespace())
    }
}

const SLASHES: Form = Line("//");
const HASH: Form = Line("#");
const DASHES: Form = Line("--");
const STARS: Form = Block("/*", "*/");
const NESTED_STARS: Form = Nested("/*", "*/");
const DOUBLE: Form = Quoted("\"");
const SINGLE: Form = Quoted("'");
const LONG_DOUBLE: Form = Multiline("\"");
const LONG_SINGLE: Form = Multiline("'");
const RAW_DOUBLE: Form = Raw("\"", "\"");
const RAW_SINGLE: Form = Raw("'", "'");
const TRIPLE_DOUBLE: Form = Multiline("\"\"\"");
const TRIPLE_SINGLE: Form = Multiline("'''");
const RAW_TRIPLE: Form = Raw("\"\"\"", "\"\"\"");
const DOLLAR_TEMPLATE: Form = Template("\"", "${");
const HASH_TEMPLATE: Form = Template("\"", "#{");
const BACKTICKS: Form = Template("`", "${");

const C_FORMS: &[Form] = &[SLASHES, STARS, CPP_RAW, DOUBLE, SINGLE];
const JVM_FORMS: &[Form] = &[SLASHES, NESTED_STARS, RAW_TRIPLE, DOLLAR_TEMPLATE, CHARACTER];
const JS_FORMS: &[Form] = &[SLASHES, STARS, DOUBLE, SINGLE, BACKTICKS, REGEX];

#[rustfmt::skip]
pub static LANGUAGES: [Syntax; 32] = [
    Syntax::new("c", "c", &[keywords::C], C_FORMS),
    Syntax::new("c++", "cpp cc cxx h hh hpp hxx inl ipp tcc ino cu cuh m mm",
        &[keywords::C, keywords::CPP], C_FORMS),
    Syntax::new("c#", "cs csx csharp", &[keywords::CSHARP],
        &[SLASHES, STARS, RAW_TRIPLE, Raw("@\"", "\""), Raw("@$\"", "\""), DOUBLE, SINGLE]),
    Syntax::new("dart", "dart", &[keywords::DART],
        &[SLASHES, NESTED_STARS, Raw("r'", "'"), TRIPLE_DOUBLE, TRIPLE_SINGLE, DOLLAR_TEMPLATE,
          Template("'", "${")]).names_with(b"$"),
    Syntax::new("elixir", "ex exs", &[keywords::ELIXIR],
        &[HASH, TRIPLE_DOUBLE, HASH_TEMPLATE, SINGLE]),
    Syntax::new("erlang", "erl hrl escript", &[keywords::ERLANG],
        &[Line("%"), MARK_VARIABLE, LONG_DOUBLE, SINGLE]),
    Syntax::new("fortran", "f90 f95 f03 f08", &[keywords::FORTRAN],
        &[Line("!"), RAW_DOUBLE, RAW_SINGLE]).in_any_case(),
    Syntax::new("go", "go golang", &[keywords::GO],
        &[SLASHES, STARS, DOUBLE, SINGLE, Raw("`", "`")]),
    Syntax::new("groovy", "groovy gradle", &[keywords::JAVA, "as def in trait"],
        &[SLASHES, STARS, TRIPLE_DOUBLE, TRIPLE_SINGLE, DOLLAR_TEMPLATE, SINGLE]),
    Syntax::new("haskell", "hs elm purs", &[keywords::HASKELL],
        &[DASHES, Nested("{-", "-}"), LONG_DOUBLE, CHARACTER]).names_with(b"'"),
    Syntax::new("java", "java", &[keywords::JAVA],
        &[SLASHES, STARS, TRIPLE_DOUBLE, DOUBLE, SINGLE]).names_with(b"$"),
    Syntax::new("javascript", "js jsx mjs cjs vue svelte node", &[keywords::JAVASCRIPT], JS_FORMS)
        .names_with(b"$"),
    Syntax::new("julia", "jl", &[keywords::JULIA],
        &[Nested("#=", "=#"), HASH, DOCSTRINGS[0], TRIPLE_DOUBLE, LONG_DOUBLE, CHARACTER]),
    Syntax::new("kotlin", "kt kts", &[keywords::KOTLIN], JVM_FORMS),
    Syntax::new("lisp", "lisp el scm rkt clj cljs cljc", &[keywords::LISP],
        &[Line(";"), Nested("#|", "|#"), ESCAPE, LONG_DOUBLE]).names_with(b"-?!"),
    Syntax::new("lua", "lua", &[keywords::LUA], &[LUA_COMMENT, DASHES, LUA_STRING, DOUBLE, SINGLE]),
    Syntax::new("matlab", "octave", &[keywords::MATLAB],
        &[Block("%{", "%}"), Line("%"), RAW_DOUBLE, MATLAB_STRING]),
    Syntax::new("ocaml", "ml mli", &[keywords::OCAML],
        &[Nested("(*", "*)"), LONG_DOUBLE, CHARACTER]),
    Syntax::new("pascal", "pas dpr", &[keywords::PASCAL],
        &[SLASHES, Block("{", "}"), Block("(*", "*)"), RAW_SINGLE]).in_any_case(),
    Syntax::new("perl", "pl pm", &[keywords::PERL],
        &[MARK_VARIABLE, HASH, DOCUMENTATION, HEREDOC, LONG_DOUBLE, LONG_SINGLE, REGEX,
          PERL_QUOTES[0], PERL_QUOTES[1], PERL_QUOTES[2], PERL_QUOTES[3]]).names_with(b"$"),
    Syntax::new("php", "php phtml", &[keywords::PHP],
        &[SLASHES, PHP_COMMENT, STARS, HEREDOC, LONG_DOUBLE, LONG_SINGLE])
        .names_with(b"$").in_any_case(),
    Syntax::new("python", "py pyi pyw pyx", &[keywords::PYTHON],
        &[HASH, DOCSTRINGS[0], DOCSTRINGS[1], DOCSTRINGS[2], TRIPLE_DOUBLE, TRIPLE_SINGLE, DOUBLE,
          SINGLE]),
    Syntax::new("r", "rscript", &[keywords::R], &[HASH, LONG_DOUBLE, LONG_SINGLE]).names_with(b"."),
    Syntax::new("ruby", "rb rake", &[keywords::RUBY],
        &[MARK_VARIABLE, HASH, DOCUMENTATION, HEREDOC, HASH_TEMPLATE, LONG_SINGLE, PERCENT, REGEX])
        .names_with(b"@$"),
    Syntax::new("rust", "rs", &[keywords::RUST],
        &[SLASHES, NESTED_STARS, RUST_RAW, RUST_RAW_BYTES, LONG_DOUBLE, CHARACTER]),
    Syntax::new("scala", "scala sc", &[keywords::SCALA], JVM_FORMS),
    Syntax::new("shell", "sh bash zsh ksh dash", &[keywords::SHELL],
        &[SHELL_COMMENT, ESCAPE, HEREDOC, LONG_DOUBLE, RAW_SINGLE]),
    Syntax::new("sql", "sql", &[keywords::SQL], &[DASHES, STARS, RAW_SINGLE, RAW_DOUBLE])
        .in_any_case(),
    Syntax::new("swift", "swift", &[keywords::SWIFT],
        &[SLASHES, NESTED_STARS, Raw("#\"", "\"#"), TRIPLE_DOUBLE, DOUBLE]),
    Syntax::new("typescript", "ts tsx mts cts", &[keywords::JAVASCRIPT, keywords::TYPESCRIPT],
        JS_FORMS).names_with(b"$"),
    Syntax::new("visual-basic", "vb vbs bas", &[keywords::VISUAL_BASIC], &[Line("'"), RAW_DOUBLE])
        .in_any_case(),
    Syntax::new("zig", "zig", &[keywords::ZIG], &[SLASHES, DOUBLE, SINGLE]),
];

/// Its extensions are those of languages that it reads well enough.
#[rustfmt::skip]
pub static GENERIC: Syntax = Syntax::new(
    "generic", "awk cr coffee fs gd glsl hlsl hx nim proto ps1 sol sv tcl v vala wgsl",
    &[keywords::GENERIC],
    &[GENERIC_SLASHES, GENERIC_HASH, STARS, DOCSTRINGS[0], DOCSTRINGS[1], TRIPLE_DOUBLE,
      TRIPLE_SINGLE, DOUBLE, LIFETIME, SINGLE, BACKTICKS],
);
