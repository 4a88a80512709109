//! Imports a backup by merging it into the saves. Nothing is lost, except that a better record replaces a worse one.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::io;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Backup, BackupFile};
use crate::controls::key_label;
use crate::format::{Source, counted};
use crate::rules::{History, Level, Run};
use crate::save::drafts::{SavedDraft, draft_file, new_draft_name};
use crate::save::files::UNREADABLE;
use crate::save::progress::{SavedBookmark, SavedRecord, rival_file};
use crate::save::runs::{OtherRuns, Runs};
use crate::save::storage::FOLDERS;
use crate::save::version::{self, Saved};
use crate::save::watched::{Watched, watched_file};
use crate::save::{AbandonedDraft, Dailies, LevelId, Origin, Saves, Settings, dailies, settings};
use crate::store;

/// What an import did.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Imported {
    pub better_records: usize,
    pub other_records: usize,
    pub runs: usize,
    pub drafts: Vec<AbandonedDraft>,
    pub files: usize,
    pub has_new_settings: bool,
    /// The names of the settings that keep the player's choice on this machine, though the backup has another.
    pub own_settings: Vec<String>,
    /// How many parts of the backup could not be read or replayed.
    pub damaged: usize,
    /// How many level files and set-aside files could not be written.
    pub unwritten_files: usize,
    /// Whether some saved data could not be written, and so lasts only as long as this game runs.
    pub is_held_back: bool,
}

impl Imported {
    pub fn is_saved(&self) -> bool {
        !self.is_held_back && self.unwritten_files == 0
    }

    /// Describes the import to the player, beginning with any failure to save it.
    pub fn summary(&self) -> String {
        let counts = [
            (self.better_records, "record"),
            (self.runs, "unfinished run"),
            (self.drafts.len(), "draft"),
            (self.files, "level file"),
        ];
        let [records, runs, drafts, files] = counts.map(|(count, noun)| counted(count, noun));
        let sentences = [
            (self.is_held_back, "Some of it could not be saved, and will be gone when the game ends.".into()),
            (self.unwritten_files > 0, format!("{} could not be written.", counted(self.unwritten_files, "file"))),
            (!self.is_saved(), "Keep the backup, make room, and import it again.".into()),
            (true, format!("Imported {records}, {runs}, {drafts} and {files}.")),
            (self.other_records > 0, format!("You had {} as good or better.", counted(self.other_records, "record"))),
            (self.has_new_settings, "Its settings apply now.".into()),
            (!self.own_settings.is_empty(), format!("Your own choice stays for: {}.", self.own_settings.join(", "))),
            (
                self.damaged > 0,
                format!("Left out: {} that could not be replayed or read.", counted(self.damaged, "part")),
            ),
        ];
        Vec::from_iter(sentences.into_iter().filter(|(applies, _)| *applies).map(|(_, sentence)| sentence)).join(" ")
    }
}

struct Importer<'a> {
    saves: &'a Saves,
    backup: &'a Backup,
    levels_folder: Option<&'a Path>,
    /// The levels that unfinished runs can be replayed on. Any other run is replayed when its level is next opened.
    known: HashMap<LevelId, Arc<Level>>,
    imported: Imported,
}

impl Saves {
    pub fn import(&self, file: &BackupFile, levels_folder: Option<&Path>, built_in: &[Arc<Level>]) -> Imported {
        let known = built_in.iter().map(|level| (LevelId::of(level), level.clone())).collect();
        let mut importer =
            Importer { saves: self, backup: &file.0, levels_folder, known, imported: Imported::default() };
        importer.records();
        importer.level_files();
        importer.drafts();
        importer.bookmark();
        importer.runs();
        importer.settings();
        importer.dailies();
        importer.unreadable();
        Imported { is_held_back: self.has_unwritten_data(), ..importer.imported }
    }
}

impl Importer<'_> {
    /// Returns `part` unchanged, and counts it as damaged if it is `None`.
    fn count_if_damaged<T>(&mut self, part: Option<T>) -> Option<T> {
        self.imported.damaged += usize::from(part.is_none());
        part
    }

    fn part<T: Saved>(&mut self, text: &str) -> Option<T> {
        self.count_if_damaged(version::read(text).ok())
    }

    /// Parses the parts of one kind, and returns each readable one with the id of its level.
    fn parts<T: Saved>(&mut self, texts: &BTreeMap<String, String>) -> Vec<(LevelId, T)> {
        texts
            .iter()
            .filter_map(|(id, text)| self.count_if_damaged(LevelId::parse(id).zip(version::read(text).ok())))
            .collect()
    }

    fn learn(&mut self, level: Arc<Level>) {
        self.known.insert(LevelId::of(&level), level);
    }

    fn records(&mut self) {
        for (id, saved) in self.parts::<SavedRecord>(&self.backup.records) {
            let Some(record) = self.count_if_damaged(saved.clone().checked(id)) else { continue };
            match self.saves.keep_if_best(id, saved) {
                true => self.imported.better_records += 1,
                false => self.imported.other_records += 1,
            }
            self.learn(record.level);
        }
        for (id, saved) in self.parts::<SavedRecord>(&self.backup.rivals) {
            if self.count_if_damaged(saved.clone().checked(id)).is_some() {
                self.saves.store(rival_file(id), saved, move |it| it.checked(id), never_replace);
            }
        }
        for (id, saved) in self.parts::<Watched>(&self.backup.watched) {
            self.saves.store(watched_file(id), saved, Some, never_replace);
        }
    }

    fn level_files(&mut self) {
        let texts = self.backup.levels.iter().map(|(name, text)| (name, Some(text.clone().into_bytes())));
        let others = self.backup.other_levels.iter().map(|(name, data)| (name, BASE64_STANDARD.decode(data).ok()));
        let mut taken = Vec::new();
        for (name, bytes) in texts.chain(others) {
            let Some((path, bytes)) = self.count_if_damaged(self.in_levels_folder(name.as_ref()).zip(bytes)) else {
                continue;
            };
            if let Ok(source) = Source::decode(&path, bytes.clone()) {
                source.levels().flatten().for_each(|parsed| self.learn(Arc::new(parsed.level)));
            }
            // Renaming waits until the end, so that a renamed file cannot take the name of a later one.
            match restore(&path, &bytes) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => taken.push((path, bytes)),
                outcome => self.count_file(outcome),
            }
        }
        for (path, bytes) in taken {
            self.count_file(restore_renamed(&path, &bytes));
        }
    }

    fn count_file(&mut self, is_new: io::Result<bool>) {
        match is_new {
            Ok(is_new) => self.imported.files += usize::from(is_new),
            Err(_) => self.imported.unwritten_files += 1,
        }
    }

    /// Joins `path` to the levels folder. Returns `None` if it would lead out of the folder, or to a hidden file.
    fn in_levels_folder(&self, path: &Path) -> Option<PathBuf> {
        let is_plain = |part| matches!(part, Component::Normal(part) if store::is_visible(part.as_ref()));
        let folder = self.levels_folder.filter(|_| path.components().all(is_plain))?;
        Some(folder.join(path).components().collect())
    }

    fn drafts(&mut self) {
        let names = self.saves.stems("drafts");
        let here = names.iter().filter_map(|name| self.saves.load(&draft_file(name), Some::<SavedDraft>));
        let mut here: HashSet<_> = here.map(|draft| (draft.saved, draft.draft)).collect();
        for text in &self.backup.drafts {
            let Some(mut draft) = self.part::<SavedDraft>(text) else { continue };
            draft.file = draft.file.map(|(path, index)| (self.in_levels_folder(&path).unwrap_or(path), index));
            let name = new_draft_name();
            let Some(left) = self.count_if_damaged(AbandonedDraft::new(&name, draft.clone())) else { continue };
            if here.insert((draft.saved.clone(), draft.draft.clone())) {
                self.saves.store(draft_file(&name), draft, Some, never_replace);
                self.imported.drafts.push(left);
            }
        }
    }

    fn bookmark(&mut self) {
        let Some(saved) = self.backup.bookmark.as_ref().and_then(|text| self.part::<SavedBookmark>(text)) else {
            return;
        };
        let Some(mut bookmark) = self.count_if_damaged(saved.checked()) else { return };
        // A path outside the levels folder means nothing here. It can go, since the bookmark holds the level itself.
        if let Origin::Path(path) = &bookmark.origin {
            let here = self.in_levels_folder(path).map(|path| store::canonicalize(&path).unwrap_or(path));
            bookmark.origin = here.filter(|path| path.to_str().is_some()).map_or(Origin::Loose, Origin::Path);
        }
        if self.saves.bookmark().is_none() {
            self.saves.keep_bookmark(&bookmark);
        }
        self.learn(bookmark.level);
    }

    fn runs(&mut self) {
        let mut all = BTreeMap::<LevelId, Runs>::new();
        for (id, history) in self.parts::<History>(&self.backup.runs) {
            all.entry(id).or_default().to_resume = self.replayed(id, history);
        }
        for (id, OtherRuns(others)) in self.parts(&self.backup.other_runs) {
            all.entry(id).or_default().others = others.into_iter().filter_map(|it| self.replayed(id, it)).collect();
        }
        self.imported.runs = all.iter().map(|(&id, runs)| self.saves.add_runs(id, runs)).sum();
    }

    fn replayed(&mut self, id: LevelId, history: History) -> Option<History> {
        let is_legal = self.known.get(&id).is_none_or(|level| Run::restore(level.clone(), &history).is_some());
        self.count_if_damaged(is_legal.then_some(history))
    }

    /// Takes the backup's choice for every setting that is still at its default here.
    fn settings(&mut self) {
        let Some(theirs) = self.backup.settings.as_ref().and_then(|text| self.part(text)) else { return };
        let Some(theirs) = self.count_if_damaged(settings::checked(theirs)) else { return };
        self.saves.update(settings::FILE, |here: &mut Settings| {
            let merged = settings::merged(&Settings::default(), here, theirs);
            let keys = merged.clashes.iter().map(|clash| format!("the key {}", key_label(&clash.key)));
            self.imported.own_settings = merged.overruled.into_iter().map(String::from).chain(keys).collect();
            self.imported.has_new_settings = *here != merged.settings;
            *here = merged.settings;
        });
    }

    fn dailies(&mut self) {
        let theirs = self.backup.dailies.as_ref().and_then(|text| self.part::<Dailies>(text)).unwrap_or_default();
        self.saves.update(dailies::FILE, |known: &mut Dailies| {
            known.add_all(&theirs);
            // Saves of version 1 do not say which records are daily heists, so the game searches the records once. The
            // imported records need that search too, unless they have had it.
            known.has_searched_records &= theirs.has_searched_records;
        });
    }

    /// Restores the backup's unreadable files under set-aside names, so that none blocks a file that this version uses.
    fn unreadable(&mut self) {
        for (name, data) in &self.backup.unreadable {
            let name = name.split(UNREADABLE).next().unwrap_or_default();
            let (folder, file) = name.rsplit_once('/').unwrap_or(("", name));
            let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || ".-".contains(symbol);
            let is_ours = FOLDERS.contains(&folder) && !name.starts_with('/') && file.chars().all(is_plain);
            if let Some(bytes) = self.count_if_damaged(BASE64_STANDARD.decode(data).ok().filter(|_| is_ours)) {
                self.imported.unwritten_files += usize::from(self.saves.keep_unreadable(name, &bytes).is_err());
            }
        }
    }
}

/// Writes a file and returns `true`, or returns `false` if an identical file is already there.
/// Fails with `AlreadyExists` if a different file has that name.
fn restore(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    if store::read(path).is_ok_and(|here| here == bytes) {
        return Ok(false);
    }
    // This error must not be `AlreadyExists`: if a file stands where the folder should be, renaming would not help.
    store::create_dir_all(path.parent().unwrap_or(path)).map_err(io::Error::other)?;
    store::create_file(path, bytes).map(|()| true)
}

/// Calls [`restore`] with the first name that works of `NAME-imported.ron`, `NAME-imported-2.ron` and so on.
fn restore_renamed(path: &Path, bytes: &[u8]) -> io::Result<bool> {
    let (stem, extension) = (path.file_stem().unwrap_or_default().display(), path.extension().unwrap_or_default());
    let mut number = 1;
    loop {
        let name = if number == 1 { format!("{stem}-imported") } else { format!("{stem}-imported-{number}") };
        match restore(&path.with_file_name(name).with_added_extension(extension), bytes) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            outcome => return outcome,
        }
    }
}

/// Lets a file of the backup be stored only where the player has none yet.
fn never_replace<T>(_new: &T, _old: &T) -> bool {
    false
}
