//! How far each value of two records is found in the other record.

use std::ops::Range;

use super::corpus::{Cell, Record};
use super::counterparts::Counterparts;
use super::likeness::{at_most_for_likeness, similar_words, whole_value};

/// What a word's evidence loses when it is found in a field that does not correspond.
const MOVED: f32 = 2.0;
/// A shorter word is as likely to be in another field by chance.
const SHORTEST_MOVED: usize = 3;
/// How many of a record's unmatched words are tried for typing errors.
const MOST_MISSPELT: usize = 32;

/// How much of a value the other record has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Level {
    /// It has nothing to compare the value with.
    #[default]
    Blank,
    Different,
    Little,
    Half,
    Most,
    /// Every word, though some are misspelt or cut short.
    Near,
    Equal,
}

impl Level {
    pub const COUNT: usize = 7;
}

/// What became of one value.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Outcome {
    pub field: u32,
    pub level: Level,
    /// The best level among the other record's corresponding values.
    pub opposite: Level,
    /// The information that agrees. If that is only a share of the value, it counts by that share.
    pub evidence: f32,
}

/// What became of one word, or of all the words of a cell.
#[derive(Clone, Copy, Default)]
pub(super) struct Found {
    /// The share of the word that was found; for a cell, the information that was.
    pub share: f32,
    pub evidence: f32,
    /// [`Level::Equal`], [`Level::Near`] for a slip, or less; for a cell, its worst word's.
    pub level: Level,
}

/// Space that one thread reuses from pair to pair.
#[derive(Default)]
pub(super) struct Comparer {
    outcomes: [Vec<Outcome>; 2],
    words: [Vec<Found>; 2],
    cells: [Vec<Found>; 2],
    unmatched: [Vec<usize>; 2],
    corresponding: Vec<[usize; 2]>,
}

impl Comparer {
    /// The outcome of each cell of the two records.
    pub fn compare(
        &mut self,
        records: [Record; 2],
        counterparts: &Counterparts,
    ) -> [&[Outcome]; 2] {
        for (found, record) in self.words.iter_mut().zip(records) {
            found.clear();
            found.resize(record.words.len(), Found::default());
        }
        self.match_equal_words(records, counterparts);
        self.match_similar_words(records, counterparts);
        (0..2).for_each(|side| self.sum_cells(side, records[side]));
        self.match_whole_values(records, counterparts);
        self.grade(records);
        [&self.outcomes[0], &self.outcomes[1]]
    }

    fn match_equal_words(&mut self, records: [Record; 2], counterparts: &Counterparts) {
        for (left, rights) in equal_words(records) {
            let words = &records[1].words[rights.clone()];
            for field in counterparts.of(0, records[0].cell(&records[0].words[left]).field) {
                if let Ok(at) =
                    words.binary_search_by_key(field, |word| records[1].cell(word).field)
                {
                    credit(
                        &mut self.words,
                        records,
                        [left, rights.start + at],
                        [1.0; 2],
                        Level::Equal,
                        0.0,
                    );
                }
            }
        }
    }

    /// Pairs the words that are left: those that moved to another field, misspelt or cut short.
    fn match_similar_words(&mut self, records: [Record; 2], counterparts: &Counterparts) {
        for ((unmatched, found), record) in self.unmatched.iter_mut().zip(&self.words).zip(records)
        {
            let is_open = |&at: &usize| {
                let span = record.words[at].span;
                found[at].level != Level::Equal
                    && (span.alphabet.has_letters() || span.len() >= SHORTEST_MOVED)
            };
            unmatched.clear();
            unmatched.extend((0..found.len()).filter(is_open));
            if unmatched.len() > MOST_MISSPELT {
                let share =
                    |at: usize| record.words[at].information / record.cell(&record.words[at]).total;
                unmatched.select_nth_unstable_by(MOST_MISSPELT, |&a, &b| {
                    share(b).total_cmp(&share(a)).then(a.cmp(&b))
                });
                unmatched.truncate(MOST_MISSPELT);
            }
        }
        for &left in &self.unmatched[0] {
            let first = &records[0].words[left];
            for &right in &self.unmatched[1] {
                let second = &records[1].words[right];
                if !first.span.alphabet.may_resemble(second.span.alphabet) {
                    continue;
                }
                let Some((shares, level)) = similar_words(records, [first, second]) else {
                    continue;
                };
                if counterparts.hold(records[0].cell(first).field, records[1].cell(second).field) {
                    credit(&mut self.words, records, [left, right], shares, level, 0.0);
                } else if first.span.len().min(second.span.len()) >= SHORTEST_MOVED {
                    credit(&mut self.words, records, [left, right], shares, level, MOVED);
                }
            }
        }
    }

    fn sum_cells(&mut self, side: usize, record: Record) {
        let cells = &mut self.cells[side];
        cells.clear();
        cells.resize(record.cells.len(), Found { level: Level::Equal, ..Found::default() });
        for (word, found) in record.words.iter().zip(&self.words[side]) {
            let cell = &mut cells[word.cell as usize];
            cell.share += found.share * word.information;
            cell.evidence += found.evidence;
            cell.level = cell.level.min(found.level);
        }
        for (found, cell) in cells.iter_mut().zip(record.cells) {
            found.share /= cell.total;
            found.evidence *= cell.information / cell.total;
            found.level = match found.share {
                _ if found.level >= Level::Near => found.level,
                0.6.. => Level::Most,
                0.3.. => Level::Half,
                _ => Level::Blank,
            };
        }
    }

    /// Values also agree when they differ only in where their words break, as phone numbers do.
    fn match_whole_values(&mut self, records: [Record; 2], counterparts: &Counterparts) {
        self.corresponding.clear();
        for (left, first) in records[0].cells.iter().enumerate() {
            for right in
                counterparts.of(0, first.field).iter().filter_map(|&field| records[1].find(field))
            {
                self.corresponding.push([left, right]);
                let second = &records[1].cells[right];
                let whole = whole_value(records, [first, second]);
                for (cells, at) in self.cells.iter_mut().zip([left, right]) {
                    let found = &mut cells[at];
                    let least = if found.share > 0.05 { Level::Little } else { Level::Different };
                    found.level = found.level.max(least);
                    if let Some(whole) = whole.filter(|whole| whole.level > found.level) {
                        // Words that agree have been priced by their own frequencies, which is finer.
                        let is_priced = found.level >= Level::Half && whole.level != Level::Equal;
                        let evidence = if is_priced {
                            found.evidence
                        } else {
                            whole.evidence.max(found.evidence)
                        };
                        *found = Found { share: whole.share.max(found.share), evidence, ..whole };
                    }
                }
            }
        }
    }

    fn grade(&mut self, records: [Record; 2]) {
        for (side, record) in records.into_iter().enumerate() {
            let outcome = |(cell, found): (&Cell, &Found)| Outcome {
                field: cell.field,
                level: found.level,
                opposite: Level::Blank,
                evidence: found.evidence
                    * if found.level >= Level::Near { 1.0 } else { found.share },
            };
            self.outcomes[side].clear();
            self.outcomes[side].extend(record.cells.iter().zip(&self.cells[side]).map(outcome));
        }
        for at in &self.corresponding {
            for side in 0..2 {
                let opposite = &mut self.outcomes[side][at[side]].opposite;
                *opposite = (*opposite).max(self.cells[1 - side][at[1 - side]].level);
            }
        }
    }
}

/// Each word of the left record that the right one has, with its places there.
pub(super) fn equal_words(records: [Record; 2]) -> impl Iterator<Item = (usize, Range<usize>)> {
    let [left, right] = records.map(|record| record.words);
    let mut run = 0..0;
    left.iter().enumerate().filter_map(move |(at, word)| {
        let skip = |from: usize, key: fn(&u64, &u64) -> bool| {
            from + right[from..].iter().take_while(|other| key(&other.key, &word.key)).count()
        };
        run.start = skip(run.start, u64::lt);
        run.end = skip(run.end.max(run.start), u64::eq);
        (!run.is_empty()).then(|| (at, run.clone()))
    })
}

/// Records that the words at `at` match, each by its one of `shares`.
fn credit(
    found: &mut [Vec<Found>; 2],
    records: [Record; 2],
    at: [usize; 2],
    shares: [f32; 2],
    level: Level,
    loss: f32,
) {
    let [left, right] = [0, 1].map(|side| &records[side].words[at[side]]);
    let mut evidence = (left.information * shares[0]).min(right.information * shares[1]);
    if left.key != right.key {
        evidence = evidence.min(at_most_for_likeness([left.span, right.span]));
    }
    for side in 0..2 {
        let found = &mut found[side][at[side]];
        found.share = found.share.max(shares[side]);
        found.evidence = found.evidence.max(evidence - loss);
        found.level = found.level.max(level);
    }
}
