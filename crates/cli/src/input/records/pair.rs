//! Two terms or documents, given as text or in files.

use std::path::Path;

use anyhow::{Result, bail};
use clap::Args;
use termdist_core::{Records, prolog, read};

use super::documents::dtd_beside;
use super::loader::locate;
use super::{DistanceArgs, Loaded, Names, Syntax};
use crate::context::{Context, is_dash};
use crate::input::Text;

#[derive(Args)]
pub struct PairArgs {
    /// A term such as 'car(Ford, [E3], X)', or a JSON or XML document; - for standard input
    #[arg(allow_negative_numbers = true)]
    a: String,
    /// The one to compare it with
    #[arg(allow_negative_numbers = true)]
    b: String,
    /// Take A and B as the paths of files
    #[arg(long)]
    files: bool,
    /// The format of A and B [default: by the extension, or else by how they start]
    #[arg(long, visible_alias = "syntax")]
    format: Option<Syntax>,
    #[command(flatten)]
    distance: DistanceArgs,
}

/// One of the two, with the format that it shows by itself.
struct Side<'a> {
    text: Text,
    path: Option<&'a Path>,
    syntax: Syntax,
}

impl PairArgs {
    pub fn load(&self, context: &Context) -> Result<Loaded> {
        let sides = [self.side("A", &self.a, context)?, self.side("B", &self.b, context)?];
        if !self.files && sides.iter().all(|side| Path::new(&side.text.text).is_file()) {
            context.note("A and B are compared as text; --files compares the files of those names");
        }
        // `[]` and `1` pass for plain terms, so they follow the other side.
        let shown = sides.iter().map(|side| side.syntax).find(|&syntax| syntax != Syntax::Plain);
        let mut records = Records::new();
        for side in &sides {
            let own = Some(side.syntax).filter(|&syntax| syntax != Syntax::Plain);
            let syntax = self.format.or(own).or(shown).unwrap_or(Syntax::Plain);
            side.push(syntax, &mut records, context)
                .map_err(|error| locate(error, &side.text.name).0)?;
        }
        Ok(Loaded {
            source: "A and B".to_owned(),
            records,
            options: self.distance.options(str::to_owned, None, context)?,
            labels: Vec::new(),
            names: Names::default(),
            save_profile: self.distance.save_profile.clone(),
        })
    }

    fn side<'a>(&self, name: &str, given: &'a str, context: &Context) -> Result<Side<'a>> {
        let path = Some(Path::new(given)).filter(|path| self.files || is_dash(path));
        let text = match path {
            Some(path) => context.read_text(path)?,
            None => Text { name: name.to_owned(), text: given.to_owned() },
        };
        let syntax =
            path.and_then(Syntax::of_name).unwrap_or_else(|| Syntax::of_term(text.text.as_bytes()));
        Ok(Side { text, path, syntax })
    }
}

impl Side<'_> {
    fn push(&self, syntax: Syntax, records: &mut Records, context: &Context) -> Result<()> {
        let text = &self.text.text;
        let dtd = |name: &str| match self.path {
            Some(path) => dtd_beside(path, name, context),
            None => read::no_dtd(name),
        };
        let term = match syntax {
            Syntax::Json | Syntax::Jsonl => return Ok(records.push(&read::json_document(text)?)?),
            Syntax::Xml => return Ok(records.push(&read::xml_document(text, &dtd)?)?),
            Syntax::Prolog => prolog::term(text, records.terms_mut())?,
            Syntax::Plain => records.terms_mut().parse(text)?,
            Syntax::Csv | Syntax::Tsv => bail!(
                "{} is a table; `terms explain FILE I J` compares two of its rows",
                self.text.name
            ),
        };
        records.push_term(term);
        Ok(())
    }
}
