//! `latchkey solve`, which prints the most documents that can be taken in each level.

use std::io::Write;
use std::path::PathBuf;

use super::time_limit::TimeLimit;
use super::{Failure, input};
use crate::format::{Diagnostic, counted};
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
    for (answer, number) in answers.into_iter().zip(1..) {
        // The answers after an unproven one are left out too, so that line N is always the answer for level N.
        let documents = answer.map_err(|best| {
            let found = counted(best.score.documents, "document");
            Diagnostic::new(format!("level {number}: the most documents could not be proven in time")).help(format!(
                "a route takes {found}, and `latchkey route` shows it; a longer `--time-limit` may prove the number"
            ))
        })?;
        writeln!(out, "{documents}")?;
    }
    Ok(())
}
