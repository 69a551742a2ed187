//! The kind of a field, from its key and its values.

use hashbrown::HashMap;

use super::store::Leaf;
use crate::Kind;
use crate::numeral::Notation;

/// With fewer values than this, their being all different says nothing.
const ENOUGH: u64 = 8;
/// Shapes are judged on at most this many distinct values, evenly spread.
const INSPECTED: usize = 1000;

const ID_WORDS: [&str; 17] = [
    "id",
    "ids",
    "uid",
    "uuid",
    "guid",
    "key",
    "pk",
    "idx",
    "rowid",
    "url",
    "uri",
    "href",
    "doi",
    "hash",
    "checksum",
    "timestamp",
    "ts",
];
const CODE_WORDS: [&str; 9] =
    ["code", "zip", "zipcode", "postcode", "phone", "type", "category", "isbn", "ssn"];

/// One field's values, without the missing ones.
pub(super) struct Sample<'a> {
    pub key: Option<&'a str>,
    /// Each distinct value, and how often it occurs.
    pub values: &'a [(Leaf<'a>, u64)],
    /// The same as sorted numbers, if the field is numeric.
    pub numbers: &'a [(f64, u64)],
    /// Whether its digits name something, as leading zeros show.
    pub codes: bool,
    pub listed: bool,
}

pub(super) struct Guess {
    pub kind: Kind,
    /// The kind that an id would otherwise have.
    pub unless_id: Kind,
}

pub(super) fn guess(sample: &Sample) -> Guess {
    let words = sample.key.map(words).unwrap_or_default();
    let last_word = words.last().map_or("", String::as_str);
    // Tables from R and pandas leave the column of row names without a header.
    let id_key = ID_WORDS.contains(&last_word)
        || matches!(sample.key, Some("" | "index" | "Unnamed: 0" | "...1"));
    let (is_id, unless_id) = if sample.numbers.is_empty() {
        let birthday = words.iter().any(|word| word.contains("birth") || word == "dob");
        (!birthday && sample.has_id_shape(), sample.word_kind(birthday))
    } else {
        let code_key = id_key || CODE_WORDS.contains(&last_word);
        let is_code = sample.codes || sample.is_whole() && code_key;
        (sample.has_id_numbers(), if is_code { Kind::Category } else { Kind::Number })
    };
    let is_id = is_id || id_key && sample.variety() > 0.4;
    Guess { kind: if is_id { Kind::Id } else { unless_id }, unless_id }
}

/// What looks like a slip in a field's values, which are compared as they stand all the same.
pub(super) fn remark(kind: Kind, sample: &Sample, notation: Notation) -> Option<String> {
    let mut values = sample.values.iter().map(|(leaf, _)| leaf);
    match kind {
        Kind::Number if sample.numbers.len() < sample.values.len() => {
            let stray = values.find(|leaf| leaf.number(notation).is_none())?.text;
            Some(format!("`{stray}` is not a number, so it differs in full from each that is"))
        }
        Kind::Category => {
            let mut spellings = HashMap::new();
            // In short codes, case often has a meaning.
            values.take(INSPECTED).filter(|leaf| leaf.text.len() > 2).find_map(|leaf| {
                let plain = leaf.text.trim().trim_end_matches('.').to_lowercase();
                let other =
                    spellings.insert(plain, leaf.text).filter(|other| *other != leaf.text)?;
                Some(format!("`{other}` and `{}` count as different categories", leaf.text))
            })
        }
        _ => None,
    }
}

pub(super) fn names_histogram(key: &str) -> bool {
    words(key).iter().any(|word| word == "hist" || word == "histogram")
}

/// The words of `userId`, `user_id` or `@user-id`, in lower case.
fn words(key: &str) -> Vec<String> {
    let (mut spaced, mut after_lower) = (String::new(), false);
    for character in key.chars() {
        if after_lower && character.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(character.to_lowercase());
        after_lower = character.is_lowercase();
    }
    let words = spaced.split(|character: char| !character.is_alphanumeric());
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}

impl Sample<'_> {
    fn count(&self) -> u64 {
        self.values.iter().map(|(_, count)| count).sum()
    }

    /// Distinct values as a share of all.
    fn variety(&self) -> f64 {
        self.values.len() as f64 / self.count().max(1) as f64
    }

    fn inspected(&self) -> impl Iterator<Item = &str> {
        let stride = self.values.len() / INSPECTED + 1;
        self.values.iter().step_by(stride).map(|(leaf, _)| leaf.text)
    }

    /// The share of the distinct values that pass `test`.
    fn share(&self, test: impl Fn(&str) -> bool) -> f64 {
        let passed = self.inspected().filter(|text| test(text)).count();
        passed as f64 / self.inspected().count().max(1) as f64
    }

    fn has_one_length(&self) -> bool {
        self.values
            .first()
            .is_some_and(|(first, _)| self.share(|text| text.len() == first.text.len()) == 1.0)
    }

    fn is_whole(&self) -> bool {
        self.numbers.iter().all(|(number, _)| number.fract() == 0.0)
    }

    /// Whether numbers count the records, or are clock times or long serial numbers.
    fn has_id_numbers(&self) -> bool {
        let (least, greatest) = (self.numbers[0].0, self.numbers[self.numbers.len() - 1].0);
        let count = self.count();
        if self.listed || count < ENOUGH || self.variety() < 0.8 {
            return false;
        }
        // From 1995 to 2040, in seconds down to nanoseconds.
        let since_1970 = |unit: &f64| least >= 8e8 * unit && greatest <= 2.2e9 * unit;
        let years = least >= 1500.0 && greatest <= 2100.0;
        let counter = self.variety() == 1.0 && greatest - least < 1.1 * count as f64 && !years;
        let serial =
            least >= 1e6 && self.has_one_length() && self.share(|text| text.ends_with("00")) < 0.2;
        self.codes
            || [1.0, 1e3, 1e6, 1e9].iter().any(since_1970)
            || self.is_whole() && count >= 20 && (counter || serial)
    }

    fn has_id_shape(&self) -> bool {
        let variety = self.variety();
        if self.share(|text| is_address(text) || is_time(text) || is_hexadecimal(text)) > 0.8 {
            return variety > 0.4 || self.values.len() > 20;
        }
        let coded =
            self.share(|text| is_one_word(text) && !text.contains('@') && !is_spelled(text));
        let fixed =
            self.has_one_length() && self.share(|text| text.is_ascii() && is_one_word(text)) == 1.0;
        let many = self.count() >= if coded > 0.8 { ENOUGH } else { 20 };
        let varied = variety >= 0.8 || variety >= 0.4 && self.values.len() >= 100;
        many && varied && (coded > 0.8 || fixed) && !self.is_spans()
    }

    /// Whether the values are like page numbers: `159`, `815-819`.
    fn is_spans(&self) -> bool {
        let is_span = |text: &str| {
            let mut ends = text.split(['-', '–']).filter(|end| !end.is_empty());
            let short = |end: &str| end.len() <= 6 && end.bytes().all(|byte| byte.is_ascii_digit());
            ends.clone().count() <= 2 && ends.all(short)
        };
        self.share(is_span) > 0.8 && !self.has_one_length()
    }

    /// Text is what people type freely, so that two values can nearly agree.
    fn word_kind(&self, birthday: bool) -> Kind {
        let (distinct, variety) = (self.values.len(), self.variety());
        let lone = self.values.iter().filter(|(_, count)| *count == 1).count();
        let sentences = self.share(|text| text.split_whitespace().nth(3).is_some()) >= 0.5;
        let phrases = self.share(|text| !is_one_word(text)) >= 0.3 && variety >= 0.5;
        let open_ended =
            distinct >= 12 && (variety >= 0.3 || variety >= 0.1 && lone * 2 >= distinct);
        let typed =
            self.share(|text| !is_one_word(text) || is_spelled(text) || text.contains('@')) > 0.5;
        let is_text = sentences || phrases || open_ended && (typed || birthday || self.is_spans());
        if is_text { Kind::Text } else { Kind::Category }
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

fn is_address(text: &str) -> bool {
    is_one_word(text) && (text.contains("://") || text.matches('/').count() >= 2)
}

/// A UUID or a digest.
fn is_hexadecimal(text: &str) -> bool {
    text.len() >= 16
        && text.bytes().all(|byte| byte.is_ascii_hexdigit() || byte == b'-')
        && text.bytes().any(|byte| byte.is_ascii_digit())
}

/// A date in digits, or a short text around a time of day.
fn is_time(text: &str) -> bool {
    let digit = |byte: u8| if byte.is_ascii_digit() { '9' } else { byte as char };
    let shape: String = text.bytes().take(41).map(digit).collect();
    let dates = ["9999-99-99", "99-99-9999", "99.99.9999", "9999.99.99"];
    dates.contains(&shape.as_str())
        || text.len() <= 40
            && shape.contains("9:99")
            && shape.matches('9').count() * 3 >= text.len()
}
