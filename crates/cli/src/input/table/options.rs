//! What the user says of a table's layout, in place of what it would show.

use std::num::NonZeroU64;

use clap::Args;

#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Reading tables")]
pub struct TableArgs {
    /// The line that names the columns, or none [default: by the first rows]
    #[arg(long, global = true, value_name = "LINE", value_parser = header)]
    pub header: Option<Header>,
    /// The character between cells, or tab [default: by the first rows]
    #[arg(long, global = true, value_name = "CHAR", value_parser = separator)]
    pub separator: Option<char>,
    /// Keep the rows that look like units, totals, comments or the header again
    #[arg(long, global = true)]
    pub(super) all_rows: bool,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Header {
    Absent,
    Line(NonZeroU64),
}

fn header(text: &str) -> Result<Header, &'static str> {
    match text {
        "none" => Ok(Header::Absent),
        _ => text.parse().map(Header::Line).or(Err("use a line's number, from 1, or none")),
    }
}

fn separator(text: &str) -> Result<char, &'static str> {
    match text.as_bytes() {
        b"tab" | b"\\t" => Ok('\t'),
        &[byte] if !b"\"\r\n".contains(&byte) => Ok(byte.into()),
        _ => Err("use one ASCII character such as ';', or tab"),
    }
}
