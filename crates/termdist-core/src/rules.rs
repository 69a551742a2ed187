//! What the user says about fields.

use std::fmt;
use std::sync::Arc;

use crate::path::{Path, Pattern};
use crate::{Error, Kind, Options, Value};

pub(crate) type Component = Arc<dyn Fn(&Value, &Value) -> f64 + Send + Sync>;

/// A kind, a weight or a distance for the fields at a path, and for everything below them.
///
/// A path is dotted, as in `features.engine.@type`, and passes through lists. In it `*` stands for
/// any part of one key and `**` for any number of keys. In terms it is a position such as `4.3`.
///
/// ```
/// use termdist_core::{FieldRule, Options, Records, Value};
///
/// let mut records = Records::new();
/// for (heading, note) in [("350", "a"), ("26", "b")] {
///     records.push(&Value::Object(vec![
///         ("heading".into(), Value::Number(heading.into())),
///         ("note".into(), Value::Text(note.into())),
///     ]))?;
/// }
/// let degrees = |value: &Value| value.to_text().parse::<f64>().unwrap_or_default();
/// let turn = FieldRule::component("heading", move |left, right| {
///     let apart = (degrees(left) - degrees(right)).abs();
///     apart.min(360.0 - apart) / 180.0
/// });
/// let options = Options { fields: vec![turn, FieldRule::ignore("note")], ..Options::default() };
/// // A fifth of the most that the one field can cost, which is 1/8.
/// assert_eq!(records.prepare(&options)?.exact(0, 1)?.to_string(), "1/40");
/// # Ok::<(), termdist_core::Error>(())
/// ```
#[derive(Clone)]
pub struct FieldRule {
    path: String,
    effect: Effect,
}

#[derive(Clone)]
enum Effect {
    Kind(Kind),
    Weight(f64),
    Component(Component),
}

impl FieldRule {
    /// Compares the field as `kind`, whatever was inferred.
    pub fn kind(path: impl Into<String>, kind: Kind) -> Self {
        FieldRule { path: path.into(), effect: Effect::Kind(kind) }
    }

    /// Multiplies the field's weight. A weight of 0 ignores it.
    pub fn weight(path: impl Into<String>, weight: f64) -> Self {
        FieldRule { path: path.into(), effect: Effect::Weight(weight) }
    }

    /// Leaves the field out, as if no record had it.
    pub fn ignore(path: impl Into<String>) -> Self {
        Self::weight(path, 0.0)
    }

    /// Compares the field's whole values by `distance`, from 0 to 1, which is only asked about
    /// values that differ. A subterm arrives as its printed text.
    pub fn component(
        path: impl Into<String>,
        distance: impl Fn(&Value, &Value) -> f64 + Send + Sync + 'static,
    ) -> Self {
        FieldRule { path: path.into(), effect: Effect::Component(Arc::new(distance)) }
    }

    /// The path as it was given.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// The same rule for another path.
    #[must_use]
    pub fn at(&self, path: impl Into<String>) -> Self {
        FieldRule { path: path.into(), effect: self.effect.clone() }
    }

    /// The weight that `rules` give the field at each of `paths`, which are lists of keys, and the
    /// paths of the rules that name none of them.
    ///
    /// # Errors
    /// If a weight is out of range.
    pub fn weights(rules: &[Self], paths: &[Vec<&str>]) -> Result<(Vec<f64>, Vec<String>), Error> {
        Options { fields: rules.to_vec(), ..Options::default() }.check()?;
        let path =
            |keys: &Vec<&str>| keys.iter().fold(Path::default(), |path, key| path.child(key));
        let mut rulebook = Rulebook::new(rules, &Vec::from_iter(paths.iter().map(path)));
        let weight = |keys: &Vec<&str>| {
            let mut ruling = Ruling::root();
            let step = |key: &&str| {
                ruling = rulebook.below(&ruling, key);
                ruling.weight
            };
            keys.iter().map(step).product::<f64>()
        };
        Ok((paths.iter().map(weight).collect(), rulebook.unmatched()))
    }

    pub(crate) fn factor(&self) -> Option<f64> {
        if let Effect::Weight(weight) = self.effect { Some(weight) } else { None }
    }

    pub(crate) fn distance(&self) -> Option<Component> {
        if let Effect::Component(distance) = &self.effect { Some(distance.clone()) } else { None }
    }
}

impl fmt::Debug for FieldRule {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.effect {
            Effect::Kind(kind) => write!(out, "{}={kind}", self.path),
            Effect::Weight(weight) => write!(out, "{}={weight}", self.path),
            Effect::Component(_) => write!(out, "{}=component", self.path),
        }
    }
}

/// How the user wants a field's values compared.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Comparer {
    Kind(Kind),
    /// The component of the rule with this index.
    Custom(u32),
}

/// What the rules say at one path.
#[derive(Clone, Debug)]
pub(crate) struct Ruling {
    pub path: Path,
    /// Relative to the parent.
    pub weight: f64,
    pub comparer: Option<Comparer>,
}

impl Ruling {
    pub fn root() -> Ruling {
        Ruling { path: Path::default(), weight: 1.0, comparer: None }
    }
}

/// The rules with their patterns compiled.
pub(crate) struct Rulebook<'a> {
    rules: Vec<(&'a FieldRule, Pattern)>,
    matched: Vec<bool>,
}

impl<'a> Rulebook<'a> {
    pub fn new(rules: &'a [FieldRule], known: &[Path]) -> Self {
        let compile = |rule: &'a FieldRule| (rule, Pattern::new(&rule.path, known.iter()));
        Rulebook { rules: rules.iter().map(compile).collect(), matched: vec![false; rules.len()] }
    }

    pub fn below(&mut self, parent: &Ruling, key: &str) -> Ruling {
        let path = if self.rules.is_empty() { Path::default() } else { parent.path.child(key) };
        let mut ruling = Ruling { path, weight: 1.0, comparer: parent.comparer };
        for (index, (rule, pattern)) in self.rules.iter().enumerate() {
            // What a rule says of the parent is inherited, and must not count twice.
            if !pattern.matches(&ruling.path) || pattern.matches(&parent.path) {
                continue;
            }
            self.matched[index] = true;
            match rule.effect {
                Effect::Kind(kind) => ruling.comparer = Some(Comparer::Kind(kind)),
                Effect::Component(_) => ruling.comparer = Some(Comparer::Custom(index as u32)),
                Effect::Weight(weight) => ruling.weight = weight,
            }
        }
        ruling
    }

    /// The paths of the rules that have matched nothing so far.
    pub fn unmatched(&self) -> Vec<String> {
        let rules = self.rules.iter().zip(&self.matched).filter(|(_, matched)| !**matched);
        rules.map(|((rule, _), _)| rule.path.clone()).collect()
    }
}
