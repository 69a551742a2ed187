//! Every entry point against the enumeration of all matchings.

use align::{Edge, Error, Matching, Unmatched, max_gain, min_cost, min_cost_sparse};

type Costs = Vec<Vec<Option<f64>>>;

fn cheapest(costs: &[Vec<Option<f64>>], free: &mut [bool], spare: usize, price: f64) -> f64 {
    let Some((row, rest)) = costs.split_first() else {
        return price * free.iter().filter(|free| **free).count() as f64;
    };
    let mut best =
        if spare > 0 { price + cheapest(rest, free, spare - 1, price) } else { f64::INFINITY };
    for (column, cost) in row.iter().enumerate() {
        if let (Some(cost), true) = (cost, free[column]) {
            free[column] = false;
            best = best.min(cost + cheapest(rest, free, spare, price));
            free[column] = true;
        }
    }
    best
}

/// Tables with ties, negative costs and forbidden pairs, at scales from tiny to huge.
fn tables() -> impl Iterator<Item = (usize, usize, f64, Costs)> {
    let mut rng = fastrand::Rng::with_seed(1);
    (0..3_000).map(move |_| {
        let (rows, columns) = (rng.usize(..6), rng.usize(..6));
        let scale = [1.0, 0.1, 1e-300, 1e300][rng.usize(..4)];
        let (forbidden, levels) = (rng.f64() * 0.7, [3, 1_000][rng.usize(..2)]);
        let mut cost = || {
            let level = f64::from(rng.i32(-1..=levels)) / f64::from(levels);
            (rng.f64() > forbidden).then_some(level * scale)
        };
        (rows, columns, scale, (0..rows).map(|_| (0..columns).map(|_| cost()).collect()).collect())
    })
}

fn check(matching: &Matching, costs: &Costs, columns: usize, price: f64, best: f64, scale: f64) {
    let mut taken: Vec<usize> = matching.pairs().map(|(_, column)| column).collect();
    taken.sort_unstable();
    assert!(taken.windows(2).all(|pair| pair[0] != pair[1]));
    let paid: f64 = matching.pairs().map(|(row, column)| costs[row][column].unwrap()).sum();
    let replayed = paid + price * (costs.len() + columns - 2 * taken.len()) as f64;
    for cost in [matching.cost, replayed] {
        assert!((cost - best).abs() <= 1e-9 * scale, "{cost} != {best} for {costs:?}");
    }
}

#[test]
fn complete_matchings_are_cheapest_or_infeasible() {
    for (rows, columns, scale, costs) in tables() {
        let best = cheapest(&costs, &mut vec![true; columns], rows.saturating_sub(columns), 0.0);
        match min_cost(rows, columns, Unmatched::Never, |row, column| costs[row][column]) {
            Ok(matching) => check(&matching, &costs, columns, 0.0, best, scale),
            Err(error) => assert_eq!((error, best), (Error::Infeasible, f64::INFINITY)),
        }
    }
}

#[test]
fn priced_matchings_are_cheapest_dense_and_sparse() {
    for (rows, columns, scale, costs) in tables() {
        let price = 0.3 * scale;
        let best = cheapest(&costs, &mut vec![true; columns], rows, price);
        let cells = (0..rows).flat_map(|row| (0..columns).map(move |column| (row, column)));
        let edges: Vec<Edge> = cells
            .filter_map(|(row, column)| Some(Edge { row, column, cost: costs[row][column]? }))
            .collect();
        let dense = min_cost(rows, columns, Unmatched::Price(price), |r, c| costs[r][c]);
        for matching in [dense, min_cost_sparse(rows, columns, &edges, price)] {
            check(&matching.unwrap(), &costs, columns, price, best, scale);
        }
    }
}

#[test]
fn gains_are_greatest() {
    for (rows, columns, _, costs) in tables().filter(|table| table.2 == 1.0) {
        let gain = |row: usize, column: usize| costs[row][column].map_or(0, |c| (c * 2e9) as i32);
        let losses: Costs = (0..rows)
            .map(|row| (0..columns).map(|column| Some(-f64::from(gain(row, column)))).collect())
            .collect();
        let best = cheapest(&losses, &mut vec![true; columns], rows, 0.0);
        let matching = Matching { partners: max_gain(rows, columns, gain), cost: best };
        assert!(matching.pairs().all(|(row, column)| gain(row, column) > 0));
        check(&matching, &losses, columns, 0.0, best, 0.0);
    }
}

#[test]
fn bad_input_is_an_error() {
    let nan = min_cost(1, 2, Unmatched::Never, |_, column| Some([0.0, f64::NAN][column]));
    assert_eq!(nan, Err(Error::Cost { row: 0, column: 1 }));
    assert_eq!(min_cost(1, 1, Unmatched::Price(f64::INFINITY), |_, _| None), Err(Error::Price));
    let outside = [Edge { row: 2, column: 0, cost: 0.0 }];
    assert_eq!(min_cost_sparse(2, 2, &outside, 1.0), Err(Error::Edge { row: 2, column: 0 }));
}
