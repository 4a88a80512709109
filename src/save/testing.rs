//! A storage for tests, whose writes can be made to fail.

use std::io;
use std::sync::{Arc, Mutex};

use super::storage::Claim;
use super::{Memory, Storage};

/// One game's view of a storage that others may share.
pub struct Unreliable {
    shared: Arc<dyn Storage>,
    /// The error that every write will get, and how many more writes succeed before that.
    failure: Mutex<Option<(io::ErrorKind, usize)>>,
}

impl Unreliable {
    pub fn new(shared: Arc<dyn Storage>) -> Arc<Self> {
        Arc::new(Self { shared, failure: Mutex::default() })
    }

    pub fn full() -> Arc<Self> {
        let storage = Self::new(Arc::new(Memory::default()));
        storage.fail_after(0, io::ErrorKind::StorageFull);
        storage
    }

    pub fn fail_after(&self, writes: usize, kind: io::ErrorKind) {
        *self.failure.lock().unwrap() = Some((kind, writes));
    }

    pub fn recover(&self) {
        self.failure.lock().unwrap().take();
    }
}

impl Storage for Unreliable {
    fn read(&self, name: &str) -> io::Result<Option<Vec<u8>>> {
        self.shared.read(name)
    }

    fn write(&self, name: &str, bytes: &[u8]) -> io::Result<()> {
        match &mut *self.failure.lock().unwrap() {
            Some((kind, 0)) => return Err((*kind).into()),
            Some((_, writes)) => *writes -= 1,
            None => {}
        }
        self.shared.write(name, bytes)
    }

    fn remove(&self, name: &str) -> io::Result<()> {
        self.shared.remove(name)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.shared.list(folder)
    }

    fn claim(&self, name: &str) -> io::Result<Claim> {
        self.shared.claim(name)
    }

    fn is_claimed(&self, name: &str) -> bool {
        self.shared.is_claimed(name)
    }
}
