//! Keeps the undo histories of levels that the editor has left, so that undo still works on coming back to one.

use std::sync::Arc;

use super::{LevelFile, Renames};
use crate::editing::Draft;
use crate::format::numbered_name;
use crate::store;

#[derive(Default)]
pub struct Histories(Vec<(LevelFile, Draft)>);

impl Histories {
    pub fn put_aside(&mut self, file: &LevelFile, draft: Draft) {
        if file.exists() && (draft.can_undo() || draft.can_redo()) {
            self.0.push((file.clone(), draft));
        }
    }

    /// Returns a draft of the file's level, with the history that was put aside for that level, if any.
    pub fn draft_for(&mut self, file: &LevelFile) -> Draft {
        let is_this_level = |(old, _): &(LevelFile, Draft)| {
            // Reading a file again is slow, so the cheap questions come first.
            (old.saved.plan == file.saved.plan || old.saved.name == file.saved.name)
                && store::absolute(&old.path).ok() == store::absolute(&file.path).ok()
                && old.reopened().is_ok_and(|now| now.index == file.index)
        };
        let Some(found) = self.0.iter().rposition(is_this_level) else { return Draft::new(file.saved.clone()) };
        let (mut old, mut draft) = self.0.remove(found);
        old.replace_with_newer(file.clone(), &mut draft);
        draft.replace(Arc::unwrap_or_clone(old.saved));
        draft
    }

    pub fn follow(&mut self, renames: &Renames) {
        for (file, _) in &mut self.0 {
            file.follow(renames);
        }
    }
}

impl LevelFile {
    /// Replaces this with a newer version of the same level's file. If the level is named only by its number and has
    /// moved, the draft takes its new number.
    pub fn replace_with_newer(&mut self, later: Self, draft: &mut Draft) {
        if self.saved.name == numbered_name(self.index) && later.saved.name == numbered_name(later.index) {
            draft.rename_throughout(&self.saved.name, &later.saved.name);
        }
        *self = later;
    }
}
