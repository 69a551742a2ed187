//! Numbers without the digits that mean nothing to a person.

/// A number to four significant digits.
pub fn rounded(number: f64) -> String {
    let short: f64 = format!("{number:.3e}").parse().unwrap_or(number);
    if short != 0.0 && short.abs() < 1e-5 { format!("{short:e}") } else { short.to_string() }
}

/// A number to so many decimals.
pub fn to_decimals(number: impl Into<f64>, decimals: u32) -> f64 {
    let parts = f64::from(10_u32.pow(decimals));
    (number.into() * parts).round() / parts
}
