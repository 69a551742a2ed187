//! Files of records in any format, read as the command reads them.
//!
//! ```
//! use termdist_core::Options;
//! use termdist_core::load::{Input, LoadOptions, Loader, Source};
//!
//! let (options, input) = (LoadOptions::default().with_id("sku"), Input::new());
//! let mut loader = Loader::new(&options, &input);
//! loader.read_source(Source::new("shop.csv", &b"SKU;fuel\nK1;gas\nK2;wood\n"[..]))?;
//! let shop = loader.finish()?;
//! assert_eq!(shop.names.get(1).to_string(), "K2");
//! assert_eq!(shop.prepare(&Options::default(), &input)?.distance(0, 1), 0.125);
//! # Ok::<(), termdist_core::read::Error>(())
//! ```

mod clauses;
mod documents;
mod folder;
mod format;
mod loaded;
mod loader;
mod options;
mod pair;

pub use format::Format;
pub use loaded::{Loaded, Original};
pub use loader::Loader;
pub use options::LoadOptions;
pub use pair::{Operand, pair};
pub use termdist_io::{Input, LabelOptions, Name, Names, Source};

use std::path::Path;

/// The records of a file, a folder or `-`, and after them those of `queries`.
pub fn records(
    path: impl AsRef<Path>,
    queries: Option<&Path>,
    options: &LoadOptions,
    input: &Input,
) -> termdist_io::Result<Loaded> {
    let mut loader = Loader::new(options, input);
    loader.read(path)?;
    if let Some(queries) = queries {
        loader.begin_queries();
        loader.read(queries)?;
    }
    loader.finish()
}
