//! Numbers without the digits that mean nothing to a person.

/// A number to four significant digits.
pub fn rounded(number: f64) -> String {
    let short: f64 = format!("{number:.3e}").parse().unwrap_or(number);
    if short != 0.0 && short.abs() < 1e-5 { format!("{short:e}") } else { short.to_string() }
}
