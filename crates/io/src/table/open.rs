//! From a source to a table that stands at its first row of data.

use hashbrown::HashSet;

use super::layout::Layout;
use super::row::{Filled, Row, Rows};
use super::totals::Totals;
use super::{Header, Separator, Table, TableFormat, header};
use crate::numeral::{Evidence, Notation};
use crate::{Error, Input, Result, Source, TextReader, refuse, require};

/// The name of a first column that the header leaves unnamed, as R and pandas do.
const ROW_NAMES: &str = "row";

impl Table {
    pub(crate) fn of_source(mut source: Source, input: &Input) -> Result<Self> {
        let start = source.bytes.fill_buf().map_err(|e| Error::io("read", &source.name, &e))?;
        let format = TableFormat::of_start(start).or(TableFormat::of_name(&source.name));
        Self::new(source, format.unwrap_or(TableFormat::Csv), input)
    }

    /// Reads the header of a table in a given format.
    pub fn new(source: Source, format: TableFormat, input: &Input) -> Result<Self> {
        let name = source.name.clone();
        match format {
            TableFormat::Csv => Self::of_text(input.text(source)?, Separator::COMMA, input),
            TableFormat::Tsv => Self::of_text(input.text(source)?, Separator::TAB, input),
            #[cfg(feature = "xlsx")]
            TableFormat::Workbook => {
                let sheet = super::workbook::Sheet::open(source, input)?;
                let mut table = Self::unread(name, sheet, input);
                table.totals = Some(Totals::new(Notation::DecimalPoint));
                if let Some(Header::Line(line)) = input.tables.header {
                    while table.look_ahead(1)? && table.ahead[0].line < line.get() {
                        table.ahead.clear();
                    }
                }
                table.look_ahead(super::layout::SAMPLE_LINES[1])?;
                table.read_header(input.tables.header, false)?;
                Ok(table)
            }
            #[cfg(feature = "parquet")]
            TableFormat::Parquet => {
                let rows = super::parquet::Parquet::open(source)?;
                let mut table = Self::unread(name, rows, input);
                table.look_ahead(super::layout::SAMPLE_LINES[0])?;
                table.read_header(Some(Header::Line(std::num::NonZeroU64::MIN)), false)?;
                Ok(table)
            }
            #[cfg(not(all(feature = "xlsx", feature = "parquet")))]
            _ => refuse!("{name} needs the feature `xlsx` or `parquet` of termdist-io"),
        }
    }

    /// Reads the header of a table in text. `usual` separates its cells, unless it shows another.
    pub fn of_text(text: TextReader, usual: Separator, input: &Input) -> Result<Self> {
        let name = text.name().to_owned();
        let Layout { rows, separator, passed_over, sampled } =
            Layout::of(text, usual, &input.tables)?;
        if let Some(other) = passed_over {
            input.note(format!(
                "{name} is read as one column, since its first line has one cell; if that line is a \
                 title, pass --separator '{}'",
                other.char()
            ));
        }
        let mut table = Self::unread(name, rows, input);
        let is_sampled = |row: &Row| row.line >= sampled;
        while (table.ahead.len() < 8 || !table.ahead.back().is_some_and(is_sampled))
            && table.look_ahead(table.ahead.len() + 1)?
        {}
        if separator == Separator::PIPE {
            let is_markdown_rule =
                |row: &Row| row.cells().all(|it| it.trim_matches(['-', ':']).is_empty());
            let rule = table.ahead.iter().position(is_markdown_rule);
            rule.filter(|&at| at > 0).and_then(|at| table.ahead.remove(at));
        }
        let has_semicolons = separator == Separator::SEMICOLON;
        let notation = if has_semicolons { Notation::DecimalComma } else { Notation::DecimalPoint };
        table.totals = Some(Totals::new(notation));
        table.read_header(input.tables.header, separator == Separator::TAB)?;
        let is_split = table.columns.len() > 1;
        table.evidence =
            if is_split { Evidence::between(separator.char()) } else { Evidence::default() };
        Ok(table)
    }

    /// A table in memory, in which nothing is guessed or skipped. `fill` gives an empty row its
    /// cells with [`Row::push_value`], or returns `false` at the end.
    pub fn of_rows(
        name: impl Into<String>,
        columns: &[String],
        fill: impl FnMut(&mut Row) -> bool + Send + 'static,
        input: &Input,
    ) -> Self {
        let (mut table, mut header) =
            (Self::unread(name.into(), Filled(fill, 0), input), Row::default());
        columns.iter().for_each(|column| header.push(column));
        table.name_columns(header.cells());
        Self { width: columns.len(), header: Some(header), ..table }
    }

    fn unread(name: String, rows: impl Rows + 'static, input: &Input) -> Self {
        Self {
            name,
            input: input.clone(),
            rows: Box::new(rows),
            ahead: Default::default(),
            row: Row::default(),
            columns: Vec::new(),
            header: None,
            width: 0,
            has_row_names: false,
            skips_repeated_headers: false,
            // Where numbers are stored as numbers, they come with a decimal point.
            evidence: Evidence::between(','),
            totals: None,
            lone_line: None,
            noted: HashSet::new(),
        }
    }

    /// Moves to the first row of data, by the rows in `ahead`.
    fn read_header(&mut self, given: Option<Header>, has_tabs: bool) -> Result<()> {
        let sample = Vec::from(self.ahead.clone());
        let titles = if given.is_some() { 0 } else { header::title_rows(&sample) };
        let Some((first, below)) = sample[titles..].split_first() else {
            require!(given.is_none(), "{} has no such line; check --header", self.name);
            refuse!("{} is empty", self.name)
        };
        for _ in 0..titles {
            self.advance()?;
            self.note_once("the lines above the header are skipped; --header LINE names another");
        }
        if given.map_or_else(|| header::is_data(first, below), |given| given == Header::Absent) {
            let used = below.iter().map(Row::used_width).fold(first.used_width(), usize::max);
            self.columns = (1..=used).map(|column| column.to_string()).collect();
            self.width = used.max(first.width());
            if given.is_none() {
                self.input.note(format!(
                    "{}: the first row looks like data, so the columns go by their numbers; \
                     --header {} reads it as their names",
                    self.name, first.line
                ));
            }
            return Ok(());
        }
        self.advance()?;
        if given.is_none() && header::is_doubtful(first, below) {
            self.note_once("this row is read as the header; if it is data, pass --header none");
        }
        let unlisted = header::has_unlisted_row_names(first, below, has_tabs || first.has_quotes);
        self.has_row_names =
            unlisted || first.cell(0).is_empty() && !header::starts_with_category(below);
        let used = below.iter().map(|row| row.used_width().saturating_sub(unlisted.into()));
        let used = used.fold(first.used_width(), usize::max);
        self.name_columns(unlisted.then_some("").into_iter().chain(first.cells().take(used)));
        (self.width, self.header) = (first.width() + usize::from(unlisted), Some(first.clone()));
        if let ([second, rest @ ..], Some(_)) = (below, &self.totals)
            && header::is_second_header(second, rest)
        {
            self.input.note(format!(
                "{}, line {line}: this row has words above columns of numbers, and is kept as a \
                 record; if it gives units, delete it, and if it is the header, pass --header {line}",
                self.name,
                line = second.line
            ));
        }
        Ok(())
    }

    fn name_columns<'n>(&mut self, names: impl Iterator<Item = &'n str>) {
        let mut taken = HashSet::new();
        for (name, number) in names.zip(1..) {
            let mut name = match (name, number) {
                ("", 1) => ROW_NAMES.to_owned(),
                ("", _) => number.to_string(),
                _ => name.to_owned(),
            };
            while !taken.insert(name.clone()) {
                self.note_once("a column's name repeats, so its number is added to it");
                name = format!("{name}_{number}");
            }
            self.columns.push(name);
        }
    }
}
