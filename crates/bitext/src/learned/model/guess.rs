//! Guesses partners for the tokens that the lexicon cannot explain. This is how it grows: a guess
//! that recurs in other pairs becomes a match, and the rest do no harm.

use super::Model;
use super::encoded::{COARSEST, Keys, Runs};

/// How far around a known link its neighbours are looked for.
const REACH: u32 = 3;
/// The weight of having no partner, against about 1 for all the tokens of the other sentence.
const NO_PARTNER: f32 = 0.05;
/// How much a guess counts, against a link that the lexicon supports.
const TRUST: f32 = 0.7;

/// `cells` holds the probability of each source token and target token, by source token.
pub(crate) fn add_guesses(model: &Model, runs: &Runs, cells: &mut [f32]) {
    let tokens = [0, 1].map(|side| model.texts[side].run(&runs[side]));
    let sizes = tokens.map(<[_]>::len);
    let grid = || (0..sizes[0]).flat_map(|i| (0..sizes[1]).map(move |j| (i, j)));
    let free = margins(cells, sizes)
        .map(|sums| sums.into_iter().map(|sum| (1.0 - sum).max(0.0)).collect::<Vec<_>>());
    let rarities = [0, 1].map(|side| {
        let rarity = |keys: &Keys| model.texts[side].rarity(keys[COARSEST]).sqrt().sqrt();
        tokens[side].iter().map(rarity).collect::<Vec<_>>()
    });

    let anywhere = 1.0 / sizes[1] as f32;
    let mut guesses: Vec<f32> =
        grid().map(|(i, j)| anywhere * model.distortion([i as u32, j as u32], sizes)).collect();
    for ((i, j), &known) in grid().zip(&*cells).filter(|cell| *cell.1 > 0.3) {
        let link = (i as u32, j as u32);
        let around =
            |at: u32, size: usize| at.saturating_sub(REACH)..(at + REACH + 1).min(size as u32);
        for near_i in around(link.0, sizes[0]) {
            for near_j in around(link.1, sizes[1]) {
                let cell = (near_i, near_j);
                let near = model.jumps[0].near(link.min(cell), link.max(cell));
                guesses[near_i as usize * sizes[1] + near_j as usize] += known * near;
            }
        }
    }
    for ((i, j), guess) in grid().zip(&mut guesses) {
        // Common words translate common words, and rare ones rare ones.
        let (a, b) = (rarities[0][i], rarities[1][j]);
        *guess *= free[0][i] * free[1][j] * a.min(b) / a.max(b);
    }
    let sums = margins(&guesses, sizes);
    for (((i, j), guess), cell) in grid().zip(guesses).zip(cells) {
        let share = |side: usize, at: usize| free[side][at] / (sums[side][at] + NO_PARTNER);
        *cell += TRUST * guess * share(0, i).min(share(1, j));
    }
}

/// The sums of the rows, and of the columns.
pub(crate) fn margins(cells: &[f32], sizes: [usize; 2]) -> [Vec<f32>; 2] {
    let mut columns = vec![0.0; sizes[1]];
    for row in cells.chunks(sizes[1]) {
        columns.iter_mut().zip(row).for_each(|(sum, cell)| *sum += cell);
    }
    [cells.chunks(sizes[1]).map(|row| row.iter().sum()).collect(), columns]
}
