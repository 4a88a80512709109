//! `latchkey import`, which turns each case of a contest file into a RON level file.

use std::fs;
use std::io::Write;
use std::path::PathBuf;

use super::{Failure, input};
use crate::format::{Diagnostic, file_stem, link, ron_text, unwritable};
use crate::store::create_file;

/// Turn each case of a contest file into a RON level, and print the new files' names
#[derive(Debug, clap::Args)]
#[command(after_help = "Nothing is overwritten: if one of the files exists, none is written.\n\n\
    Example:\n  latchkey import cases.txt my-pack")]
pub struct Arguments {
    /// A contest file; `-` is standard input
    file: PathBuf,
    /// The folder for the levels, created if need be
    dir: PathBuf,
}

pub fn run(arguments: &Arguments, out: &mut impl Write) -> Result<(), Failure> {
    let texts = input::map_levels(&arguments.file, |level| ron_text(&level))?;
    let stem = match link::in_place_of(&arguments.file) {
        Some(_) => link::NAME.into(),
        None => file_stem(&arguments.file.file_stem().unwrap_or_default().to_string_lossy()),
    };
    let digits = texts.len().to_string().len();
    let paths: Vec<_> = (1..=texts.len()).map(|n| arguments.dir.join(format!("{stem}-{n:0digits$}.ron"))).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Diagnostic::new(format!("{} exists already, so nothing was imported", taken.display()))
            .help("import into another folder, or move that file away")
            .into());
    }
    fs::create_dir_all(&arguments.dir).map_err(|error| unwritable(&arguments.dir, &error))?;
    create_all(&paths, &texts)?;
    Ok(paths.iter().try_for_each(|path| writeln!(out, "{}", path.display()))?)
}

/// Creates all the files or none, so that the same command can be tried again after an error such as a full disk.
fn create_all(paths: &[PathBuf], texts: &[String]) -> Result<(), Diagnostic> {
    for (created, (path, text)) in paths.iter().zip(texts).enumerate() {
        if let Err(error) = create_file(path, text) {
            paths[..created].iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(unwritable(path, &error));
        }
    }
    Ok(())
}
