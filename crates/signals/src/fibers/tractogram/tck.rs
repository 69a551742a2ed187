//! MRtrix: `key: value` lines, then points in world coordinates. A point of NaNs ends a fibre,
//! and one of infinities ends the file.

use super::{Error, Float, Format, Layout, Point, Transform};

pub(super) const MAGIC: &str = "mrtrix tracks";

/// The header's lines before `END`, as bytes: a command history need not be UTF-8.
fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|&byte| byte == b'\n').take_while(|line| line.trim_ascii() != b"END")
}

fn value<'a>(line: &'a [u8], key: &str) -> Option<&'a str> {
    let (name, value) = str::from_utf8(line).ok()?.split_once(':')?;
    name.trim().eq_ignore_ascii_case(key).then(|| value.trim())
}

pub(super) fn layout(bytes: &[u8]) -> Result<Layout, Error> {
    let header: usize = lines(bytes).map(<[u8]>::len).sum();
    if header == bytes.len() {
        return Err(Error::Header("it has no END line"));
    }
    let field = |key| lines(bytes).find_map(|line| value(line, key));
    let float = match field("datatype").map(str::to_ascii_lowercase).as_deref() {
        Some("float32le") | None => Float { big_endian: false, size: 4 },
        Some("float32be") => Float { big_endian: true, size: 4 },
        Some("float64le") => Float { big_endian: false, size: 8 },
        Some("float64be") => Float { big_endian: true, size: 8 },
        Some(_) => return Err(Error::Header("its datatype is not Float32 or Float64, LE or BE")),
    };
    let offset = field("file")
        .and_then(|file| file.strip_prefix('.')?.trim().parse().ok())
        .filter(|offset| (header..=bytes.len()).contains(offset))
        .ok_or(Error::Header("no `file: . OFFSET` line points into this file"))?;

    let stride = 3 * float.size;
    let mut fibers = Vec::new();
    let (mut start, mut ended, mut ends) = (offset, false, 0);
    for (index, point) in bytes[offset..].chunks_exact(stride).enumerate() {
        let (x, at) = (float.read(point), offset + index * stride);
        if x.is_nan() {
            // Like nibabel, which is what users will count fibres with, skip those of no points.
            fibers.extend((start < at).then_some(start..at));
            (start, ends) = (at + stride, ends + 1);
        } else if x.is_infinite() {
            ended = start == at;
            break;
        }
    }
    let stated = field("count").and_then(|count| count.parse().ok());
    let all_there = stated.is_some_and(|stated| stated == fibers.len() || stated == ends);
    if !(ended || all_there && start == bytes.len()) {
        return Err(Error::Truncated { fiber: fibers.len() + 1 });
    }
    // A count of 0 means that the writer did not record one.
    if let Some(stated) = stated.filter(|&stated| stated != 0 && !all_there) {
        return Err(Error::Count { stated, found: fibers.len() });
    }
    let (format, to_world) = (Format::Tck, Transform::IDENTITY);
    Ok(Layout { format, float, to_world, header, fibers, stride, margins: (0, stride) })
}

pub(super) fn header(original: &[u8], count: usize) -> Vec<u8> {
    let kept = |line: &&[u8]| value(line, "count").or(value(line, "file")).is_none();
    let mut header: Vec<u8> = lines(original).filter(kept).flatten().copied().collect();
    header.extend(format!("count: {count:010}\n").bytes());
    // The offset counts its own digits.
    let ending = |offset: usize| format!("file: . {offset}\nEND\n");
    let offset = (0..3).fold(0, |offset, _| header.len() + ending(offset).len());
    header.extend(ending(offset).bytes());
    header
}

pub(super) fn terminator(float: Float) -> Vec<u8> {
    if float.size == 8 {
        float.ordered::<8>(&f64::INFINITY.to_le_bytes()).repeat(3)
    } else {
        float.ordered::<4>(&f32::INFINITY.to_le_bytes()).repeat(3)
    }
}

pub(super) fn write(lines: &[Vec<Point>]) -> Vec<u8> {
    let mut bytes = header(format!("{MAGIC}\ndatatype: Float32LE\n").as_bytes(), lines.len());
    let points = lines.iter().flat_map(|line| line.iter().chain(&[[f32::NAN; 3]]));
    bytes.extend(points.chain(&[[f32::INFINITY; 3]]).flatten().flat_map(|part| part.to_le_bytes()));
    bytes
}
