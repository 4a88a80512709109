//! Reads the levels and routes that a command is given.

use std::num::NonZeroUsize;
use std::path::Path;

use crate::format::{Diagnostic, Format, Source, link, pack};
use crate::rules::Level;

/// Applies `work` to each level of a file, a pack or standard input (`-`), as it is read.
pub fn map_levels<T>(path: &Path, mut work: impl FnMut(Level) -> T) -> Result<Vec<T>, Diagnostic> {
    let mut results = Vec::new();
    for file in pack::files(path)? {
        for parsed in Source::open(&file)?.levels() {
            results.push(work(parsed?.credited()));
        }
    }
    Ok(results)
}

/// Returns the files of `path` and their number of levels. Each level is checked but not kept: there may be millions.
pub fn checked_sources(path: &Path) -> Result<(Vec<Source>, usize), Diagnostic> {
    let sources: Vec<_> = pack::files(path)?.iter().map(|file| Source::open(file)).collect::<Result<_, _>>()?;
    let count = sources.iter().flat_map(Source::levels).try_fold(0, |count, parsed| parsed.map(|_| count + 1))?;
    Ok((sources, count))
}

/// Returns the level that `--level` picks. The others are read too, so that no error in them goes unreported.
pub fn one_level(path: &Path, number: NonZeroUsize) -> Result<Level, Diagnostic> {
    let (mut count, mut picked) = (0, None);
    map_levels(path, |level| {
        count += 1;
        if count == number.get() {
            picked = Some(level);
        }
    })?;
    picked.ok_or_else(|| no_such_level(path, number, count))
}

pub fn no_such_level(path: &Path, number: NonZeroUsize, count: usize) -> Diagnostic {
    let name = match link::in_place_of(path) {
        Some(_) => "this link".into(),
        None if path == Path::new("-") => "standard input".into(),
        None => path.display().to_string(),
    };
    Diagnostic::new(format!("there is no level {number} in {name}")).help(match count {
        0 => "it holds no levels".into(),
        1 => "it holds one level: leave out `--level`".into(),
        _ => format!("`--level` goes from 1 to {count} here"),
    })
}

/// Returns the text of a route, which is the argument itself, or standard input if the argument is `-`.
pub fn route(argument: &str) -> Result<Source, Diagnostic> {
    if argument == "-" {
        return Source::open(Path::new("-"));
    }
    Ok(Source::new("<moves>", argument.trim_start_matches('\u{feff}').into(), Format::Contest))
}
