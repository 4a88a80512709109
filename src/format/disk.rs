//! Writing files so that nothing is lost.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

use super::Diagnostic;

/// Replaces a file whole or not at all, following a link to it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
    // A rename would replace it regardless.
    if fs::metadata(&path).is_ok_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(bytes)?;
    file.commit()
}

/// A name as the start of a file's name, safe and short enough on any system.
pub fn file_stem(name: &str) -> String {
    let slug = slug::slugify(name);
    if slug.is_empty() { "level".into() } else { slug.chars().take(100).collect() }
}

/// The first of `name.ron`, `name-2.ron` and so on that is not in `folder`.
pub fn unused_level_path(folder: &Path, name: &str) -> PathBuf {
    let stem = file_stem(name);
    let mut path = folder.join(format!("{stem}.ron"));
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = folder.join(format!("{stem}-{number}.ron"));
    }
    path
}

/// Writes a level's text to a new file in `folder`, named after it, and returns that file.
pub fn write_new_level(folder: &Path, name: &str, text: &str) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let path = unused_level_path(folder, name);
    create_file(&path, text).map(|()| path)
}

/// Overwrites nothing, and leaves nothing behind if it fails.
pub fn create_file(path: &Path, text: &str) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| _ = fs::remove_file(path))
}

pub fn unwritable(path: &Path, error: &io::Error) -> Diagnostic {
    Diagnostic::new(format!("cannot write {}: {error}", path.display()))
}
