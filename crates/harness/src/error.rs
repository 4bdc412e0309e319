//! Why measuring stopped.

use triathlon_core::scan::InputError;

/// Why measuring stopped.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// A strategy or a parser gave a wrong answer or panicked, so its time can't count.
    #[error("on {input}, {fault}")]
    Wrong {
        /// The input's name.
        input: String,
        /// Who was wrong, and how.
        fault: String,
    },
    /// The input is not valid.
    #[error(transparent)]
    Input(#[from] InputError),
    /// There is no strategy to time, for the reason given.
    #[error("nothing to measure: {0}")]
    Nothing(String),
    /// A worker could not be run, or the record could not be saved.
    #[error(transparent)]
    Other(#[from] Box<dyn std::error::Error + Send + Sync>),
}

impl Error {
    /// Inside the crate, these travel in an [`anyhow::Error`].
    pub(crate) fn recover(error: anyhow::Error) -> Self {
        error.downcast().unwrap_or_else(|other: anyhow::Error| Self::Other(other.into()))
    }
}
