//! Comments and literals that depend on their context, or that choose their own closing mark.

use super::TokenKind;
use super::forms::Form::{self, Special};
use super::forms::{Cursor, Reading, escaped};

/// `'a'` and `'\n'`, where a lone quote is a lifetime, a prime or a transpose.
pub const CHARACTER: Form = Special("'", character);
/// Rust's `&'a` and `<'a`, where quotes may also hold strings.
pub const LIFETIME: Form = Special("'", lifetime);
/// MATLAB's `'…'`, unless the quote transposes what it touches.
pub const MATLAB_STRING: Form = Special("'", |cursor| {
    let transposes = cursor.before().is_some_and(|c| c.is_alphanumeric() || "_)]}.'".contains(c));
    (!transposes).then(|| Form::Raw("'", "'").read(cursor))?
});
/// Rust's `r#"…"#`.
pub const RUST_RAW: Form = Special("r", rust_raw);
/// Rust's `br#"…"#`.
pub const RUST_RAW_BYTES: Form = Special("br", rust_raw);
/// C++'s `R"tag(…)tag"`.
pub const CPP_RAW: Form = Special("R\"", cpp_raw);
/// Lua's `[==[…]==]`.
pub const LUA_STRING: Form = Special("[", |cursor| long_bracket(cursor, 0, Reading::Literal));
/// Lua's `--[==[…]==]`.
pub const LUA_COMMENT: Form = Special("--[", |cursor| long_bracket(cursor, 2, Reading::Comment));
/// `/…/` where a division cannot stand.
pub const REGEX: Form = Special("/", regex);
/// A string that is a statement by itself is documentation, and so a comment.
pub const DOCSTRINGS: [Form; 3] =
    [Special("\"\"\"", docstring), Special("'''", docstring), Special("r\"\"\"", docstring)];
/// `<<TAG`, to the line that starts with `TAG`.
pub const HEREDOC: Form = Special("<<", heredoc);
/// Ruby's `%w(…)`.
pub const PERCENT: Form = Special("%", percent);
/// Perl's `qw(…)`, `m/…/` and `s/…/…/`.
pub const PERL_QUOTES: [Form; 4] = [
    Special("q", perl_quote),
    Special("m", perl_quote),
    Special("s", perl_quote),
    Special("tr", perl_quote),
];
/// Perl's and Ruby's variables such as `$'` and `$#`.
pub const MARK_VARIABLE: Form = Special("$", |cursor| {
    cursor.rest()[1..].starts_with(['\'', '"', '`', '#', '/']).then(|| Reading::Name(cursor.at + 2))
});
/// Perl's `=head1 … =cut` and Ruby's `=begin … =end`.
pub const DOCUMENTATION: Form = Special("=", documentation);
/// The shell's `#`, which starts a comment only where it starts a word.
pub const SHELL_COMMENT: Form =
    Special("#", |cursor| comment_if(cursor.before().is_none_or(char::is_whitespace), cursor));
/// PHP's `#`, unless it starts an attribute.
pub const PHP_COMMENT: Form =
    Special("#", |cursor| comment_if(!cursor.rest().starts_with("#["), cursor));
/// A backslash and the character that it escapes, as in the shell and Lisp.
pub const ESCAPE: Form = Special("\\", |cursor| {
    let escaped = cursor.rest()[1..].chars().next().filter(|c| !c.is_whitespace())?;
    Some(Reading::Literal(cursor.at + 1 + escaped.len_utf8()))
});
/// `#` in an unknown language, where it may start a directive, an attribute or a private name.
pub const GENERIC_HASH: Form = Special("#", generic_hash);
/// `//` in an unknown language, where it may divide.
pub const GENERIC_SLASHES: Form = Special("//", generic_slashes);

fn comment_if(is_comment: bool, cursor: &Cursor) -> Option<Reading> {
    is_comment.then(|| Reading::Comment(cursor.line_end()))
}

/// The letters, digits and underscores that a text starts with.
fn word(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(text.len())]
}

fn character(cursor: &Cursor) -> Option<Reading> {
    let mut inside = cursor.rest()[1..].chars();
    let is_character = inside.next()? == '\\' || inside.next()? == '\'';
    is_character.then(|| escaped(cursor.text.as_bytes(), cursor.at + 1, "'", false))
}

fn lifetime(cursor: &Cursor) -> Option<Reading> {
    let end = 1 + word(&cursor.rest()[1..]).len();
    let is_lifetime = matches!(cursor.before(), Some('&' | '<'))
        && end > 1
        && !cursor.rest()[end..].starts_with('\'');
    is_lifetime.then_some(Reading::Name(cursor.at + end))
}

fn rust_raw(cursor: &Cursor) -> Option<Reading> {
    let (prefix, rest) = cursor.rest().split_once('r')?;
    let hashes = &rest[..rest.find(|c| c != '#')?];
    let skip = prefix.len() + hashes.len() + 2;
    let is_raw = rest[hashes.len()..].starts_with('"');
    is_raw.then(|| cursor.through(skip, &format!("\"{hashes}"), Reading::Literal))
}

fn cpp_raw(cursor: &Cursor) -> Option<Reading> {
    const MAX_TAG: usize = 16;
    let rest = &cursor.rest()[2..];
    let tag = &rest[..rest.bytes().take(MAX_TAG + 1).position(|byte| byte == b'(')?];
    Some(cursor.through(tag.len() + 3, &format!("){tag}\""), Reading::Literal))
}

fn long_bracket(cursor: &Cursor, skip: usize, reading: fn(usize) -> Reading) -> Option<Reading> {
    let rest = &cursor.rest()[skip + 1..];
    let level = &rest[..rest.find(|c| c != '=')?];
    let is_long = rest[level.len()..].starts_with('[');
    is_long.then(|| cursor.through(skip + level.len() + 2, &format!("]{level}]"), reading))
}

fn regex(cursor: &Cursor) -> Option<Reading> {
    // Besides a division, that leaves out `i++ / 2` and the tags `</p>` and `<br />`.
    let is_operator = cursor.follows_value()
        && (!cursor.starts_line() || cursor.rest()[1..].starts_with([' ', '>']));
    let before = &cursor.text[..cursor.at];
    if is_operator || before.trim_end_matches(' ').ends_with("++") || before.ends_with('<') {
        return None;
    }
    let (bytes, mut at, mut in_class) = (cursor.text.as_bytes(), cursor.at + 1, false);
    loop {
        match bytes[at..] {
            [] | [b'\n' | b'\r', ..] => return Some(Reading::Unclosed(at)),
            [b'\\', _, ..] => at += 1,
            [b'[', ..] => in_class = true,
            [b']', ..] => in_class = false,
            [b'/', ..] if !in_class => {
                return Some(Reading::Literal(at + 1 + word(&cursor.text[at + 1..]).len()));
            }
            _ => {}
        }
        at += 1;
    }
}

fn docstring(cursor: &Cursor) -> Option<Reading> {
    let goes_on = cursor.previous.is_some_and(|token| matches!(token.text, "\\" | "="));
    if cursor.depth > 0 || goes_on || !cursor.starts_line() {
        return None;
    }
    let prefix = word(cursor.rest()).len();
    let quote = &cursor.rest()[prefix..prefix + 3];
    match escaped(cursor.text.as_bytes(), cursor.at + prefix + 3, quote, true) {
        Reading::Literal(end) => {
            let next = cursor.text[end..].trim_start_matches([' ', '\t']).chars().next();
            matches!(next, None | Some('\n' | '\r' | '#')).then_some(Reading::Comment(end))
        }
        unclosed => Some(unclosed),
    }
}

fn heredoc(cursor: &Cursor) -> Option<Reading> {
    let rest = &cursor.rest()[2..];
    let rest = rest.strip_prefix(['<', '-', '~']).unwrap_or(rest);
    let tag = word(rest.strip_prefix(['"', '\'', '\\']).unwrap_or(rest));
    // Tags are upper case by custom, which tells them from the operand of a shift.
    if !tag.trim_start_matches('_').starts_with(char::is_uppercase) {
        return None;
    }
    let mut at = cursor.line_end();
    for line in cursor.text[at..].split_inclusive('\n') {
        let content = line.trim_start();
        if word(content) == tag {
            return Some(Reading::Literal(at + line.len() - content.len() + tag.len()));
        }
        at += line.len();
    }
    Some(Reading::Unclosed(at))
}

/// Reads a literal whose first character, at `at`, says what ends it.
fn delimited(text: &str, mut at: usize) -> Option<Reading> {
    let open = *text.as_bytes().get(at)?;
    let close = match open {
        b'(' => b')',
        b'[' | b'{' | b'<' => open + 2,
        b'/' | b'|' | b'!' | b'#' | b'"' | b'\'' => open,
        _ => return None,
    };
    let mut depth = 1;
    while depth > 0 {
        at += 1;
        match text.as_bytes().get(at) {
            None => return Some(Reading::Unclosed(text.len())),
            Some(b'\\') => at += 1,
            Some(&byte) if byte == close => depth -= 1,
            Some(&byte) if byte == open => depth += 1,
            Some(_) => {}
        }
    }
    Some(Reading::Literal(at + 1))
}

fn percent(cursor: &Cursor) -> Option<Reading> {
    let kind = word(&cursor.rest()[1..]);
    let is_literal = match kind {
        "" => !cursor.follows_value(),
        _ => matches!(kind, "w" | "W" | "i" | "I" | "q" | "Q" | "r" | "s" | "x"),
    };
    is_literal.then(|| delimited(cursor.text, cursor.at + 1 + kind.len()))?
}

fn perl_quote(cursor: &Cursor) -> Option<Reading> {
    let operator = word(cursor.rest());
    let is_name = matches!(cursor.before(), Some('%' | '@' | '&' | '>' | ':' | '-'));
    if is_name || !matches!(operator, "q" | "qq" | "qw" | "qr" | "m" | "s" | "tr") {
        return None;
    }
    let start = cursor.at + operator.len();
    match delimited(cursor.text, start)? {
        // The replacement has brackets of its own, or else starts at the pattern's last mark.
        Reading::Literal(end) if matches!(operator, "s" | "tr") => {
            let bytes = cursor.text.as_bytes();
            let spaces = bytes[end..].iter().take_while(|byte| byte.is_ascii_whitespace()).count();
            let second = if bytes[start] == bytes[end - 1] { end - 1 } else { end + spaces };
            delimited(cursor.text, second).or(Some(Reading::Literal(end)))
        }
        reading => Some(reading),
    }
}

fn documentation(cursor: &Cursor) -> Option<Reading> {
    let command = word(&cursor.rest()[1..]);
    if command.is_empty() || !matches!(cursor.before(), None | Some('\n')) {
        return None;
    }
    let close = if command == "begin" { "\n=end" } else { "\n=cut" };
    match cursor.through(1, close, Reading::Comment) {
        // It may run to the end of the file.
        Reading::Unclosed(end) => Some(Reading::Comment(end)),
        comment => Some(comment),
    }
}

fn generic_hash(cursor: &Cursor) -> Option<Reading> {
    const DIRECTIVES: &str =
        "include import define undef if ifdef ifndef elif else endif pragma error";
    let rest = &cursor.rest()[1..];
    let is_code = rest.starts_with('[')
        || rest.starts_with("![")
        || DIRECTIVES.split(' ').any(|directive| directive == word(rest))
        || cursor.before().is_some_and(|c| !c.is_whitespace()) && !rest.starts_with(' ');
    comment_if(!is_code, cursor)
}

/// Between a value and something that is not two words of prose, `//` is Python's division.
fn generic_slashes(cursor: &Cursor) -> Option<Reading> {
    let rest = cursor.rest()[2..].trim_start_matches(' ');
    let first = word(rest);
    let second = word(rest[first.len()..].trim_start_matches(' '));
    let is_prose = !second.is_empty() && !matches!(second, "if" | "else" | "for" | "and" | "or");
    let follows_operand = cursor.previous.is_some_and(|token| {
        cursor.follows_value() && token.kind != TokenKind::Keyword && token.text != "}"
    });
    comment_if(is_prose || !follows_operand || cursor.starts_line(), cursor)
}
