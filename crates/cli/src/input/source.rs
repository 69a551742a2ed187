//! A file or standard input, as bytes.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;

use anyhow::{Context as _, Result, ensure};
use flate2::bufread::MultiGzDecoder;

use crate::context::is_dash;

const BUFFER: usize = 64 << 10;
const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

pub struct Source {
    /// What messages call it.
    pub name: String,
    pub bytes: Box<dyn BufRead + Send>,
}

impl Source {
    pub fn open(path: &Path) -> Result<Self> {
        let (name, raw): (String, Box<dyn Read + Send>) = if is_dash(path) {
            ("standard input".into(), Box::new(io::stdin()))
        } else {
            let name = path.display().to_string();
            ensure!(!path.is_dir(), "{name} is a folder; name a file");
            let file = File::open(path).with_context(|| format!("cannot open {name}"))?;
            (name, Box::new(file))
        };
        let mut raw = BufReader::with_capacity(BUFFER, raw);
        let start = raw.fill_buf().with_context(|| format!("cannot read {name}"))?;
        let bytes: Box<dyn BufRead + Send> = if start.starts_with(&GZIP_MAGIC) {
            Box::new(BufReader::with_capacity(BUFFER, MultiGzDecoder::new(raw)))
        } else {
            Box::new(raw)
        };
        Ok(Self { name, bytes })
    }

    pub fn into_bytes(mut self) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.bytes.read_to_end(&mut bytes).with_context(|| format!("cannot read {}", self.name))?;
        Ok(bytes)
    }
}

/// The extension in lower case, looking past `.gz`; empty if there is none.
pub fn extension(path: &Path) -> String {
    let of = |path: &Path| path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    match of(path) {
        gz if gz == "gz" => of(&path.with_extension("")),
        other => other,
    }
}
