//! `latchkey solve`.

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, input};
use crate::solver::most_documents;

/// Print the most documents that can be taken, one number a level
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  latchkey solve vault.ron\n  latchkey solve < cases.txt")]
pub struct Arguments {
    /// A RON level, a contest file or a pack; `-` is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    for documents in input::map_levels(&arguments.file, |level| most_documents(&level))? {
        writeln!(out, "{documents}")?;
    }
    Ok(())
}
