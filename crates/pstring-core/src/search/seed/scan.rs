//! Finds where pieces of the left string lie in the right one, without knowing the schema.
//!
//! Where two strings line up, the same pairs of symbols keep meeting. Counting those repeats in a
//! narrow band needs no names, so it can be slid along the whole of the right string.

use super::Stretch;
use crate::Symbol;
use crate::search::Problem;

/// The rows of a piece. More would drift out of the band.
const PIECE: usize = 192;
const PIECES: usize = 4;
/// The band's diagonals; it moves on by half of this.
const WIDTH: usize = 6;
/// The stretches that are returned.
const KEPT: usize = 4;
/// The work for each row of a piece and each column that it is slid over.
const CELL: usize = 4;

/// The likeliest stretches, the best first. If `allowed` work cannot cover the right string, each
/// piece is tried near its own place alone.
pub(super) fn best_offsets(problem: &Problem, allowed: u64, work: &mut u64) -> Vec<Stretch> {
    let (left, right) = (&problem.left.symbols, &problem.right.symbols);
    let length = left.len().min(PIECE);
    let pieces = (2 * left.len() / length - 1).min(PIECES);
    // The right string is read as a ring, so a piece may hang over either end.
    let ring: Vec<_> = right.iter().cycle().take(right.len() + length + WIDTH).copied().collect();
    let mut peaks = Vec::new();
    for piece in 0..pieces {
        let top = (left.len() - length) * (2 * piece + 1) / (2 * pieces);
        let mut band = Band::new(&left[top..top + length], problem.right.alphabet_len());
        let reach = (allowed / (CELL * length * pieces) as u64).min(right.len() as u64) as usize;
        let first = top.saturating_sub(reach / 2).min(right.len() - reach);
        let starts = first..first + reach;
        *work += (CELL * length * reach) as u64;
        let starts: Vec<_> = starts.step_by(WIDTH / 2).collect();
        let scores: Vec<_> = starts.iter().map(|at| band.score(&ring[*at..])).collect();
        for (index, (&start, &score)) in starts.iter().zip(&scores).enumerate() {
            let around = &scores[index.saturating_sub(1)..scores.len().min(index + 2)];
            if around.iter().all(|other| *other <= score) {
                let wraps = 2 * start + length > 2 * right.len();
                let column =
                    (start + WIDTH / 2) as isize - if wraps { right.len() as isize } else { 0 };
                peaks.push((score, Stretch::level(top..top + length, column - top as isize, 0.25)));
            }
        }
    }
    peaks.sort_by(|a, b| b.0.total_cmp(&a.0));
    peaks.into_iter().take(KEPT).map(|(_, stretch)| stretch).collect()
}

struct Band {
    /// The rows of each left symbol that occurs more than once.
    repeats: Vec<Vec<usize>>,
    rows: usize,
    in_window: Vec<f32>,
    met: Vec<f32>,
}

impl Band {
    fn new(piece: &[Symbol], right_symbols: usize) -> Self {
        let mut rows: Vec<_> = (0..piece.len()).collect();
        rows.sort_by_key(|row| piece[*row]);
        let by_symbol = rows.chunk_by(|a, b| piece[*a] == piece[*b]);
        let repeats = by_symbol.filter(|rows| rows.len() > 1).map(<[_]>::to_vec).collect();
        let zeros = vec![0.0; right_symbols];
        Self { repeats, rows: piece.len(), in_window: zeros.clone(), met: zeros }
    }

    /// Repeated meetings, each weighed by the rarity of its two symbols: a chi-squared statistic.
    fn score(&mut self, right: &[Symbol]) -> f32 {
        let window = &right[..self.rows + WIDTH];
        window.iter().for_each(|&b| self.in_window[b as usize] += 1.0);
        let rarity: Vec<_> = window.iter().map(|&b| 1.0 / self.in_window[b as usize]).collect();
        window.iter().for_each(|&b| self.in_window[b as usize] = 0.0);
        let mut score = 0.0;
        for rows in &self.repeats {
            let mut sums = [0.0; WIDTH];
            for &row in rows {
                let (symbols, rarity) = (&window[row..][..WIDTH], &rarity[row..][..WIDTH]);
                for (sum, &b) in sums.iter_mut().zip(symbols) {
                    *sum += self.met[b as usize];
                }
                symbols.iter().zip(rarity).for_each(|(&b, it)| self.met[b as usize] += it);
            }
            score += sums.iter().sum::<f32>() / rows.len() as f32;
            if self.met.len() <= 64 {
                self.met.fill(0.0);
            } else {
                let met = rows.iter().flat_map(|&row| &window[row..][..WIDTH]);
                met.for_each(|&b| self.met[b as usize] = 0.0);
            }
        }
        score
    }
}
