//! From documents to terms. The [`store`] keeps documents as they were read; a [`survey`] of it
//! gives the [`profile`]; that and the user's rules give a [`plan`] for each path; and [`flatten`]
//! follows the plan to turn each document into a term of the forest.

mod describe;
pub(crate) mod filled;
pub(crate) mod flatten;
mod heads;
mod infer;
mod keys;
pub(crate) mod leaf;
mod path_plan;
pub(crate) mod plan;
pub(crate) mod profile;
pub(crate) mod store;
pub(crate) mod summary;
pub(crate) mod survey;
mod tally;
mod tape;

/// The key of the text that an XML element has beside its attributes and children.
pub(crate) const OWN_TEXT: &str = "#text";
