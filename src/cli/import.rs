//! `latchkey import`.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{Failure, input};
use crate::format::{Diagnostic, ron_text};

/// Leaves room for the number and the extension within any system's limit on a file's name.
const LONGEST_STEM: usize = 100;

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
    let (stem, digits) = (stem(&arguments.file), texts.len().to_string().len());
    let paths: Vec<_> = (1..=texts.len()).map(|n| arguments.dir.join(format!("{stem}-{n:0digits$}.ron"))).collect();
    if let Some(taken) = paths.iter().find(|path| path.symlink_metadata().is_ok()) {
        return Err(Diagnostic::new(format!("{} exists already, so nothing was imported", taken.display()))
            .mend("import into another folder, or move that file away")
            .into());
    }
    fs::create_dir_all(&arguments.dir).map_err(|error| unwritable(&arguments.dir, &error))?;
    create_all(&paths, &texts)?;
    Ok(paths.iter().try_for_each(|path| writeln!(out, "{}", path.display()))?)
}

fn stem(file: &Path) -> String {
    let slug = slug::slugify(file.file_stem().unwrap_or_default().to_string_lossy());
    if slug.is_empty() { "level".into() } else { slug.chars().take(LONGEST_STEM).collect() }
}

/// All or none, so that the same command can be tried again after a full disk.
fn create_all(paths: &[PathBuf], texts: &[String]) -> Result<(), Diagnostic> {
    let mut created = 0;
    for (path, text) in paths.iter().zip(texts) {
        let file = File::create_new(path).inspect(|_| created += 1);
        if let Err(error) = file.and_then(|mut file| file.write_all(text.as_bytes())) {
            paths[..created].iter().for_each(|path| drop(fs::remove_file(path)));
            return Err(unwritable(path, &error));
        }
    }
    Ok(())
}

fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot write {}: {error}", path.display()))
}
