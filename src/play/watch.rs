//! Watches a level file for live reload. It rereads the file and compares, which survives every way that editors save.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex};
use std::time::{Duration, SystemTime};

use web_time::Instant;

use super::playlist::{Contents, levels_of};
use crate::format::{Diagnostic, Source, Story};
use crate::host::IS_BROWSER;
use crate::store;

pub const WATCH_INTERVAL: Duration = Duration::from_millis(100);
/// A file larger than this is read again only when its size or time has changed.
pub const ALWAYS_READ_BYTES: u64 = 1 << 16;

/// A function that the watching thread calls to wake a sleeping window.
pub type Waker = Arc<dyn Fn() + Send + Sync>;

/// Reports a file's levels: once as they are now, then after each change.
pub struct Watch(Mutex<Watcher>);

enum Watcher {
    /// A thread polls the file, and ends when `_alive` is dropped.
    Thread { readings: Receiver<Contents>, _alive: Sender<()> },
    /// A browser has no threads, so the file is polled when [`Watch::latest`] is called.
    OnDemand { path: PathBuf, poller: Box<Poller>, due: Instant },
}

impl Watch {
    /// A change to the story in `story_folder` counts as a change to the file.
    pub fn new(path: PathBuf, story_folder: Option<PathBuf>, wake: Waker) -> Self {
        let mut poller = Poller { story_folder, ..Poller::default() };
        if IS_BROWSER {
            return Self(Mutex::new(Watcher::OnDemand { path, poller: poller.into(), due: Instant::now() }));
        }
        let ((sender, readings), (_alive, dropped)) = (mpsc::channel(), mpsc::channel());
        std::thread::spawn(move || {
            loop {
                if poller.poll(&path).is_some_and(|reading| sender.send(reading).is_ok()) {
                    wake();
                }
                if dropped.recv_timeout(WATCH_INTERVAL) != Err(RecvTimeoutError::Timeout) {
                    break;
                }
            }
        });
        Self(Mutex::new(Watcher::Thread { readings, _alive }))
    }

    pub fn latest(&self) -> Option<Contents> {
        match &mut *self.0.lock().ok()? {
            Watcher::Thread { readings, .. } => readings.try_iter().last(),
            Watcher::OnDemand { due, .. } if Instant::now() < *due => None,
            Watcher::OnDemand { path, poller, due } => {
                *due = Instant::now() + WATCH_INTERVAL;
                poller.poll(path)
            }
        }
    }
}

#[derive(Default)]
struct Poller {
    stamp: Option<(u64, Option<SystemTime>)>,
    bytes: Option<Result<Vec<u8>, Diagnostic>>,
    story_folder: Option<PathBuf>,
    story: Option<Story>,
    /// An error that is held back for one poll, because in the middle of a save a file is briefly missing or cut short.
    suspect: Option<Diagnostic>,
}

impl Poller {
    fn poll(&mut self, path: &Path) -> Option<Contents> {
        let story = self.story_folder.as_ref().and_then(|folder| Story::of_folder(folder).ok());
        if story != self.story {
            (self.story, self.stamp, self.bytes) = (story, None, None);
        }
        let stamp = store::stamp(path);
        let is_large = stamp.is_some_and(|(size, time)| size > ALWAYS_READ_BYTES && time.is_some());
        let is_unchanged = std::mem::replace(&mut self.stamp, stamp) == stamp && is_large;
        let bytes = (!is_unchanged).then(|| Source::read_bytes(path));
        let Some(bytes) = bytes.filter(|bytes| self.bytes.as_ref() != Some(bytes)) else {
            return self.suspect.take().map(Err);
        };
        self.bytes = Some(bytes.clone());
        let reading = levels_of(bytes.and_then(|bytes| Source::decode(path, bytes)));
        self.suspect = reading.as_ref().err().cloned();
        Some(reading).filter(Result::is_ok)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn every_way_of_saving_is_seen_and_only_a_lasting_fault_is_an_error() {
        let folder = tempfile::tempdir().unwrap();
        let (path, other) = (folder.path().join("a.ron"), folder.path().join("b.ron"));
        let write = |path: &Path, row: &str| fs::write(path, format!("(map: [\"{row}\"])")).unwrap();
        let mut poller = Poller::default();
        let mut poll = || match poller.poll(&path) {
            Some(Ok(levels)) => levels[0].0.plan.lines().collect(),
            Some(Err(error)) => error.summary().rsplit(": ").next().unwrap().to_owned(),
            None => String::new(),
        };
        write(&other, "c");
        write(&path, "a");
        assert_eq!([poll(), poll()], ["a", ""]);
        write(&path, "b");
        assert_eq!(poll(), "b");
        fs::rename(&other, &path).unwrap();
        assert_eq!(poll(), "c");
        fs::remove_file(&path).unwrap();
        assert_eq!(poll(), "");
        write(&path, "d");
        assert_eq!([poll(), poll()], ["d", ""]);
        write(&path, "#");
        assert_eq!([poll(), poll(), poll()], ["", "`#` is not a tile", ""]);
        write(&path, "d");
        assert_eq!(poll(), "d");
    }
}
