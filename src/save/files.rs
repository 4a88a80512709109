//! The care that every saved file gets: a version, a lock, and never being lost.

use std::any::Any;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::io;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::Storage;
use super::version::{self, Saved, Unreadable};
use super::watched::Sightings;

/// What stands between the name of a file that is set aside and its number.
pub(super) const UNREADABLE: &str = ".unreadable-";

enum Found<T> {
    Good(T),
    Nothing,
    Damaged(Vec<u8>),
    /// It must not be written over: it is from a newer version, or cannot be opened.
    Untouchable,
}

/// A value that two games may change at once, so that neither may simply write its own over the other's.
pub(super) trait Merge: Clone + Default + PartialEq + Send + 'static {
    /// The value as it is stored, and whether it may be written over. The caller holds the lock.
    fn read(saves: &Saves, name: &str) -> (Self, bool);

    /// Puts this value in the place of `stored`.
    fn write(&self, stored: &Self, saves: &Saves, name: &str) -> io::Result<()>;

    /// Makes in `theirs` the changes that led from `base` to `ours`.
    fn merged(base: &Self, ours: &Self, theirs: Self, saves: &Saves) -> Self;
}

/// The player's saved data. Nothing here fails: trouble becomes a notice, and play goes on.
#[derive(Clone)]
pub struct Saves {
    pub(super) storage: Arc<dyn Storage>,
    notes: Arc<Mutex<Notes>>,
    /// Held during a change, since the storage's own lock may not keep out this game's other threads.
    turn: Arc<Mutex<()>>,
    pub(super) sightings: Arc<Mutex<Sightings>>,
}

#[derive(Default)]
struct Notes {
    untold: Vec<String>,
    told: HashSet<String>,
    /// The failures to write that have been told since all was last saved.
    told_failures: HashSet<String>,
    unsaved: HashMap<String, Unsaved>,
    /// The files that have been found to be from a newer version, or could not be opened.
    untouchable: BTreeSet<String>,
}

/// What could not be written. It counts all the same for as long as the game runs.
struct Unsaved {
    value: Box<dyn Any + Send>,
    /// For a value that is merged: what was stored when the write failed.
    base: Option<Box<dyn Any + Send>>,
    retry: Arc<dyn Fn(&Saves) + Send + Sync>,
}

impl Saves {
    pub fn new(storage: Arc<dyn Storage>) -> Self {
        storage.sweep();
        Self { storage, notes: Arc::default(), turn: Arc::default(), sightings: Arc::default() }
    }

    /// What the player has yet to be told. Each thing is told once.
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

    /// Reads a file. `check` makes a value of it, or refuses it as damaged.
    pub(super) fn load<T: Saved, U>(&self, name: &str, check: impl Fn(T) -> Option<U>) -> Option<U> {
        if let Some(value) = self.unsaved(name).and_then(&check) {
            return Some(value);
        }
        match self.find(name, &check) {
            Found::Good(value) => Some(value),
            Found::Nothing | Found::Untouchable => None,
            // Again under the lock, in case another game has just replaced it.
            Found::Damaged(_) => self.locked(|_| self.make_way(name, &check).0),
        }
    }

    /// Does some work while other games and other threads wait. It is told whether the storage could be locked.
    pub(super) fn locked<T>(&self, work: impl FnOnce(io::Result<()>) -> T) -> T {
        let _turn = self.turn.lock().unwrap_or_else(PoisonError::into_inner);
        match self.storage.lock() {
            Ok(_lock) => work(Ok(())),
            Err(error) => work(Err(error)),
        }
    }

    /// Writes a file if the new value `replaces` what is there and what is still unsaved. Says whether it stands.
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
        let (stored, may_write) = self.make_way(name, &check);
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

    /// Changes a value as it is stored now, so that what other games have changed in it stands too.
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

    /// Whether anything is held back, and would be lost if the game ended now.
    pub fn is_behind(&self) -> bool {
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
        // The next failure is news again.
        let mut notes = self.notes();
        if notes.unsaved.is_empty() {
            notes.told_failures.clear();
        }
    }

    /// The saved files in a folder, in order, by their names without the folder and `.ron`.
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

    /// Tells the player of a failure.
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

    /// The file's value, and whether it may be written over. A damaged file is set aside first.
    pub(super) fn make_way<T: Saved, U>(&self, name: &str, check: &impl Fn(T) -> Option<U>) -> (Option<U>, bool) {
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

    /// Keeps bytes that this game cannot read as `NAME.unreadable-1` or the next such name, unless one has them.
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
