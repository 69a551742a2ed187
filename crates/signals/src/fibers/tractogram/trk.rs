//! TrackVis: a header of 1,000 bytes, then each fibre's point count, points and properties.

use std::array::from_fn;

use super::{Error, Float, Format, Layout, Transform};

pub(super) const MAGIC: &[u8] = b"TRACK";
pub(super) const HEADER: usize = 1000;

// Where the header's fields start.
pub(super) const DIMENSIONS: usize = 6;
pub(super) const VOXEL_SIZES: usize = 12;
pub(super) const SCALARS: usize = 36;
pub(super) const PROPERTIES: usize = 238;
pub(super) const VOXEL_TO_WORLD: usize = 440;
pub(super) const VOXEL_ORDER: usize = 948;
pub(super) const COUNT: usize = 988;
pub(super) const VERSION: usize = 992;
pub(super) const HEADER_SIZE: usize = 996;

struct Fields<'a> {
    bytes: &'a [u8],
    float: Float,
}

impl Fields<'_> {
    fn short(&self, at: usize) -> usize {
        u16::from_le_bytes(self.float.ordered(&self.bytes[at..])).into()
    }

    fn long(&self, at: usize) -> usize {
        u32::from_le_bytes(self.float.ordered(&self.bytes[at..])) as usize
    }

    fn real(&self, at: usize) -> f64 {
        self.float.read(&self.bytes[at..]).into()
    }
}

pub(super) fn layout(bytes: &[u8]) -> Result<Layout, Error> {
    if bytes.len() < HEADER {
        return Err(Error::Header("it is cut short"));
    }
    let fields = [false, true]
        .map(|big_endian| Fields { bytes, float: Float { big_endian, size: 4 } })
        .into_iter()
        .find(|fields| fields.long(HEADER_SIZE) == HEADER)
        .ok_or(Error::Header("it does not give its size as 1000"))?;
    if !(1..=3).contains(&fields.long(VERSION)) {
        return Err(Error::Header("its version is not 1, 2 or 3"));
    }
    let stride = 4 * (3 + fields.short(SCALARS));
    let properties = 4 * fields.short(PROPERTIES);
    let mut fibers = Vec::new();
    let mut at = HEADER;
    while at < bytes.len() {
        let start = at + 4;
        let room = bytes.len().checked_sub(start + properties);
        if room.is_none_or(|room| fields.long(at) > room / stride) {
            return Err(Error::Truncated { fiber: fibers.len() + 1 });
        }
        let end = start + fields.long(at) * stride;
        fibers.push(start..end);
        at = end + properties;
    }
    // A count of 0 means that the writer did not record one.
    let stated = fields.long(COUNT);
    if stated != 0 && stated != fibers.len() {
        return Err(Error::Count { stated, found: fibers.len() });
    }
    Ok(Layout {
        format: Format::Trk,
        float: fields.float,
        to_world: to_world(&fields)?,
        header: HEADER,
        fibers,
        stride,
        margins: (4, properties),
    })
}

pub(super) fn header(original: &[u8], float: Float, count: usize) -> Vec<u8> {
    let mut header = original.to_vec();
    let count = u32::try_from(count).unwrap_or(0).to_le_bytes();
    header[COUNT..COUNT + 4].copy_from_slice(&float.ordered::<4>(&count));
    header
}

/// Points are stored in millimetres from the corner of the first voxel, along the axes that the
/// voxel order names. Those need not be the axes that the header's matrix expects.
fn to_world(fields: &Fields) -> Result<Transform, Error> {
    let sizes: [f64; 3] = from_fn(|axis| fields.real(VOXEL_SIZES + 4 * axis));
    if !sizes.iter().all(|size| size.is_normal()) {
        return Err(Error::Header("a voxel size is zero or not a number"));
    }
    let entry = |row: usize, column: usize| fields.real(VOXEL_TO_WORLD + 16 * row + 4 * column);
    let voxel_to_world = if fields.long(VERSION) == 1 || entry(3, 3) == 0.0 {
        Transform::IDENTITY
    } else {
        let matrix = from_fn(|row| from_fn(|column| entry(row, column)));
        Transform { matrix, shift: from_fn(|row| entry(row, 3)) }
    };
    if !voxel_to_world.determinant().is_normal() {
        return Err(Error::Header("its voxel-to-world matrix cannot be inverted"));
    }
    let stored = named_axes(&fields.bytes[VOXEL_ORDER..VOXEL_ORDER + 3])
        .ok_or(Error::Header("its voxel order is not three letters such as LPS or RAS"))?;
    let expected = matrix_axes(&voxel_to_world);

    let mut to_voxel = Transform { matrix: [[0.0; 3]; 3], shift: [-0.5; 3] };
    for (row, stored) in stored.into_iter().enumerate() {
        let column = expected.iter().position(|axis| axis.world == stored.world).unwrap_or(row);
        to_voxel.matrix[row][column] = 1.0 / sizes[column];
        if stored.reversed != expected[column].reversed {
            to_voxel.matrix[row][column] *= -1.0;
            to_voxel.shift[row] = fields.short(DIMENSIONS + 2 * row) as f64 - 0.5;
        }
    }
    Ok(to_voxel.then(&voxel_to_world))
}

/// The world axis that a voxel axis runs along.
#[derive(Clone, Copy, Default)]
struct Axis {
    world: usize,
    reversed: bool,
}

fn named_axes(order: &[u8]) -> Option<[Axis; 3]> {
    let order = if order == [0; 3] { b"LPS" } else { order };
    let axis = |index: usize| {
        let at = b"RLAPSI".iter().position(|letter| letter.eq_ignore_ascii_case(&order[index]))?;
        Some(Axis { world: at / 2, reversed: at % 2 == 1 })
    };
    let [a, b, c] = [axis(0)?, axis(1)?, axis(2)?];
    (a.world != b.world && b.world != c.world && a.world != c.world).then_some([a, b, c])
}

/// Gives each voxel axis the world axis that it leans to, the clearest case first.
fn matrix_axes(Transform { matrix, .. }: &Transform) -> [Axis; 3] {
    let lean = |(world, voxel): (usize, usize)| {
        matrix[world][voxel].powi(2) / matrix.iter().map(|row| row[voxel].powi(2)).sum::<f64>()
    };
    let mut open: Vec<_> = (0..9).map(|cell| (cell % 3, cell / 3)).collect();
    open.sort_by(|&a, &b| lean(b).total_cmp(&lean(a)));
    let mut axes = [Axis::default(); 3];
    while let Some(&(world, voxel)) = open.first() {
        axes[voxel] = Axis { world, reversed: matrix[world][voxel] < 0.0 };
        open.retain(|cell| cell.0 != world && cell.1 != voxel);
    }
    axes
}
