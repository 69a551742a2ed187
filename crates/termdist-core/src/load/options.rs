//! Where a file has its records, and their ids and labels.

use std::num::NonZeroUsize;

use termdist_io::{LabelOptions, Result, require};

use super::Format;

/// How records are read.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct LoadOptions {
    /// The format; else a file's extension gives it, or how the file starts.
    pub format: Option<Format>,
    /// The records' tag in XML, or their dotted path in JSON, which may end in `*`.
    pub records: Option<String>,
    /// Gathers the Prolog facts that share this argument, counted from 1, into one record.
    pub group_by: Option<NonZeroUsize>,
    /// The field that names each record. It stays out of the distance.
    pub id: Option<String>,
    /// The field that holds each record's class, or predicates such as `pos,neg`. It stays out too.
    pub label: Option<String>,
    /// Which labels are classes.
    pub labels: LabelOptions,
}

impl LoadOptions {
    /// Sets [`format`](Self::format).
    #[must_use]
    pub fn with_format(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }

    /// Sets [`records`](Self::records).
    #[must_use]
    pub fn with_records(self, records: impl Into<String>) -> Self {
        Self { records: Some(records.into()), ..self }
    }

    /// Sets [`group_by`](Self::group_by); 0 gathers nothing.
    #[must_use]
    pub fn with_group_by(self, argument: usize) -> Self {
        Self { group_by: NonZeroUsize::new(argument), ..self }
    }

    /// Sets [`id`](Self::id).
    #[must_use]
    pub fn with_id(self, field: impl Into<String>) -> Self {
        Self { id: Some(field.into()), ..self }
    }

    /// Sets [`label`](Self::label).
    #[must_use]
    pub fn with_label(self, field: impl Into<String>) -> Self {
        Self { label: Some(field.into()), ..self }
    }

    /// Refuses the options that would have no effect on a file of this format.
    pub(super) fn check_fit(&self, format: Format, file: &str) -> Result<()> {
        let is_nested = matches!(format, Format::Json | Format::Jsonl | Format::Xml);
        require!(
            is_nested || self.records.is_none(),
            "--records is for XML and JSON, and {file} is read as {format}"
        );
        require!(
            matches!(format, Format::Prolog | Format::Plain) || self.group_by.is_none(),
            "--group-by is for Prolog facts, and {file} is read as {format}"
        );
        Ok(())
    }
}
