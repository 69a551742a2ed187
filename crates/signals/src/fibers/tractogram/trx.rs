//! TRX: a zip archive of little-endian arrays named `NAME.COLUMNS.TYPE`. `positions` holds all
//! points in world coordinates, and `offsets` the first point of each fibre.

use std::io::{Cursor, Read, Write};

use serde_json::{Map, Value};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipArchive, ZipWriter};

use super::{Error, Float, Format, Layout, Tractogram, Transform};

pub(super) const MAGIC: &[u8] = b"PK\x03\x04";

const HEADER: &str = "header.json";
const POINTS: &str = "NB_VERTICES";
const FIBERS: &str = "NB_STREAMLINES";

/// A member of the archive, by its name.
type Array = (String, Vec<u8>);

/// What an archive holds besides the points.
#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    header: Map<String, Value>,
    /// The name of the array of points.
    positions: String,
    /// Data for each point (`dpv/`) and for each fibre (`dps/`).
    by_point: Vec<Array>,
    by_fiber: Vec<Array>,
    /// Named lists of fibres.
    pub groups: Vec<(String, Vec<usize>)>,
}

fn unzip(bytes: &[u8]) -> zip::result::ZipResult<Vec<Array>> {
    let mut archive = ZipArchive::new(Cursor::new(bytes))?;
    let mut arrays = Vec::new();
    for index in 0..archive.len() {
        let (mut member, mut bytes) = (archive.by_index(index)?, Vec::new());
        member.read_to_end(&mut bytes)?;
        if !member.is_dir() {
            arrays.push((member.name()?.replace('\\', "/"), bytes));
        }
    }
    arrays.sort_by(|a, b| a.0.cmp(&b.0));
    arrays.dedup_by(|a, b| a.0 == b.0);
    Ok(arrays)
}

fn indices((name, bytes): &Array) -> Result<Vec<usize>, Error> {
    let size = match name.rsplit('.').next().map(|kind| kind.trim_start_matches('u')) {
        Some("int8") => 1,
        Some("int16") => 2,
        Some("int32") => 4,
        Some("int64") => 8,
        _ => return Err(Error::Header("its offsets or groups are not whole numbers")),
    };
    let number = |bytes: &[u8]| bytes.iter().rfold(0, |high, &byte| high << 8 | usize::from(byte));
    Ok(bytes.chunks(size).map(number).collect())
}

pub(super) fn read(bytes: &[u8]) -> Result<Tractogram, Error> {
    let mut arrays = unzip(bytes).map_err(|error| Error::Archive(error.to_string()))?;
    let mut take = |prefix: &str| -> Vec<Array> {
        arrays.extract_if(.., |array| array.0.starts_with(prefix)).collect()
    };
    let header = take(HEADER).pop().ok_or(Error::Format)?;
    let header: Map<String, Value> =
        serde_json::from_slice(&header.1).map_err(|_| Error::Header("it is no JSON object"))?;
    let count = |key: &str| {
        let count = header.get(key).and_then(Value::as_u64).map(|count| count as usize);
        count.ok_or(Error::Header("it lacks NB_VERTICES or NB_STREAMLINES"))
    };
    let (points, fibers) = (count(POINTS)?, count(FIBERS)?);

    // An archive of no fibres may have no arrays.
    let (positions, bytes) =
        take("positions.").pop().unwrap_or(("positions.3.float32".into(), vec![]));
    let size = match &*positions {
        "positions.3.float16" => 2,
        "positions.3.float32" => 4,
        "positions.3.float64" => 8,
        _ => return Err(Error::Header("its positions are not three floats each")),
    };
    let mut offsets = take("offsets.").first().map_or(Ok(Vec::new()), indices)?;
    // The first drafts of the format did not close the last fibre.
    if offsets.len() == fibers {
        offsets.push(points);
    }
    if offsets.len().saturating_sub(1) != fibers {
        return Err(Error::Count { stated: fibers, found: offsets.len().saturating_sub(1) });
    }
    let (by_point, by_fiber, stride) = (take("dpv/"), take("dps/"), 3 * size);
    let group = |array: Array| {
        let name = array.0.trim_start_matches("groups/");
        Ok((name.rsplit_once('.').map_or(name, |parts| parts.0).to_owned(), indices(&array)?))
    };
    let groups: Vec<_> = take("groups/").into_iter().map(group).collect::<Result<_, Error>>()?;
    let fits = points.checked_mul(stride) == Some(bytes.len())
        && offsets.is_sorted()
        && offsets.last() == Some(&points)
        && by_point.iter().all(|array| array.1.len().is_multiple_of(points))
        && by_fiber.iter().all(|array| array.1.len().is_multiple_of(fibers))
        && groups.iter().flat_map(|group| &group.1).all(|&fiber| fiber < fibers);
    if !fits {
        return Err(Error::Header("its counts do not fit its arrays"));
    }
    let layout = Layout {
        format: Format::Trx,
        float: Float { big_endian: false, size },
        to_world: Transform::IDENTITY,
        header: 0,
        fibers: offsets.array_windows().map(|[start, end]| start * stride..end * stride).collect(),
        stride,
        margins: (0, 0),
    };
    Ok(Tractogram {
        bytes,
        layout,
        extras: Extras { header, positions, by_point, by_fiber, groups },
    })
}

impl Extras {
    fn header(&self, points: usize, fibers: usize) -> Vec<u8> {
        let mut header = self.header.clone();
        header.extend([(POINTS.into(), points.into()), (FIBERS.into(), fibers.into())]);
        Value::Object(header).to_string().into_bytes()
    }

    /// Equal for archives whose fibres can share one.
    pub fn signature(&self) -> Vec<u8> {
        let names = self.by_point.iter().chain(&self.by_fiber).map(|array| &array.0);
        let names = names.chain([&self.positions]).flat_map(|name| name.bytes().chain([0]));
        self.header(0, 0).into_iter().chain(names).collect()
    }
}

/// An archive of the chosen fibres of files with one signature, with their data but no groups.
pub(super) fn write(parts: &[(&Tractogram, &[usize])]) -> Vec<u8> {
    let model = &parts[0].0.extras;
    let empty =
        |arrays: &[Array]| Vec::from_iter(arrays.iter().map(|it| (it.0.clone(), Vec::new())));
    let (mut by_point, mut by_fiber) = (empty(&model.by_point), empty(&model.by_fiber));
    let (mut positions, mut offsets) = (Vec::new(), vec![0]);
    for (file, fibers) in parts {
        let (stride, points) = (file.layout.stride, file.bytes.len() / file.layout.stride);
        for &fiber in *fibers {
            let bytes = file.layout.fibers[fiber].clone();
            for (to, (_, from)) in by_point.iter_mut().zip(&file.extras.by_point) {
                let row = from.len() / points.max(1);
                to.1.extend(&from[bytes.start / stride * row..bytes.end / stride * row]);
            }
            for (to, (_, from)) in by_fiber.iter_mut().zip(&file.extras.by_fiber) {
                let row = from.len() / file.len();
                to.1.extend(&from[fiber * row..][..row]);
            }
            positions.extend(&file.bytes[bytes]);
            offsets.push(positions.len() / stride);
        }
    }
    let fibers = offsets.len() - 1;
    let core: [Array; 3] = [
        (HEADER.into(), model.header(offsets[fibers], fibers)),
        (model.positions.clone(), positions),
        (
            "offsets.uint64".into(),
            offsets.iter().flat_map(|&it| (it as u64).to_le_bytes()).collect(),
        ),
    ];
    zipped(core.iter().chain(&by_point).chain(&by_fiber))
}

pub(super) fn zipped<'a>(arrays: impl IntoIterator<Item = &'a Array>) -> Vec<u8> {
    let write = || -> zip::result::ZipResult<_> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (name, bytes) in arrays {
            // Stored as they are, arrays can be mapped into memory.
            let options = SimpleFileOptions::DEFAULT.compression_method(CompressionMethod::Stored);
            archive.start_file(name, options.large_file(bytes.len() >= u32::MAX as usize))?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write().expect("the names are distinct, and writing to memory cannot fail")
}
