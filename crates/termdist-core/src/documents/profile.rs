//! What a collection's records look like, in a form that can be saved.

use serde::{Deserialize, Serialize};

use termdist_io::time::DateOrder;

use crate::numeral::Notation;
use crate::path::Path;
use crate::{Error, Kind};

/// The keys, kinds and ranges of a collection. Under one profile a pair of records has one
/// distance, whatever other records are present, so a threshold carries over to another file.
///
/// It is saved through `serde`, with a format version.
///
/// ```
/// use termdist_core::{Options, Records, Value};
///
/// let prices = |prices: &[&'static str]| {
///     let mut records = Records::new();
///     for &price in prices {
///         records.push(&Value::Object(vec![("price".into(), Value::Number(price.into()))]))?;
///     }
///     Ok::<_, termdist_core::Error>(records)
/// };
/// let (today, tomorrow) = (prices(&["10", "20", "90"])?, prices(&["10", "20"])?);
/// let today = today.prepare(&Options::default())?;
/// let options = Options { profile: Some(today.profile().clone()), ..Options::default() };
/// assert_eq!(tomorrow.prepare(&options)?.distance(0, 1), today.distance(0, 1));
/// # Ok::<(), termdist_core::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    version: Version,
    pub(crate) records: u64,
    /// The usual number of symbols in a record.
    pub(crate) size: u64,
    /// The usual length of the lists in terms. Documents have one for each field.
    pub(crate) list_length: u32,
    /// The root, then each field after its parent.
    pub(crate) fields: Vec<Field>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "u32")]
struct Version(u32);

/// Version 1 lacks the fields that have defaults, and the kind `time`.
const VERSION: Version = Version(2);

impl TryFrom<u32> for Version {
    type Error = Error;

    fn try_from(version: u32) -> Result<Self, Error> {
        let problem = || format!("has format {version}, and this version reads 1 to {}", VERSION.0);
        (1..=VERSION.0)
            .contains(&version)
            .then_some(VERSION)
            .ok_or_else(|| Error::Profile(problem()))
    }
}

/// The default is what is assumed of a field that the collection lacks.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Field {
    pub parent: usize,
    pub step: Step,
    pub kind: Kind,
    /// The records that have the field.
    pub present: u64,
    /// How often it has a value or a list of them.
    pub occurrences: u64,
    pub objects: u64,
    /// Its distinct single values.
    pub distinct: u64,
    /// Whether its objects have text of their own.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub own_text: bool,
    /// Whether it holds elements whose children have an order.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub ordered: bool,
    /// Whether all its single values are blanks, so that only its presence can tell anything.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub only_blanks: bool,
    /// The usual length, if it is ever a list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub list_length: Option<u32>,
    /// Whether its lists always have that length.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub one_length: bool,
    /// Whether a single value is written both with and without a list around it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub bare_and_listed: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub numbers: Option<Numbers>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub times: Option<Times>,
    /// Whether those ranges come from two values at most.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub two_values: bool,
    /// Whether its times only stamp the records, and so weigh as little as ids.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub stamps: bool,
    /// Not saved, since it is about one file and no distance depends on it.
    #[serde(skip)]
    pub remark: Option<String>,
}

/// How a field is reached from its parent.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Step {
    #[default]
    Root,
    Key(String),
    /// Any key of a map, whose keys are data.
    AnyKey,
    /// A list that is an item of the parent's list.
    NestedList,
}

/// The numbers among a field's values.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Numbers {
    /// The least and the greatest, without far outliers.
    pub range: (f64, f64),
    pub notation: Notation,
    /// Why the notation is only a guess.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub doubt: Option<String>,
}

/// The dates and times among a field's values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Times {
    /// In seconds since 1970, or since midnight.
    pub range: (f64, f64),
    pub order: DateOrder,
}

impl Step {
    pub fn key(&self) -> Option<&str> {
        match self {
            Step::Key(key) => Some(key),
            Step::AnyKey => Some("*"),
            Step::Root | Step::NestedList => None,
        }
    }
}

impl Profile {
    pub(crate) fn new(
        records: usize,
        symbols: usize,
        list_length: u32,
        fields: Vec<Field>,
    ) -> Self {
        let size = symbols.div_ceil(records.max(1)) as u64;
        Profile { version: VERSION, records: records as u64, size, list_length, fields }
    }

    /// The number of records that the profile was made from.
    pub fn records(&self) -> u64 {
        self.records
    }

    /// The path of each field.
    pub(crate) fn paths(&self) -> Result<Vec<Path>, Error> {
        let mut paths = vec![Path::default()];
        for field in self.fields.iter().skip(1) {
            let parent = paths.get(field.parent);
            let parent =
                parent.ok_or_else(|| Error::Profile("has a field with no parent".into()))?;
            paths.push(field.step.key().map_or_else(|| parent.clone(), |key| parent.child(key)));
        }
        Ok(paths)
    }
}

/// The mean of `total` over `count`, as a whole number of at least 1.
pub(crate) fn usual(total: u64, count: u64) -> u32 {
    (total as f64 / count.max(1) as f64).round().clamp(1.0, 1e9) as u32
}
