//! Where saved data lives.

use std::any::Any;
use std::collections::BTreeMap;
use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::store;

/// Named pieces of bytes. A name may have `/` in it.
pub trait Storage: Send + Sync {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>>;

    /// Whole or not at all.
    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()>;

    fn remove(&self, name: &str) -> io::Result<()>;

    /// The names that begin with `folder/`, in no order.
    fn list(&self, folder: &str) -> Vec<String>;

    /// Keeps other games out until the result is dropped.
    fn lock(&self) -> io::Result<Box<dyn Any>> {
        Ok(Box::new(()))
    }

    /// Removes what a game that was killed in the middle of a write has left behind.
    fn sweep(&self) {}

    /// How to tell the player where `name` is.
    fn describe(&self, name: &str) -> String {
        name.to_owned()
    }
}

/// The player's own, wherever this machine keeps such things.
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
        files.iter().filter_map(|file| Some(format!("{folder}/{}", file.file_name()?.to_str()?))).collect()
    }

    fn lock(&self) -> io::Result<Box<dyn Any>> {
        store::create_dir_all(&self.0)?;
        Ok(Box::new(store::lock(&self.0.join("lock"))?))
    }

    fn sweep(&self) {
        store::sweep(&self.0.join("levels"));
        let folders = ["", "records", "runs", "other-runs", "rivals", "watched", "drafts"].map(|it| self.0.join(it));
        folders.iter().for_each(|folder| store::sweep(folder));
        // The first release called them `.NAME.ron.XXXXXX`, and wrote under the lock.
        let is_old = |path: &PathBuf| {
            let suffix = path.file_name().and_then(|name| name.to_str()?.rsplit_once(".ron.")).map(|it| it.1);
            !store::is_visible(path)
                && suffix.is_some_and(|it| it.len() == 6 && it.bytes().all(|it| it.is_ascii_alphanumeric()))
        };
        let old = Vec::from_iter(folders[1..].iter().flat_map(|folder| store::entries(folder)).filter(is_old));
        if let Some(Ok(_held)) = (!old.is_empty()).then(|| self.lock()) {
            old.iter().for_each(|path| _ = store::remove_file(path));
        }
    }

    fn describe(&self, name: &str) -> String {
        if name.is_empty() { store::describe(&self.0) } else { self.0.join(name).display().to_string() }
    }
}

/// Lasts as long as the game runs.
#[derive(Default)]
pub struct Memory(Mutex<BTreeMap<String, Vec<u8>>>);

impl Memory {
    fn files(&self) -> MutexGuard<'_, BTreeMap<String, Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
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
        self.files().keys().filter(|name| name.starts_with(&format!("{folder}/"))).cloned().collect()
    }
}
