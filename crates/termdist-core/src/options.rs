//! How records are compared.

use std::fmt;
use std::sync::Arc;

use crate::numeral::Notation;
use crate::{Error, FieldRule, Lists, Metric, Profile};

/// A distance from 0 to 1 between two texts.
pub type TextDistance = Arc<dyn Fn(&str, &str) -> f64 + Send + Sync>;

/// How records are compared. The default is the command's: for terms, the paper's distance.
#[derive(Clone)]
pub struct Options {
    /// The distance.
    pub metric: Metric,
    /// How fast depth stops counting: a difference weighs its context to the power of `-decay`.
    /// The paper has 1, and at 0 all depths weigh the same.
    pub decay: f64,
    /// Divide by the sizes of the two records together, which gives 1 if they share nothing.
    pub normalize: bool,
    /// How lists are paired: unless given, as cons cells in terms and aligned in documents.
    pub lists: Option<Lists>,
    /// The weight of the order of an XML element's children, beside one of its fields. It does not
    /// count where lists are unordered.
    pub order: f64,
    /// Also compare the records' parts wherever they stand: labels, and labels with their parents,
    /// siblings and children. This suits trees in which like parts lie at unlike places.
    pub parts: bool,
    /// Kinds, weights and components by path. Of two rules that set the same thing, the later wins.
    pub fields: Vec<FieldRule>,
    /// Weights of constants and function symbols by name; any other weighs 1.
    pub symbol_weights: Vec<(String, f64)>,
    /// How to read a number such as `1,234` in a field that does not show it.
    pub decimal: Option<Notation>,
    /// Your own distance for [`Kind::Text`](crate::Kind::Text), in place of the one by trigrams. It
    /// is given the words of two texts in lower case, with a space between them.
    pub text_distance: Option<TextDistance>,
    /// The keys, kinds and ranges to use in place of the records' own.
    pub profile: Option<Profile>,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            metric: Metric::default(),
            decay: 1.0,
            normalize: false,
            lists: None,
            order: 0.25,
            parts: false,
            fields: Vec::new(),
            symbol_weights: Vec::new(),
            decimal: None,
            text_distance: None,
            profile: None,
        }
    }
}

impl fmt::Debug for Options {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_struct("Options")
            .field("metric", &self.metric)
            .field("decay", &self.decay)
            .field("normalize", &self.normalize)
            .field("lists", &self.lists)
            .field("order", &self.order)
            .field("parts", &self.parts)
            .field("fields", &self.fields)
            .field("symbol_weights", &self.symbol_weights)
            .finish_non_exhaustive()
    }
}

impl Options {
    /// Sets [`metric`](Self::metric).
    #[must_use]
    pub fn with_metric(self, metric: Metric) -> Self {
        Self { metric, ..self }
    }

    /// Sets [`decay`](Self::decay).
    #[must_use]
    pub fn with_decay(self, decay: f64) -> Self {
        Self { decay, ..self }
    }

    /// Sets [`normalize`](Self::normalize).
    #[must_use]
    pub fn with_normalize(self, normalize: bool) -> Self {
        Self { normalize, ..self }
    }

    /// Sets [`lists`](Self::lists).
    #[must_use]
    pub fn with_lists(self, lists: Lists) -> Self {
        Self { lists: Some(lists), ..self }
    }

    /// Sets [`order`](Self::order).
    #[must_use]
    pub fn with_order(self, order: f64) -> Self {
        Self { order, ..self }
    }

    /// Sets [`parts`](Self::parts).
    #[must_use]
    pub fn with_parts(self, parts: bool) -> Self {
        Self { parts, ..self }
    }

    /// Sets [`fields`](Self::fields).
    #[must_use]
    pub fn with_fields(self, fields: impl IntoIterator<Item = FieldRule>) -> Self {
        Self { fields: fields.into_iter().collect(), ..self }
    }

    /// Sets [`symbol_weights`](Self::symbol_weights).
    #[must_use]
    pub fn with_symbol_weights(
        self,
        weights: impl IntoIterator<Item = (impl Into<String>, f64)>,
    ) -> Self {
        let weights = weights.into_iter().map(|(name, weight)| (name.into(), weight));
        Self { symbol_weights: weights.collect(), ..self }
    }

    /// Sets [`decimal`](Self::decimal).
    #[must_use]
    pub fn with_decimal(self, decimal: Notation) -> Self {
        Self { decimal: Some(decimal), ..self }
    }

    /// Sets [`text_distance`](Self::text_distance).
    #[must_use]
    pub fn with_text_distance(
        self,
        distance: impl Fn(&str, &str) -> f64 + Send + Sync + 'static,
    ) -> Self {
        Self { text_distance: Some(Arc::new(distance)), ..self }
    }

    /// Sets [`profile`](Self::profile).
    #[must_use]
    pub fn with_profile(self, profile: Profile) -> Self {
        Self { profile: Some(profile), ..self }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        if !(self.decay.is_finite() && self.decay >= 0.0) {
            return Err(Error::Decay(self.decay));
        }
        let symbols = self.symbol_weights.iter().map(|(name, weight)| (name.as_str(), *weight));
        let order = (self.order != 0.0).then_some(("#order", self.order));
        match self
            .field_weights()
            .chain(symbols)
            .chain(order)
            .find(|(_, weight)| !(1e-9..=1e9).contains(weight))
        {
            Some((name, weight)) => Err(Error::Weight { name: name.to_owned(), weight }),
            None => Ok(()),
        }
    }

    /// The most by which the user's weights can scale one symbol, for all practical purposes.
    pub(crate) fn greatest_weight(&self) -> f64 {
        let field =
            self.field_weights().map(|(_, weight)| weight).fold(self.order.max(1.0), f64::max);
        field * self.symbol_weights.iter().map(|(_, weight)| *weight).fold(1.0, f64::max)
    }

    fn field_weights(&self) -> impl Iterator<Item = (&str, f64)> {
        let weights = self.fields.iter().filter_map(|rule| Some((rule.path(), rule.factor()?)));
        weights.filter(|(_, weight)| *weight != 0.0)
    }
}
