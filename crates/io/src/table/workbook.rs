//! A sheet of an Excel or OpenDocument workbook, read by `calamine`.

use std::io::Cursor;

use calamine::{Data, ExcelDateTime, Range, Reader, SheetVisible};

use super::row::{Row, Rows};
use super::shielded;
use crate::{Input, Result, Source, refuse, same_name};

pub(super) struct Sheet {
    cells: Range<Data>,
    next: usize,
}

impl Sheet {
    pub fn open(source: Source, input: &Input) -> Result<Self> {
        let name = source.name.clone();
        let bytes = source.into_bytes()?;
        let open = || calamine::open_workbook_auto_from_rs(Cursor::new(&bytes[..]));
        let mut workbook = shielded(&name, "a workbook", open)?;
        let sheets = workbook.sheet_names();
        let listed = sheets.join(", ");
        let chosen = match &input.tables.sheet {
            Some(wanted) => (sheets.iter().position(|sheet| sheet == wanted))
                .or_else(|| sheets.iter().position(|sheet| same_name(sheet, wanted)))
                .or_else(|| wanted.parse::<usize>().ok()?.checked_sub(1)),
            None => {
                workbook.sheets_metadata().iter().position(|it| it.visible == SheetVisible::Visible)
            }
        };
        let Some(sheet) = chosen.and_then(|at| sheets.get(at)) else {
            refuse!("{name} has no such sheet; give one of these to --sheet: {listed}")
        };
        if sheets.len() > 1 && input.tables.sheet.is_none() {
            input.note(format!(
                "{name}: read the sheet `{sheet}`; --sheet names another of {listed}"
            ));
        }
        Ok(Self {
            cells: shielded(&name, "a workbook", || workbook.worksheet_range(sheet))?,
            next: 0,
        })
    }
}

impl Rows for Sheet {
    fn read(&mut self, row: &mut Row) -> Result<bool> {
        if self.next >= self.cells.height() {
            return Ok(false);
        }
        for cell in &self.cells[self.next] {
            match cell {
                Data::DateTime(moment) if moment.is_datetime() => row.push(&iso(moment)),
                // Excel keeps 15 digits, so it shows 0.1 + 0.2 as 0.3.
                Data::Float(exact) => {
                    row.push(&format!("{exact:.14e}").parse().unwrap_or(*exact).to_string());
                }
                other => row.push(&other.to_string()),
            }
        }
        self.next += 1;
        row.line = self.next as u64 + self.cells.start().map_or(0, |(top, _)| top.into());
        Ok(true)
    }
}

/// A workbook keeps days as numbers: a date is a whole one, and a time of day lies below 1.
fn iso(moment: &ExcelDateTime) -> String {
    let (year, month, day, hour, minute, second, milli) = moment.to_ymd_hms_milli();
    let date = format!("{year:04}-{month:02}-{day:02}");
    let fraction = if milli > 0 { format!(".{milli:03}") } else { String::new() };
    let time = format!("{hour:02}:{minute:02}:{second:02}{fraction}");
    match moment.as_f64() {
        ..1.0 => time,
        days if days.fract() == 0.0 => date,
        _ => format!("{date} {time}"),
    }
}
