//! The editor's unsaved work, kept all along so that no way of ending the game loses it.
//!
//! A draft's file belongs to the one editor that made it, and is claimed for as long as that editor is open.
//! Whoever takes up a draft that was left behind moves it to a file of their own, so no two ever write one file.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::{Deserialize, Serialize};
use web_time::{SystemTime, UNIX_EPOCH};

use super::Saves;
use super::storage::Claim;
use super::version::Saved;
use crate::design::LevelFile;
use crate::format::{Format, Source, ron_text};
use crate::rules::Level;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SavedDraft {
    /// Its file and its place there, if it has one.
    pub file: Option<(PathBuf, usize)>,
    /// These two are RON: the level as it was last saved, and as it is.
    pub saved: String,
    pub draft: String,
}

impl Saved for SavedDraft {
    const VERSION: u32 = 1;
}

/// A draft whose editor has gone.
#[derive(Clone, Debug, PartialEq)]
pub struct LeftDraft {
    name: String,
    pub level: Arc<Level>,
    file: Option<(PathBuf, usize)>,
    saved: Arc<Level>,
}

impl LeftDraft {
    pub(super) fn new(name: &str, SavedDraft { file, saved, draft }: SavedDraft) -> Option<Self> {
        let level = |text| Some(Arc::new(Source::new("draft", text, Format::Ron).levels().next()?.ok()?.level));
        Some(Self { name: name.into(), level: level(draft)?, file, saved: level(saved)? })
    }

    /// The file to go on in, and the draft for it. That is its own file, unless its level there has changed since.
    /// Then it gets a new one in `folder`.
    pub fn reopen(&self, folder: &Path) -> (LevelFile, Level) {
        let own = self.file.as_ref().and_then(|(path, index)| LevelFile::open_unchanged(path, *index, &self.saved));
        let file = own.unwrap_or_else(|| LevelFile::unsaved(folder, self.saved.clone()));
        // A level without a name of its own is called by its number, which may be another now.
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
    /// The draft that this one goes on from. Its file stays until this one has been written.
    taken_up: Option<LeftDraft>,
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
            // The old claim must end first, since its end would undo the new one.
            self.claim = None;
            self.claim = self.saves.storage.claim(&self.file).ok();
        }
        self.saves.store(self.file.clone(), kept, Some, SavedDraft::ne);
        if let Some(earlier) = self.taken_up.take_if(|_| !self.saves.is_unsaved(&self.file)) {
            self.saves.throw_away(&earlier);
        }
    }

    /// The work has been saved in its level's file, or given up.
    pub fn forget(&mut self) {
        if self.kept.take().is_some() {
            self.saves.delete::<SavedDraft>(&self.file);
        }
        if let Some(earlier) = self.taken_up.take() {
            self.saves.throw_away(&earlier);
        }
    }

    pub fn take_up(&mut self, left: LeftDraft, file: &LevelFile, draft: &Level) {
        self.taken_up = Some(left);
        self.keep(file, draft);
    }
}

/// A name that no other draft has: the time, and a count for clocks that are too coarse to tell two drafts apart.
pub(super) fn new_draft_name() -> String {
    static COUNT: AtomicU64 = AtomicU64::new(0);
    let time = SystemTime::now().duration_since(UNIX_EPOCH).unwrap_or_default().as_nanos();
    format!("{time}-{}", COUNT.fetch_add(1, Ordering::Relaxed))
}

impl Saves {
    pub fn new_draft(&self) -> OwnDraft {
        OwnDraft { saves: self.clone(), file: draft_file(&new_draft_name()), claim: None, kept: None, taken_up: None }
    }

    /// The drafts that no open editor has, the newest last.
    pub fn left_drafts(&self) -> Vec<LeftDraft> {
        self.stems("drafts").iter().filter_map(|name| self.left_draft(name)).collect()
    }

    fn left_draft(&self, name: &str) -> Option<LeftDraft> {
        let file = Some(draft_file(name)).filter(|file| !self.storage.is_claimed(file))?;
        self.load(&file, |saved| LeftDraft::new(name, saved))
    }

    /// The draft as it is now, unless another game has taken it up or thrown it away.
    pub fn still_left(&self, draft: &LeftDraft) -> Option<LeftDraft> {
        self.left_draft(&draft.name)
    }

    /// Removes only the very version that the player was asked about.
    pub fn throw_away(&self, draft: &LeftDraft) {
        if self.still_left(draft).as_ref() == Some(draft) {
            self.delete::<SavedDraft>(&draft_file(&draft.name));
        }
    }
}
