//! The editor's unsaved work, kept all along so that no way of ending the game loses it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Saves;
use super::version::Saved;
use crate::design::LevelFile;
use crate::format::{Format, Source, ron_text};
use crate::rules::Level;

#[derive(Clone, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct SavedDraft {
    /// Its file and its place there, if it has one.
    file: Option<(PathBuf, usize)>,
    /// These two are RON: the level as it was last saved, and as it is.
    saved: String,
    draft: String,
}

impl Saved for SavedDraft {
    const VERSION: u32 = 1;
}

#[derive(Clone, Debug, PartialEq)]
pub struct KeptDraft {
    /// Of the editor that it was made in.
    pub name: String,
    pub level: Arc<Level>,
    file: Option<(PathBuf, usize)>,
    saved: Arc<Level>,
}

impl KeptDraft {
    /// Its own file, unless that has changed since. Then it gets a new one in `folder`.
    pub fn file(&self, folder: &Path) -> LevelFile {
        let own = self.file.as_ref().and_then(|(path, index)| LevelFile::open(path, *index).ok());
        own.filter(|file| *file.saved() == self.saved).unwrap_or_else(|| LevelFile::unsaved(folder, self.saved.clone()))
    }
}

fn draft_file(name: &str) -> String {
    format!("drafts/{name}.ron")
}

impl Saves {
    pub fn keep_draft(&self, name: &str, file: &LevelFile, draft: &Level) {
        let path = file.chosen_path().and_then(|path| crate::store::absolute(path).ok());
        let place = path.filter(|path| path.to_str().is_some()).map(|path| (path, file.index()));
        let saved = SavedDraft { file: place, saved: ron_text(file.saved()), draft: ron_text(draft) };
        self.store(draft_file(name), saved, Some, |_, _| true);
    }

    pub fn forget_draft(&self, name: &str) {
        self.delete::<SavedDraft>(&draft_file(name));
    }

    pub fn drafts(&self) -> Vec<KeptDraft> {
        let level = |text| Some(Arc::new(Source::new("draft", text, Format::Ron).levels().next()?.ok()?.level));
        let draft = |name: String| {
            self.load(&draft_file(&name), |SavedDraft { file, saved, draft }| {
                Some(KeptDraft { name: name.clone(), level: level(draft)?, file, saved: level(saved)? })
            })
        };
        self.stems("drafts").into_iter().filter_map(draft).collect()
    }
}
