//! Stores files on the disk, with atomic writes and with locks between games that run at the same time.

use std::collections::BTreeSet;
use std::fs::{self, File};
pub use std::fs::{canonicalize, create_dir_all};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

use etcetera::BaseStrategy;
use walkdir::WalkDir;

/// The prefix of a temporary file's name. Once no game holds a lock on such a file, [`sweep`] may remove it.
const TEMPORARY: &str = ".latchkey-writing-";

/// The game's data folder: `LATCHKEY_HOME` if that is set, or else `latchkey` in the platform's data folder.
pub fn home() -> Option<PathBuf> {
    match std::env::var_os("LATCHKEY_HOME").filter(|home| !home.is_empty()) {
        Some(home) => absolute(home.as_ref()).ok(),
        None => Some(etcetera::base_strategy::choose_native_strategy().ok()?.data_dir().join("latchkey")),
    }
}

/// Describes a folder's location for a message to the player.
pub fn describe(folder: &Path) -> String {
    folder.display().to_string()
}

pub fn absolute(path: &Path) -> io::Result<PathBuf> {
    std::path::absolute(path)
}

pub fn remove_file(path: &Path) -> io::Result<()> {
    patiently(|| fs::remove_file(path))
}

pub fn remove_if_empty(folder: &Path) {
    _ = fs::remove_dir(folder);
}

pub fn rename(from: &Path, to: &Path) -> io::Result<()> {
    patiently(|| fs::rename(from, to))
}

/// Retries `attempt` while its file is busy. On Windows a virus scanner opens each new file, and for that moment
/// nobody may move, replace or remove it.
fn patiently(attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    const SHARING_VIOLATION: i32 = 32;
    let is_busy = |error: &io::Error| {
        cfg!(windows)
            && (error.kind() == io::ErrorKind::PermissionDenied || error.raw_os_error() == Some(SHARING_VIOLATION))
    };
    retried_while(is_busy, attempt)
}

/// Repeats `attempt` while it fails with an error that `is_busy` accepts, waiting up to half a second in all.
fn retried_while(is_busy: impl Fn(&io::Error) -> bool, mut attempt: impl FnMut() -> io::Result<()>) -> io::Result<()> {
    for pause in [1, 4, 15, 60, 120, 300].map(Duration::from_millis) {
        match attempt() {
            Err(error) if is_busy(&error) => std::thread::sleep(pause),
            outcome => return outcome,
        }
    }
    attempt()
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

/// Whether anything exists at `path`, even a broken symbolic link.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// A file's size, and when it was written.
pub fn stamp(path: &Path) -> Option<(u64, Option<SystemTime>)> {
    path.metadata().ok().map(|metadata| (metadata.len(), metadata.modified().ok()))
}

/// Lists the files and folders directly inside `folder`, unsorted.
pub fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(if folder == Path::new("") { Path::new(".") } else { folder }).into_iter().flatten();
    entries.flatten().map(|entry| folder.join(entry.file_name())).collect()
}

/// Lists the visible files of a folder and its subfolders, unsorted.
/// Entries that cannot be read are listed too, so that the caller can report them.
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

/// Replaces a file completely or not at all. If `path` is a symbolic link, its target is replaced.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = canonicalize(path).unwrap_or_else(|_| path.to_owned());
    let earlier = fs::metadata(&path).ok();
    // Check for a read-only file here, because the rename below would replace it regardless.
    if earlier.as_ref().is_some_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::Error::new(io::ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder = Path::new(".").join(path.parent().unwrap_or(&path));
    // Sweep each folder only once. A sweep lists the folder, so one per write would take quadratic time.
    static SWEPT: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
    if SWEPT.lock().is_ok_and(|mut swept| swept.insert(folder.clone())) {
        sweep(&folder);
    }
    let mut temporary = tempfile::Builder::new().prefix(TEMPORARY).make_in(&folder, |path| File::create_new(path))?;
    // The lock keeps other games from sweeping this file away. Where locks do not work, they never sweep it.
    _ = temporary.as_file().try_lock();
    // Some file systems have no permissions to keep.
    _ = earlier.map(|metadata| temporary.as_file().set_permissions(metadata.permissions()));
    temporary.write_all(bytes)?;
    temporary.as_file().sync_all()?;
    rename(temporary.path(), &path)?;
    temporary.disable_cleanup(true);
    // Windows cannot open a folder, and needs no such step.
    _ = File::open(folder).and_then(|folder| folder.sync_all());
    Ok(())
}

/// Removes the temporary files that a killed game has left in `folder`.
pub fn sweep(folder: &Path) {
    for path in entries(folder) {
        let is_temporary =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(TEMPORARY.as_bytes()));
        if is_temporary && File::open(&path).is_ok_and(|file| file.try_lock().is_ok()) {
            _ = remove_file(&path);
        }
    }
}

/// Writes a new file, and fails if it already exists. A failed write leaves no partial file behind.
pub fn create_file(path: &Path, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let written = File::create_new(path)?.write_all(contents.as_ref());
    written.inspect_err(|_| _ = remove_file(path))
}

/// Locks the file at `path`, so that others who lock it must wait until the result is dropped.
pub fn lock(path: &Path) -> io::Result<File> {
    lock_with(path, File::lock)
}

fn lock_with(path: &Path, lock: impl Fn(&File) -> io::Result<()>) -> io::Result<File> {
    let file = File::options().write(true).create(true).truncate(false).open(path)?;
    // File systems without locks, such as some NFS mounts, each refuse with an error of their own.
    // Saving there at a small risk is better than not saving.
    _ = retried_while(|error| error.kind() == io::ErrorKind::Interrupted, || lock(&file));
    Ok(file)
}

/// Tells other games that a file is in use, until this is dropped or the game is killed.
pub struct Claim {
    marker: PathBuf,
    _lock: File,
}

impl Drop for Claim {
    fn drop(&mut self) {
        _ = remove_file(&self.marker);
    }
}

/// The file whose lock marks `path` as claimed.
/// It is named like a temporary file, so that a sweep removes one that a killed game has left.
fn marker(path: &Path) -> PathBuf {
    path.with_file_name(format!("{TEMPORARY}{}", path.file_name().unwrap_or_default().display()))
}

pub fn claim(path: &Path) -> io::Result<Claim> {
    Ok(Claim { _lock: lock(&marker(path))?, marker: marker(path) })
}

pub fn is_claimed(path: &Path) -> bool {
    File::open(marker(path)).is_ok_and(|file| matches!(file.try_lock_shared(), Err(fs::TryLockError::WouldBlock)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_file_system_that_has_no_locks_is_saved_on_all_the_same() {
        const NO_LOCKS_AVAILABLE: i32 = 37;
        let folder = tempfile::tempdir().unwrap();
        let refuse = |_: &File| Err(io::Error::from_raw_os_error(NO_LOCKS_AVAILABLE));
        assert!(lock_with(&folder.path().join("lock"), refuse).is_ok());
        assert!(lock_with(&folder.path().join("missing/lock"), refuse).is_err());
    }

    #[test]
    fn a_busy_file_is_tried_again_and_any_other_failure_is_not() {
        let attempts = |kind: io::ErrorKind| {
            let mut count = 0;
            let outcome = retried_while(
                |error| error.kind() == io::ErrorKind::PermissionDenied,
                || {
                    count += 1;
                    if count < 3 { Err(kind.into()) } else { Ok(()) }
                },
            );
            (outcome.is_ok(), count)
        };
        assert_eq!([io::ErrorKind::PermissionDenied, io::ErrorKind::NotFound].map(attempts), [(true, 3), (false, 1)]);
    }
}
