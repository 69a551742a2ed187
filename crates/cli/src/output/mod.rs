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

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error.chain().filter_map(|cause| cause.downcast_ref::<std::io::Error>());
    causes.any(|cause| cause.kind() == std::io::ErrorKind::BrokenPipe)
}
