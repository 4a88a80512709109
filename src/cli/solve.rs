//! `latchkey solve`, which prints the most documents that can be taken in each level.

use std::io::Write;
use std::path::PathBuf;

use super::time_limit::TimeLimit;
use super::{Failure, input};
use crate::host::tell;
use crate::solver::most_documents_by;

/// Print the most documents that can be taken, one number a level
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  latchkey solve vault.ron\n  latchkey solve < cases.txt")]
pub struct Arguments {
    /// A level in any format, or a pack; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    time_limit: TimeLimit,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let answers =
        input::map_levels(&arguments.file, |level| most_documents_by(&level, arguments.time_limit.per_level))?;
    for ((documents, is_proven), number) in answers.into_iter().zip(1..) {
        writeln!(out, "{documents}")?;
        if !is_proven {
            tell(&format_args!("warning: level {number}: {documents} is the most found in time, and is not proven"));
        }
    }
    Ok(())
}
