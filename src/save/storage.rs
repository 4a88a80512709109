//! The [`Storage`] trait that saved files go through, with one implementation in a folder and one in memory.

use std::any::Any;
use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use crate::format::pack::OWN_LEVELS;
use crate::store;

/// The folders that hold saved files. The empty name is the top one.
pub(super) const FOLDERS: [&str; 7] = ["", "records", "runs", "other-runs", "rivals", "watched", "drafts"];

/// A guard that tells other games that a file is in use, until it is dropped.
pub type Claim = Box<dyn Any + Send + Sync>;

/// A store of files, each a name and its bytes. A `/` in a name separates a folder from the file.
pub trait Storage: Send + Sync {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Writes a file atomically: a failure leaves its old contents in place.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    fn remove(&self, name: &str) -> io::Result<()>;

    /// Returns the names of a folder's entries, unsorted and without the folder's name.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Tells other games that a file is in use by this one.
    fn claim(&self, name: &str) -> io::Result<Claim>;

    /// Whether a game that is still running has claimed a file.
    fn is_claimed(&self, name: &str) -> bool;

    /// Keeps other games out until the result is dropped.
    fn lock(&self) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    /// Removes the temporary files left by a game that was killed in the middle of a write.
    fn sweep(&self) {}

    /// Describes where the file `name` is, for a message to the player.
    fn describe(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// Returns the storage in the player's data folder, or one in memory if this machine has no such folder.
pub fn usual_storage() -> Arc<dyn Storage> {
    store::home().map_or(Arc::new(Memory::default()), |home| Arc::new(Folder(home)))
}

pub struct Folder(pub PathBuf);

impl Storage for Folder {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        match store::read(&self.0.join(name)) {
            Err(error) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => Ok(None),
            read => read.map(Some),
        }
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        let path = self.0.join(name);
        store::create_dir_all(path.parent().unwrap_or(&self.0))?;
        store::write_atomically(&path, bytes)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        store::remove_file(&self.0.join(name))
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let files = store::entries(&self.0.join(folder));
        files.iter().filter_map(|file| Some(file.file_name()?.to_str()?.to_owned())).collect()
    }

    fn claim(&self, name: &str) -> io::Result<Claim> {
        let path = self.0.join(name);
        store::create_dir_all(path.parent().unwrap_or(&self.0))?;
        Ok(Box::new(store::claim(&path)?))
    }

    fn is_claimed(&self, name: &str) -> bool {
        store::is_claimed(&self.0.join(name))
    }

    fn lock(&self) -> io::Result<Box<dyn Any>> {
        store::create_dir_all(&self.0)?;
        Ok(Box::new(store::lock(&self.0.join("lock"))?))
    }

    fn sweep(&self) {
        for folder in FOLDERS.into_iter().chain([OWN_LEVELS]) {
            store::sweep(&self.0.join(folder));
        }
    }

    fn describe(&self, name: &str) -> String {
        if name.is_empty() { store::describe(&self.0) } else { self.0.join(name).display().to_string() }
    }
}

/// A storage in memory, which lasts only as long as the game runs.
#[derive(Default)]
pub struct Memory {
    files: Mutex<BTreeMap<String, Vec<u8>>>,
    claims: Mutex<BTreeMap<String, Weak<()>>>,
}

impl Memory {
    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn claims(&self) -> MutexGuard<'_, BTreeMap<String, Weak<()>>> {
        self.claims.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Storage for Memory {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        Ok(self.files().get(name).cloned())
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.files().insert(name.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.files().remove(name);
        Ok(())
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let files = self.files();
        let places = files.keys().map(|name| name.rsplit_once('/').unwrap_or(("", name)));
        places.filter(|(parent, _)| *parent == folder).map(|(_, name)| name.to_owned()).collect()
    }

    fn claim(&self, name: &str) -> io::Result<Claim> {
        let claim = Arc::new(());
        self.claims().insert(name.to_owned(), Arc::downgrade(&claim));
        Ok(Box::new(claim))
    }

    fn is_claimed(&self, name: &str) -> bool {
        self.claims().get(name).is_some_and(|claim| claim.strong_count() > 0)
    }
}
