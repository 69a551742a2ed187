//! The frame that every page shares.

use std::io::Write;
use std::path::Path;

use anyhow::Result;
use serde::Serialize;

use crate::context::Context;
use crate::output::{Output, file_name};

/// Each script comes after those that it imports.
const KIT_SCRIPTS: [&str; 10] = [
    include_str!("dom.js"),
    include_str!("numbers.js"),
    include_str!("frame.js"),
    include_str!("search.js"),
    include_str!("pager.js"),
    include_str!("overlays.js"),
    include_str!("chart.js"),
    include_str!("gestures.js"),
    include_str!("histogram.js"),
    include_str!("review.js"),
];
const KIT_STYLE: &str = concat!(include_str!("page.css"), include_str!("parts.css"));

/// What all pages of one kind have in common.
pub struct Template {
    /// The words before the names of the inputs, such as "Clusters of".
    pub heading: &'static str,
    pub style: &'static str,
    /// Each comes after those that it imports. They end up in one scope, with the kit's.
    pub scripts: &'static [&'static str],
}

/// What one page holds.
pub struct Page<'a, Data> {
    /// Of a path, only the last part is shown: a page gets passed on.
    pub inputs: Vec<&'a str>,
    /// A sentence for each thing that the page leaves out.
    pub omissions: Vec<String>,
    /// What the scripts know as `DATA`.
    pub data: Data,
}

/// What `frame.js` reads.
#[derive(Serialize)]
struct Report<'a, Data> {
    heading: &'a str,
    inputs: Vec<String>,
    omissions: Vec<String>,
    notes: Vec<String>,
    data: Data,
}

impl Template {
    /// Writes a page, with all the notes that the command has made so far.
    pub fn write(
        &self,
        Page { inputs, omissions, data }: Page<impl Serialize>,
        mut output: Output,
        context: &Context,
    ) -> Result<()> {
        let (heading, names) = (self.heading, short_names(&inputs));
        let title = format!("{heading} {}", names.join(", "));
        let report = Report { heading, inputs: names, omissions, notes: context.notes(), data };
        let scripts = KIT_SCRIPTS.iter().chain(self.scripts);
        write!(
            output,
            include_str!("page.html"),
            title = escape(&title),
            style = [KIT_STYLE, self.style].concat(),
            // With `<` spelled as an escape, no text in the data can end its script element.
            report = serde_json::to_string(&report)?.replace('<', r"\u003c"),
            script = String::from_iter(scripts.map(|script| without_imports(script))),
        )?;
        output.finish()
    }
}

/// The file names of up to three paths, or of two and how many more there are. Files of one name
/// keep their folders' names.
fn short_names(paths: &[&str]) -> Vec<String> {
    let named = &paths[..if paths.len() > 3 { 2 } else { paths.len() }];
    let name = |path: &&str| {
        let name = file_name(path);
        let has_namesake = named.iter().any(|other| other != path && file_name(other) == name);
        match Path::new(path).parent().and_then(Path::file_name).filter(|_| has_namesake) {
            Some(folder) => format!("{}/{name}", folder.display()),
            None => name.to_owned(),
        }
    };
    let more = (named.len() < paths.len()).then(|| format!("{} more", paths.len() - named.len()));
    named.iter().map(name).chain(more).collect()
}

/// The code of a module after its last import. Joined in order, such modules make one.
fn without_imports(script: &str) -> &str {
    let last_import = script.rfind("\nimport ").map(|start| &script[start..]);
    last_import.and_then(|rest| rest.split_once(";\n")).map_or(script, |(_, code)| code)
}

/// `text` as it has to be spelled in HTML, SVG or XML, in an element or an attribute.
pub fn escape(text: &str) -> String {
    let mut escaped = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '&' => escaped.push_str("&amp;"),
            '<' => escaped.push_str("&lt;"),
            '>' => escaped.push_str("&gt;"),
            '"' => escaped.push_str("&quot;"),
            '\'' => escaped.push_str("&#39;"),
            '\t' | '\n' | '\r' => escaped.push(character),
            // XML has no spelling for these.
            '\0'..' ' | '\u{fffe}' | '\u{ffff}' => escaped.push(char::REPLACEMENT_CHARACTER),
            _ => escaped.push(character),
        }
    }
    escaped
}
