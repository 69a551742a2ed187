//! The one place where bytes become text.

use std::io::{self, BufRead, ErrorKind, Read};

use anyhow::{Context as _, Result};
use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use super::Source;

/// A whole file as text.
pub struct Text {
    /// What messages call it.
    pub name: String,
    pub text: String,
}

impl Text {
    /// For a reader of streams, once a look at the whole text has chosen it.
    pub fn into_reader(self) -> Result<TextReader> {
        let bytes = Box::new(io::Cursor::new(self.text));
        TextReader::new(Source { name: self.name, bytes }, Some(UTF_8))
    }

    /// The lines and their numbers from 1. A line ends at LF, CRLF or CR.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        let mut rest = self.text.as_str();
        (1..).zip(std::iter::from_fn(move || {
            let end = memchr::memchr2(b'\n', b'\r', rest.as_bytes()).unwrap_or(rest.len());
            let (line, after) = (!rest.is_empty()).then(|| rest.split_at(end))?;
            rest = after.strip_prefix("\r\n").or(after.get(1..)).unwrap_or_default();
            Some(line)
        }))
    }
}

/// A stream of valid UTF-8 without a byte-order mark. Its errors name the file and the line.
pub struct TextReader {
    source: Source,
    decoder: Decoder,
    decoded: String,
    consumed: usize,
    lines_before: usize,
    finished: bool,
}

impl TextReader {
    pub fn new(mut source: Source, encoding: Option<&'static Encoding>) -> Result<Self> {
        let start =
            source.bytes.fill_buf().with_context(|| format!("cannot read {}", source.name))?;
        let encoding = encoding.or_else(|| declared_encoding(start)).unwrap_or(UTF_8);
        let (decoder, decoded) = (encoding.new_decoder(), String::new());
        Ok(Self { source, decoder, decoded, consumed: 0, lines_before: 0, finished: false })
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.source.name
    }

    pub fn into_text(mut self) -> Result<Text> {
        let mut text = self.decoded.split_off(self.consumed);
        while !self.finished {
            self.decode_more()?;
            text.push_str(&self.decoded);
        }
        Ok(Text { name: self.source.name, text })
    }

    fn decode_more(&mut self) -> io::Result<()> {
        let Source { name, bytes } = &mut self.source;
        let unreadable =
            |error: io::Error| io::Error::other(format!("cannot read {name}: {error}"));
        let input = bytes.fill_buf().map_err(unreadable)?;
        self.finished = input.is_empty();
        self.decoded.clear();
        self.consumed = 0;
        self.decoded.reserve(3 * input.len() + 16);
        let (result, read) = self.decoder.decode_to_string_without_replacement(
            input,
            &mut self.decoded,
            self.finished,
        );
        bytes.consume(read);
        if let Some(offset) = memchr::memchr(0, self.decoded.as_bytes()) {
            return Err(self.not_text(offset, "a NUL character, which text never holds"));
        } else if let DecoderResult::Malformed(..) = result {
            let fault = format!("bytes that are not valid {}", self.decoder.encoding().name());
            return Err(self.not_text(self.decoded.len(), &fault));
        }
        self.lines_before += line_ends(&self.decoded);
        Ok(())
    }

    fn not_text(&self, offset: usize, fault: &str) -> io::Error {
        let line = self.lines_before + line_ends(&self.decoded[..offset]) + 1;
        let message = format!(
            "{}, line {line}: {fault}; if this is a text file, give its encoding, as in \
             --encoding windows-1252 or --encoding utf-16le",
            self.name()
        );
        io::Error::new(ErrorKind::InvalidData, message)
    }
}

impl BufRead for TextReader {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.consumed == self.decoded.len() && !self.finished {
            self.decode_more()?;
        }
        Ok(&self.decoded.as_bytes()[self.consumed..])
    }

    fn consume(&mut self, amount: usize) {
        self.consumed += amount;
    }
}

impl Read for TextReader {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}

fn line_ends(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// The encoding that an XML declaration at the start of the file names.
fn declared_encoding(start: &[u8]) -> Option<&'static Encoding> {
    let declaration = start.strip_prefix(b"<?xml")?.split(|byte| *byte == b'>').next()?;
    let attribute = &declaration[memchr::memmem::find(declaration, b"encoding")?..];
    let label = attribute.split(|byte| b"\"'".contains(byte)).nth(1)?;
    // A declaration that reads as ASCII is not in UTF-16, whatever it says.
    Encoding::for_label_no_replacement(label).map(Encoding::output_encoding)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &'static [u8], chunk: usize) -> Result<Text> {
        let bytes = Box::new(io::BufReader::with_capacity(chunk, bytes));
        TextReader::new(Source { name: "f".into(), bytes }, None)?.into_text()
    }

    #[test]
    fn marks_and_declarations_name_the_encoding() {
        for chunk in [1, 2, 64] {
            assert_eq!(decode(b"\xef\xbb\xbfcaf\xc3\xa9", chunk).unwrap().text, "café");
            assert_eq!(decode(b"\xff\xfec\0\xe9\0", chunk).unwrap().text, "cé");
        }
        let xml = decode(b"<?xml version='1.0' encoding='ISO-8859-1'?><a>\xe9</a>", 64);
        assert!(xml.unwrap().text.ends_with("<a>é</a>"));
    }

    #[test]
    fn bad_bytes_name_their_line() {
        for bytes in [&b"a\nb\ncaf\xe9\n"[..], b"a\nb\nc\0", b"a\nb\n\xc3"] {
            for chunk in [1, 64] {
                let message = decode(bytes, chunk).err().unwrap().to_string();
                assert!(message.starts_with("f, line 3: "), "{message}");
            }
        }
    }

    #[test]
    fn every_line_end_counts_once() {
        let text = decode(b"a\r\n\nb\rc\n", 64).unwrap();
        assert_eq!(text.lines().collect::<Vec<_>>(), [(1, "a"), (2, ""), (3, "b"), (4, "c")]);
    }
}
