//! The kind of a field, from its values and its key.

use hashbrown::HashMap;
use unicode_normalization::UnicodeNormalization;

use super::keys::Hint;
use super::leaf::Leaf;
use crate::Kind;
use crate::forest::Texts;

/// Shapes are judged on at most this many distinct values, evenly spread.
const INSPECTED: usize = 1000;
/// With fewer distinct values than this, their variety says nothing.
const ENOUGH: usize = 12;
/// With fewer rows than this, 1, 2, 3 and so on may well be data.
const SHORTEST_SERIAL: usize = 20;
/// Numeric codes of several lengths are at most this many.
const MOST_CODES: usize = 64;

/// One field's values, without the blanks.
pub(super) struct Sample<'a> {
    pub hint: Option<Hint>,
    /// Each distinct value in order of first appearance, and how often it occurs.
    pub values: &'a [(Leaf<'a>, u64)],
    /// The same as sorted numbers, if the field is numeric.
    pub numbers: &'a [(f64, u64)],
    /// Whether its digits name something, as leading zeros show.
    pub codes: bool,
    /// Whether the values are dates or times.
    pub times: bool,
    pub listed: bool,
}

impl Sample<'_> {
    /// The kind, unless the field is an id.
    pub fn kind(&self) -> Kind {
        if self.numbers.is_empty() {
            return if self.times {
                Kind::Time
            } else if self.is_text() {
                Kind::Text
            } else {
                Kind::Category
            };
        }
        let are_few = self.values.len() <= MOST_CODES && self.variety() <= 0.5;
        match self.hint.filter(|_| self.is_whole()) {
            Some(Hint::Time) if self.is_unix_time() => Kind::Time,
            Some(Hint::Id | Hint::Code) => Kind::Category,
            Some(Hint::Class) if are_few || self.has_one_length() => Kind::Category,
            _ if self.codes => Kind::Category,
            _ => Kind::Number,
        }
    }

    /// Whether the values only name their records. Other values that never repeat, such as phone
    /// numbers, keep their weight: two that are equal are strong evidence.
    pub fn is_id(&self) -> bool {
        let is_named =
            self.hint == Some(Hint::Id) && self.is_whole() && self.share(is_one_word) > 0.8;
        let is_generated = self.share(|text| is_url(text) || is_digest(text)) > 0.8;
        self.hardly_repeats() && (is_named || is_generated) || self.is_serial()
    }

    pub fn hardly_repeats(&self) -> bool {
        self.variety() >= 0.9
    }

    /// Two categories that differ only in letter case, in width or in a final full stop.
    pub fn near_equal_categories(&self) -> Option<[&str; 2]> {
        let mut spellings = HashMap::new();
        // In short codes, case often has a meaning.
        let mut texts = self
            .values
            .iter()
            .take(INSPECTED)
            .map(|(leaf, _)| leaf.text)
            .filter(|text| text.chars().count() > 2);
        texts.find_map(|text| {
            let plain = String::from_iter(text.trim().trim_end_matches('.').nfkc()).to_lowercase();
            Some([spellings.insert(plain, text).filter(|other| *other != text)?, text])
        })
    }

    /// Distinct values as a share of all.
    fn variety(&self) -> f64 {
        self.values.len() as f64
            / self.values.iter().map(|(_, count)| count).sum::<u64>().max(1) as f64
    }

    /// The share of the distinct values that pass `test`.
    fn share(&self, test: impl Fn(&str) -> bool) -> f64 {
        let inspected = self.values.iter().step_by(self.values.len() / INSPECTED + 1);
        let count = inspected.len().max(1);
        inspected.filter(|(leaf, _)| test(leaf.text)).count() as f64 / count as f64
    }

    fn has_one_length(&self) -> bool {
        self.share(|text| text.len() == self.values[0].0.text.len()) == 1.0
    }

    fn is_whole(&self) -> bool {
        self.numbers.iter().all(|(number, _)| number.fract() == 0.0)
    }

    /// From 1995 to 2040, in seconds down to nanoseconds.
    fn is_unix_time(&self) -> bool {
        let (least, greatest) = (self.numbers[0].0, self.numbers[self.numbers.len() - 1].0);
        [1.0, 1e3, 1e6, 1e9].iter().any(|unit| least >= 8e8 * unit && greatest <= 2.2e9 * unit)
    }

    /// Whether the values count the rows from 0 or 1, or are one word with a number each, as
    /// `ORD-4f21` is.
    fn is_serial(&self) -> bool {
        if self.listed || self.values.len() < SHORTEST_SERIAL || self.variety() < 1.0 {
            return false;
        }
        let first = self.values[0].0.text;
        let counts_from = |start: usize| {
            (start..).zip(self.values).all(|(next, (leaf, _))| leaf.text.parse() == Ok(next))
        };
        let prefix = &first[..first.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(0)];
        let is_numbered = |text: &str| {
            is_one_word(text)
                && !text.contains('@')
                && text
                    .strip_prefix(prefix)
                    .is_some_and(|rest| rest.starts_with(|c: char| !c.is_alphabetic()))
        };
        let has_digits = self.share(|text| text.contains(|c: char| c.is_ascii_digit())) > 0.8;
        counts_from(0)
            || counts_from(1)
            || !prefix.is_empty() && has_digits && self.share(is_numbered) == 1.0
    }

    /// Text is what people type freely, so that two values can nearly agree.
    fn is_text(&self) -> bool {
        let (distinct, variety) = (self.values.len(), self.variety());
        let lone = self.values.iter().filter(|(_, count)| *count == 1).count();
        let sentences = self.share(|text| text.split_whitespace().nth(3).is_some()) >= 0.5;
        let phrases = self.share(|text| !is_one_word(text)) >= 0.3 && variety >= 0.5;
        let typed =
            self.share(|text| !is_one_word(text) || is_spelled(text) || text.contains('@')) > 0.5;
        let open_ended = || match distinct >= ENOUGH {
            true => variety >= 0.3 || variety >= 0.1 && lone * 2 >= distinct,
            false => variety > 0.7 && self.has_lookalikes(),
        };
        sentences || phrases || typed && open_ended()
    }

    /// Without two values that look alike, a text's distances would be those of a category.
    fn has_lookalikes(&self) -> bool {
        let mut texts = Texts::new(None);
        (0..).zip(self.values).any(|(at, (leaf, _))| {
            texts.insert(at, leaf.text);
            (0..at).any(|earlier| texts.distance(earlier, at) <= 0.7)
        })
    }
}

fn is_one_word(text: &str) -> bool {
    !text.contains(char::is_whitespace)
}

/// Whether the text is made of letters, as a name is and a code or a file name is not.
fn is_spelled(text: &str) -> bool {
    let inner = text.trim_end_matches('.');
    inner.chars().count() > 2
        && !inner.contains(|c: char| c.is_ascii_digit() || "/_.:#".contains(c))
}

fn is_url(text: &str) -> bool {
    is_one_word(text) && text.contains("://")
}

/// A UUID or a hash.
fn is_digest(text: &str) -> bool {
    text.len() >= 16
        && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
        && text.bytes().any(|byte| byte.is_ascii_digit())
        && text.bytes().any(|byte| byte.is_ascii_alphabetic())
}
