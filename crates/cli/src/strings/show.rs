//! Schemas and alignments for a person to read.

use std::borrow::Cow;
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use pstring_core::{Alignment, Block, Schema, Setup, Side, Step, Symbol};
use unicode_width::UnicodeWidthStr;

use crate::output::{Output, printable};

/// The columns that a fact's label takes.
const LABEL: usize = 12;
/// The rows of a shortened alignment, at its start and at its end.
const FIRST_ROWS: usize = 6;
const LAST_ROWS: usize = 2;

/// A symbol that can be seen, and that cannot drive the terminal.
fn visible(symbol: &str) -> Cow<'_, str> {
    match symbol {
        " " => "␣".into(),
        _ if symbol.width() == 0 || symbol.trim().is_empty() => {
            symbol.escape_default().to_string().into()
        }
        _ => printable(symbol),
    }
}

/// Each block as `a:x`, or as `{a b}:x` where a side has more than one symbol.
pub fn blocks(schema: &Schema, setup: &Setup) -> Vec<String> {
    let side = |symbols: &[Symbol]| {
        let names: Vec<_> = symbols.iter().map(|symbol| visible(setup.name(*symbol))).collect();
        if let [name] = &names[..] { name.to_string() } else { format!("{{{}}}", names.join(" ")) }
    };
    let block = |Block { left, right }: &Block| [side(left), side(right)].join(":");
    schema.blocks().iter().map(block).collect()
}

/// Up to four decimals, without trailing zeros.
pub fn number(value: f64) -> String {
    let rounded = format!("{value:.4}");
    match rounded.trim_end_matches('0').trim_end_matches('.') {
        "0" if value != 0.0 => format!("{value:.1e}"),
        trimmed => trimmed.to_owned(),
    }
}

/// What is proved about a distance.
pub fn certainty(setup: &Setup, optimal: bool, lower_bound: f64) -> String {
    if setup.given().is_some() {
        "under the given schema".to_owned()
    } else if optimal {
        "proved optimal".to_owned()
    } else if lower_bound == 0.0 {
        "the best found".to_owned()
    } else {
        format!("the best found; no schema gives less than {}", number(lower_bound))
    }
}

/// A label, then the items wrapped to the width of the output.
pub fn fact(output: &mut Output, label: &str, items: &[String]) -> io::Result<()> {
    let (bold, room) = (output.style(Style::new().bold()), output.width() - LABEL);
    write!(output, "{bold}{label:LABEL$}{bold:#}")?;
    let mut used = 0;
    for item in items {
        if used > 0 && used + 2 + item.width() > room {
            write!(output, "\n{:LABEL$}", "")?;
            used = 0;
        }
        let gap = if used > 0 { "  " } else { "" };
        write!(output, "{gap}{item}")?;
        used += gap.len() + item.width();
    }
    writeln!(output, "{}", if items.is_empty() { "none" } else { "" })
}

/// The two strings one above the other, with `|` between matches and `*` between substitutes.
/// Each row starts with the position of its first symbol.
pub fn alignment(
    output: &mut Output,
    alignment: &Alignment,
    strings: [&[Symbol]; 2],
    setup: &Setup,
    is_full: bool,
) -> io::Result<()> {
    let margin = strings[0].len().max(strings[1].len()).to_string().len();
    let room = output.width() - margin - 2;
    let gap = usize::from(setup.is_tokens(Side::Left) || setup.is_tokens(Side::Right));
    let wrong = output.style(AnsiColor::Red.on_default().bold());
    let (mut all, mut rows, mut passed) = (Vec::new(), Rows::default(), [0, 0]);
    for (step, left, right) in alignment.columns() {
        let [above, below] = [(strings[0], left), (strings[1], right)].map(|(string, at)| match at
            .map(|at| setup.name(string[at]))
        {
            Some(" ") if step == Step::Match && gap == 0 => " ".into(),
            name => name.map_or("-".into(), visible),
        });
        let width = above.width().max(below.width());
        if rows.width > 0 && rows.width + width > room {
            all.push(std::mem::replace(&mut rows, Rows { passed, ..Rows::default() }));
        }
        let (mark, style) = match step {
            Step::Match => ("|", Style::new()),
            Step::Substitute => ("*", wrong),
            Step::Delete | Step::Insert => (" ", wrong),
        };
        for (row, cell) in rows.text.iter_mut().zip([&above, mark, &below]) {
            *row += &format!("{style}{cell}{style:#}{:1$}", "", width + gap - cell.width());
        }
        rows.width += width + gap;
        rows.columns += 1;
        rows.edits += usize::from(step != Step::Match);
        passed = [left.map_or(passed[0], |at| at + 1), right.map_or(passed[1], |at| at + 1)];
    }
    all.extend((rows.width > 0).then_some(rows));
    if is_full || all.len() <= FIRST_ROWS + 2 * LAST_ROWS {
        return all.iter().try_for_each(|rows| rows.write(output, margin));
    }
    let (first, rest) = all.split_at(FIRST_ROWS);
    let (hidden, last) = rest.split_at(rest.len() - LAST_ROWS);
    first.iter().try_for_each(|rows| rows.write(output, margin))?;
    let columns: usize = hidden.iter().map(|rows| rows.columns).sum();
    let edits: usize = hidden.iter().map(|rows| rows.edits).sum();
    writeln!(output, "\n{columns} more columns, with {edits} of the edits; --full shows them")?;
    last.iter().try_for_each(|rows| rows.write(output, margin))
}

/// As much of an alignment as fits on a line.
#[derive(Default)]
struct Rows {
    text: [String; 3],
    width: usize,
    columns: usize,
    edits: usize,
    /// How many left and right symbols came before.
    passed: [usize; 2],
}

impl Rows {
    fn write(&self, output: &mut Output, margin: usize) -> io::Result<()> {
        let [left, right] = self.passed.map(|passed| (passed + 1).to_string());
        let dim = output.style(Style::new().dimmed());
        writeln!(output)?;
        for (position, row) in [&left, "", &right].into_iter().zip(&self.text) {
            writeln!(output, "{dim}{position:>margin$}{dim:#}  {}", row.trim_end())?;
        }
        Ok(())
    }
}
