//! Keeps the run in progress on disk, without making a move wait for the disk.

use std::time::Duration;

use super::Job;
use crate::host::IS_BROWSER;
use crate::rules::{History, Run};
use crate::save::{Bookmark, LevelId, Saves};

/// The most work that a crash can lose. A page gets no frame once it is hidden, so it does not wait.
pub const SAVE_DELAY: Duration = Duration::from_millis(if IS_BROWSER { 0 } else { 200 });

pub struct Autosave {
    saves: Saves,
    id: LevelId,
    /// The run as it was last read or written here.
    own: Option<History>,
    /// Written with the first save, so that merely looking at a level does not move Continue.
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

    /// The run needs keeping no more, until it changes again.
    pub fn forget(&mut self) {
        self.finish_writing();
        (self.due, self.is_bookmarked) = (None, false);
        self.own.take().inspect(|own| self.saves.forget_run(self.id, own));
    }

    /// The run has changed.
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
            // Without threads, this is what does the writing.
            self.writing.take_if(|writing| writing.poll());
        }
    }

    /// Returns when all is written.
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
            bookmark.inspect(|bookmark| saves.keep_bookmark(bookmark));
        }));
    }

    /// Returns when no write is under way.
    fn finish_writing(&mut self) {
        if let Some(mut writing) = self.writing.take() {
            writing.wait();
        }
    }
}
