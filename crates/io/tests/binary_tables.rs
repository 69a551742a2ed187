//! Workbooks and Parquet, on files that `files/make.py` wrote.
#![cfg(all(feature = "xlsx", feature = "parquet"))]

use termdist_io::numeral::Notation;
use termdist_io::table::{Table, TableOptions};
use termdist_io::{Input, Result, Source, Value};

const WORKBOOK: &[u8] = include_bytes!("files/stock.xlsx");
const PARQUET: &[u8] = include_bytes!("files/stock.parquet");

/// The name gives no format, so the first bytes have to.
fn open(bytes: &[u8], input: &Input) -> Result<Table> {
    input.table(Source::new("f", std::io::Cursor::new(bytes.to_vec())))
}

fn lines(mut table: Table) -> Result<Vec<String>> {
    let mut lines = vec![table.columns().join("/")];
    while let Some(row) = table.next_row()? {
        lines.push(format!("{}: {}", row.line, Vec::from_iter(row.cells()).join("/")));
    }
    Ok(lines)
}

#[test]
fn a_sheet_reads_like_the_table_that_it_shows() {
    let input = Input::new();
    let table = open(WORKBOOK, &input).unwrap();
    let mut kilograms = table.evidence();
    ["950", "1.234"].into_iter().for_each(|cell| kilograms.observe(cell));
    assert_eq!(kilograms.notation(None), Ok(Notation::DecimalPoint));
    assert_eq!(
        lines(table).unwrap(),
        [
            "item/kg/code/since/seen",
            "4: bolt/1.234/007/2024-03-01/2024-03-01 08:30:00",
            "5: nut/0.3/010//09:15:00"
        ]
    );
    assert!(input.take_notes()[0].ends_with("--sheet names another of Stock, Old stock"));
}

#[test]
fn a_sheet_goes_by_its_name_or_number() {
    let read = |sheet: &str| {
        let options = TableOptions { sheet: Some(sheet.into()), ..TableOptions::default() };
        open(WORKBOOK, &Input::new().with_tables(options)).and_then(lines)
    };
    assert_eq!([read("old_stock").unwrap(), read("2").unwrap()], [["item"]; 2]);
    assert!(read("3").unwrap_err().to_string().contains("no such sheet"));
}

#[test]
fn parquet_keeps_its_types_and_its_nesting() {
    let expected = [
        "row/item/kg/price/seen/sizes",
        r#"1: a/bolt/-1.25/1.50/2024-03-01 08:30:00/[{"mm":"4"}]"#,
        "2: b/Total//20.00//[]",
    ];
    assert_eq!(open(PARQUET, &Input::new()).and_then(lines).unwrap(), expected);
    let mut table = open(PARQUET, &Input::new()).unwrap();
    assert!(matches!(table.next_row().unwrap().unwrap().value(5), Value::Array(_)));
}

#[test]
fn a_file_cut_short_is_an_error() {
    for (bytes, format) in [(WORKBOOK, "a workbook"), (PARQUET, "Parquet")] {
        let error = open(&bytes[..bytes.len() / 2], &Input::new()).err().unwrap();
        assert!(error.to_string().starts_with(&format!("cannot read f as {format}")), "{error}");
    }
}
