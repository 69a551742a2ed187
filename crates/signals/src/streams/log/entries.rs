//! A logger's rows with their times: first those read ahead, then the rest as they come.

use std::collections::{BTreeSet, VecDeque};

use termdist_io::table::{Row, Table};
use termdist_io::{Input, Result, require};

use super::LogOptions;
use super::columns::{Columns, Entry};
use super::labels::Labels;
use super::times::Times;

/// The rows that show which column is the time, since the very first may lack it.
const FIRST_ROWS: usize = 10;

pub struct Entries {
    pub table: Table,
    pub columns: Columns,
    /// In order of time.
    pub ahead: VecDeque<Entry>,
    pub devices: Labels,
    /// The rows that had no time or no device.
    pub blanks: u64,
    /// The first rows, until they have become entries.
    first: VecDeque<Row>,
    times: Times,
    input: Input,
    /// The devices whose names came in a second spelling.
    respelled: BTreeSet<usize>,
    /// Once the streams are settled, every new device gets the same number.
    settled: bool,
}

impl Entries {
    /// Reads the first `steps`, whose rows may be in any order.
    pub fn open(table: Table, options: &LogOptions, steps: usize, input: &Input) -> Result<Self> {
        // A logger writes its header again when it restarts.
        let (mut table, mut first) = (table.skipping_repeated_headers(), Vec::new());
        while first.len() < FIRST_ROWS
            && let Some(row) = table.next_row()?
        {
            first.push(row.clone());
        }
        require!(!first.is_empty(), "{} has no rows of readings", table.name());
        let mut entries = Self {
            columns: Columns::choose(&table, &first, options, input)?,
            table,
            ahead: VecDeque::new(),
            devices: Labels::default(),
            blanks: 0,
            first: first.into(),
            times: Times::rows(),
            input: input.clone(),
            respelled: BTreeSet::new(),
            settled: false,
        };
        entries.read_ahead(steps)?;

        if entries.has_times() {
            let cells = entries.ahead.iter().map(Entry::stamp);
            let times = Times::learn(cells, options, entries.table.evidence());
            entries.times =
                times.map_err(|it| it.at(format!("{}, the time column", entries.table.name())))?;
        }
        let timed =
            std::mem::take(&mut entries.ahead).into_iter().map(|entry| entries.timed(entry));
        entries.ahead = timed.collect::<Result<_>>()?;
        entries.ahead.make_contiguous().sort_by(|a, b| a.time.total_cmp(&b.time));
        entries.check_respelled()?;
        Ok(entries)
    }

    /// Two spellings that keep reading at the same moment are two devices after all.
    fn check_respelled(&self) -> Result<()> {
        for &device in &self.respelled {
            let own = self.ahead.iter().filter(|entry| entry.device == device);
            let times: Vec<f64> = own.map(|entry| entry.time).collect();
            let shared = times.windows(2).filter(|pair| pair[0] == pair[1]).count();
            require!(
                4 * shared <= times.len(),
                "{}: two devices are both called `{}`, but for letter case or spacing; rename one",
                self.table.name(),
                self.devices.names().get(device).map_or("", String::as_str)
            );
        }
        Ok(())
    }

    /// Reads until some device has `steps` rows.
    fn read_ahead(&mut self, steps: usize) -> Result<()> {
        let mut next = self.untimed()?;
        let mut rows = Vec::new();
        while let Some(entry) = next {
            rows.resize(self.devices.names().len(), 0);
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
        loop {
            let held = self.first.pop_front();
            let row = if held.is_some() { held.as_ref() } else { self.table.next_row()? };
            let Some(row) = row else { return Ok(None) };
            let (line, mut spelling) = (row.line, None);
            let most = if self.settled { 0 } else { usize::MAX };
            let entry = self.columns.entry(row, |name| {
                let number = self.devices.number(name, most);
                let first = self.devices.names().get(number).filter(|first| *first != name);
                if let Some(first) = first.filter(|_| self.respelled.insert(number)) {
                    spelling = Some(format!("`{name}` is read as the device `{first}`"));
                }
                number
            });
            if let Some(spelling) = spelling {
                self.input.note(format!("{}: {spelling}", self.place(line)));
            }
            match entry {
                Some(entry) => return Ok(Some(entry)),
                None => self.skip_blank(line),
            }
        }
    }

    fn skip_blank(&mut self, line: u64) {
        self.blanks += 1;
        if self.blanks == 1 {
            let place = self.place(line);
            self.input.note(format!("{place}: skipped a row with no time or no device"));
        }
    }

    fn timed(&mut self, mut entry: Entry) -> Result<Entry> {
        entry.time = self
            .times
            .read(entry.stamp(), entry.device)
            .map_err(|it| it.at(self.place(entry.line)))?;
        Ok(entry)
    }

    pub fn has_times(&self) -> bool {
        !self.columns.time.is_empty()
    }

    pub fn place(&self, line: u64) -> String {
        format!("{}, line {line}", self.table.name())
    }
}
