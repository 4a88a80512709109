//! All progress as one file, and merging such a file into what is here.

use std::collections::{BTreeMap, HashMap};
use std::path::{Component, Path};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::dailies::Dailies;
use super::progress::{BOOKMARK, SavedBookmark, SavedRecord, Watched, record_file, rival_file, watched_file};
use super::runs::{OtherRuns, other_runs_file, run_file};
use super::version::{self, Saved, Unreadable};
use super::{LevelId, Origin, Saves, Settings, settings};
use crate::format::{Diagnostic, Format, Source, counted, pack, write_level_once};
use crate::rules::{History, Level, Run};
use crate::store;

/// Each part is the text of a saved file, with that file's own version.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Backup {
    /// These five are by level.
    records: BTreeMap<String, String>,
    rivals: BTreeMap<String, String>,
    runs: BTreeMap<String, String>,
    other_runs: BTreeMap<String, String>,
    watched: BTreeMap<String, String>,
    dailies: Option<String>,
    bookmark: Option<String>,
    settings: Option<String>,
    /// The player's own files, by their paths in the folder of levels.
    levels: BTreeMap<String, String>,
}

impl Saved for Backup {
    const VERSION: u32 = 1;
}

/// What an import did.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Merged {
    pub better_records: usize,
    pub other_records: usize,
    pub runs: usize,
    pub files: usize,
    /// What failed its replay, or could not be read or written.
    pub refused: usize,
}

impl Merged {
    pub fn sentence(&self) -> String {
        let Self { better_records, other_records, runs, files, refused } = *self;
        let [records, runs, files] =
            [(better_records, "record"), (runs, "unfinished run"), (files, "level file")].map(|(n, it)| counted(n, it));
        let mut sentence = format!("Imported {records}, {runs} and {files}.");
        if other_records > 0 {
            sentence += &format!(" You had {} as good or better.", counted(other_records, "record"));
        }
        if refused > 0 {
            sentence += &format!(" Left out: {} that could not be replayed, read or saved.", counted(refused, "part"));
        }
        sentence
    }

    /// Counts a part that is not there as refused.
    fn or_refuse<T>(&mut self, part: Option<T>) -> Option<T> {
        self.refused += usize::from(part.is_none());
        part
    }
}

/// Whether a file's text is a backup rather than a level.
pub fn is_backup(text: &str) -> bool {
    version::is_saved_file(text)
}

/// The parts of one kind, each with the level that it is filed under.
fn parts<T: Saved>(texts: &BTreeMap<String, String>) -> impl Iterator<Item = Option<(LevelId, T)>> {
    texts.iter().map(|(id, text)| LevelId::parse(id).zip(version::read(text).ok()))
}

impl Saves {
    pub fn backup(&self, levels_folder: Option<&Path>) -> String {
        let own_file = |file: &Path| {
            let name = file.strip_prefix(levels_folder?).ok()?.iter().map(|part| part.to_string_lossy());
            let text = Source::decode(file, Source::read_bytes(file).ok()?).ok()?.text;
            Some((Vec::from_iter(name).join("/"), text))
        };
        let files = levels_folder.and_then(|folder| store::files_under(folder).ok()).unwrap_or_default();
        version::write(&Backup {
            records: self.texts::<SavedRecord>("records", record_file),
            rivals: self.texts::<SavedRecord>("rivals", rival_file),
            runs: self.texts::<History>("runs", run_file),
            other_runs: self.texts::<OtherRuns>("other-runs", other_runs_file),
            watched: self.texts::<Watched>("watched", watched_file),
            dailies: self.text::<Dailies>(super::dailies::FILE),
            bookmark: self.text::<SavedBookmark>(BOOKMARK),
            settings: self.text::<Settings>(settings::FILE),
            levels: files.iter().filter_map(|file| own_file(file)).collect(),
        })
    }

    fn text<T: Saved>(&self, name: &str) -> Option<String> {
        self.load(name, |saved: T| Some(version::write(&saved)))
    }

    fn texts<T: Saved>(&self, folder: &str, file: fn(LevelId) -> String) -> BTreeMap<String, String> {
        self.ids(folder).filter_map(|id| Some((id.to_string(), self.text::<T>(&file(id))?))).collect()
    }

    /// Nothing that is here gives way, but a record to a better one. An unfinished run is replayed now if its level
    /// is among `built_in` or in the backup, and otherwise when its level is next opened.
    pub fn import(
        &self,
        source: &Source,
        levels_folder: Option<&Path>,
        built_in: impl Iterator<Item = Arc<Level>>,
    ) -> Result<Merged, Diagnostic> {
        let backup: Backup = version::read(&source.text).map_err(|why| match why {
            Unreadable::Newer => Diagnostic::new(format!("{} is from a newer Latchkey", source.name)),
            Unreadable::Damaged => Diagnostic::new(format!("{} is no Latchkey backup, or is not whole", source.name)),
        })?;
        let (mut merged, mut known) = (Merged::default(), Vec::from_iter(built_in));
        for part in parts::<SavedRecord>(&backup.records) {
            let part = part.and_then(|(id, saved)| Some((id, saved.clone().checked(id)?.level, saved)));
            let Some((id, level, saved)) = merged.or_refuse(part) else { continue };
            *if self.keep_if_best(id, saved) { &mut merged.better_records } else { &mut merged.other_records } += 1;
            known.push(level);
        }
        for part in parts::<SavedRecord>(&backup.rivals) {
            let part = merged.or_refuse(part.filter(|(id, saved)| saved.clone().checked(*id).is_some()));
            part.map(|(id, saved)| self.store(rival_file(id), saved, move |it| it.checked(id), |_, _| false));
        }
        for part in parts::<Watched>(&backup.watched) {
            merged.or_refuse(part).map(|(id, saved)| self.store(watched_file(id), saved, Some, |_, _| false));
        }
        for (name, text) in &backup.levels {
            let source = Source::new(name, text.clone(), Format::of_text(text, Some(name.as_ref())));
            known.extend(source.levels().flatten().map(|parsed| Arc::new(parsed.level)));
            let is_new = merged.or_refuse(levels_folder.and_then(|folder| restore_file(folder, name.as_ref(), text)));
            merged.files += usize::from(is_new == Some(true));
        }
        known.extend(self.import_single_files(&backup, &mut merged));
        let known: HashMap<_, _> = known.into_iter().map(|level| (LevelId::of(&level), level)).collect();
        let others = parts(&backup.other_runs).flat_map(|part| match part {
            Some((id, OtherRuns(runs))) => runs.into_iter().rev().map(|history| Some((id, history))).collect(),
            None => vec![None],
        });
        for part in parts::<History>(&backup.runs).chain(others) {
            let replays = |(id, history): &(_, _)| {
                known.get(id).is_none_or(|level| Run::restore(level.clone(), history).is_some())
            };
            let Some((id, history)) = merged.or_refuse(part.filter(replays)) else { continue };
            merged.runs += usize::from(self.add_run(id, history));
        }
        Ok(merged)
    }

    /// Returns the bookmark's level.
    fn import_single_files(&self, backup: &Backup, merged: &mut Merged) -> Option<Arc<Level>> {
        fn read<T: Saved>(text: &Option<String>, merged: &mut Merged) -> Option<T> {
            merged.or_refuse(version::read(text.as_ref()?).ok())
        }
        self.keep_dailies(read(&backup.dailies, merged).unwrap_or_default());
        // Its records may be of days that nobody has looked for yet.
        self.update(super::dailies::FILE.into(), Some, |known: &mut Dailies| known.has_earlier = false);
        read(&backup.settings, merged).map(|it| self.store(settings::FILE.into(), it, settings::checked, |_, _| false));
        let mut bookmark = read::<SavedBookmark>(&backup.bookmark, merged)?.checked()?;
        // A path means nothing on another machine, and the bookmark holds its level.
        if let Origin::Path(_) = bookmark.origin {
            bookmark.origin = Origin::Loose;
        }
        if self.bookmark().is_none() {
            self.keep_bookmark(&bookmark);
        }
        Some(bookmark.level)
    }
}

/// Says whether the file is new. Where another has its name, it gets a name of its own.
fn restore_file(folder: &Path, name: &Path, text: &str) -> Option<bool> {
    let is_plain = |part| matches!(part, Component::Normal(part) if store::is_visible(part.as_ref()));
    let path = name.components().all(is_plain).then(|| folder.join(name))?;
    let (parent, stem) = (path.parent()?, name.file_stem()?.to_str()?);
    if !store::exists(&path) {
        return store::create_dir_all(parent).and_then(|()| store::create_file(&path, text)).ok().map(|()| true);
    }
    let before = pack::own_files(parent).len();
    if !Source::open(&path).is_ok_and(|here| here.text == text) {
        write_level_once(parent, &format!("{stem} imported"), text).ok()?;
    }
    Some(pack::own_files(parent).len() > before)
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;
    use crate::rules::testing::{level, moves};
    use crate::save::Memory;

    fn run(rows: &str, route: &str) -> Run {
        let mut run = Run::new(level(rows, "").into());
        run.walk(moves(route));
        run
    }

    fn saves_with(runs: &[Run]) -> Saves {
        let saves = Saves::new(Arc::new(Memory::default()));
        runs.iter().for_each(|run| assert!(saves.offer_record(run)));
        saves
    }

    fn import(saves: &Saves, text: &str, folder: Option<&Path>) -> Result<Merged, Diagnostic> {
        saves.import(&Source::new("b.ron", text.into(), Format::Ron), folder, [].into_iter())
    }

    #[test]
    fn an_import_keeps_the_better_record_and_every_file_and_a_second_changes_nothing() {
        let (here, there) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let theirs = saves_with(&[run("$.", "DRL"), run(".$", "DRRR"), run("$", "DRL")]);
        let unfinished = run("$.", "DR");
        theirs.keep_run(LevelId::of(unfinished.level()), unfinished.history(), None);
        theirs.keep_watched(unfinished.level());
        fs::create_dir(there.path().join("pack")).unwrap();
        for (folder, name, text) in [(&there, "pack/a.ron", "// Mine\n"), (&there, "b.ron", "$"), (&here, "b.ron", ".")]
        {
            fs::write(folder.path().join(name), text).unwrap();
        }
        let (ours, text) = (saves_with(&[run("$.", "DRRR"), run(".$", "RRDU")]), theirs.backup(Some(there.path())));
        let merged = import(&ours, &text, Some(here.path()));
        assert_eq!(merged, Ok(Merged { better_records: 2, other_records: 1, runs: 1, files: 2, refused: 0 }));
        assert!(ours.records().map(|record| record.score.steps).eq([2; 3]));
        assert_eq!(ours.run(unfinished.level()).unwrap().history(), unfinished.history());
        assert!(ours.has_watched(LevelId::of(unfinished.level())));
        let files =
            ["pack/a.ron", "b.ron", "b-imported.ron"].map(|it| fs::read_to_string(here.path().join(it)).unwrap());
        assert_eq!(files, ["// Mine\n", ".", "$"]);
        assert_eq!(import(&ours, &text, Some(here.path())), Ok(Merged { other_records: 3, ..Merged::default() }));
    }

    #[test]
    fn a_run_that_does_not_replay_and_a_path_out_of_the_folder_are_left_out() {
        let (folder, unfinished) = (tempfile::tempdir().unwrap(), run("$* ..", "DRD"));
        let theirs = saves_with(&[run("$*", "DRL"), run("$* ..", "RDU")]);
        theirs.keep_run(LevelId::of(unfinished.level()), unfinished.history(), None);
        let text = theirs.backup(None).replace("DRL", "DRR").replace("DRD", "DRR");
        let text = text.replace("levels: {}", r#"levels: {"../a.ron": "$", "/a.ron": "$", ".git/a": "$"}"#);
        let (ours, levels) = (saves_with(&[]), folder.path().join("levels"));
        assert_eq!(
            import(&ours, &text, Some(&levels)),
            Ok(Merged { better_records: 1, refused: 5, ..Merged::default() })
        );
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
        let why = |text: &str| import(&ours, text, None).unwrap_err().summary();
        assert_eq!(why(&text[..text.len() / 2]), "b.ron is no Latchkey backup, or is not whole");
        assert_eq!(why("(version: 2, saved: 0)"), "b.ron is from a newer Latchkey");
    }
}
