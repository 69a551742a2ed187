//! Extends a match away from a fixed point, one error at a time (Ukkonen; Landau and Vishkin).
//!
//! Wave `e` holds, for each shift of the text against the pattern, how many pattern symbols `e`
//! errors can cover. Most seeds die in the first few waves, long before a table or the masks of a
//! bit-parallel kernel would pay for themselves.

use crate::Builtin;

/// One error: how it changes the shift, and how many pattern symbols it uses up.
type Move = (isize, isize);

const SUBSTITUTE: Move = (0, 1);
const INSERT: Move = (1, 0);
const DELETE: Move = (-1, 1);

/// An alignment that covers all of the pattern's side.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    pub(super) errors: usize,
    /// The text symbols that it covers, less the pattern symbols.
    pub(super) shift: isize,
}

const UNREACHED: isize = isize::MIN / 2;

pub(super) struct Waves {
    moves: &'static [Move],
    pattern: isize,
    text: isize,
    /// Wave `e` has the shifts `-e..=e`, and so starts at index `e * e`.
    reach: Vec<isize>,
    waves: isize,
}

impl Waves {
    pub(super) fn new(metric: Builtin) -> Self {
        let moves: &[Move] = match metric {
            Builtin::Hamming => &[SUBSTITUTE],
            Builtin::Lcs => &[INSERT, DELETE],
            _ => &[SUBSTITUTE, INSERT, DELETE],
        };
        Waves { moves, pattern: 0, text: 0, reach: Vec::new(), waves: 0 }
    }

    /// Starts again, with this many symbols on each side of the match.
    pub(super) fn reset(&mut self, pattern: usize, text: usize) {
        (self.pattern, self.text, self.waves) = (pattern as isize, text as isize, 0);
        self.reach.clear();
    }

    /// The errors that the next wave stands for.
    pub(super) fn len(&self) -> usize {
        self.waves as usize
    }

    /// Adds a wave and says whether it covers the pattern. `matches` takes offsets from the fixed
    /// point, in the pattern and in the text.
    pub(super) fn advance(
        &mut self,
        work: &mut u64,
        matches: impl Fn(usize, usize) -> bool,
    ) -> bool {
        let errors = self.waves;
        let mut arrived = false;
        for shift in -errors..=errors {
            let end = self.pattern.min(self.text - shift);
            let entry = self.entry(errors, shift).0.min(end);
            let mut at = entry;
            if at < 0 || at + shift < 0 {
                self.reach.push(UNREACHED);
                continue;
            }
            while at < end && matches(at as usize, (at + shift) as usize) {
                at += 1;
            }
            *work += (at - entry) as u64;
            arrived |= at == self.pattern;
            self.reach.push(at);
        }
        *work += 2 * errors as u64 + 1;
        self.waves += 1;
        arrived
    }

    /// The cheapest alignment for each shift so far: fewest errors first, then smallest shift.
    pub(super) fn arrivals(&self) -> impl Iterator<Item = Arrival> {
        // Without substitutions a shift is only visited by every other wave.
        let period = if self.moves.contains(&SUBSTITUTE) { 1 } else { 2 };
        let outwards =
            |errors| (0..=2 * errors).map(|n: isize| if n % 2 == 0 { -n / 2 } else { n / 2 + 1 });
        (0..self.waves)
            .flat_map(move |errors| outwards(errors).map(move |shift| (errors, shift)))
            .filter(move |&(errors, shift)| {
                self.at(errors, shift) == self.pattern
                    && self.at(errors - period, shift) < self.pattern
            })
            .map(|(errors, shift)| Arrival { errors: errors as usize, shift })
    }

    /// Visits the offsets, in the pattern and in the text, that an alignment matches.
    pub(super) fn trace(&self, arrival: Arrival, mut visit: impl FnMut(usize, usize)) {
        let (mut shift, mut end) = (arrival.shift, self.pattern);
        for errors in (0..=arrival.errors as isize).rev() {
            let (entry, (change, used)) = self.entry(errors, shift);
            (entry..end).for_each(|at| visit(at as usize, (at + shift) as usize));
            end = end.min(entry) - used;
            shift -= change;
        }
    }

    fn at(&self, errors: isize, shift: isize) -> isize {
        if shift.abs() > errors {
            return UNREACHED;
        }
        self.reach[(errors * errors + errors + shift) as usize]
    }

    /// How far one more error gets on this shift, and the move that does it.
    fn entry(&self, errors: isize, shift: isize) -> (isize, Move) {
        let mut best = (if errors == 0 { 0 } else { UNREACHED }, (0, 0));
        for &(change, used) in self.moves {
            let reach = self.at(errors - 1, shift - change) + used;
            if reach > best.0 {
                best = (reach, (change, used));
            }
        }
        best
    }
}
