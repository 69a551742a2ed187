//! Finds words that are spelled alike, in any two scripts: names, numbers and cognates.

use std::sync::LazyLock;

use any_ascii::any_ascii;
use hashbrown::HashMap;
use rayon::prelude::*;

use super::encoded::{Encoded, Word};
use crate::tokens::Kind;

/// Longer words are compared by their beginnings.
const MAX_LETTERS: usize = 20;
/// How many target words a source word is compared with, for each run of consonants.
const MAX_COMPARED: usize = 24;
/// Two words are as likely related as not when they share the worth of this many consonants.
const EVEN_ODDS: f32 = 5.0;
const MIN_ODDS: f32 = 0.12;
const SURE: f32 = 10.0;
const MAX_PARTNERS: usize = 8;

/// A source and a target word, and the odds that one translates the other.
pub(crate) type Likeness<'a> = (&'a Word, &'a Word, f32);

pub(crate) fn alike<'a>(source: &'a Encoded, target: &'a Encoded) -> Vec<Likeness<'a>> {
    let index = Index::new(&target.words);
    source.words.par_iter().flat_map_iter(|word| index.partners(word)).collect()
}

struct Index<'a> {
    words: &'a [Word],
    sounds: Vec<Vec<u8>>,
    by_form: HashMap<&'a str, usize>,
    /// The words that have each run of consonants, in the order of their sounds.
    by_consonants: HashMap<[u8; 3], Vec<usize>>,
}

impl<'a> Index<'a> {
    fn new(words: &'a [Word]) -> Self {
        let sounds: Vec<_> = words.iter().map(sound).collect();
        let mut order: Vec<usize> = (0..words.len()).collect();
        order.sort_by_key(|word| &sounds[*word]);
        let mut by_consonants: HashMap<_, Vec<_>> = HashMap::new();
        for word in order {
            for run in consonant_runs(&sounds[word]) {
                by_consonants.entry(run).or_default().push(word);
            }
        }
        let by_form = words.iter().enumerate().map(|(i, word)| (word.form.as_str(), i)).collect();
        Index { words, sounds, by_form, by_consonants }
    }

    fn partners(&self, word: &'a Word) -> Vec<Likeness<'a>> {
        let sound = sound(word);
        let mut compared: Vec<usize> = self.by_form.get(&*word.form).copied().into_iter().collect();
        for bucket in consonant_runs(&sound).iter().filter_map(|run| self.by_consonants.get(run)) {
            let nearest = bucket.partition_point(|other| self.sounds[*other] < sound);
            let start = nearest.saturating_sub(MAX_COMPARED / 2);
            let start = start.min(bucket.len().saturating_sub(MAX_COMPARED));
            compared.extend(bucket[start..].iter().take(MAX_COMPARED));
        }
        compared.sort_unstable();
        compared.dedup();
        let mut found: Vec<Likeness> = (compared.into_iter())
            .map(|i| (word, &self.words[i], odds(word, &self.words[i], &sound, &self.sounds[i])))
            .filter(|(_, _, odds)| *odds >= MIN_ODDS)
            .collect();
        found.sort_by(|a, b| b.2.total_cmp(&a.2));
        found.truncate(MAX_PARTNERS);
        let best = found.first().map_or(0.0, |best| best.2);
        found.retain(|(_, _, odds)| *odds >= 0.1 * best);
        found
    }
}

/// Numbers and marks only ever meet their equals. Likeness means more in names than in other
/// words, which may be false friends.
fn odds(a: &Word, b: &Word, sound_a: &[u8], sound_b: &[u8]) -> f32 {
    let (bonus, ceiling) = match a.kind {
        Kind::Number => return SURE,
        Kind::Mark => return 1.0,
        _ if a.maybe_name && b.maybe_name => (1.5, SURE),
        _ => (0.0, 1.5),
    };
    let consonants = f32::from(resemblance(sound_a, sound_b)) / 10.0 + f32::from(a.form == b.form);
    libm::expf(consonants + bonus - EVEN_ODDS).min(ceiling)
}

/// The word in Latin letters, without the differences that are mere spelling convention.
fn sound(word: &Word) -> Vec<u8> {
    if !matches!(word.kind, Kind::Word | Kind::Loanword) {
        return Vec::new();
    }
    let mut sound: Vec<u8> = Vec::new();
    for letter in any_ascii(&word.form).bytes().filter(u8::is_ascii_alphabetic) {
        match (sound.last().copied(), letter.to_ascii_lowercase()) {
            (Some(b'p'), b'h') => sound.splice(sound.len() - 1.., *b"f").for_each(drop),
            (Some(last), b'h') if !is_vowel(last) => {}
            (_, b'x') => sound.extend(b"ks"),
            (_, b'q') => sound.push(b'k'),
            (_, b'y') => sound.push(b'i'),
            (_, b'w') => sound.push(b'v'),
            (_, letter) => sound.push(letter),
        }
    }
    sound.dedup();
    sound.truncate(MAX_LETTERS);
    sound
}

fn is_vowel(letter: u8) -> bool {
    matches!(letter, b'a' | b'e' | b'i' | b'o' | b'u')
}

/// Consonants that borrowing often turns into each other share a family.
fn family(letter: u8) -> u8 {
    match letter {
        b'c' | b'k' | b'g' | b'j' | b's' | b'z' => b'k',
        b'b' | b'p' | b'f' | b'v' => b'p',
        b'd' => b't',
        b'm' => b'n',
        _ => letter,
    }
}

/// The first three consonants, and the three after the first: a language may add a prefix.
fn consonant_runs(sound: &[u8]) -> Vec<[u8; 3]> {
    let consonants = sound.iter().filter(|letter| !is_vowel(**letter) && **letter != b'h');
    let mut families: Vec<u8> = consonants.map(|letter| family(*letter)).take(4).collect();
    if sound.len() < 3 {
        return Vec::new();
    }
    families.resize(families.len().max(3), 0);
    families.array_windows().copied().collect()
}

/// What two letters earn for standing against each other, by their places in the alphabet. Place
/// 0 is a gap.
static PAIRS: LazyLock<[[i16; 32]; 32]> = LazyLock::new(|| {
    const GAP: u8 = b'a' - 1;
    let earning = |x: u8, y: u8| match (x.min(y), x.max(y)) {
        (GAP, letter) if is_vowel(letter) || letter == b'h' => -4,
        (GAP, _) => -9,
        _ if x == y && is_vowel(x) => 7,
        _ if x == y => 10,
        _ if is_vowel(x) && is_vowel(y) => 1,
        (b'c', b'k' | b's' | b'z') | (b's', b'z') => 8,
        (b'i', b'j') | (b'u', b'v') | (b't', b'z') | (b'c', b't') => 3,
        _ if family(x) == family(y) => 1,
        _ => -10,
    };
    std::array::from_fn(|x| std::array::from_fn(|y| earning(GAP + x as u8, GAP + y as u8)))
});

/// The best alignment's score, where an equal consonant earns 10. Endings differ cheaply.
fn resemblance(a: &[u8], b: &[u8]) -> i16 {
    const BEGINNING: i16 = 6;
    const ENDING: i16 = 2;
    let pairs = &*PAIRS;
    let gap = |letter: u8| pairs[usize::from(letter % 32)][0];
    let mut row: [i16; MAX_LETTERS + 1] = std::array::from_fn(|j| -BEGINNING * j as i16);
    let mut best = i16::MIN;
    for (i, &x) in a.iter().enumerate() {
        let mut diagonal = row[0];
        row[0] -= BEGINNING;
        for (j, &y) in b.iter().enumerate() {
            let score = (diagonal + pairs[usize::from(x % 32)][usize::from(y % 32)])
                .max(row[j + 1] + gap(x))
                .max(row[j] + gap(y));
            diagonal = std::mem::replace(&mut row[j + 1], score);
            best = best.max(score - ENDING * (a.len() - i + b.len() - j - 2) as i16);
        }
    }
    best
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_and_cognates_are_found_across_scripts() {
        let source =
            Encoded::new(&["Philip Livingston, economy, computer, democracy, 2018, window"]);
        let target =
            Encoded::new(&["Филипп Ливингстона οικονομία コンピューター kidemokrasia ٢٠١٨ окно"]);
        let found =
            alike(&source, &target).into_iter().map(|(a, b, _)| format!("{}={}", a.form, b.form));
        let expected = "philip=филипп livingston=ливингстона economy=οικονομία computer=コンピューター democracy=kidemokrasia 2018=2018";
        assert_eq!(found.collect::<Vec<_>>().join(" "), expected);
    }
}
