//! A logger's rows with their times: first those read ahead, then the rest as they come.

use std::collections::{HashMap, VecDeque};
use std::path::Path;

use anyhow::{Context as _, Result};

use super::LogArgs;
use super::columns::{Columns, Entry};
use super::times::Times;
use crate::context::{Context, is_dash};
use crate::input::table::{Row, Table};

pub struct Entries<'a> {
    pub table: Table<'a>,
    pub columns: Columns,
    /// In order of time.
    pub ahead: VecDeque<Entry>,
    /// Each device's number, by name.
    pub devices: HashMap<String, usize>,
    times: Times,
    context: &'a Context,
    noted_blank: bool,
    /// Once the streams are settled, every new device gets the same number.
    settled: bool,
}

impl<'a> Entries<'a> {
    /// Reads all of a file, whose rows may be in any order, but only the first `steps` of a pipe.
    pub fn open(args: &LogArgs, steps: usize, context: &'a Context) -> Result<Self> {
        let mut table = Table::open(&args.file, context)?;
        let first = table.next_row()?.cloned();
        let first = first.with_context(|| format!("{} has no rows of readings", table.name()))?;
        let mut entries = Self {
            columns: Columns::choose(&table, &first, args, context)?,
            table,
            ahead: VecDeque::new(),
            devices: HashMap::new(),
            times: Times::rows(),
            context,
            noted_blank: false,
            settled: false,
        };
        let is_file =
            if is_dash(&args.file) { Path::new("/dev/stdin") } else { &args.file }.is_file();
        entries.read_ahead(&first, if is_file { usize::MAX } else { steps })?;

        if !entries.columns.time.is_empty() {
            let cells = entries.ahead.iter().map(Entry::stamp);
            let times = Times::learn(cells, args.date_order, args.notation(&entries.table));
            entries.times =
                times.with_context(|| format!("{}, the time column", entries.table.name()))?;
        }
        let timed =
            std::mem::take(&mut entries.ahead).into_iter().map(|entry| entries.timed(entry));
        entries.ahead = timed.collect::<Result<_>>()?;
        entries.ahead.make_contiguous().sort_by(|a, b| a.time.total_cmp(&b.time));
        Ok(entries)
    }

    /// Reads until some device has `steps` rows.
    fn read_ahead(&mut self, first: &Row, steps: usize) -> Result<()> {
        let mut next = self.columns.entry(first, |name| number(&mut self.devices, name, false));
        if next.is_none() {
            next = self.untimed()?;
        }
        let mut rows = Vec::new();
        while let Some(entry) = next {
            rows.resize(self.devices.len(), 0);
            rows[entry.device] += 1;
            let enough = rows[entry.device] >= steps;
            self.ahead.push_back(entry);
            next = if enough { None } else { self.untimed()? };
        }
        self.settled = true;
        Ok(())
    }

    pub fn next(&mut self) -> Result<Option<Entry>> {
        match self.ahead.pop_front() {
            Some(entry) => Ok(Some(entry)),
            None => self.untimed()?.map(|entry| self.timed(entry)).transpose(),
        }
    }

    fn untimed(&mut self) -> Result<Option<Entry>> {
        while let Some(row) = self.table.next_row()? {
            let line = row.line;
            match self.columns.entry(row, |name| number(&mut self.devices, name, self.settled)) {
                Some(entry) => return Ok(Some(entry)),
                None if std::mem::replace(&mut self.noted_blank, true) => {}
                None => self
                    .context
                    .note(format!("{}: skipped a row with no time or no device", self.place(line))),
            }
        }
        Ok(None)
    }

    fn timed(&mut self, mut entry: Entry) -> Result<Entry> {
        entry.time =
            self.times.read(entry.stamp(), entry.device).with_context(|| self.place(entry.line))?;
        Ok(entry)
    }

    pub fn place(&self, line: u64) -> String {
        format!("{}, line {line}", self.table.name())
    }
}

fn number(devices: &mut HashMap<String, usize>, name: &str, settled: bool) -> usize {
    let next = devices.len();
    devices.get(name).copied().unwrap_or_else(|| {
        devices.extend((!settled).then(|| (name.to_owned(), next)));
        next
    })
}
