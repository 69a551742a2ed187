//! Where a result goes.

use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::Path;

use anstream::{AutoStream, ColorChoice};
use anstyle::Style;
use anyhow::{Context as _, Result, ensure};

use super::pending::{Pending, descriptor};

const BUFFER: usize = 64 << 10;

/// Standard output or a file. Nothing counts as written until [`finish`](Self::finish).
pub struct Output {
    writer: BufWriter<Box<dyn Write + Send>>,
    name: String,
    pending: Option<Pending>,
    terminal: bool,
    colored: bool,
}

impl Output {
    pub fn stdout() -> Self {
        let stdout = io::stdout();
        let terminal = stdout.is_terminal();
        let colored = AutoStream::choice(&stdout) != ColorChoice::Never;
        // Only a styled stream needs `AutoStream`, which on Windows switches styles on.
        let writer: Box<dyn Write + Send> =
            if colored { Box::new(AutoStream::auto(stdout)) } else { Box::new(stdout) };
        Self { terminal, colored, ..Self::new(writer, "standard output".into(), None) }
    }

    pub fn file(path: &Path) -> Result<Self> {
        let name = path.display().to_string();
        ensure!(
            !path.is_dir() && !name.ends_with(std::path::is_separator),
            "{name} is a folder; name a file to write"
        );
        let opened = if descriptor(path) == Some(1) {
            return Ok(Self::stdout());
        } else if is_device(path) {
            File::options().append(true).open(path).map(|file| (None, file))
        } else {
            Pending::create(path).map(|(pending, file)| (Some(pending), file))
        };
        let (pending, file) = opened.with_context(|| format!("cannot write {name}"))?;
        Ok(Self::new(Box::new(file), name, pending))
    }

    fn new(writer: Box<dyn Write + Send>, name: String, pending: Option<Pending>) -> Self {
        let writer = BufWriter::with_capacity(BUFFER, writer);
        Self { writer, name, pending, terminal: false, colored: false }
    }

    pub fn is_terminal(&self) -> bool {
        self.terminal
    }

    /// `style` where colour is wanted, else no style. Write it as `{style}text{style:#}`.
    pub fn style(&self, style: Style) -> Style {
        if self.colored { style } else { Style::new() }
    }

    /// How many columns prose may fill.
    pub fn width(&self) -> usize {
        let size = self.terminal.then(terminal_size::terminal_size).flatten();
        size.map_or(100, |(width, _)| usize::from(width.0).max(20))
    }

    pub fn finish(self) -> Result<()> {
        Self::finish_together([Ok(self)])
    }

    /// For files that belong together: none appears unless all could be written. Each is closed
    /// before the next is taken, so there may be more than can be open at once.
    pub fn finish_together(outputs: impl IntoIterator<Item = Result<Self>>) -> Result<()> {
        let mut written = Vec::new();
        for output in outputs {
            let mut output = output?;
            output.flush()?;
            let failed = format!("cannot write {}", output.name);
            let staged = output.pending.map(Pending::stage).transpose().context(failed.clone())?;
            written.extend(staged.map(|staged| (staged, failed)));
        }
        written.into_iter().try_for_each(|(staged, failed)| staged.commit().context(failed))
    }

    fn named(&self, error: io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot write {}: {error}", self.name))
    }
}

/// A device, a named pipe or a file that is already open cannot be replaced, only written to.
pub fn is_device(path: &Path) -> bool {
    path.exists() && !path.is_file() || descriptor(path).is_some()
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes).map_err(|error| self.named(error))
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writer.write_all(bytes).map_err(|error| self.named(error))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush().map_err(|error| self.named(error))
    }
}
