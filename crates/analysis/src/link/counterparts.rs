//! Which fields of two files hold the same kind of value.

use hashbrown::HashMap;

use super::compare::equal_words;
use super::corpus::Record;
use super::fields::Field;

/// Fields correspond if this share of a value is found in the other, on average over likely
/// matches, and at least half as much as in any other field.
const LEAST_SHARE: f32 = 0.1;
/// A word that fills more fields of a record than this, such as 0, says nothing about any of them.
pub(super) const MOST_PARTNERS: usize = 8;

/// For each field on each side, the fields of the other side that correspond to it.
pub(super) struct Counterparts([Vec<Vec<u32>>; 2]);

impl Counterparts {
    /// Each of one file's fields with itself.
    pub fn identity(fields: usize) -> Self {
        Self([(); 2].map(|()| (0..fields as u32).map(|field| vec![field]).collect()))
    }

    /// Fields of one name, and those between which `likely` matches share words.
    pub fn learn(fields: [&[Field]; 2], likely: &[[Record; 2]]) -> Self {
        let shares = shares(fields, likely);
        let mut most = fields.map(|fields| vec![0.0f32; fields.len()]);
        for (pair, share) in &shares {
            for side in 0..2 {
                let most = &mut most[side][pair[side] as usize];
                *most = most.max(share[side]);
            }
        }
        let stands_out = |pair: &[u32; 2], share: &[f32; 2], side: usize| {
            share[side] >= LEAST_SHARE.max(most[side][pair[side] as usize] / 2.0)
        };
        let learned =
            shares.iter().filter(|(pair, share)| (0..2).any(|side| stands_out(pair, share, side)));
        let mut pairs = Vec::from_iter(learned.map(|(pair, _)| *pair));

        let plain = |field: &Field| field.name.to_lowercase().replace([' ', '_', '-'], "");
        let right: HashMap<_, _> = fields[1].iter().map(plain).zip(0..).collect();
        let namesake = |(field, left)| Some([left, *right.get(&plain(field))?]);
        pairs.extend(fields[0].iter().zip(0..).filter_map(namesake));
        pairs.sort_unstable();
        pairs.dedup();

        let mut lists = fields.map(|fields| vec![Vec::new(); fields.len()]);
        for [left, right] in pairs {
            lists[0][left as usize].push(right);
            lists[1][right as usize].push(left);
        }
        Self(lists)
    }

    pub fn of(&self, side: usize, field: u32) -> &[u32] {
        &self.0[side][field as usize]
    }

    pub fn hold(&self, left: u32, right: u32) -> bool {
        self.of(0, left).contains(&right)
    }
}

/// For each two fields, the mean share of either one's information that is found in the other.
fn shares(fields: [&[Field]; 2], likely: &[[Record; 2]]) -> HashMap<[u32; 2], [f32; 2]> {
    let mut shares: HashMap<[u32; 2], [f32; 2]> = HashMap::new();
    // Each field's pairs that fill it, as a bit set.
    let mut filled = fields.map(|fields| vec![Vec::<u64>::new(); fields.len()]);
    for (at, records) in likely.iter().enumerate() {
        for side in 0..2 {
            for cell in records[side].cells {
                let bits = &mut filled[side][cell.field as usize];
                bits.resize(at / 64 + 1, 0);
                bits[at / 64] |= 1 << (at % 64);
            }
        }
        for (left, rights) in equal_words(*records) {
            for right in rights.clone().filter(|_| rights.len() <= MOST_PARTNERS) {
                let words = [&records[0].words[left], &records[1].words[right]];
                let cells = [0, 1].map(|side| records[side].cell(words[side]));
                let share = shares.entry(cells.map(|cell| cell.field)).or_default();
                (0..2).for_each(|side| share[side] += words[side].information / cells[side].total);
            }
        }
    }
    for (&[left, right], share) in &mut shares {
        let both = filled[0][left as usize].iter().zip(&filled[1][right as usize]);
        let both: u32 = both.map(|(left, right)| (left & right).count_ones()).sum();
        *share = share.map(|sum| sum / (both as f32 + 2.0));
    }
    shares
}
