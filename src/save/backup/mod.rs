//! The backup file, which holds all of a player's saved data and levels so that they can move to another machine.

mod export;
mod import;

#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::io::Read;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::import::Imported;
use super::version::{self, Saved, Unreadable, contents};
use crate::format::Diagnostic;
use crate::store;

/// A backup's size limit. Export and import share it, so any export can be imported. `web/files.js` repeats it.
const MOST_MIB: u64 = 512;
const MOST_BYTES: u64 = MOST_MIB << 20;

/// The contents of a backup. Most parts are the text of a saved file, which carries its own version.
/// Paths inside the levels folder are stored relative to it.
#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Backup {
    /// This map and the next four are keyed by level id.
    records: BTreeMap<String, String>,
    rivals: BTreeMap<String, String>,
    runs: BTreeMap<String, String>,
    other_runs: BTreeMap<String, String>,
    watched: BTreeMap<String, String>,
    drafts: Vec<String>,
    dailies: Option<String>,
    bookmark: Option<String>,
    settings: Option<String>,
    /// The files in the player's levels folder that are UTF-8 text, keyed by their paths in that folder.
    levels: BTreeMap<String, String>,
    /// The other files in the levels folder, in Base64.
    other_levels: BTreeMap<String, String>,
    /// The saved files that are damaged or from a newer version, in Base64, keyed by their names.
    unreadable: BTreeMap<String, String>,
}

impl Saved for Backup {
    /// Version 1 had no `drafts`, `other_levels` or `unreadable`.
    const VERSION: u32 = 2;

    fn migrate(version: u32, text: &str) -> Option<Self> {
        contents(text).filter(|_| version == 1)
    }
}

/// Whether a file that begins with these bytes is meant as a backup rather than as a level.
pub fn is_backup(bytes: &[u8]) -> bool {
    version::is_saved_file(&encoding_rs::UTF_8.decode(&bytes[..bytes.len().min(BackupFile::HEAD_BYTES)]).0)
}

/// A backup that has been read, and can be imported.
pub struct BackupFile(Backup);

impl BackupFile {
    /// How many bytes at the start of a file are examined to tell a backup from a level file.
    const HEAD_BYTES: usize = 256;

    pub fn is_at(path: &Path) -> bool {
        read_up_to(path, Self::HEAD_BYTES as u64).is_ok_and(|head| is_backup(&head))
    }

    pub fn open(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.display().to_string();
        if Self::is_at(path) && store::stamp(path).is_some_and(|(size, _)| size > MOST_BYTES) {
            return Err(too_large(&name));
        }
        Self::decode(&name, &read_up_to(path, if Self::is_at(path) { MOST_BYTES + 1 } else { 1 })?)
    }

    pub fn decode(name: &str, bytes: &[u8]) -> Result<Self, Diagnostic> {
        if !is_backup(bytes) {
            return Err(Diagnostic::new(format!("{name} is not a Latchkey backup")));
        }
        if bytes.len() as u64 > MOST_BYTES {
            return Err(too_large(name));
        }
        version::read(&encoding_rs::UTF_8.decode(bytes).0).map(Self).map_err(|why| match why {
            Unreadable::Newer => Diagnostic::new(format!("{name} is from a newer Latchkey")),
            Unreadable::Damaged => Diagnostic::new(format!("{name} is not a Latchkey backup, or is not whole")),
        })
    }
}

fn read_up_to(path: &Path, limit: u64) -> Result<Vec<u8>, Diagnostic> {
    let mut bytes = Vec::new();
    let read = store::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| Diagnostic::new(format!("cannot read {}: {error}", path.display())))
}

fn too_large(name: &str) -> Diagnostic {
    Diagnostic::new(format!("{name} is larger than a backup's limit of {MOST_MIB} MiB"))
}
