//! The care that every saved file gets: a version, a lock, and never being lost.

use std::any::Any;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Storage;
use super::version::{self, Saved, Unreadable};

const CANNOT_SAVE: &str = "Cannot save in";

enum Found<T> {
    Good(T),
    Nothing,
    Damaged(Vec<u8>),
    /// It must not be written over: it is from a newer version, or cannot be opened.
    Untouchable,
}

/// The player's saved data. Nothing here fails: trouble becomes a notice, and play goes on.
#[derive(Clone)]
pub struct Saves {
    storage: Arc<dyn Storage>,
    notes: Arc<Mutex<Notes>>,
}

#[derive(Default)]
struct Notes {
    untold: Vec<String>,
    told: HashSet<String>,
    unsaved: HashMap<String, Unsaved>,
}

/// What could not be written. It counts all the same for as long as the game runs.
struct Unsaved {
    text: String,
    retry: Box<dyn FnOnce(&Saves) + Send>,
}

impl Saves {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        storage.sweep();
        Self { storage, notes: Arc::default() }
    }

    /// What the player has yet to be told. Each thing is told once.
    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut self.notes().untold)
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn notify(&self, notice: String) {
        let mut notes = self.notes();
        if notes.told.insert(notice.clone()) {
            notes.untold.push(notice);
        }
    }

    /// Reads a file. `check` makes a value of it, or refuses it as damaged.
    pub(super) fn load<T: Saved, U>(&self, name: &str, check: impl Fn(T) -> Option<U>) -> Option<U> {
        if let Some(value) = self.unsaved(name, &check) {
            return Some(value);
        }
        match self.find(name, &check) {
            Found::Good(value) => Some(value),
            Found::Nothing | Found::Untouchable => None,
            Found::Damaged(_) => {
                // Again under the lock, in case another game has just replaced it.
                let _lock = self.storage.lock();
                self.make_way(name, &check).0
            }
        }
    }

    /// Writes a file while other games wait, if the new value `replaces` what is there and what is
    /// still unsaved. Says whether the new value stands.
    pub(super) fn store<T, U: 'static>(
        &self,
        name: String,
        saved: T,
        check: impl Fn(T) -> Option<U> + Send + 'static,
        replaces: fn(&U, &U) -> bool,
    ) -> bool
    where
        T: Clone + Saved + Send + 'static,
    {
        let Some(new) = check(saved.clone()) else { return false };
        if self.unsaved(&name, &check).is_some_and(|old| !replaces(&new, &old)) {
            return false;
        }
        let lock = self.storage.lock();
        let (stored, may_write) = self.make_way(&name, &check);
        self.notes().unsaved.remove(&name);
        if stored.is_some_and(|old| !replaces(&new, &old)) {
            return false;
        }
        let write = lock.map(|held| (held, may_write));
        self.write(name.clone(), &saved.clone(), write, move |saves| _ = saves.store(name, saved, check, replaces));
        true
    }

    /// Changes a file as it is now, while other games wait, so that their changes to it stand too.
    pub(super) fn update<T>(&self, name: String, check: fn(T) -> Option<T>, change: impl Fn(&mut T) + Send + 'static)
    where
        T: Clone + Default + PartialEq + Saved + Send + 'static,
    {
        let unsaved = self.unsaved(&name, &check);
        let lock = self.storage.lock();
        let (stored, may_write) = self.make_way(&name, &check);
        self.notes().unsaved.remove(&name);
        let mut value = unsaved.or(stored.clone()).unwrap_or_default();
        change(&mut value);
        if stored.unwrap_or_default() != value {
            let write = lock.map(|held| (held, may_write));
            self.write(name.clone(), &value.clone(), write, move |saves| _ = saves.store(name, value, check, T::ne));
        }
    }

    /// `lock` is held until it is done, and says whether the file may be written over.
    fn write<T: Saved>(
        &self,
        name: String,
        saved: &T,
        lock: io::Result<(Box<dyn Any>, bool)>,
        retry: impl FnOnce(&Self) + Send + 'static,
    ) {
        let text = version::write(saved);
        let write =
            |(_held, may)| if may { self.storage.write(&name, text.as_bytes()).map(|()| true) } else { Ok(false) };
        if !lock.and_then(write).inspect_err(|error| self.failed(error)).unwrap_or(false) {
            self.notes().unsaved.insert(name, Unsaved { text, retry: Box::new(retry) });
        }
    }

    /// Whether anything is held back, and would be lost if the game ended now.
    pub fn is_behind(&self) -> bool {
        !self.notes().unsaved.is_empty()
    }

    /// Tries again to write whatever could not be written.
    pub fn retry(&self) {
        let unsaved = std::mem::take(&mut self.notes().unsaved);
        unsaved.into_values().for_each(|file| (file.retry)(self));
        // The next failure is news again.
        let mut notes = self.notes();
        if notes.unsaved.is_empty() {
            notes.told.retain(|notice| !notice.starts_with(CANNOT_SAVE));
        }
    }

    /// The saved files in a folder, in order, by their names without the folder and `.ron`.
    pub(super) fn stems(&self, folder: &str) -> Vec<String> {
        let mut names = self.storage.list(folder);
        names.extend(self.notes().unsaved.keys().cloned());
        let stem = |name: &String| Some(name.strip_prefix(folder)?.strip_prefix('/')?.strip_suffix(".ron")?.to_owned());
        Vec::from_iter(names.iter().filter_map(stem).collect::<BTreeSet<_>>())
    }

    pub(super) fn delete<T: Saved>(&self, name: &str) {
        self.notes().unsaved.remove(name);
        if let Found::Good(_) = self.find(name, &Some::<T>)
            && let Err(error) = self.storage.remove(name)
        {
            self.failed(&error);
        }
    }

    fn failed(&self, error: &io::Error) {
        self.notify(format!("{CANNOT_SAVE} {}: {error}. You can play on.", self.storage.describe("")));
    }

    fn unsaved<T: Saved, U>(&self, name: &str, check: &impl Fn(T) -> Option<U>) -> Option<U> {
        check(version::read(&self.notes().unsaved.get(name)?.text).ok()?)
    }

    fn find<T: Saved, U>(&self, name: &str, check: &impl Fn(T) -> Option<U>) -> Found<U> {
        let untouchable = |why: String| {
            self.notify(format!("{} {why}, so it is left as it is.", self.storage.describe(name)));
            Found::Untouchable
        };
        let bytes = match self.storage.read(name) {
            Ok(Some(bytes)) => bytes,
            Ok(None) => return Found::Nothing,
            Err(error) => return untouchable(format!("cannot be opened ({error})")),
        };
        match version::read(&encoding_rs::UTF_8.decode(&bytes).0).map(check) {
            Ok(Some(value)) => Found::Good(value),
            Err(Unreadable::Newer) => untouchable("is from a newer Latchkey".into()),
            Ok(None) | Err(Unreadable::Damaged) => Found::Damaged(bytes),
        }
    }

    /// The file's value, and whether it may be written over. A damaged file is set aside first.
    fn make_way<T: Saved, U>(&self, name: &str, check: &impl Fn(T) -> Option<U>) -> (Option<U>, bool) {
        match self.find(name, check) {
            Found::Good(value) => (Some(value), true),
            Found::Nothing => (None, true),
            Found::Untouchable => (None, false),
            Found::Damaged(bytes) => {
                let outcome = self.set_aside(name, &bytes);
                self.notify(match &outcome {
                    Ok(aside) => {
                        format!("A saved file could not be read. It is kept as {}.", self.storage.describe(aside))
                    }
                    Err(error) => format!("{} cannot be read or set aside: {error}.", self.storage.describe(name)),
                });
                (None, outcome.is_ok())
            }
        }
    }

    fn set_aside(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        let mut number = 1;
        loop {
            let aside = format!("{name}.unreadable-{number}");
            if self.storage.read(&aside)?.is_none() {
                self.storage.write(&aside, bytes)?;
                return self.storage.remove(name).map(|()| aside);
            }
            number += 1;
        }
    }
}
