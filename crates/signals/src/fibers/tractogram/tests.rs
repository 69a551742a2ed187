use super::trk::*;
use super::*;

const POINTS: [[Point; 2]; 2] = [[[1.0, 3.0, 5.0], [9.0, 3.0, 5.0]], [[3.0; 3], [3.0, 7.0, 3.0]]];

/// Two fibres on a grid of 10 x 20 x 30 voxels of 2 mm, with a scalar and two properties.
fn trk(version: u32, order: &[u8; 3], big_endian: bool) -> Vec<u8> {
    let mut bytes = vec![0; HEADER];
    let ordered = |mut word: Vec<u8>| {
        if big_endian {
            word.reverse();
        }
        word
    };
    let mut put = |at: usize, word: &[u8]| {
        bytes[at..at + word.len()].copy_from_slice(&ordered(word.to_vec()));
    };
    for axis in 0..3 {
        put(DIMENSIONS + 2 * axis, &(10 * (axis as u16 + 1)).to_le_bytes());
        put(VOXEL_SIZES + 4 * axis, &2f32.to_le_bytes());
        put(VOXEL_TO_WORLD + 20 * axis, &2f32.to_le_bytes());
        put(VOXEL_TO_WORLD + 16 * axis + 12, &(-10f32).to_le_bytes());
    }
    put(VOXEL_TO_WORLD + 60, &1f32.to_le_bytes());
    put(SCALARS, &1u16.to_le_bytes());
    put(PROPERTIES, &2u16.to_le_bytes());
    put(COUNT, &2u32.to_le_bytes());
    put(VERSION, &version.to_le_bytes());
    put(HEADER_SIZE, &1000u32.to_le_bytes());
    bytes[..MAGIC.len()].copy_from_slice(MAGIC);
    bytes[VOXEL_ORDER..VOXEL_ORDER + 3].copy_from_slice(order);
    for fiber in POINTS {
        bytes.extend(ordered(2u32.to_le_bytes().to_vec()));
        let values = fiber.iter().flat_map(|&[x, y, z]| [x, y, z, 0.5]).chain([7.0, 8.0]);
        bytes.extend(values.flat_map(|value| ordered(value.to_le_bytes().to_vec())));
    }
    bytes
}

fn tck() -> Vec<u8> {
    let mut bytes = b"mrtrix tracks\ncount: 2\nstep_size: 0.5\ndatatype: Float64BE\n".to_vec();
    bytes.extend(b"file: . 96\nEND\n");
    bytes.resize(96, 0);
    let points = POINTS.iter().flat_map(|fiber| fiber.iter().chain(&[[f32::NAN; 3]]));
    let values = points.chain(&[[f32::INFINITY; 3]]).flatten();
    bytes.extend(values.flat_map(|&value| f64::from(value).to_be_bytes()));
    bytes
}

/// With a number for each point, two for each fibre, and a group.
fn trx(half: bool, closed: bool) -> Vec<u8> {
    let parts = POINTS.as_flattened().as_flattened().iter();
    let positions = match half {
        true => (
            "positions.3.float16",
            parts.flat_map(|&it| half::f16::from_f32(it).to_le_bytes()).collect(),
        ),
        false => ("positions.3.float32", parts.flat_map(|it| it.to_le_bytes()).collect()),
    };
    let offsets = [0u32, 2, 4][..2 + usize::from(closed)].iter().flat_map(|it| it.to_le_bytes());
    let arrays = [
        ("header.json", br#"{"DIMENSIONS":[9,9,9],"NB_VERTICES":4,"NB_STREAMLINES":2}"#.to_vec()),
        positions,
        ("offsets.uint32", offsets.collect()),
        ("dpv/fa.uint8", vec![10, 11, 12, 13]),
        ("dps/pair.2.uint8", vec![20, 21, 22, 23]),
        ("groups/post.uint32", vec![1, 0, 0, 0]),
    ];
    super::trx::zipped(&arrays.map(|(name, bytes)| (name.to_owned(), bytes)))
}

#[test]
fn an_archive_gives_its_points_and_groups_and_a_subset_keeps_its_data() {
    for (half, closed) in [(false, true), (true, false)] {
        let file = Tractogram::read(trx(half, closed)).unwrap();
        assert!((0..2).all(|fiber| file.points(fiber).eq(POINTS[fiber])));
        assert_eq!(file.groups(), [("post".to_owned(), vec![1])]);
        let subset = file.subset(&[1]);
        let holds = |part: &[u8]| subset.windows(part.len()).any(|window| window == part);
        assert!(
            holds(b"fa.uint8\x0c\x0dPK") && holds(b"pair.2.uint8\x16\x17PK") && holds(b"[9,9,9]")
        );
    }
}

#[test]
fn a_wrong_count_is_refused() {
    let mut bytes = tck();
    bytes[b"mrtrix tracks\ncount: ".len()] = b'9';
    assert_eq!(Tractogram::read(bytes).unwrap_err(), Error::Count { stated: 9, found: 2 });
}

fn first_point(bytes: Vec<u8>) -> Point {
    Tractogram::read(bytes).unwrap().points(0).next().unwrap()
}

#[test]
fn points_come_in_world_coordinates() {
    for big_endian in [false, true] {
        assert_eq!(first_point(trk(2, b"RAS", big_endian)), [-10.0, -8.0, -6.0]);
        assert_eq!(first_point(trk(2, b"lps", big_endian)), [8.0, 26.0, -6.0]);
        assert_eq!(first_point(trk(2, &[0; 3], big_endian)), [8.0, 26.0, -6.0]);
        assert_eq!(first_point(trk(2, b"ARS", big_endian)), [-8.0, -10.0, -6.0]);
        assert_eq!(first_point(trk(1, b"RAS", big_endian)), [0.0, 1.0, 2.0]);
    }
    assert_eq!(first_point(tck()), POINTS[0][0]);
}

#[test]
fn a_subset_keeps_the_header_and_the_fibres_own_bytes() {
    for bytes in [trk(2, b"LPS", false), trk(2, b"LPS", true), tck(), trx(true, true)] {
        let whole = Tractogram::read(bytes).unwrap();
        let part = Tractogram::read(whole.subset(&[1])).unwrap();
        assert_eq!(part.len(), 1);
        assert!(part.points(0).eq(whole.points(1)));
        assert!(Tractogram::read(whole.subset(&[])).unwrap().is_empty());
    }
    let bytes = trk(2, b"LPS", true);
    assert_eq!(Tractogram::read(bytes.clone()).unwrap().subset(&[0, 1]), bytes);
    let part = Tractogram::read(tck()).unwrap().subset(&[0]);
    assert!(
        part.starts_with(b"mrtrix tracks\nstep_size: 0.5\ndatatype: Float64BE\ncount: 0000000001")
    );
}

#[test]
fn a_file_cut_short_is_refused() {
    let bytes = trk(2, b"RAS", false);
    assert!((0..bytes.len()).all(|end| Tractogram::read(bytes[..end].to_vec()).is_err()));
    let cut = tck()[..96 + 4 * 24].to_vec();
    assert_eq!(Tractogram::read(cut).unwrap_err(), Error::Truncated { fiber: 2 });
}

#[test]
fn mutated_files_are_refused_or_survive_a_round_trip() {
    let mut rng = fastrand::Rng::with_seed(4);
    for round in 0..6000 {
        let mut bytes = match round % 3 {
            0 => trk(2, b"LPS", false),
            1 => tck(),
            _ => trx(false, true),
        };
        for _ in 0..rng.usize(1..8) {
            let at = rng.usize(..bytes.len());
            bytes[at] = rng.choice([0, 0x7f, 0xff, b'\n', b'9', bytes[at] ^ 1]).unwrap();
        }
        if let Ok(file) = Tractogram::read(bytes) {
            let copy = Tractogram::read(file.subset(&Vec::from_iter(0..file.len()))).unwrap();
            assert_eq!(copy.fibers(), file.fibers());
        }
    }
}

#[test]
fn only_files_with_the_same_header_are_joined() {
    let [a, b] = [b"RAS", b"LPS"].map(|order| Tractogram::read(trk(2, order, false)).unwrap());
    let joined = Tractogram::join(&[(&a, &[0]), (&b, &[0]), (&a, &[1])]);
    assert_eq!(joined, [a.subset(&[0, 1]), b.subset(&[0])]);
}
