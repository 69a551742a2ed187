use super::*;

/// The sum over all walks from a state to the end, straight from the definition.
fn walks(lattice: &Lattice, priors: &Priors, row: usize, column: Option<usize>) -> f64 {
    let band = lattice.band;
    let outside =
        |row: usize| if row == band.rows() { 1.0 } else { walks(lattice, priors, row, None) };
    let Some(column) = column else {
        let enter = |(column, _)| {
            lattice.entering([row, column]) * walks(lattice, priors, row, Some(column))
        };
        return outside(row + 1) + band.row(row).map(enter).sum::<f64>();
    };
    let mut sum = lattice.leaving([row, column], priors) * outside(row + 1);
    for (later, (end, point)) in
        (row..band.rows()).flat_map(|it| band.row(it).map(move |point| (it, point)))
    {
        lattice.each_step([later, end], point, |from, step, _, odds| {
            if Some(from) == band.point([row, column]) {
                sum += priors.0[step] * odds * walks(lattice, priors, later, Some(end));
            }
        });
    }
    sum
}

#[test]
fn the_passes_equal_a_sum_over_all_walks() {
    let mut rng = fastrand::Rng::with_seed(1);
    let (priors, borders) = (Priors::usual(), [0, 1].map(|_| vec![true, false, false, true]));
    for _ in 0..20 {
        let band = Band::new(4, (0..4).map(|row| (row, rng.usize(..2)..rng.usize(3..5))).collect());
        let mut edges = Edges::default();
        for (row, (column, _)) in (0..4).flat_map(|it| band.row(it).map(move |point| (it, point))) {
            for (shape, [down, across]) in
                (0..).zip(SHAPES).filter(|(_, it)| it[0] <= row && it[1] <= column)
            {
                if let Some(from) = band.point([row - down, column - across]) {
                    let (words, odds) =
                        (edges.edges.len() as i16, libm::exp(20.0 * rng.f64() - 5.0));
                    edges.push(Edge { from: from as u32, shape, words, odds });
                }
            }
            edges.end_point();
        }
        let total = |edges: &Edges| {
            walks(
                &Lattice { band: &band, edges, borders: &borders, documents: 1 },
                &priors,
                0,
                None,
            )
        };
        let found = Lattice { band: &band, edges: &edges, borders: &borders, documents: 1 }
            .posteriors(&priors, 0.0);
        let all = total(&edges);
        assert!((found.log_odds - all.ln()).abs() < 1e-9);
        for bead in found.beads {
            // `words` holds the edge's number.
            let odds = std::mem::take(&mut edges.edges[bead.words as usize].odds);
            assert!((bead.probability - (1.0 - total(&edges) / all)).abs() < 1e-5);
            edges.edges[bead.words as usize].odds = odds;
        }
    }
}
