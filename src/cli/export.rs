//! `latchkey export`.

use std::io::Write;
use std::path::PathBuf;

use super::{Failure, input};
use crate::format::contest_case;

/// Print levels as one contest file, which keeps their plans and starting keys
#[derive(Debug, clap::Args)]
#[command(after_help = "Examples:\n  latchkey export my-pack > cases.txt\n  latchkey export bank.ron vault.ron")]
pub struct Arguments {
    /// RON levels, contest files or packs; `-` is standard input
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let mut cases = Vec::new();
    for path in &arguments.paths {
        cases.extend(input::map_levels(path, |level| contest_case(&level))?);
    }
    writeln!(out, "{}", cases.len())?;
    Ok(cases.iter().try_for_each(|case| out.write_all(case.as_bytes()))?)
}
