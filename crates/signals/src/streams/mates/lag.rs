//! Counts which symbols of two streams occur together, to find the lag between them.

use super::alphabet::{Alphabet, View};
use crate::streams::{Options, Recording, Symbols};

/// One stream under one view.
pub(crate) struct Spelling {
    pub view: View,
    pub alphabet: Alphabet,
    pub string: Vec<u8>,
}

impl Spelling {
    /// The stream under each of the options' views.
    pub fn all(recording: &Recording, stream: usize, options: &Options) -> Vec<Self> {
        let (values, kind) = (&recording.columns[stream], recording.streams[stream].kind);
        let spell = |&view| {
            // Beside the coarse levels of equal width, fine ones can follow a law with many turns.
            let fine = options.symbols == Symbols::Auto && view == View::Quantiles;
            let alphabet = Alphabet::learn(values, kind, view, options.bins << u8::from(fine));
            Self { view, string: alphabet.spell(values), alphabet }
        };
        options.symbols.views().iter().map(spell).collect()
    }
}

/// How much more often than by chance each pair of a table occurs, as a share of all pairs.
#[derive(Default)]
pub(crate) struct Excess {
    /// Row by row.
    cells: Vec<f64>,
    column_sums: Vec<u32>,
}

impl Excess {
    pub fn measure(&mut self, counts: &[u32], columns: usize) -> &[f64] {
        self.column_sums.clear();
        self.column_sums.resize(columns, 0);
        for row in counts.chunks(columns) {
            self.column_sums.iter_mut().zip(row).for_each(|(sum, count)| *sum += count);
        }
        let each = 1.0 / f64::from(self.column_sums.iter().sum::<u32>().max(1));
        self.cells.clear();
        for row in counts.chunks(columns) {
            let share = f64::from(row.iter().sum::<u32>()) * each;
            let excess =
                |(&count, &sum): (&u32, &u32)| (f64::from(count) - share * f64::from(sum)) * each;
            self.cells.extend(row.iter().zip(&self.column_sums).map(excess));
        }
        &self.cells
    }
}

/// For each lag from `-most` to `most`, how far `right` that much later is from independent of
/// `left`, judged on about `samples` steps.
pub(crate) fn dependence(
    left: &Spelling,
    right: &Spelling,
    most: usize,
    samples: usize,
) -> Vec<f64> {
    let (steps, columns) = (left.string.len(), right.alphabet.len());
    let cells = left.alphabet.len() * columns;
    let mut counts = vec![0; (2 * most + 1) * cells];
    let stride = steps.div_ceil(samples);
    for block in 0..steps / stride {
        // An even stride could fall in with a stream's own period.
        let step = block * stride + (block * 7919 + block / 7) % stride;
        let row = usize::from(left.string[step]);
        if row >= left.alphabet.len() {
            continue;
        }
        let partners = &right.string[step.saturating_sub(most)..steps.min(step + most + 1)];
        let tables = counts.chunks_exact_mut(cells).skip(most.saturating_sub(step));
        for (table, &column) in tables.zip(partners) {
            if usize::from(column) < columns {
                table[row * columns + usize::from(column)] += 1;
            }
        }
    }
    let mut excess = Excess::default();
    counts
        .chunks(cells)
        .map(|table| excess.measure(table, columns).iter().map(|cell| cell.abs()).sum())
        .collect()
}

/// The steps by which `right` follows `left`. All views add up, so that changes, whose peak is
/// sharp, settle it where they can.
pub(crate) fn best_lag(left: &[Spelling], right: &[Spelling], most: usize) -> isize {
    let mut total = vec![0.0; 2 * most + 1];
    for (left, right) in left.iter().zip(right) {
        let view = dependence(left, right, most, 2048);
        total.iter_mut().zip(view).for_each(|(total, part)| *total += part);
    }
    // A cycle repeats its peak, so a longer lag has to be a little better than a shorter one.
    let merit = |lag: isize| {
        total[most.wrapping_add_signed(lag)] * (1.0 - 2e-4 * lag.abs().min(500) as f64)
    };
    let lags = (1..=most as isize).flat_map(|lag| [lag, -lag]);
    lags.fold(0, |best, lag| if merit(lag) > merit(best) { lag } else { best })
}
