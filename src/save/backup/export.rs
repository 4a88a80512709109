//! Exports the player's saved files and their own level files as one backup.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Backup, MOST_BYTES, too_large};
use crate::format::Diagnostic;
use crate::save::drafts::{SavedDraft, draft_file};
use crate::save::files::UNREADABLE;
use crate::save::progress::{BOOKMARK, SavedBookmark, SavedRecord, record_file, rival_file};
use crate::save::runs::OtherRuns;
use crate::save::storage::FOLDERS;
use crate::save::version::{self, Saved};
use crate::save::watched::{Watched, watched_file};
use crate::save::{Dailies, LevelId, Origin, Saves, Settings, dailies, habits, pars, settings};
use crate::store;

pub struct Exported {
    pub text: String,
    /// The files that could not be read, and so are not in the backup.
    pub left_out: Vec<String>,
}

impl Saves {
    pub fn export(&self, levels_folder: Option<&Path>) -> Result<Exported, Diagnostic> {
        let (mut backup, mut left_out) = (self.saved_files(levels_folder), Vec::new());
        let too_large = || too_large("all of it together").help("move the largest files out of your folder of levels");
        if let Some(folder) = levels_folder.filter(|folder| store::exists(folder)) {
            let mut files = store::files_under(folder).unwrap_or_else(|_| vec![folder.into()]);
            files.sort();
            if files.iter().filter_map(|file| store::stamp(file)).map(|(size, _)| size).sum::<u64>() > MOST_BYTES {
                return Err(too_large());
            }
            for file in files {
                match store::read(&file) {
                    Ok(bytes) => backup.add_level_file(&relative(&file, levels_folder), bytes),
                    Err(_) => left_out.push(file.display().to_string()),
                }
            }
        }
        // Unreadable files are added last, because a damaged file is only set aside when the code above reads it.
        self.add_unreadable(&mut backup, &mut left_out);
        let text = version::write(&backup);
        if text.len() as u64 > MOST_BYTES { Err(too_large()) } else { Ok(Exported { text, left_out }) }
    }

    fn saved_files(&self, levels_folder: Option<&Path>) -> Backup {
        let mut backup = Backup {
            records: self.texts::<SavedRecord>("records", record_file),
            rivals: self.texts::<SavedRecord>("rivals", rival_file),
            watched: self.texts::<Watched>("watched", watched_file),
            dailies: self.text::<Dailies>(dailies::FILE),
            settings: self.text::<Settings>(settings::FILE),
            ..Backup::default()
        };
        for id in self.ids("runs").chain(self.ids("other-runs")) {
            let runs = self.runs(id);
            backup.runs.extend(runs.to_resume.map(|history| (id.to_string(), version::write(&history))));
            if !runs.others.is_empty() {
                backup.other_runs.insert(id.to_string(), version::write(&OtherRuns(runs.others)));
            }
        }
        for name in self.stems("drafts") {
            if let Some(draft) = self.load(&draft_file(&name), Some::<SavedDraft>) {
                let file = draft.file.map(|(path, index)| (relative(&path, levels_folder), index));
                backup.drafts.push(version::write(&SavedDraft { file, ..draft }));
            }
        }
        if let Some(mut bookmark) = self.load(BOOKMARK, SavedBookmark::checked) {
            if let Origin::Path(path) = &mut bookmark.origin {
                *path = relative(path, levels_folder);
            }
            backup.bookmark = Some(version::write(&SavedBookmark::new(&bookmark)));
        }
        backup
    }

    fn text<T: Saved>(&self, name: &str) -> Option<String> {
        self.load(name, |saved: T| Some(version::write(&saved)))
    }

    fn texts<T: Saved>(&self, folder: &str, file: fn(LevelId) -> String) -> BTreeMap<String, String> {
        self.ids(folder).filter_map(|id| Some((id.to_string(), self.text::<T>(&file(id))?))).collect()
    }

    /// Adds the files that were set aside as damaged, and those that this version must not overwrite.
    fn add_unreadable(&self, backup: &mut Backup, left_out: &mut Vec<String>) {
        let in_folder = |folder: &'static str| {
            self.storage
                .list(folder)
                .into_iter()
                .map(move |name| format!("{folder}/{name}").trim_start_matches('/').to_owned())
        };
        let set_aside = FOLDERS.into_iter().flat_map(in_folder).filter(|name| name.contains(UNREADABLE));
        let is_worth_keeping = |name: &String| ![pars::FILE, habits::FILE].iter().any(|file| name.starts_with(file));
        for name in set_aside.chain(self.untouchable()).filter(is_worth_keeping) {
            match self.storage.read(&name) {
                Ok(bytes) => backup.unreadable.extend(bytes.map(|bytes| (name, BASE64_STANDARD.encode(bytes)))),
                Err(_) => left_out.push(self.storage.describe(&name)),
            }
        }
    }
}

impl Backup {
    fn add_level_file(&mut self, path: &Path, bytes: Vec<u8>) {
        let mut name = Vec::from_iter(path.iter().map(|part| part.to_string_lossy())).join("/");
        // Two file names that are not UTF-8 may become the same text, so the later one gets a leading underscore.
        while self.levels.contains_key(&name) || self.other_levels.contains_key(&name) {
            name.insert(name.rfind('/').map_or(0, |slash| slash + 1), '_');
        }
        match String::from_utf8(bytes) {
            Ok(text) => self.levels.insert(name, text),
            Err(error) => self.other_levels.insert(name, BASE64_STANDARD.encode(error.as_bytes())),
        };
    }
}

/// Makes a path inside the levels folder relative to it, because that folder is elsewhere on another machine.
fn relative(path: &Path, levels_folder: Option<&Path>) -> PathBuf {
    let real_folder = || store::canonicalize(levels_folder?).ok();
    let within = |folder: &Path| path.strip_prefix(folder).ok().map(Path::to_owned);
    levels_folder.and_then(within).or_else(|| within(&real_folder()?)).unwrap_or_else(|| path.into())
}
