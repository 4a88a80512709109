//! Stores the editor's unsaved work as it changes, so that no way of ending the game loses it.
//!
//! A draft's file belongs to the one editor that made it, and is claimed for as long as that editor is open.
//! An editor that takes up an abandoned draft moves it to a file of its own, so two editors never write one file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use super::Saves;
use super::storage::Claim;
use super::version::Saved;
use crate::editing::LevelFile;
use crate::format::{Format, Source, ron_text};
use crate::rules::Level;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedDraft {
    /// The path of the level's file and the level's index in it, if the level has a file.
    pub file: Option<(PathBuf, usize)>,
    /// The level as it was last saved, in RON. `draft` is the level with its unsaved edits, also in RON.
    pub saved: String,
    pub draft: String,
}

impl Saved for SavedDraft {
    const VERSION: u32 = 1;
}

/// A draft that was left behind by an editor that is no longer open.
#[derive(Clone, Debug, PartialEq)]
pub struct AbandonedDraft {
    name: String,
    pub level: Arc<Level>,
    file: Option<(PathBuf, usize)>,
    saved: Arc<Level>,
}

impl AbandonedDraft {
    pub(super) fn new(name: &str, SavedDraft { file, saved, draft }: SavedDraft) -> Option<Self> {
        let level = |text| Some(Arc::new(Source::new("draft", text, Format::Ron).levels().next()?.ok()?.level));
        Some(Self { name: name.into(), level: level(draft)?, file, saved: level(saved)? })
    }

    /// Returns the file in which to go on editing, and the draft's level. The file is the draft's own, unless the
    /// level in it has changed since or it had none. In that case it is a new file in `folder`.
    pub fn reopen(&self, folder: &Path) -> (LevelFile, Level) {
        let own = self.file.as_ref().and_then(|(path, index)| LevelFile::open_unchanged(path, *index, &self.saved));
        let file = own.unwrap_or_else(|| LevelFile::unsaved(folder, self.saved.clone()));
        // An unnamed level is named after its number in the file, and that number may have changed.
        let name = if self.level.name == self.saved.name { &file.saved().name } else { &self.level.name };
        let level = Level { name: name.clone(), ..Level::clone(&self.level) };
        (file, level)
    }
}

/// The place where one open editor keeps its unsaved work.
pub struct OwnDraft {
    saves: Saves,
    file: String,
    claim: Option<Claim>,
    kept: Option<SavedDraft>,
    /// The abandoned draft that this one continues. Its file is deleted only once this one has been written.
    taken_up: Option<AbandonedDraft>,
}

pub(super) fn draft_file(name: &str) -> String {
    format!("drafts/{name}.ron")
}

impl OwnDraft {
    pub fn keep(&mut self, file: &LevelFile, draft: &Level) {
        let path = file.chosen_path().and_then(|path| crate::store::absolute(path).ok());
        let place = path.filter(|path| path.to_str().is_some()).map(|path| (path, file.index()));
        self.kept = Some(SavedDraft { file: place, saved: ron_text(file.saved()), draft: ron_text(draft) });
        self.refresh();
    }

    /// Makes sure that the draft is claimed and stored. Where there are no locks, another game may have removed it.
    pub fn refresh(&mut self) {
        let Some(kept) = self.kept.clone() else { return };
        if !self.saves.storage.is_claimed(&self.file) {
            // The old claim is dropped first, because dropping it later would release the new one.
            self.claim = None;
            self.claim = self.saves.storage.claim(&self.file).ok();
        }
        self.saves.store(self.file.clone(), kept, Some, SavedDraft::ne);
        if let Some(earlier) = self.taken_up.take_if(|_| !self.saves.is_unsaved(&self.file)) {
            self.saves.throw_away(&earlier);
        }
    }

    /// Deletes the stored draft. Call it when the work has been saved in the level's file, or discarded.
    pub fn forget(&mut self) {
        if self.kept.take().is_some() {
            self.saves.delete::<SavedDraft>(&self.file);
        }
        if let Some(earlier) = self.taken_up.take() {
            self.saves.throw_away(&earlier);
        }
    }

    pub fn take_up(&mut self, left: AbandonedDraft, file: &LevelFile, draft: &Level) {
        self.taken_up = Some(left);
        self.keep(file, draft);
    }
}

/// Returns a unique name for a draft: the time, and a counter in case the clock is too coarse to tell two apart.
pub(super) fn new_draft_name() -> String {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
    format!("{time}-{}", COUNT.fetch_add(1, Ordering::Relaxed))
}

impl Saves {
    pub fn new_draft(&self) -> OwnDraft {
        OwnDraft { saves: self.clone(), file: draft_file(&new_draft_name()), claim: None, kept: None, taken_up: None }
    }

    /// Returns the drafts that no open editor has claimed, the newest last.
    pub fn left_drafts(&self) -> Vec<AbandonedDraft> {
        self.stems("drafts").iter().filter_map(|name| self.left_draft(name)).collect()
    }

    fn left_draft(&self, name: &str) -> Option<AbandonedDraft> {
        let file = Some(draft_file(name)).filter(|file| !self.storage.is_claimed(file))?;
        self.load(&file, |saved| AbandonedDraft::new(name, saved))
    }

    /// Reads `draft` again. Returns `None` if another game has taken it up or thrown it away.
    pub fn still_left(&self, draft: &AbandonedDraft) -> Option<AbandonedDraft> {
        self.left_draft(&draft.name)
    }

    /// Deletes `draft`, unless it has been changed or claimed since the player was asked about it.
    pub fn throw_away(&self, draft: &AbandonedDraft) {
        if self.still_left(draft).as_ref() == Some(draft) {
            self.delete::<SavedDraft>(&draft_file(&draft.name));
        }
    }
}
