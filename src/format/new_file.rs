//! Chooses names for new level files, and writes them without overwriting anything.

use std::io;
use std::path::{Path, PathBuf};

#[cfg(not(target_family = "wasm"))]
use slug::slugify;

use super::Diagnostic;
use crate::store;

/// Turns a name into a file name, without extension, that is safe and short enough on any system.
pub fn file_stem(name: &str) -> String {
    let slug = slugify(name);
    if slug.is_empty() { "level".into() } else { slug.chars().take(100).collect() }
}

/// Joins a name's words with hyphens. The browser build does without the `slug` crate, whose tables for spelling every
/// script in Latin letters would be downloaded even if nothing called them.
#[cfg(target_family = "wasm")]
fn slugify(name: &str) -> String {
    Vec::from_iter(name.split(|it: char| !it.is_alphanumeric()).filter(|it| !it.is_empty())).join("-").to_lowercase()
}

/// The candidate paths for a new file: `name.ron`, `name-2.ron` and so on.
fn numbered_paths(folder: &Path, name: &str, extension: &str) -> impl Iterator<Item = PathBuf> {
    let stem = file_stem(name);
    (1_u64..).map(move |n| {
        folder.join(if n == 1 { format!("{stem}.{extension}") } else { format!("{stem}-{n}.{extension}") })
    })
}

pub fn unused_level_path(folder: &Path, name: &str) -> PathBuf {
    unused_path(folder, name, "ron")
}

pub fn unused_path(folder: &Path, name: &str, extension: &str) -> PathBuf {
    numbered_paths(folder, name, extension).find(|path| !store::exists(path)).unwrap_or_default()
}

/// Writes a level's text to a new file in `folder` that is named after the level, and returns its path.
pub fn write_new_level(folder: &Path, name: &str, text: &str) -> io::Result<PathBuf> {
    store::create_dir_all(folder)?;
    let path = unused_level_path(folder, name);
    store::create_file(&path, text).map(|()| path)
}

/// Works like [`write_new_level`], but reuses a file of this name, numbered or not, that already holds `text`.
pub fn write_level_once(folder: &Path, name: &str, text: &str) -> io::Result<PathBuf> {
    let mut taken = numbered_paths(folder, name, "ron").take_while(|path| store::exists(path));
    let kept = taken.find(|path| store::read(path).is_ok_and(|bytes| bytes == text.as_bytes()));
    kept.map_or_else(|| write_new_level(folder, name, text), Ok)
}

pub fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot write {}: {error}", path.display()))
}
