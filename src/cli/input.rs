//! The levels that a command is given.

use std::path::Path;

use crate::format::{Diagnostic, Source, pack};
use crate::rules::Level;

/// Applies `work` to each level of a file, a pack or standard input (`-`), as it is read.
pub fn map_levels<T>(path: &Path, mut work: impl FnMut(Level) -> T) -> Result<Vec<T>, Diagnostic> {
    let mut results = Vec::new();
    for file in pack::files(path)? {
        for parsed in Source::open(&file)?.levels() {
            results.push(work(parsed?.level));
        }
    }
    Ok(results)
}
