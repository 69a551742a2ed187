//! Reads texts as people have them: lines, running text, subtitles, web pages, or a folder of those.

mod html;
mod lines;
mod pairs;
mod subtitles;
mod tmx;

use std::path::Path;

use termdist_io::{Input, Result, extension, require};

use crate::Text;
use crate::split::{Paragraph, paragraphs, split_paragraphs};

/// What a file holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Layout {
    /// A sentence a line.
    Lines,
    /// An id, a tab and a sentence on each line, as in the BUCC shared tasks.
    Bucc,
    /// One column of CSV.
    Csv,
    /// SubRip or WebVTT. Each cue is a sentence.
    Subtitles,
    /// A web page, whose text is cut into sentences.
    Html,
}

impl Layout {
    /// Each layout with its name.
    pub const NAMED: [(&'static str, Layout); 5] = [
        ("lines", Layout::Lines),
        ("bucc", Layout::Bucc),
        ("csv", Layout::Csv),
        ("subtitles", Layout::Subtitles),
        ("html", Layout::Html),
    ];

    fn of(file: &termdist_io::Text) -> Self {
        match extension(&file.name).as_str() {
            "srt" | "vtt" => Layout::Subtitles,
            "html" | "htm" | "xhtml" => Layout::Html,
            "csv" => Layout::Csv,
            _ if subtitles::is_subtitles(&file.text) => Layout::Subtitles,
            _ if html::is_html(&file.text) => Layout::Html,
            _ if lines::has_ids(file) => Layout::Bucc,
            _ => Layout::Lines,
        }
    }
}

/// The settings of [`Text::read`].
#[derive(Clone, Copy, Debug, Default)]
pub struct ReadOptions {
    /// What the file holds; else its extension and its content tell.
    pub layout: Option<Layout>,
    /// Cuts the text into sentences, whatever its lines, cells or cues.
    pub split: bool,
}

impl ReadOptions {
    /// Sets [`ReadOptions::layout`].
    #[must_use]
    pub fn with_layout(self, layout: Option<Layout>) -> Self {
        ReadOptions { layout, ..self }
    }

    /// Sets [`ReadOptions::split`].
    #[must_use]
    pub fn with_split(self, split: bool) -> Self {
        ReadOptions { split, ..self }
    }
}

impl Text {
    /// Reads a file, or each file under a folder as a document. A file of a folder that is not
    /// text is skipped, with a note to `input`.
    pub fn read(path: impl AsRef<Path>, options: &ReadOptions, input: &Input) -> Result<Self> {
        let path = path.as_ref();
        let read = |path: &Path| Self::parse(input.read_text(path)?, options);
        if !path.is_dir() {
            return read(path);
        }
        let mut documents = Vec::new();
        for file in input.files(path)? {
            match read(&file) {
                Ok(text) => documents.push((file.display().to_string(), text)),
                Err(error) => input.note(format_args!("skipped a file: {error}")),
            }
        }
        require!(!documents.is_empty(), "{} has no files of text", path.display());
        Ok(Self::from_documents(documents))
    }

    /// The sentences of a file that is already decoded.
    ///
    /// ```
    /// use termdist_bitext::{ReadOptions, Text};
    ///
    /// let page = termdist_io::Text::new("page.html", "<h1>Fish &amp; chips</h1>\n<p>Eat. <b>Now</b>!");
    /// let text = Text::parse(page, &ReadOptions::default())?;
    /// assert_eq!(text.sentences(), ["Fish & chips", "Eat.", "Now!"]);
    /// # Ok::<(), termdist_io::Error>(())
    /// ```
    pub fn parse(file: termdist_io::Text, options: &ReadOptions) -> Result<Self> {
        let name = file.name.clone();
        require!(!file.text.trim().is_empty(), "{name} has no sentences");
        let split = |paragraphs: Vec<Paragraph>| Text::from_lines(split_paragraphs(&paragraphs));
        let text = match (options.layout.unwrap_or_else(|| Layout::of(&file)), options.split) {
            (Layout::Html, _) => split(html::paragraphs(&file.text)),
            (Layout::Lines, true) => split(paragraphs(file.lines())),
            (Layout::Bucc, true) => {
                let text = lines::with_ids(&file)?;
                let lines = text.sentences().iter().enumerate();
                split(lines.flat_map(|(at, it)| paragraphs([(text.line(at), it)])).collect())
            }
            (Layout::Lines, false) => {
                Text::from_lines(file.lines().map(|(at, it)| (at, it.trim())))
            }
            (Layout::Bucc, false) => lines::with_ids(&file)?,
            (Layout::Csv, false) => Text::from_lines(lines::cells(file)?),
            (Layout::Csv, true) => {
                split(lines::cells(file)?.into_iter().flat_map(|it| paragraphs([it])).collect())
            }
            (Layout::Subtitles, false) => Text::from_lines(subtitles::cues(&file)),
            (Layout::Subtitles, true) => split(paragraphs(subtitles::cues(&file))),
        };
        require!(text.sentences().iter().any(|it| !it.is_empty()), "{name} has no sentences");
        Ok(Text::from_documents([(name, text)]))
    }
}
