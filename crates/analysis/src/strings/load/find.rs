//! Where a pattern occurs in files, up to renaming.

use std::path::Path;

use pstring_core::{
    FindOptions, LineEnds, Occurrences, Options, Passage, Place, Progress, Schema, Setup, Side,
    Symbol, Symbols, find_watched,
};
use termdist_io::{Input, Result, Text, fasta, refuse};

use super::invalid;

/// Searches one text after another, and knows at the end whether the search was complete.
///
/// ```
/// use pstring_core::{Setup, unwatched};
/// use termdist_analysis::Finder;
/// use termdist_io::{Input, Text};
///
/// let (text, mut finder) = (Text::new("song", "on a\nbanana boat"), Finder::new(Setup::default(), 0));
/// let found = finder.search("XYZYZY", "song".as_ref(), &text, &Input::new(), &unwatched)?;
/// let hit = found[0].hits(finder.setup()).next().unwrap();
/// assert_eq!((hit.first.line, hit.text.as_str()), (2, "banana"));
/// finder.finish()?;
/// # Ok::<(), termdist_io::Error>(())
/// ```
pub struct Finder {
    /// Each file starts from it, because the keywords of one file's language are not the next's.
    fresh: Setup,
    setup: Setup,
    max_errors: usize,
    line_ends: Option<LineEnds>,
    /// `None` before the first search.
    complete_up_to: Option<usize>,
}

/// The occurrences in one file, or in one sequence of a FASTA file.
pub struct Findings {
    /// The sequence's id.
    pub record: Option<String>,
    passage: Passage,
    occurrences: Occurrences,
}

/// One occurrence, and where it lies.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// Its first symbol.
    pub first: Place,
    /// Its last symbol.
    pub last: Place,
    /// Its errors.
    pub distance: usize,
    /// Its symbols.
    pub text: String,
    /// How the pattern's symbols match them.
    pub schema: Schema,
}

impl Finder {
    /// Finds the occurrences with up to so many errors.
    pub fn new(setup: Setup, max_errors: usize) -> Self {
        Self { fresh: setup.clone(), setup, max_errors, line_ends: None, complete_up_to: None }
    }

    /// Says what a line end is read as, in place of what [suits](LineEnds::suiting) each text.
    #[must_use]
    pub fn with_line_ends(self, line_ends: Option<LineEnds>) -> Self {
        Self { line_ends, ..self }
    }

    /// Knows the symbols of the latest file.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// Searches the text of a file, whose `path` tells FASTA and the language of code.
    pub fn search(
        &mut self,
        pattern: &str,
        path: &Path,
        text: &Text,
        input: &Input,
        progress: Progress,
    ) -> Result<Vec<Findings>> {
        self.setup = self.fresh.clone();
        self.setup.expect_file(Side::Right, path, &text.text);
        let (pattern, line_ends) =
            (Vec::from_iter(pattern.split('\n').enumerate()), self.line_ends);
        let mut search = |lines: &[(usize, &str)], ends, record: Option<&str>| {
            let pattern = Passage::new(&pattern, ends, &mut self.setup, Side::Left).symbols;
            let pattern = Vec::from_iter(pattern.iter().copied());
            let passage = Passage::new(lines, ends, &mut self.setup, Side::Right);
            let occurrences = self.search_symbols(&pattern, &passage.symbols, input, progress)?;
            Ok(Findings { record: record.map(str::to_owned), passage, occurrences })
        };
        if fasta::has_extension(path) {
            let records = fasta::records(text)?;
            return records.iter().map(|it| search(&it.lines, None, it.field("id"))).collect();
        }
        let lines = Vec::from_iter(text.lines());
        Ok(vec![search(
            &lines,
            Some(line_ends.unwrap_or_else(|| LineEnds::suiting(&lines))),
            None,
        )?])
    }

    /// Searches symbols that the [`setup`](Self::setup) gave out.
    pub fn search_symbols(
        &mut self,
        pattern: &[Symbol],
        text: &impl Symbols<Symbol = Symbol>,
        input: &Input,
        progress: Progress,
    ) -> Result<Occurrences> {
        let Options { rules, effort, .. } = self.setup.options();
        let options = FindOptions { rules, effort, max_errors: self.max_errors };
        let found = find_watched(self.setup.metric(), pattern, text, &options, progress);
        let found = found.map_err(invalid)?;
        if self.complete_up_to.is_none() {
            self.setup.pitfalls([pattern]).iter().for_each(|pitfall| input.note(pitfall));
        }
        self.complete_up_to =
            Some(found.complete_up_to.min(self.complete_up_to.unwrap_or(usize::MAX)));
        Ok(found)
    }

    /// Fails if occurrences may be missing. A note would be too easy to overlook.
    pub fn finish(self) -> Result<()> {
        match self.complete_up_to {
            Some(reached) if reached < self.max_errors => refuse!(
                "the search is complete only up to --max-errors {reached}, so occurrences with \
                 more errors may be missing; allow fewer errors, or raise --effort"
            ),
            _ => Ok(()),
        }
    }
}

impl Findings {
    /// The occurrences in order, under the [`Finder::setup`] of their file.
    pub fn hits<'a>(&'a self, setup: &'a Setup) -> impl Iterator<Item = Hit> + 'a {
        self.occurrences.iter().map(|found| Hit {
            first: self.passage.place(found.span.start),
            last: self.passage.place(found.span.end - 1),
            distance: found.distance,
            text: setup.text(Side::Right, self.passage.span(found.span)),
            schema: setup.given().cloned().unwrap_or(found.schema),
        })
    }
}
