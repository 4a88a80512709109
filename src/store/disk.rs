//! Files on a disk.

use std::fs::{self, File};
pub use std::fs::{canonicalize, create_dir_all, rename};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use etcetera::BaseStrategy;
use walkdir::WalkDir;

/// How the name of a file that is being written begins.
const TEMPORARY: &str = ".latchkey-writing-";

/// `LATCHKEY_HOME`, or else the platform's folder for an application's data.
pub fn home() -> Option<PathBuf> {
    match std::env::var_os("LATCHKEY_HOME").filter(|home| !home.is_empty()) {
        Some(home) => absolute(home.as_ref()).ok(),
        None => Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("latchkey")),
    }
}

/// How to tell the player where a folder is.
pub fn describe(folder: &Path) -> String {
    folder.display().to_string()
}

pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    std::path::absolute(path)
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    fs::remove_file(path)
}

pub fn open(path: &Path) -> io::Result<impl Read + use<>> {
    File::open(path)
}

pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_dir(path: &Path) -> bool {
    path.is_dir()
}

/// Whether the name is taken, if only by a broken link.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// A file's size, and when it was written.
pub fn stamp(path: &Path) -> Option<(u64, Option<SystemTime>)> {
    path.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

/// The files and folders that lie in a folder, in no order.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(if folder == Path::new("") { Path::new(".") } else { folder }).into_iter().flatten();
    entries.flatten().map(|entry| folder.join(entry.file_name())).collect()
}

/// The visible files of a folder and its subfolders, in no order, with whatever among them cannot be looked into.
pub fn files_under(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut files = Vec::new();
    let walk = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    for entry in walk.filter_entry(|entry| super::is_visible(entry.path())) {
        match entry {
            Ok(entry) => files.extend(entry.file_type().is_file().then(|| entry.into_path())),
            // A folder that links to one above it adds nothing.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => match error.path().filter(|at| *at != folder) {
                Some(at) => files.push(at.to_owned()),
                None => return Err(error.into()),
            },
        }
    }
    Ok(files)
}

/// Replaces a file whole or not at all, following a link to it.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let earlier = fs::metadata(&path).ok();
    // A rename would replace it regardless.
    if earlier.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder = Path::new(".").join(path.parent().unwrap_or(&path));
    sweep(&folder);
    let mut temporary = tempfile::Builder::new().prefix(TEMPORARY).make_in(&folder, |path| File::create_new(path))?;
    // The lock tells other games that it is no leftover. Where there are no locks, they leave it alone too.
    _ = temporary.as_file().try_lock();
    // Some file systems have no permissions to keep.
    _ = earlier.map(|metadata| temporary.as_file().set_permissions(metadata.permissions()));
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    temporary.persist(path)?;
    // Windows cannot open a folder, and needs no such step.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Removes what a game that was killed in the middle of a write has left in a folder.
pub fn sweep(folder: &Path) {
    for path in entries(folder) {
        let is_temporary =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(TEMPORARY.as_bytes()));
        if is_temporary && File::open(&path).is_ok_and(|file| file.try_lock().is_ok()) {
            _ = remove_file(&path);
        }
    }
}

/// Overwrites nothing, and leaves nothing behind if it fails.
pub fn create_file(path: &Path, text: &str) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(text.as_bytes());
    written.inspect_err(|_| _ = remove_file(path))
}

/// Keeps out others who lock this file, until the result is dropped.
pub fn lock(path: &Path) -> io::Result<File> {
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    match file.lock() {
        // On a file system without locks, saving at a small risk is better than not saving.
        Err(error) if error.kind() != io::ErrorKind::Unsupported => Err(error),
        _ => Ok(file),
    }
}
