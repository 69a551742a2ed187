//! `strings decode`: a text in the other alphabet of a saved schema.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use pstring_core::{Decoded, Setup, Side};

use super::operand;
use crate::context::Context;
use crate::flags::named;
use crate::input::strings::read_schema;
use crate::output::{Format, Table, printable};

const SIDES: [(&str, Side); 2] = [("left", Side::Left), ("right", Side::Right)];

#[derive(Args)]
pub struct DecodeArgs {
    /// The text, or - for standard input
    #[arg(default_value = "-")]
    text: String,
    /// Read TEXT from the file of that name
    #[arg(long)]
    files: bool,
    /// A file from --save-schema
    #[arg(long, value_name = "FILE")]
    schema: PathBuf,
    /// The side whose alphabet the text is in [default: the one that knows more of its symbols]
    #[arg(long, value_name = "SIDE", value_parser = named(SIDES))]
    from: Option<Side>,
    /// What to print for a symbol that matches nothing
    #[arg(long, value_name = "TEXT", default_value = "?")]
    unknown: String,
}

pub fn run(args: &DecodeArgs, context: &Context) -> Result<()> {
    let mut setup = Setup::from_saved(&read_schema(&args.schema, context)?);
    let side = args.from.unwrap_or(Side::Left);
    let text = operand::read(&args.text, args.files, side, &mut setup, context)?;
    let Decoded { text, from, unknown, ambiguous, .. } =
        setup.decode(&text, args.from, &args.unknown);
    let from = SIDES[from as usize].0;
    if args.from.is_none() {
        context.note(format!("the text is read in the schema's {from} alphabet; --from chooses"));
    }
    if unknown > 0 {
        context.note(format!("symbols that the schema does not know: {unknown}"));
    }
    if ambiguous > 0 {
        context
            .note(format!("symbols that match several, and are written as the first: {ambiguous}"));
    }
    let (format, mut output) = (context.format(Format::TABLES)?, context.output()?);
    if format != Format::Plain {
        let mut table = Table::new(output, format, &["text", "from", "unknown", "ambiguous"]);
        table.row(&[text.into(), from.into(), unknown.into(), ambiguous.into()])?;
        return table.finish();
    }
    for line in text.split('\n') {
        writeln!(output, "{}", if output.is_terminal() { printable(line) } else { line.into() })?;
    }
    output.finish()
}
