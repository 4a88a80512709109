//! A level that is open in the editor: its draft, and the file that the draft came from.

use super::{DiskChange, Draft, LevelFile};
use crate::rules::Level;

pub struct OpenLevel {
    pub file: LevelFile,
    pub draft: Draft,
    /// Whether something else has changed the level's file since it was last read or written here.
    pub is_file_ahead: bool,
}

impl OpenLevel {
    pub fn is_unsaved(&self) -> bool {
        self.draft.level() != self.file.saved()
    }

    /// Changes the level as one step of undo.
    pub fn alter(&mut self, change: impl FnOnce(&mut Level)) {
        let mut level = Level::clone(self.draft.level());
        change(&mut level);
        self.draft.replace(level);
    }

    /// Accepts any outside change to the file that leaves this level as it was, such as to comments or other levels.
    /// Any other change is returned, for the designer to decide on.
    pub fn catch_up(&mut self) -> DiskChange {
        if !self.file.exists() {
            return DiskChange::Untouched;
        }
        match self.file.outside() {
            DiskChange::Changed(file) if self.file.has_same_level(&file) => {
                self.file.replace_with_newer(file, &mut self.draft);
                DiskChange::Untouched
            }
            outside => outside,
        }
    }

    /// Replaces the draft with the level from a newer version of its file, as a step that can be undone.
    pub fn adopt(&mut self, file: LevelFile) {
        self.file.replace_with_newer(file, &mut self.draft);
        self.discard_changes();
        self.is_file_ahead = false;
    }

    /// Goes back to the level as it is saved, as a step that can be undone.
    pub fn discard_changes(&mut self) {
        self.draft.replace(Level::clone(self.file.saved()));
    }
}
