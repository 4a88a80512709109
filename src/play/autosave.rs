//! Keeps the run in progress on disk, without making a move wait for the disk.

use std::time::Duration;

use super::Job;
use crate::host::IS_BROWSER;
use crate::rules::{History, Run};
use crate::save::{Bookmark, LevelId, Saves};

/// How long a change waits before it is saved. A browser does not wait, because a hidden page gets no more frames.
pub const SAVE_DELAY: Duration = Duration::from_millis(if IS_BROWSER { 0 } else { 200 });

pub struct Autosave {
    saves: Saves,
    id: LevelId,
    /// The run as this autosave last read or wrote it.
    own: Option<History>,
    /// The bookmark is written with the first save, so that merely looking at a level does not move Continue.
    bookmark: Option<Bookmark>,
    is_bookmarked: bool,
    due: Option<Duration>,
    writing: Option<Job<()>>,
}

impl Autosave {
    pub fn new(saves: Saves, id: LevelId, own: Option<History>, bookmark: Option<Bookmark>) -> Self {
        Self { saves, id, own, bookmark, is_bookmarked: false, due: None, writing: None }
    }

    pub fn own(&self) -> Option<&History> {
        self.own.as_ref()
    }

    /// Deletes the saved run and cancels any save that is due. The next change saves the run again.
    pub fn forget(&mut self) {
        self.finish_writing();
        (self.due, self.is_bookmarked) = (None, false);
        if let Some(own) = self.own.take() {
            self.saves.forget_run(self.id, &own);
        }
    }

    /// Schedules a save, because the run has changed.
    pub fn touch(&mut self, now: Duration) {
        self.due.get_or_insert(now + SAVE_DELAY);
    }

    pub fn is_busy(&self) -> bool {
        self.due.is_some() || self.writing.is_some()
    }

    pub fn tick(&mut self, now: Duration, run: &Run) {
        self.writing.take_if(|writing| writing.poll());
        if self.writing.is_none() && self.due.is_some_and(|due| due <= now) {
            self.write(run);
            // A browser has no threads, so there this poll does the writing.
            self.writing.take_if(|writing| writing.poll());
        }
    }

    /// Writes any unsaved change now, and blocks until it is written.
    pub fn flush(&mut self, run: &Run) {
        self.finish_writing();
        if self.due.is_some() {
            self.write(run);
            self.finish_writing();
        }
    }

    fn write(&mut self, run: &Run) {
        let (saves, id, history) = (self.saves.clone(), self.id, run.history());
        let (own, bookmark) =
            (self.own.replace(history.clone()), self.bookmark.clone().filter(|_| !self.is_bookmarked));
        (self.due, self.is_bookmarked) = (None, true);
        self.writing = Some(Job::once(move || {
            saves.keep_run(id, history, own.as_ref());
            if let Some(bookmark) = bookmark {
                saves.keep_bookmark(&bookmark);
            }
        }));
    }

    /// Blocks until no write is under way.
    fn finish_writing(&mut self) {
        if let Some(mut writing) = self.writing.take() {
            writing.wait();
        }
    }
}
