//! Two records given as text.

#[cfg(feature = "load")]
use crate::load::{self, Format, Operand};
use crate::{Collection, Error, Explanation, Options, Records};

/// The paper's distance between two terms. With the feature `load` they may also be JSON or XML.
///
/// ```
/// assert_eq!(termdist_core::distance("f(a)", "f(b)")?, 0.125);
/// # Ok::<(), termdist_core::Error>(())
/// ```
///
/// # Errors
/// If either text is not a term.
pub fn distance(left: &str, right: &str) -> Result<f64, Error> {
    distance_with(left, right, &Options::default())
}

/// The [`distance`] under any metric and options.
///
/// ```
/// use termdist_core::{Metric, Options, distance_with};
///
/// let options = Options::default().with_metric(Metric::NienhuysCheng);
/// assert_eq!(distance_with("p(a,b)", "p(c,d)", &options)?, 0.5);
/// # Ok::<(), termdist_core::Error>(())
/// ```
///
/// # Errors
/// If either text is not a term, or an option is out of range.
pub fn distance_with(left: &str, right: &str, options: &Options) -> Result<f64, Error> {
    Ok(prepare(left, right, options)?.distance(0, 1))
}

/// The same as [`distance_with`] if that is `cutoff` or less.
///
/// # Errors
/// As for [`distance_with`].
pub fn distance_within(
    left: &str,
    right: &str,
    cutoff: f64,
    options: &Options,
) -> Result<Option<f64>, Error> {
    Ok(prepare(left, right, options)?.distance_within(0, 1, cutoff))
}

/// The distance, with the differences that make it up.
///
/// ```
/// let found = termdist_core::compare("p(a,f(c))", "p(a,f(b))", &Default::default())?;
/// assert_eq!((found.differences[0].position.as_str(), found.lgg.as_str()), ("2.1", "p(a,f(X))"));
/// # Ok::<(), termdist_core::Error>(())
/// ```
///
/// # Errors
/// As for [`distance_with`].
pub fn compare(left: &str, right: &str, options: &Options) -> Result<Explanation, Error> {
    Ok(prepare(left, right, options)?.explain(0, 1))
}

fn prepare(left: &str, right: &str, options: &Options) -> Result<Collection, Error> {
    #[cfg(feature = "load")]
    if [left, right].iter().any(|text| Format::of_term(text.as_bytes()) != Format::Plain) {
        let loaded =
            load::pair([left, right].map(Operand::Text), &Default::default(), &Default::default());
        return loaded
            .map_err(|error| Error::Document(error.to_string()))?
            .records
            .prepare(options);
    }
    if [left, right].iter().any(|text| text.trim_start().starts_with(['{', '<'])) {
        return Err(Error::Document("JSON and XML need the feature `load`".into()));
    }
    let mut records = Records::new();
    for text in [left, right] {
        let term = records.terms_mut().parse(text)?;
        records.push_term(term);
    }
    records.prepare(options)
}
