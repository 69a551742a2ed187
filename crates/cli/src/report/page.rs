//! The frame that every report shares.

use std::io::Write;

use anyhow::Result;
use serde::Serialize;

use super::escape;
use crate::output::Output;

/// A page that needs no network. Its script finds `data` in the constant `DATA`, and has the
/// helpers of `page.js`. Users' text goes into `data`, or through [`escape`] into `body`.
pub struct Page<'a, Data> {
    /// Of a path, only the last part is shown: a page gets passed on.
    pub title: &'a str,
    /// One line of plain text under the title.
    pub summary: &'a str,
    pub body: &'a str,
    pub data: Data,
    pub script: &'a str,
}

impl<Data: Serialize> Page<'_, Data> {
    pub fn write(&self, mut output: Output) -> Result<()> {
        // With `<` spelled as an escape, no text in the data can end its script element.
        let data = serde_json::to_string(&self.data)?.replace('<', r"\u003c");
        let title = self.title.split(['/', '\\']).rfind(|part| !part.is_empty());
        write!(
            output,
            include_str!("page.html"),
            title = escape(title.unwrap_or_default()),
            summary = escape(self.summary),
            style = include_str!("page.css"),
            body = self.body,
            data = data,
            helpers = include_str!("page.js"),
            script = self.script,
        )?;
        output.finish()
    }
}
