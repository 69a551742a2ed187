//! The columns that `--explain` adds.

use serde_json::json;
use termdist_analysis::link::{Agreement, Entry, Reason};
use termdist_io::numeral::to_decimals;

use crate::output::{Cell, Format, shorten};

pub const COLUMNS: [&str; 2] = ["agree", "disagree"];
/// How much of a value the text form shows.
const WIDTH: usize = 40;

/// The values that carry a match, and those that differ: as lists in JSON, and else as text.
pub fn cells(reasons: &[Reason], format: Format) -> [Cell<'static>; 2] {
    Reason::for_and_against(reasons).map(|reasons| {
        if format.is_json() {
            Cell::Json(reasons.into_iter().map(object).collect())
        } else {
            Vec::from_iter(reasons.into_iter().filter_map(phrase)).join("; ").into()
        }
    })
}

fn object(reason: &Reason) -> serde_json::Value {
    let [left, right] = [&reason.left, &reason.right].map(Option::as_ref);
    json!({
        "left_field": left.map(|entry| &entry.field),
        "left": left.map(|entry| &entry.text),
        "right_field": right.map(|entry| &entry.field),
        "right": right.map(|entry| &entry.text),
        "agreement": reason.agreement.to_string(),
        "bits": to_decimals(reason.bits, 2),
    })
}

/// Such as `name: Ann Lee ~ Lee, A. (+7)`.
fn phrase(reason: &Reason) -> Option<String> {
    let (left, right) = (reason.left.as_ref()?, reason.right.as_ref()?);
    let text = |entry: &Entry| shorten(&entry.text, WIDTH);
    let right_field =
        if left.field == right.field { String::new() } else { format!("{}: ", right.field) };
    let other = match reason.agreement {
        _ if left == right => String::new(),
        Agreement::Equal => format!(" = {right_field}{}", text(right)),
        Agreement::Different => format!(" ≠ {right_field}{}", text(right)),
        _ => format!(" ~ {right_field}{}", text(right)),
    };
    Some(format!("{}: {}{other} ({:+})", left.field, text(left), reason.bits.round() as i64))
}
