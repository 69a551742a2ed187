//! Why a file could not be read.

use std::io;

use crate::SyntaxError;

/// A file that cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The source failed, or its bytes are not text.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A text breaks its format's rules or a stated limit.
    #[error(transparent)]
    Syntax(#[from] SyntaxError),
    /// A file does not hold what was asked of it. The message names the file and what to do.
    #[error("{0}")]
    Invalid(String),
}

/// The result of reading.
pub type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    /// Puts `place`, such as a file's name, in front. A source's own errors name it already.
    #[must_use]
    pub fn at(self, place: impl std::fmt::Display) -> Self {
        match self {
            Self::Io(_) => self,
            Self::Syntax(error) => Self::Invalid(format!("{place}, {error}")),
            Self::Invalid(message) => Self::Invalid(format!("{place}: {message}")),
        }
    }

    pub(crate) fn io(doing: &str, name: &str, error: &io::Error) -> io::Error {
        io::Error::new(error.kind(), format!("cannot {doing} {name}: {error}"))
    }
}

/// Returns an [`Error::Invalid`] with a formatted message, as any error type that can hold one.
#[macro_export]
macro_rules! refuse {
    ($($message:tt)*) => {
        return Err($crate::Error::Invalid(format!($($message)*)).into())
    };
}

/// Calls [`refuse!`] unless a condition holds.
#[macro_export]
macro_rules! require {
    ($holds:expr, $($message:tt)*) => {
        let true = ($holds) else { $crate::refuse!($($message)*) };
    };
}
