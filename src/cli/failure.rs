//! How a command ends when it cannot do its work.

use std::io;
use std::process::ExitCode;

use crate::format::Diagnostic;
use crate::host::tell;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Input(#[from] Diagnostic),
    /// Standard output could not be written. An error about a file is a [`Diagnostic`] that names the file instead.
    #[error("error: cannot write to standard output: {0}")]
    Output(#[from] io::Error),
    #[error("the cause has been told already")]
    Reported,
}

impl Failure {
    pub(super) fn report(self) -> ExitCode {
        match self {
            // A closed pipe is not a failure: its reader, such as `head`, has all that it wanted.
            Self::Output(error) if error.kind() == io::ErrorKind::BrokenPipe => ExitCode::SUCCESS,
            Self::Reported => ExitCode::FAILURE,
            failure => {
                tell(&failure);
                ExitCode::FAILURE
            }
        }
    }
}
