//! Reads and writes saved files without losing any: it locks, sets damaged files aside, and retries failed writes.

use std::any::Any;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Storage;
use super::sightings::Sightings;
use super::version::{self, Saved, Unreadable};

/// The text between a damaged file's name and its number when it is set aside, as in `NAME.unreadable-1`.
pub(super) const UNREADABLE: &str = ".unreadable-";

enum Found<T> {
    Good(T),
    Nothing,
    Damaged(Vec<u8>),
    /// The file must not be overwritten, because it is from a newer version or cannot be opened.
    Untouchable,
}

/// A value that two games may change at once, so that neither may simply write its own over the other's.
pub(super) trait Merge: Clone + Default + PartialEq + Send + 'static {
    /// Returns the stored value, and whether it may be overwritten. The caller holds the lock.
    fn read(saves: &Saves, name: &str) -> (Self, bool);

    /// Writes this value in place of `stored`.
    fn write(&self, stored: &Self, saves: &Saves, name: &str) -> io::Result<()>;

    /// Applies to `theirs` the changes that led from `base` to `ours`.
    fn merged(base: &Self, ours: &Self, theirs: Self, saves: &Saves) -> Self;
}

/// The player's saved data. A failure to read or write becomes a notice to the player, and play goes on.
#[derive(Clone)]
pub struct Saves {
    pub(super) storage: Arc<dyn Storage>,
    notes: Arc<Mutex<Notes>>,
    /// This mutex is held during a change, because the storage's lock may not keep out this game's other threads.
    turn: Arc<Mutex<()>>,
    pub(super) sightings: Arc<Mutex<Sightings>>,
}

#[derive(Default)]
struct Notes {
    untold: Vec<String>,
    told: HashSet<String>,
    /// The write failures that the player has been told of since everything was last saved.
    told_failures: HashSet<String>,
    unsaved: HashMap<String, Unsaved>,
    /// The files that have been found to be from a newer version, or could not be opened.
    untouchable: BTreeSet<String>,
}

/// A value that could not be written. It is kept in memory, and reads return it for as long as the game runs.
struct Unsaved {
    value: Box<dyn Any + Send>,
    /// What was stored when the write failed, which a later merge starts from. Only a [`Merge`] value has it.
    base: Option<Box<dyn Any + Send>>,
    retry: Arc<dyn Fn(&Saves) + Send + Sync>,
}

impl Saves {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        storage.sweep();
        Self { storage, notes: Arc::default(), turn: Arc::default(), sightings: Arc::default() }
    }

    /// Takes the notices that the player has not yet been shown. Each notice is returned once.
    pub fn take_notices(&self) -> Vec<String> {
        std::mem::take(&mut self.notes().untold)
    }

    fn notes(&self) -> MutexGuard<'_, Notes> {
        self.notes.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn notify(&self, notice: String) {
        let mut notes = self.notes();
        if notes.told.insert(notice.clone()) {
            notes.untold.push(notice);
        }
    }

    /// Reads a file. `check` converts its contents to a value, or returns `None` to reject the file as damaged.
    pub(super) fn load<T: Saved, U>(&self, name: &str, check: impl Fn(T) -> Option<U>) -> Option<U> {
        if let Some(value) = self.unsaved(name).and_then(&check) {
            return Some(value);
        }
        match self.find(name, &check) {
            Found::Good(value) => Some(value),
            Found::Nothing | Found::Untouchable => None,
            // The file is read again under the lock, in case another game has just replaced it.
            Found::Damaged(_) => self.locked(|_| self.read_before_write(name, &check).0),
        }
    }

    /// Runs `work` while other games and other threads wait. `work` is told whether the storage could be locked.
    pub(super) fn locked<T>(&self, work: impl FnOnce(io::Result<()>) -> T) -> T {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        match self.storage.lock() {
            Ok(_lock) => work(Ok(())),
            Err(error) => work(Err(error)),
        }
    }

    /// Writes a file, provided that `replaces(new, old)` holds for the stored value and for any unsaved one.
    /// Returns whether the new value was accepted. If the write fails, the value is kept in memory for a retry.
    pub(super) fn store<T: Saved, U: 'static>(
        &self,
        name: String,
        saved: T,
        check: impl Fn(T) -> Option<U> + Clone + Send + Sync + 'static,
        replaces: fn(&U, &U) -> bool,
    ) -> bool {
        let Some(new) = check(saved.clone()) else { return false };
        self.locked(|lock| {
            let is_beaten = self.unsaved(&name).and_then(&check).is_some_and(|old| !replaces(&new, &old));
            !is_beaten && self.replace(&name, saved, check, replaces, lock)
        })
    }

    /// The part of [`Self::store`] that is tried again after a failure. The caller holds the lock.
    fn replace<T: Saved, U: 'static>(
        &self,
        name: &str,
        saved: T,
        check: impl Fn(T) -> Option<U> + Clone + Send + Sync + 'static,
        replaces: fn(&U, &U) -> bool,
        lock: io::Result<()>,
    ) -> bool {
        let (stored, may_write) = self.read_before_write(name, &check);
        let stands = stored.is_none_or(|old| check(saved.clone()).is_some_and(|new| replaces(&new, &old)));
        if !stands || may_write && self.succeeds(lock.and_then(|()| self.write_file(name, &saved))) {
            self.notes().unsaved.remove(name);
            return stands;
        }
        let own_name = name.to_owned();
        let retry = move |saves: &Self| {
            saves.locked(|lock| {
                if let Some(saved) = saves.unsaved(&own_name) {
                    saves.replace(&own_name, saved, check.clone(), replaces, lock);
                }
            });
        };
        let unsaved = Unsaved { value: Box::new(saved), base: None, retry: Arc::new(retry) };
        self.notes().unsaved.insert(name.to_owned(), unsaved);
        true
    }

    /// Applies `change` to the value that is stored now, so that other games' changes to it are kept too.
    pub(super) fn update<T: Merge>(&self, name: &str, change: impl FnOnce(&mut T)) {
        self.locked(|lock| {
            let (stored, may_write) = T::read(self, name);
            let base = self.notes().unsaved.get(name).and_then(|it| it.base.as_ref()?.downcast_ref::<T>().cloned());
            let mut value = match base.zip(self.unsaved(name)) {
                Some((base, ours)) => T::merged(&base, &ours, stored.clone(), self),
                None => stored.clone(),
            };
            change(&mut value);
            if value == stored || may_write && self.succeeds(lock.and_then(|()| value.write(&stored, self, name))) {
                self.notes().unsaved.remove(name);
                return;
            }
            let own_name = name.to_owned();
            let retry = Arc::new(move |saves: &Self| saves.update::<T>(&own_name, leave_as_it_is));
            let unsaved = Unsaved { value: Box::new(value), base: Some(Box::new(stored)), retry };
            self.notes().unsaved.insert(name.to_owned(), unsaved);
        });
    }

    pub(super) fn write_file<T: Saved>(&self, name: &str, saved: &T) -> io::Result<()> {
        self.storage.write(name, version::write(saved).as_bytes())
    }

    /// Whether any value could not be written, and would be lost if the game ended now.
    pub fn has_unwritten_data(&self) -> bool {
        !self.notes().unsaved.is_empty()
    }

    pub(super) fn is_unsaved(&self, name: &str) -> bool {
        self.notes().unsaved.contains_key(name)
    }

    /// Tries again to write whatever could not be written.
    pub fn retry(&self) {
        let retries = Vec::from_iter(self.notes().unsaved.values().map(|unsaved| unsaved.retry.clone()));
        for retry in retries {
            retry(self);
        }
        // Once everything is saved, the next failure is reported even if the player has seen it before.
        let mut notes = self.notes();
        if notes.unsaved.is_empty() {
            notes.told_failures.clear();
        }
    }

    /// Returns the sorted names of a folder's saved files, without the folder and `.ron`. Unsaved values count too.
    pub(super) fn stems(&self, folder: &str) -> Vec<String> {
        let mut names = self.storage.list(folder);
        let in_folder = |name: &String| Some(name.strip_prefix(folder)?.strip_prefix('/')?.to_owned());
        names.extend(self.notes().unsaved.keys().filter_map(in_folder));
        let stems = names.iter().filter(|name| !name.starts_with('.')).filter_map(|name| name.strip_suffix(".ron"));
        Vec::from_iter(stems.map(String::from).collect::<BTreeSet<_>>())
    }

    pub(super) fn delete<T: Saved>(&self, name: &str) {
        self.locked(|_| {
            self.notes().unsaved.remove(name);
            if let Found::Good(_) = self.find(name, &Some::<T>) {
                self.succeeds(self.storage.remove(name));
            }
        });
    }

    /// Returns whether `outcome` is a success. If it is not, queues a notice for the player.
    fn succeeds(&self, outcome: io::Result<()>) -> bool {
        let Err(error) = outcome else { return true };
        let notice = format!("Cannot save in {}: {error}. You can play on.", self.storage.describe(""));
        let mut notes = self.notes();
        if notes.told_failures.insert(notice.clone()) {
            notes.untold.push(notice);
        }
        false
    }

    pub(super) fn unsaved<T: Clone + 'static>(&self, name: &str) -> Option<T> {
        self.notes().unsaved.get(name)?.value.downcast_ref().cloned()
    }

    pub(super) fn untouchable(&self) -> BTreeSet<String> {
        self.notes().untouchable.clone()
    }

    fn find<T: Saved, U>(&self, name: &str, check: &impl Fn(T) -> Option<U>) -> Found<U> {
        let untouchable = |why: String| {
            self.notes().untouchable.insert(name.to_owned());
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

    /// Returns the file's value, and whether the file may be overwritten. A damaged file is set aside first.
    pub(super) fn read_before_write<T: Saved, U>(
        &self,
        name: &str,
        check: &impl Fn(T) -> Option<U>,
    ) -> (Option<U>, bool) {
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
        let aside = self.keep_unreadable(name, bytes)?;
        self.storage.remove(name).map(|()| aside)
    }

    /// Stores unreadable bytes as `NAME.unreadable-N` with the first free `N`, and returns that name.
    /// If such a file already holds the same bytes, it is reused.
    pub(super) fn keep_unreadable(&self, name: &str, bytes: &[u8]) -> io::Result<String> {
        let mut number = 1;
        loop {
            let aside = format!("{name}{UNREADABLE}{number}");
            match self.storage.read(&aside)? {
                None => return self.storage.write(&aside, bytes).map(|()| aside),
                Some(kept) if kept == bytes => return Ok(aside),
                Some(_) => number += 1,
            }
        }
    }
}

fn leave_as_it_is<T>(_: &mut T) {}
