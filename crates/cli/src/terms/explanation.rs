//! A distance and its reasons, for a person or as JSON.

use std::io::Write;

use anstyle::{AnsiColor, Style};
use anyhow::Result;
use serde_json::json;
use termdist_core::load::Loaded;
use termdist_core::{Difference, Explanation, Metric};
use unicode_width::UnicodeWidthStr;

use crate::context::Context;
use crate::input::records::DistanceArgs;
use crate::output::{Cell, Format, Output, Table, printable, rounded, shorten};

/// How many characters of a long value are kept before its first change.
const LEAD_IN: usize = 10;
const GAP: &str = "  ";

pub struct Comparison {
    explanation: Explanation,
    fraction: Option<String>,
    ramon: Option<(i64, i64)>,
}

impl Comparison {
    pub fn new(
        loaded: &Loaded,
        distance: &DistanceArgs,
        [i, j]: [usize; 2],
        exact: bool,
        context: &Context,
    ) -> Result<Self> {
        let collection = distance.prepare(loaded, context)?;
        let ramon = (distance.metric == Metric::Ramon).then(|| collection.ramon(i, j));
        let fraction = (exact && ramon.is_none()).then(|| collection.exact(i, j)).transpose()?;
        Ok(Self {
            explanation: collection.explain(i, j),
            fraction: fraction.map(|f| f.to_string()),
            ramon,
        })
    }

    pub fn write(&self, context: &Context) -> Result<()> {
        let format = context.format(&[Format::Plain, Format::JsonLines, Format::Json])?;
        let mut output = context.output()?;
        if format.is_json() {
            return self.write_json(output, format);
        }
        self.write_prose(&mut output)?;
        output.finish()
    }

    fn write_json(&self, output: Output, format: Format) -> Result<()> {
        let Explanation { distance, differences, lgg, .. } = &self.explanation;
        let difference = |d: &Difference| json!({"position": d.position, "left": d.left, "right": d.right, "share": d.share});
        let fields = [
            Some(("distance", self.ramon.map_or((*distance).into(), |pair| json!(pair).into()))),
            self.fraction.as_deref().map(|fraction| ("fraction", fraction.into())),
            Some(("differences", Cell::Json(differences.iter().map(difference).collect()))),
            Some(("lgg", lgg.as_str().into())),
        ];
        let (columns, cells): (Vec<&str>, Vec<Cell>) = fields.into_iter().flatten().unzip();
        let mut table = Table::new(output, format, &columns);
        table.row(&cells)?;
        table.finish()
    }

    fn write_prose(&self, out: &mut Output) -> Result<()> {
        let Explanation { distance, differences, lgg, .. } = &self.explanation;
        let bold = out.style(Style::new().bold());
        let headline = match (self.ramon, &self.fraction) {
            (Some((size, variables)), _) => format!("({size}, {variables})"),
            (None, Some(fraction)) => format!("{} = {fraction}", rounded(*distance)),
            (None, None) => rounded(*distance),
        };
        writeln!(out, "distance {bold}{headline}{bold:#}")?;
        if differences.is_empty() {
            return Ok(());
        }
        writeln!(out)?;
        write_differences(differences, out)?;
        writeln!(out, "\nin common: {}", shorten(&printable(lgg), 4 * out.width()))?;
        Ok(())
    }
}

fn write_differences(differences: &[Difference], out: &mut Output) -> Result<()> {
    let mut largest: Vec<&Difference> = differences.iter().collect();
    largest.sort_by(|a, b| b.share.total_cmp(&a.share));

    let side =
        |side: &Option<String>| printable(side.as_deref().unwrap_or("(absent)")).into_owned();
    let row = |d: &&Difference| {
        [rounded(d.share), printable(&d.position).into_owned(), side(&d.left), side(&d.right)]
    };
    let header = ["share", "position", "left", "right"].map(String::from);
    let mut rows: Vec<[String; 4]> = [header].into_iter().chain(largest.iter().map(row)).collect();
    let [share, position, left, right] =
        [0, 1, 2, 3].map(|at| rows.iter().map(|row| row[at].width()).max().unwrap_or(0));
    let position = position.min(out.width() * 2 / 3);
    let room = out.width().saturating_sub(share + position + 3 * GAP.len()).max(30);
    let left = left.min(room - right.min(room / 2));
    let widths = [share, position, left, room - left];
    for [_, _, left, right] in &mut rows[1..] {
        let is_cut = left.width() > widths[2] || right.width() > widths[3];
        if let Some(sides) =
            from_first_change(left, right, widths[2].min(widths[3])).filter(|_| is_cut)
        {
            [*left, *right] = sides;
        }
    }

    let plain = Style::new();
    let colors = [plain, plain, AnsiColor::Red.on_default(), AnsiColor::Green.on_default()];
    for (number, row) in rows.iter().enumerate() {
        for (column, text) in row.iter().enumerate() {
            let style = out.style(if number == 0 { plain.dimmed() } else { colors[column] });
            let text = shorten(text, widths[column]);
            write!(out, "{style}{text}{style:#}")?;
            match column {
                3 => writeln!(out)?,
                _ => write!(out, "{:1$}{GAP}", "", widths[column].saturating_sub(text.width()))?,
            }
        }
    }
    Ok(())
}

/// Where two values have so long a start in common that `width` would hide their first change,
/// both without most of that start.
fn from_first_change(left: &str, right: &str, width: usize) -> Option<[String; 2]> {
    let shared = left.chars().zip(right.chars()).take_while(|(a, b)| a == b).count();
    let is_hidden = String::from_iter(left.chars().take(shared + LEAD_IN)).width() >= width;
    let skipped = shared.saturating_sub(LEAD_IN.min(width / 4));
    let rest = |text: &str| ['…'].into_iter().chain(text.chars().skip(skipped)).collect();
    (is_hidden && skipped > 1).then(|| [left, right].map(rest))
}
