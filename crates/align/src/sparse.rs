//! Matching when few pairs are allowed: the graph falls into components that are solved apart.

use crate::{Error, Matching, Unmatched, min_cost};

/// An allowed pair and its cost.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    /// The row, from 0.
    pub row: usize,
    /// The column, from 0.
    pub column: usize,
    /// What the pair costs.
    pub cost: f64,
}

/// The cheapest matching that uses only `edges`, where each unmatched row and each unmatched
/// column costs `price`. Of repeated edges the cheapest counts.
///
/// Edges that cost twice the price or more are dropped; the time is then cubic in the size of
/// each connected component that remains.
///
/// ```
/// use align::{Edge, min_cost_sparse};
///
/// let edges = [Edge { row: 0, column: 7, cost: 0.1 }, Edge { row: 1, column: 3, cost: 0.9 }];
/// let matching = min_cost_sparse(2, 1_000, &edges, 0.25)?;
/// assert_eq!(matching.partners, [Some(7), None]);
/// # Ok::<(), align::Error>(())
/// ```
pub fn min_cost_sparse(
    rows: usize,
    columns: usize,
    edges: &[Edge],
    price: f64,
) -> Result<Matching, Error> {
    if !price.is_finite() {
        return Err(Error::Price);
    }
    let mut useful = Vec::new();
    for edge @ &Edge { row, column, cost } in edges {
        if row >= rows || column >= columns {
            return Err(Error::Edge { row, column });
        } else if !cost.is_finite() {
            return Err(Error::Cost { row, column });
        } else if cost / 2.0 < price {
            useful.push(*edge);
        }
    }
    let mut partners = vec![None; rows];
    let (mut paid, mut alone) = (0.0, rows + columns);
    for component in split(rows, columns, &mut useful) {
        for edge in solve(component, price)? {
            partners[edge.row] = Some(edge.column);
            paid += edge.cost;
            alone -= 2;
        }
    }
    Ok(Matching { partners, cost: paid + price * alone as f64 })
}

/// Groups the edges by connected component.
fn split(rows: usize, columns: usize, edges: &mut [Edge]) -> impl Iterator<Item = &[Edge]> {
    let mut parents: Vec<usize> = (0..rows + columns).collect();
    let root = |parents: &mut [usize], mut node: usize| {
        while parents[node] != node {
            parents[node] = parents[parents[node]];
            node = parents[node];
        }
        node
    };
    for edge in edges.iter() {
        let (a, b) = (root(&mut parents, edge.row), root(&mut parents, rows + edge.column));
        parents[a.max(b)] = a.min(b);
    }
    let roots: Vec<usize> = (0..rows).map(|row| root(&mut parents, row)).collect();
    edges.sort_by_key(|edge| roots[edge.row]);
    edges.chunk_by(move |a, b| roots[a.row] == roots[b.row])
}

/// The edges that one component keeps.
fn solve(component: &[Edge], price: f64) -> Result<Vec<Edge>, Error> {
    if component.len() == 1 {
        return Ok(component.to_vec());
    }
    let distinct = |end: fn(&Edge) -> usize| {
        let mut ends: Vec<usize> = component.iter().map(end).collect();
        ends.sort_unstable();
        ends.dedup();
        ends
    };
    let (rows, columns) = (distinct(|edge| edge.row), distinct(|edge| edge.column));
    let mut costs = vec![f64::INFINITY; rows.len() * columns.len()];
    for edge in component {
        let row = rows.partition_point(|row| *row < edge.row);
        let column = columns.partition_point(|column| *column < edge.column);
        let cost = &mut costs[row * columns.len() + column];
        *cost = cost.min(edge.cost);
    }
    let cost = |row: usize, column: usize| costs[row * columns.len() + column];
    let allowed = |row, column| Some(cost(row, column)).filter(|cost| cost.is_finite());
    let matching = min_cost(rows.len(), columns.len(), Unmatched::Price(price), allowed)?;
    let edge = |(r, c): (usize, usize)| Edge { row: rows[r], column: columns[c], cost: cost(r, c) };
    Ok(matching.pairs().map(edge).collect())
}
