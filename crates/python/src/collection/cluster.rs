//! `cluster`.

use anyhow::Result;
use pyo3::prelude::*;
use pyo3::types::PyDict;
use termdist_analysis::{
    self as analysis, ClusterOptions, Partition, Progress, Space, TABULATED, group_within, matrix,
    medoid,
};
use termdist_io::Input;

use super::analyse;
use crate::call::Call;
use crate::errors::invalid;
use crate::rows::{Rows, row, rows};

#[pyfunction]
pub fn cluster<'py>(
    kind: &str,
    items: &Bound<'py, PyAny>,
    options: &Bound<'py, PyDict>,
) -> PyResult<Rows<'py>> {
    let (py, mut call) = (items.py(), Call::new(options)?);
    let (method, clusters) = (call.parsed("method")?, call.get("clusters")?);
    let (within, is_summary) = (call.get("within")?, call.flag("summary")?);
    if within.is_some() && (method.is_some() || clusters.is_some()) {
        return Err(invalid("`within` goes with neither `clusters` nor `method`"));
    }
    let options = ClusterOptions { method: method.unwrap_or_default(), clusters };
    let (items, (partition, medoids)) =
        analyse(kind, (items, None), call, move |items, input, progress| match within {
            Some(radius) => {
                Ok(with_medoids(group_within(items.space(), radius, progress)?, items.space()))
            }
            None => by_method(items.space(), &options, input, progress),
        })?;
    if is_summary {
        let clusters = partition.members().into_iter().zip(medoids).enumerate();
        return rows(py, clusters, |(cluster, (members, medoid))| {
            let (size, template) = (members.len(), items.template(&members, medoid));
            Ok(row!(py, { cluster, size, medoid: items.name(py, medoid)?, template }))
        });
    }
    rows(py, partition.labels().iter().enumerate(), |(item, &cluster)| {
        let (record, medoid) = (items.name(py, item)?, items.name(py, medoids[cluster])?);
        Ok(row!(py, { record, cluster, medoid }))
    })
}

fn by_method(
    space: &dyn Space,
    options: &ClusterOptions,
    input: &Input,
    progress: Progress,
) -> Result<(Partition, Vec<usize>)> {
    options.check(space.len())?;
    // A matrix spares computing distances again for the medoids.
    let table = (space.len() <= TABULATED).then(|| matrix(space, progress)).transpose()?;
    let space = table.as_ref().map_or(space, |table| table);
    let found = analysis::cluster(space, options, progress)?;
    if let Some(size) = found.sample {
        input.note(format!("a sample of {size} was clustered, and the others joined its clusters"));
    }
    Ok(with_medoids(found.partition, space))
}

fn with_medoids(partition: Partition, space: &dyn Space) -> (Partition, Vec<usize>) {
    let medoids = partition.members().iter().filter_map(|it| medoid(space, it)).collect();
    (partition, medoids)
}
