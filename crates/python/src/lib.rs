//! The native half of the Python package: conversions around the library crates.
//!
//! Each function takes its keywords from a [`call::Call`], copies its data out of Python, has the
//! call run the libraries on it, and turns the result into [rows](rows::row).

mod call;
mod collection;
mod data;
mod errors;
mod keywords;
mod rows;
mod sentences;
mod streams;
mod strings;
mod terms;
mod values;
mod workers;

use pyo3::prelude::*;

#[pymodule]
mod _native {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        collection::search::{nearest, nearest_table, pairs},
        collection::{Prepared, classify::classify, cluster::cluster, prepare},
        collection::{matrix::cdist, matrix::pdist},
        errors::Note,
        sentences::align,
        streams::{mates, watch},
        strings::pair::{significance, strings_distance, strings_explain},
        strings::{clones::clones, find::find, fit::fit},
        terms::link::{Linker, dedupe, link, link_sample},
        terms::pair::{terms_distance, terms_explain},
        terms::records::{fields, profile},
    };

    #[pymodule_init]
    fn constants(module: &Bound<PyModule>) -> PyResult<()> {
        module.add("VERSION", env!("CARGO_PKG_VERSION"))?;
        module.add("DEFAULT_NEIGHBORS", termdist_analysis::DEFAULT_NEIGHBORS)
    }
}
