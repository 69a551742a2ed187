#![doc = include_str!("../README.md")]

mod error;
mod excerpt;
pub mod fasta;
mod folder;
mod input;
#[cfg(feature = "json")]
pub mod json;
mod labels;
mod names;
pub mod numeral;
mod position;
mod source;
pub mod table;
#[cfg(all(test, any(feature = "json", feature = "xml")))]
mod testing;
mod text;
pub mod time;
mod value;
#[cfg(feature = "xml")]
pub mod xml;

pub use encoding_rs::Encoding;
pub use error::{Error, Result};
pub use excerpt::without_spans;
pub use input::Input;
pub use labels::LabelOptions;
pub use names::{Name, Names, same_name};
pub use position::{Place, Position, SyntaxError};
pub use source::{Source, extension, is_dash};
pub use text::{Text, TextReader, encoding, lines};
pub use value::{MAX_DEPTH, Value};
