//! Dotted paths, and the patterns that name them.

/// Stands between the keys of a path, because a key may itself hold a dot.
const SEPARATOR: char = '\u{1f}';

/// The keys that lead from a record's root to a field. Lists add nothing to a path.
#[derive(Clone, Debug, Default)]
pub(crate) struct Path(String);

impl Path {
    pub fn child(&self, key: &str) -> Path {
        Path(format!("{}{SEPARATOR}{key}", self.0))
    }

    pub fn dotted(&self) -> String {
        self.0.get(1..).unwrap_or_default().replace(SEPARATOR, ".")
    }
}

/// A path in which `*` stands for any part of one key, and `**` for any number of keys.
#[derive(Clone, Debug)]
pub(crate) struct Pattern {
    tokens: Vec<Token>,
    any_case: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Token {
    Character(char),
    Star,
    DoubleStar,
}

impl Pattern {
    /// Letter case counts only if one of `paths` matches the pattern as it is written.
    pub fn new<'a>(text: &str, mut paths: impl Iterator<Item = &'a Path>) -> Pattern {
        let mut tokens = vec![Token::Character('.')];
        for character in text.chars() {
            match (character, tokens.as_mut_slice()) {
                ('*', [.., last @ (Token::Star | Token::DoubleStar)]) => *last = Token::DoubleStar,
                ('*', _) => tokens.push(Token::Star),
                // `a.**.b` also names `a.b`.
                ('.', [.., dot @ Token::Character('.'), stars @ Token::DoubleStar]) => {
                    std::mem::swap(dot, stars);
                }
                _ => tokens.push(Token::Character(character)),
            }
        }
        let exact = Pattern { tokens, any_case: false };
        Pattern { any_case: !paths.any(|path| exact.matches(path)), ..exact }
    }

    pub fn matches(&self, path: &Path) -> bool {
        // `reached[n]`: the first n tokens match the characters read so far.
        let mut reached = vec![false; self.tokens.len() + 1];
        reached[0] = true;
        self.skip_stars(&mut reached);
        for character in path.0.chars() {
            for (index, token) in self.tokens.iter().enumerate().rev() {
                reached[index + 1] = match *token {
                    Token::Character(wanted) => reached[index] && self.same(wanted, character),
                    Token::Star => reached[index + 1] && character != SEPARATOR,
                    Token::DoubleStar => reached[index + 1],
                };
            }
            reached[0] = false;
            self.skip_stars(&mut reached);
        }
        reached[self.tokens.len()]
    }

    fn skip_stars(&self, reached: &mut [bool]) {
        for (index, token) in self.tokens.iter().enumerate() {
            reached[index + 1] |= reached[index] && !matches!(token, Token::Character(_));
        }
    }

    fn same(&self, wanted: char, found: char) -> bool {
        wanted == found
            || (wanted, found) == ('.', SEPARATOR)
            || self.any_case && wanted.to_lowercase().eq(found.to_lowercase())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn path(keys: &[&str]) -> Path {
        keys.iter().fold(Path::default(), |path, key| path.child(key))
    }

    #[test]
    fn stars_stay_within_a_key_and_double_stars_do_not() {
        for (pattern, keys, expected) in [
            ("a.b", &["a", "b"][..], true),
            ("a.b", &["a.b"], true),
            ("a", &["a", "b"], false),
            ("Sepal*", &["Sepal.Length"], true),
            ("*", &["a", "b"], false),
            ("*", &[], false),
            ("*.@id", &["a", "@id"], true),
            ("**.id", &["id"], true),
            ("**.id", &["a", "b", "id"], true),
            ("**.id", &["grid"], false),
            ("a.**.c", &["a", "c"], true),
            ("a.**", &["a", "b", "c"], true),
            ("CLASS", &["class"], true),
        ] {
            let found = Pattern::new(pattern, [].iter()).matches(&path(keys));
            assert_eq!(found, expected, "{pattern} on {keys:?}");
        }
    }

    #[test]
    fn case_counts_where_it_tells_fields_apart() {
        let paths = [path(&["x"]), path(&["X"])];
        let pattern = Pattern::new("X", paths.iter());
        assert_eq!(paths.map(|path| pattern.matches(&path)), [false, true]);
    }
}
