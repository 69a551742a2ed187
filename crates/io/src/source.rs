//! A file or standard input, as bytes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use crate::{Error, Result, require};

const BUFFER: usize = 64 << 10;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// Bytes with a name.
#[non_exhaustive]
pub struct Source {
    /// What messages call it.
    pub name: String,
    /// The bytes, with any gzip undone.
    pub bytes: Box<dyn BufRead + Send>,
    /// Whether it is a regular file, which ends; a pipe may not.
    pub is_file: bool,
}

impl Source {
    /// Bytes of your own.
    pub fn new(name: impl Into<String>, bytes: impl BufRead + Send + 'static) -> Self {
        Self { name: name.into(), bytes: Box::new(bytes), is_file: false }
    }

    pub(crate) fn open(path: &Path) -> Result<Self> {
        let (name, raw): (String, Box<dyn Read + Send>) = if is_dash(path) {
            ("standard input".into(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            require!(!path.is_dir(), "{name} is a folder; name a file");
            let file = File::open(path).map_err(|error| Error::io("open", &name, &error))?;
            (name, Box::new(file))
        };
        let mut raw = BufReader::with_capacity(BUFFER, raw);
        let start = raw.fill_buf().map_err(|error| Error::io("read", &name, &error))?;
        let source = if start.starts_with(&GZIP_MAGIC) {
            Self::new(name, BufReader::with_capacity(BUFFER, MultiGzDecoder::new(raw)))
        } else {
            Self::new(name, raw)
        };
        let is_file = if is_dash(path) { Path::new("/dev/stdin") } else { path }.is_file();
        Ok(Self { is_file, ..source })
    }

    /// All the bytes.
    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.bytes.read_to_end(&mut bytes).map_err(|e| Error::io("read", &self.name, &e))?;
        Ok(bytes)
    }
}

/// Whether a path is `-`, which stands for standard input.
pub fn is_dash(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The extension in lower case, looking past `.gz`; empty if there is none.
pub fn extension(path: impl AsRef<Path>) -> String {
    let of = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match of(path.as_ref()) {
        gz if gz == "gz" => of(&path.as_ref().with_extension("")),
        other => other,
    }
}
