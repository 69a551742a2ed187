//! Summaries of lists of numbers.

/// The value that a `share` of the others lie below, or `None` if there are none.
pub(crate) fn quantile(values: impl IntoIterator<Item = f64>, share: f64) -> Option<f64> {
    let mut values: Vec<f64> = values.into_iter().collect();
    let place = (values.len().checked_sub(1)? as f64 * share).round() as usize;
    Some(*values.select_nth_unstable_by(place, f64::total_cmp).1)
}

pub(crate) fn median(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    quantile(values, 0.5)
}

/// Zero if there are no values.
pub(crate) fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0.0), |(sum, count), value| (sum + value, count + 1.0));
    sum / f64::max(count, 1.0)
}

/// The root mean square of the distances from `centre`.
pub(crate) fn deviation(values: &[f64], centre: f64) -> f64 {
    mean(values.iter().map(|value| (value - centre).powi(2))).sqrt()
}

/// Pearson's, over the places where neither is NaN. NaN if a side does not vary there.
pub(crate) fn correlation([left, right]: [&[f64]; 2]) -> f64 {
    let pairs = || left.iter().zip(right).filter(|(a, b)| !a.is_nan() && !b.is_nan());
    let centres = (mean(pairs().map(|pair| *pair.0)), mean(pairs().map(|pair| *pair.1)));
    let moment =
        |of: fn(f64, f64) -> f64| mean(pairs().map(|(a, b)| of(a - centres.0, b - centres.1)));
    moment(|a, b| a * b) / (moment(|a, _| a * a).sqrt() * moment(|_, b| b * b).sqrt())
}

/// At most `most` of the items, evenly spread over them.
pub(crate) fn sample<T>(items: &[T], most: usize) -> impl Iterator<Item = &T> + Clone {
    let count = items.len().min(most);
    (0..count).map(move |index| &items[(2 * index + 1) * items.len() / (2 * count)])
}
