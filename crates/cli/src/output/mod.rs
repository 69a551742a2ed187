//! Results on standard output or in files, and messages on standard error.

mod format;
pub mod npy;
mod pending;
mod rounding;
mod sink;
mod table;
mod terminal;

pub use format::Format;
pub use pending::destination;
pub use rounding::rounded;
pub use sink::{Output, is_device};
pub use table::{Cell, Table};
pub use terminal::{complain, file_name, note, printable, shorten};
