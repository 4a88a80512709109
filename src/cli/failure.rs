//! How a command ends when it cannot do its work.

use std::io::{self, Write};
use std::process::ExitCode;

use crate::format::Diagnostic;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] Diagnostic),
    /// From writing results. Errors about files become a [`Diagnostic`] that names the file.
    #[error("error: cannot write to standard output: {0}")]
    Output(#[from] io::Error),
    #[error("the cause has been told already")]
    Reported,
}

impl Failure {
    pub(super) fn report(self) -> ExitCode {
        match self {
            // Whoever reads the pipe has all that they wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            Self::Reported => ExitCode::FAILURE,
            failure => {
                tell(&failure);
                ExitCode::FAILURE
            }
        }
    }
}

/// Writes a message to standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn tell(message: &impl std::fmt::Display) {
    let _ = writeln!(io::stderr(), "{message}");
}
