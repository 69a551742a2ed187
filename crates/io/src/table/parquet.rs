//! The rows of a Parquet file, read by `parquet`'s record interface.

use jiff::Timestamp;
use jiff::tz::Offset;
use parquet::basic::{LogicalType, TimeUnit};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::record::Field;
use parquet::record::reader::RowIter;

use super::row::{Row, Rows};
use super::shielded;
use crate::{Result, Source, Value};

/// The column in which pandas saves an unnamed index.
const INDEX: &str = "__index_level_0__";

/// Gives the columns' names as line 0, so that the rows count from 1.
pub(super) struct Parquet {
    name: String,
    rows: RowIter<'static>,
    /// Each column's place in the file, and whether it counts nanoseconds since 1970.
    columns: Vec<(usize, bool)>,
    header: Option<Vec<String>>,
    line: u64,
}

impl Parquet {
    pub fn open(source: Source) -> Result<Self> {
        let name = source.name.clone();
        let bytes = bytes::Bytes::from(source.into_bytes()?);
        let file = shielded(&name, "Parquet", || SerializedFileReader::new(bytes))?;
        let mut fields = Vec::from_iter(
            file.metadata().file_metadata().schema().get_fields().iter().enumerate(),
        );
        // First and unnamed, as pandas writes it to CSV.
        fields.sort_by_key(|(_, field)| field.name() != INDEX);
        let header = fields.iter().map(|(_, field)| field.name().replace(INDEX, "")).collect();
        let columns = fields.iter().map(|(at, field)| {
            let logical = field.get_basic_info().logical_type_ref();
            (*at, matches!(logical, Some(LogicalType::Timestamp(it)) if it.unit == TimeUnit::NANOS))
        });
        let columns = Vec::from_iter(columns);
        // Each column has a buffer of this many values.
        let batch = (1_000_000 / columns.len().max(1)).clamp(1, 1024);
        Ok(Self {
            name,
            rows: RowIter::from_file_into(Box::new(file)).with_batch_size(batch),
            columns,
            header: Some(header),
            line: 0,
        })
    }
}

impl Rows for Parquet {
    fn read(&mut self, row: &mut Row) -> Result<bool> {
        row.line = self.line;
        self.line += 1;
        if let Some(header) = self.header.take() {
            header.iter().for_each(|name| row.push(name));
            return Ok(true);
        }
        let next = shielded(&self.name, "Parquet", || self.rows.next().transpose())?;
        let Some(fields) = next.map(|fields| fields.into_columns()) else { return Ok(false) };
        for &(at, is_nanoseconds) in &self.columns {
            row.push_value(match &fields[at].1 {
                Field::Long(count) if is_nanoseconds => time((*count).into()),
                field => value(field),
            });
        }
        Ok(true)
    }
}

fn value(field: &Field) -> Value<'static> {
    let cell = |text: String| Value::Cell(text.into());
    match field {
        Field::Null => Value::Null,
        Field::Str(text) => cell(text.trim().to_owned()),
        Field::Float(number) => cell(number.to_string()),
        Field::Double(number) => cell(number.to_string()),
        Field::Bytes(bytes) => cell(bytes.data().escape_ascii().to_string()),
        Field::TimestampMillis(count) => time(i128::from(*count) * 1_000_000),
        Field::TimestampMicros(count) => time(i128::from(*count) * 1_000),
        Field::ListInternal(list) => Value::Array(list.elements().iter().map(value).collect()),
        Field::Group(fields) => Value::Object(
            fields.get_column_iter().map(|(key, it)| (key.clone().into(), value(it))).collect(),
        ),
        Field::MapInternal(map) => {
            let entry =
                |(key, it): &(Field, Field)| (value(key).to_text().into_owned().into(), value(it));
            Value::Object(map.entries().iter().map(entry).collect())
        }
        other => cell(other.to_string()),
    }
}

fn time(nanoseconds: i128) -> Value<'static> {
    let written = |instant| Offset::UTC.to_datetime(instant).strftime("%F %T%.f").to_string();
    let text =
        Timestamp::from_nanosecond(nanoseconds).map_or_else(|_| nanoseconds.to_string(), written);
    Value::Cell(text.into())
}
