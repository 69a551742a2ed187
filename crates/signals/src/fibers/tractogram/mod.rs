//! TrackVis (`.trk`), MRtrix (`.tck`) and TRX (`.trx`) files.

mod tck;
#[cfg(test)]
mod tests;
mod trk;
mod trx;

use std::array::from_fn;
use std::ops::Range;
use std::path::Path;

use rayon::prelude::*;

use super::{Error, Fiber, Point, Transform};

/// The kinds of file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// TrackVis, versions 1 to 3.
    Trk,
    /// MRtrix.
    Tck,
    /// TRX, as a zip archive.
    Trx,
}

impl Format {
    /// The format that `bytes` start in.
    pub fn of(bytes: &[u8]) -> Option<Self> {
        let formats =
            [(trk::MAGIC, Self::Trk), (tck::MAGIC.as_bytes(), Self::Tck), (trx::MAGIC, Self::Trx)];
        formats.into_iter().find(|(magic, _)| bytes.starts_with(magic)).map(|(_, format)| format)
    }

    /// The format that a file's extension names, past any `.gz`.
    pub fn of_name(path: &Path) -> Option<Self> {
        let extension = termdist_io::extension(path);
        [Self::Trk, Self::Tck, Self::Trx].into_iter().find(|format| format.extension() == extension)
    }

    /// The usual extension, without its dot.
    pub fn extension(self) -> &'static str {
        match self {
            Self::Trk => "trk",
            Self::Tck => "tck",
            Self::Trx => "trx",
        }
    }
}

/// The fibres of one file. It keeps the file's bytes, so a subset is written back bit for bit,
/// with its scalars and properties.
///
/// ```
/// use termdist_signals::fibers::Tractogram;
///
/// let lines = [vec![[0.0, 0.0, 0.0], [0.0, 9.0, 0.0]], vec![[1.0, 0.0, 0.0], [1.0, 0.0, 8.0]]];
/// let file = Tractogram::read(Tractogram::write_tck(&lines))?;
/// let second = Tractogram::read(file.subset(&[1]))?;
/// assert_eq!(second.points(0).collect::<Vec<_>>(), lines[1]);
/// # Ok::<(), termdist_signals::fibers::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Tractogram {
    /// The whole file, or the points of an archive.
    bytes: Vec<u8>,
    layout: Layout,
    extras: trx::Extras,
}

/// Where a file keeps what.
#[derive(Clone, Debug)]
struct Layout {
    format: Format,
    float: Float,
    to_world: Transform,
    header: usize,
    /// The bytes of each fibre's points.
    fibers: Vec<Range<usize>>,
    /// The bytes from one point to the next.
    stride: usize,
    /// The bytes that belong to a fibre before and after its points.
    margins: (usize, usize),
}

#[derive(Clone, Copy, Debug)]
struct Float {
    big_endian: bool,
    /// In bytes.
    size: usize,
}

impl Float {
    fn read(self, bytes: &[u8]) -> f32 {
        match self.size {
            2 => half::f16::from_le_bytes(self.ordered(bytes)).to_f32(),
            4 => f32::from_le_bytes(self.ordered(bytes)),
            _ => f64::from_le_bytes(self.ordered(bytes)) as f32,
        }
    }

    fn point(self, bytes: &[u8]) -> Point {
        from_fn(|axis| self.read(&bytes[axis * self.size..]))
    }

    /// Turns the first `N` bytes from the file's order to little-endian, or back.
    fn ordered<const N: usize>(self, bytes: &[u8]) -> [u8; N] {
        let mut word = [0; N];
        word.copy_from_slice(&bytes[..N]);
        if self.big_endian {
            word.reverse();
        }
        word
    }
}

impl Tractogram {
    /// Reads a file of any format, which its first bytes tell apart.
    pub fn read(bytes: Vec<u8>) -> Result<Self, Error> {
        let layout = match Format::of(&bytes).ok_or(Error::Format)? {
            Format::Trk => trk::layout(&bytes)?,
            Format::Tck => tck::layout(&bytes)?,
            Format::Trx => return trx::read(&bytes),
        };
        Ok(Self { bytes, layout, extras: trx::Extras::default() })
    }

    /// The bytes of a new `.tck` file that holds these lines.
    pub fn write_tck(lines: &[Vec<Point>]) -> Vec<u8> {
        tck::write(lines)
    }

    /// The number of fibres.
    pub fn len(&self) -> usize {
        self.layout.fibers.len()
    }

    /// Whether the file holds no fibre.
    pub fn is_empty(&self) -> bool {
        self.layout.fibers.is_empty()
    }

    /// The named lists of fibres that a TRX file has.
    pub fn groups(&self) -> &[(String, Vec<usize>)] {
        &self.extras.groups
    }

    /// The points of one fibre, in world coordinates as nibabel gives them.
    ///
    /// # Panics
    /// If `fiber` is not below [`len`](Self::len).
    pub fn points(&self, fiber: usize) -> impl Iterator<Item = Point> + '_ {
        let Layout { float, to_world, fibers, stride, .. } = &self.layout;
        let stored = self.bytes[fibers[fiber].clone()].chunks_exact(*stride);
        stored.map(|bytes| to_world.apply(float.point(bytes)))
    }

    /// Every fibre, ready to be compared.
    pub fn fibers(&self) -> Result<Vec<Fiber>, Error> {
        let prepare = |points: &mut Vec<Point>, fiber| {
            points.clear();
            points.extend(self.points(fiber));
            Fiber::new(points).ok_or(Error::Coordinates { fiber: fiber + 1 })
        };
        // Collected first, so that the error does not depend on which thread met one.
        let fibers: Vec<_> = (0..self.len()).into_par_iter().map_init(Vec::new, prepare).collect();
        fibers.into_iter().collect()
    }

    /// The bytes of a file with only these fibres. Of the header, only the count changes.
    ///
    /// # Panics
    /// If a fibre is not below [`len`](Self::len).
    pub fn subset(&self, fibers: &[usize]) -> Vec<u8> {
        Self::join(&[(self, fibers)]).concat()
    }

    /// Like [`subset`](Self::subset) for several files. Those whose headers differ only in the
    /// count become one file, so there is one result for each kind of header.
    ///
    /// # Panics
    /// If a fibre is not below its file's [`len`](Self::len).
    pub fn join(parts: &[(&Self, &[usize])]) -> Vec<Vec<u8>> {
        let headers: Vec<Vec<u8>> = parts.iter().map(|(file, _)| file.header(0)).collect();
        let firsts = (0..parts.len()).filter(|&at| !headers[..at].contains(&headers[at]));
        let joined = |first: usize| {
            let alike = || {
                (first..parts.len()).filter(|&at| headers[at] == headers[first]).map(|at| parts[at])
            };
            let model = parts[first].0;
            if model.layout.format == Format::Trx {
                return trx::write(&Vec::from_iter(alike()));
            }
            let mut bytes = model.header(alike().map(|(_, fibers)| fibers.len()).sum());
            for (file, fibers) in alike() {
                let (before, after) = file.layout.margins;
                for points in fibers.iter().map(|&fiber| &file.layout.fibers[fiber]) {
                    bytes.extend(&file.bytes[points.start - before..points.end + after]);
                }
            }
            if model.layout.format == Format::Tck {
                bytes.extend(tck::terminator(model.layout.float));
            }
            bytes
        };
        firsts.map(joined).collect()
    }

    fn header(&self, count: usize) -> Vec<u8> {
        let original = &self.bytes[..self.layout.header];
        match self.layout.format {
            Format::Trk => trk::header(original, self.layout.float, count),
            Format::Tck => tck::header(original, count),
            Format::Trx => self.extras.signature(),
        }
    }
}
