//! How a command ends when it cannot do its work.

use std::io;
use std::process::ExitCode;

use crate::format::Diagnostic;
use crate::host::tell;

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
