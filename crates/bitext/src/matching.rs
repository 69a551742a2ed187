//! Chooses one partner at most for each sentence.

use align::{Edge, min_cost_sparse};

/// A source and a target sentence, and their score between 0 and 1.
pub(crate) type Scored = ([usize; 2], f64);

/// The matching whose scores exceed `floor` by the most in all, by source. `candidates` are sorted
/// by source and then by target.
///
/// Only a candidate that is the first choice of one of its sentences takes part, which keeps the
/// graph in small components.
pub(crate) fn best_matching(candidates: &[Scored], sizes: [usize; 2], floor: f64) -> Vec<Scored> {
    let mut choices = sizes.map(|size| vec![None::<&Scored>; size]);
    for candidate in candidates {
        for (choices, sentence) in choices.iter_mut().zip(candidate.0) {
            if choices[sentence].is_none_or(|choice| choice.1 < candidate.1) {
                choices[sentence] = Some(candidate);
            }
        }
    }
    let edge = |&([row, column], score): &Scored| Edge { row, column, cost: 1.0 - score };
    let edges: Vec<Edge> = choices.into_iter().flatten().flatten().map(edge).collect();
    let matching = min_cost_sparse(sizes[0], sizes[1], &edges, (1.0 - floor) / 2.0)
        .expect("scores are finite, and sentences are in range");
    let find = |(row, column)| candidates[candidates.partition_point(|c| c.0 < [row, column])];
    matching.pairs().map(find).collect()
}
