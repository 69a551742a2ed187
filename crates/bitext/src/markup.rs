//! XML events as opening tags, closing tags and text, for the readers of TMX and Apertium files.

use quick_xml::escape::unescape;
use quick_xml::events::{BytesStart, Event};

pub(crate) trait Markup {
    fn open(&mut self, tag: &BytesStart) -> Result<(), quick_xml::Error>;

    fn close(&mut self, name: &str);

    fn write(&mut self, text: &str);

    fn read(&mut self, event: Event) -> Result<(), quick_xml::Error> {
        match event {
            Event::Start(tag) => self.open(&tag)?,
            Event::End(tag) => self.close(tag.name().as_ref()),
            Event::Empty(tag) => {
                self.open(&tag)?;
                self.close(tag.name().as_ref());
            }
            Event::Text(text) => self.write(&text),
            Event::CData(text) => self.write(&text),
            Event::GeneralRef(name) => self.write(&unescape(&format!("&{};", &*name))?),
            _ => {}
        }
        Ok(())
    }
}
