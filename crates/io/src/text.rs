//! The one place where bytes become text.

use std::borrow::Cow;
use std::io::{self, BufRead, ErrorKind, Read};

use encoding_rs::{Decoder, DecoderResult, Encoding, UTF_8};

use crate::{Error, Input, Result};

/// A whole file as text.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Text {
    /// What messages call it.
    pub name: String,
    /// Without a byte-order mark.
    pub text: String,
    encoding: &'static Encoding,
    has_mark: bool,
}

impl Text {
    /// Text of your own.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into(), encoding: UTF_8, has_mark: false }
    }

    /// Other text as this file was saved: in its encoding, or in UTF-8 after a byte-order mark.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let mark = if self.has_mark { "\u{feff}" } else { "" };
        [mark.as_bytes(), &self.encoding.encode(text).0].concat()
    }

    /// For a reader of streams, once a look at the whole text has chosen it.
    pub fn into_reader(self) -> TextReader {
        let (bytes, decoder) = (Box::new(io::empty()) as _, UTF_8.new_decoder());
        let Self { name, text: decoded, has_mark, .. } = self;
        TextReader {
            name,
            bytes,
            decoder,
            has_mark,
            decoded,
            consumed: 0,
            lines_before: 0,
            finished: true,
        }
    }

    /// The [`lines`], with their numbers from 1.
    pub fn lines(&self) -> impl Iterator<Item = (usize, &str)> {
        (1..).zip(lines(&self.text))
    }
}

impl Input {
    /// Bytes as text with U+FFFD for those that are not valid, and whether there were any. This is
    /// for source trees, where one old comment must not stop a run.
    pub fn decode_lossy<'a>(&self, bytes: &'a [u8]) -> (Cow<'a, str>, bool) {
        let (text, _, has_bad_bytes) = self.encoding.unwrap_or(UTF_8).decode(bytes);
        (text, has_bad_bytes)
    }
}

/// The lines of a text. They end at LF or CRLF, or at CR if most do: elsewhere a lone CR ends none.
pub fn lines(text: &str) -> impl Iterator<Item = &str> {
    let end = line_end(text);
    let unended = text.as_bytes().last().filter(|last| **last != end).map(|_| text.len());
    memchr::memchr_iter(end, text.as_bytes()).chain(unended).scan(0, |start, end| {
        let line = &text[std::mem::replace(start, end + 1)..end];
        Some(line.trim_end_matches('\r').trim_matches('\n'))
    })
}

/// The byte that ends the lines of a text.
pub(crate) fn line_end(text: &str) -> u8 {
    let bytes = text.as_bytes();
    let lone_crs = memchr::memchr_iter(b'\r', bytes)
        .filter(|&at| !matches!(bytes.get(at + 1), Some(b'\n' | b'\r')));
    if lone_crs.count() > line_feeds(text) { b'\r' } else { b'\n' }
}

fn line_feeds(text: &str) -> usize {
    memchr::memchr_iter(b'\n', text.as_bytes()).count()
}

/// The encoding of a name such as `utf-16le`, `latin1` or Python's `latin-1`.
pub fn encoding(name: &str) -> Option<&'static Encoding> {
    let named = |name: &str| Encoding::for_label_no_replacement(name.as_bytes());
    named(name).or_else(|| named(&name.replace(['-', '_'], "")))
}

/// A stream of valid UTF-8 without a byte-order mark. Its errors name the file and the line.
pub struct TextReader<R = Box<dyn BufRead + Send>> {
    name: String,
    bytes: R,
    decoder: Decoder,
    has_mark: bool,
    decoded: String,
    consumed: usize,
    lines_before: usize,
    finished: bool,
}

impl<R: BufRead> TextReader<R> {
    /// A byte-order mark decides the encoding, or else `encoding`, XML's declaration, or UTF-8.
    pub fn new(name: String, mut bytes: R, encoding: Option<&'static Encoding>) -> Result<Self> {
        let start = bytes.fill_buf().map_err(|error| Error::io("read", &name, &error))?;
        let encoding = encoding.or_else(|| declared_encoding(start)).unwrap_or(UTF_8);
        let has_mark = Encoding::for_bom(start).is_some();
        let (decoder, decoded) = (encoding.new_decoder(), String::new());
        Ok(Self {
            name,
            bytes,
            decoder,
            has_mark,
            decoded,
            consumed: 0,
            lines_before: 0,
            finished: false,
        })
    }

    /// What messages call the file.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The rest of the text.
    pub fn into_text(mut self) -> Result<Text> {
        let mut text = self.decoded.split_off(self.consumed);
        self.consumed = self.decoded.len();
        while self.append_to(&mut text)? {}
        Ok(Text {
            name: self.name,
            text,
            encoding: self.decoder.encoding(),
            has_mark: self.has_mark,
        })
    }

    /// Appends as much as has arrived, or returns `false` at the end.
    pub(crate) fn append_to(&mut self, text: &mut String) -> io::Result<bool> {
        let length = self.fill_buf()?.len();
        text.push_str(&self.decoded[self.consumed..]);
        self.consume(length);
        Ok(length > 0)
    }

    fn decode_more(&mut self) -> io::Result<()> {
        let input = self.bytes.fill_buf().map_err(|error| Error::io("read", &self.name, &error))?;
        // A source may hand over a whole file at once.
        let input = &input[..input.len().min(1 << 16)];
        self.finished = input.is_empty();
        self.decoded.clear();
        self.consumed = 0;
        self.decoded.reserve(3 * input.len() + 16);
        let (result, read) = self.decoder.decode_to_string_without_replacement(
            input,
            &mut self.decoded,
            self.finished,
        );
        self.bytes.consume(read);
        if let Some(offset) = memchr::memchr(0, self.decoded.as_bytes()) {
            return Err(self.not_text(offset, "a NUL character, which text never holds"));
        } else if let DecoderResult::Malformed(..) = result {
            let fault = format!("bytes that are not valid {}", self.decoder.encoding().name());
            return Err(self.not_text(self.decoded.len(), &fault));
        }
        self.lines_before += line_feeds(&self.decoded);
        Ok(())
    }

    fn not_text(&self, offset: usize, fault: &str) -> io::Error {
        let line = self.lines_before + line_feeds(&self.decoded[..offset]) + 1;
        let message = format!(
            "{}, line {line}: {fault}; if this is a text file, give its encoding, as in \
             --encoding windows-1252 or --encoding utf-16le",
            self.name
        );
        io::Error::new(ErrorKind::InvalidData, message)
    }
}

impl<R: BufRead> BufRead for TextReader<R> {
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

impl<R: BufRead> Read for TextReader<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(buffer)?;
        self.consume(amount);
        Ok(amount)
    }
}

/// The encoding that an XML declaration at the start of the file names.
fn declared_encoding(start: &[u8]) -> Option<&'static Encoding> {
    let declaration = start.strip_prefix(b"<?xml")?.split(|byte| *byte == b'>').next()?;
    let attribute = &declaration[memchr::memmem::find(declaration, b"encoding")?..];
    let label = attribute.split(|byte| b"\"'".contains(byte)).nth(1)?;
    // A declaration that reads as ASCII is not in UTF-16, whatever it says.
    encoding(&label.escape_ascii().to_string()).map(Encoding::output_encoding)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8], chunk: usize) -> Result<Text> {
        TextReader::new("f".into(), io::BufReader::with_capacity(chunk, bytes), None)?.into_text()
    }

    #[test]
    fn marks_and_declarations_name_the_encoding() {
        for chunk in [1, 2, 64] {
            assert_eq!(decode(b"\xef\xbb\xbfcaf\xc3\xa9", chunk).unwrap().text, "café");
            assert_eq!(decode(b"\xff\xfec\0\xe9\0", chunk).unwrap().text, "cé");
        }
        for name in ["ISO-8859-1", "latin-1", "cp_1252"] {
            let declaration = format!("<?xml version='1.0' encoding='{name}'?>");
            let xml = decode(&[declaration.as_bytes(), b"<a>\xe9</a>"].concat(), 64);
            assert!(xml.unwrap().text.ends_with("<a>é</a>"));
        }
    }

    #[test]
    fn bad_bytes_name_their_line() {
        for bytes in [&b"a\nb\ncaf\xe9\n"[..], b"a\nb\nc\0", b"a\nb\n\xc3"] {
            for chunk in [1, 64] {
                let message = decode(bytes, chunk).unwrap_err().to_string();
                assert!(message.starts_with("f, line 3: "), "{message}");
            }
        }
    }

    #[test]
    fn a_lone_cr_ends_a_line_only_where_most_do() {
        let split = |text| lines(text).collect::<Vec<_>>();
        assert_eq!(split("a\r\n\nb\rc\n"), ["a", "", "b\rc"]);
        assert_eq!(split("a\r\rb\rc\n"), ["a", "", "b", "c"]);
        assert_eq!(split("a\r\r\nb\r\r\n"), ["a", "b"]);
    }
}
