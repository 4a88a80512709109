//! Tests that an export followed by an import gives back everything, and that an import takes nothing away.

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;
use std::sync::Arc;

use proptest::prelude::*;

use super::*;
use crate::editing::LevelFile;
use crate::rules::testing::{level, moves, seeded};
use crate::rules::{Level, Run};
use crate::save::testing::Unreliable;
use crate::save::{Bookmark, Dailies, LevelId, Memory, Origin, Saves, Settings, Storage, TextSize};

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

fn keep_unfinished(saves: &Saves, run: &Run) {
    saves.keep_run(LevelId::of(run.level()), run.history(), None);
}

fn export(saves: &Saves, folder: Option<&Path>) -> String {
    let exported = saves.export(folder).unwrap();
    assert_eq!(exported.left_out, [""; 0]);
    exported.text
}

fn import(saves: &Saves, text: &str, folder: Option<&Path>) -> Imported {
    saves.import(&BackupFile::decode("b.ron", text.as_bytes()).unwrap(), folder, &[])
}

#[test]
fn an_import_keeps_the_better_record_and_every_file_and_a_second_changes_nothing() {
    let (here, there) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
    let theirs = saves_with(&[run("$.", "DRL"), run(".$", "DRRR"), run("$", "DRL")]);
    let unfinished = run("$.", "DR");
    keep_unfinished(&theirs, &unfinished);
    theirs.keep_watched(unfinished.level());
    fs::create_dir(there.path().join("pack")).unwrap();
    for (folder, name, text) in [(&there, "pack/a.ron", "// Mine\n"), (&there, "b.ron", "$"), (&here, "b.ron", ".")] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    let (ours, text) = (saves_with(&[run("$.", "DRRR"), run(".$", "RRDU")]), export(&theirs, Some(there.path())));
    let expected = Imported { better_records: 2, other_records: 1, runs: 1, files: 2, ..Imported::default() };
    assert_eq!(import(&ours, &text, Some(here.path())), expected);
    assert!(ours.recorded_levels().map(|id| ours.record(id).unwrap().score.steps).eq([2; 3]));
    assert_eq!(ours.run(unfinished.level()).unwrap().history(), unfinished.history());
    assert!(ours.has_watched(LevelId::of(unfinished.level())));
    let files = ["pack/a.ron", "b.ron", "b-imported.ron"].map(|it| fs::read_to_string(here.path().join(it)).unwrap());
    assert_eq!(files, ["// Mine\n", ".", "$"]);
    assert_eq!(import(&ours, &text, Some(here.path())), Imported { other_records: 3, ..Imported::default() });
}

#[test]
fn a_run_that_does_not_replay_and_a_path_out_of_the_folder_are_left_out() {
    let folder = tempfile::tempdir().unwrap();
    let theirs = saves_with(&[run("$*", "DRL"), run("$* ..", "RDU")]);
    keep_unfinished(&theirs, &run("$* ..", "DRD"));
    let text = export(&theirs, None).replace("DRL", "DRR").replace("DRD", "DRR");
    let text = text.replace(" levels: {}", r#" levels: {"../a.ron": "$", "/a.ron": "$", ".git/a": "$"}"#);
    let text = text.replace("unreadable: {}", r#"unreadable: {"../a.ron": "", "/a.ron": ""}"#);
    let imported = import(&saves_with(&[]), &text, Some(&folder.path().join("levels")));
    assert_eq!(imported, Imported { better_records: 1, damaged: 7, ..Imported::default() });
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
}

#[test]
fn a_file_that_is_no_backup_is_told_to_be_none() {
    let why = |bytes: &[u8]| BackupFile::decode("b", bytes).err().unwrap().summary();
    for other in [&b"Level(map: [\"$\"])"[..], b"\x89PNG\0\xff", b"", b"#level/1eNo"] {
        assert_eq!(why(other), "b is not a Latchkey backup");
    }
    let whole = export(&saves_with(&[run("$", "DRL")]), None);
    assert_eq!(why(&whole.as_bytes()[..whole.len() / 2]), "b is not a Latchkey backup, or is not whole");
    assert_eq!(why(b"(version: 3, saved: 0)"), "b is from a newer Latchkey");
}

#[test]
fn a_backup_of_the_first_version_opens_whole() {
    let (saves, folder) = (saves_with(&[]), tempfile::tempdir().unwrap());
    let imported = import(&saves, include_str!("../../../tests/fixtures/backup-v1.ron"), Some(folder.path()));
    let expected = Imported { better_records: 1, runs: 2, files: 1, has_new_settings: true, ..Imported::default() };
    assert_eq!(imported, expected);
    assert_eq!((saves.settings().volume, saves.bookmark().is_some(), saves.dailies().levels().count()), (3, true, 1));
}

#[test]
fn a_backup_may_be_larger_than_a_level_file() {
    let [there, here] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let text = ".".repeat(crate::format::MAX_BYTES as usize + 1);
    fs::write(there.path().join("large.txt"), &text).unwrap();
    let backup = there.path().join("backup.ron");
    fs::write(&backup, export(&saves_with(&[]), Some(there.path()))).unwrap();
    assert_eq!(saves_with(&[]).import(&BackupFile::open(&backup).unwrap(), Some(here.path()), &[]).files, 1);
    assert!(fs::read_to_string(here.path().join("large.txt")).unwrap() == text);

    fs::File::create(there.path().join("film.mp4")).unwrap().set_len(MOST_BYTES).unwrap();
    assert!(saves_with(&[]).export(Some(there.path())).err().unwrap().summary().contains("limit of 512 MiB"));
}

#[test]
fn settings_are_merged_and_the_player_is_told_which_stay() {
    let (theirs, ours, start) = (saves_with(&[]), saves_with(&[]), Settings::default());
    let keys = crate::controls::KeyChoices::from([("hint".into(), vec!["j".into()])]);
    theirs.keep_settings(&start, &Settings { volume: 1, keys: keys.clone(), ..start.clone() });
    ours.keep_settings(&start, &Settings { volume: 9, ..start.clone() });
    let summary = import(&ours, &export(&theirs, None), None).summary();
    assert!(summary.ends_with("Its settings apply now. Your own choice stays for: volume."), "{summary}");
    assert_eq!(ours.settings(), Settings { volume: 9, keys, ..start });
}

#[test]
fn an_import_into_full_storage_says_that_it_is_not_saved() {
    let imported = import(&Saves::new(Unreliable::full()), &export(&saves_with(&[run("$", "DRL")]), None), None);
    assert!(!imported.is_saved() && imported.summary().starts_with("Some of it could not be saved"));
}

/// One item of a player's data. Its numbers come from small ranges, so that two players' items often collide.
#[derive(Clone, Debug)]
enum Thing {
    Record { hall: usize, wasted: usize },
    Run { hall: usize, length: usize },
    Watched(usize),
    Day(usize),
    Draft { hall: usize, file: usize },
    File { name: usize, bytes: Vec<u8> },
    Unreadable { hall: usize, is_newer: bool },
    Bookmark(usize),
    LargeText,
}

const FILE_NAMES: [&str; 6] = ["a.ron", "a-imported.ron", "pack/1 é.ron", "pack/deep/b.RON", "notes", "열쇠.v2.txt"];

fn any_thing() -> impl Strategy<Value = Thing> {
    let contents = prop_oneof![
        prop::collection::vec(any::<u8>(), 0..6),
        "[$.\"\\\\#\r\n\u{feff}é]{0,6}".prop_map(String::into_bytes),
        Just(b"(name: \"Caf\xe9\", map: [\"$\"])".to_vec()),
        Just(b"\xff\xfe$\0".to_vec()),
    ];
    prop_oneof![
        2 => (0..3usize, 0..4usize).prop_map(|(hall, wasted)| Thing::Record { hall, wasted }),
        8 => (0..2usize, 1..30usize).prop_map(|(hall, length)| Thing::Run { hall, length }),
        1 => (0..3usize).prop_map(Thing::Watched),
        1 => (0..3usize).prop_map(Thing::Day),
        1 => (0..3usize, 0..2usize).prop_map(|(hall, file)| Thing::Draft { hall, file }),
        3 => (0..FILE_NAMES.len(), contents).prop_map(|(name, bytes)| Thing::File { name, bytes }),
        1 => (3..5usize, any::<bool>()).prop_map(|(hall, is_newer)| Thing::Unreadable { hall, is_newer }),
        1 => (0..3usize).prop_map(Thing::Bookmark),
        1 => Just(Thing::LargeText),
    ]
}

fn hall(number: usize) -> String {
    "$".repeat(number + 1)
}

struct Home {
    storage: Arc<Memory>,
    saves: Saves,
    folder: tempfile::TempDir,
}

impl Home {
    fn with(things: &[Thing]) -> Self {
        let storage = Arc::new(Memory::default());
        let home = Self { saves: Saves::new(storage.clone()), storage, folder: tempfile::tempdir().unwrap() };
        things.iter().for_each(|thing| home.add(thing));
        home
    }

    fn add(&self, thing: &Thing) {
        let (saves, level) = (&self.saves, |number| level(&hall(number), ""));
        match *thing {
            Thing::Record { hall: number, wasted } => {
                saves.offer_record(&run(&hall(number), &format!("D{}", "RL".repeat(wasted + 1))));
            }
            Thing::Run { hall: number, length } => keep_unfinished(saves, &run(&hall(number), &"DU".repeat(length))),
            Thing::Watched(number) => saves.keep_watched(&level(number)),
            Thing::Day(number) => {
                let mut day = Dailies::default();
                day.add(format!("2027-01-0{}", number + 1), LevelId::of(&level(number)));
                saves.keep_dailies(&day);
            }
            Thing::Draft { hall, file } => {
                let file = LevelFile::open(&self.folder.path().join(format!("draft-{file}.ron")), 0).unwrap();
                saves.new_draft().keep(&file, &Level { name: "Mine".into(), ..level(hall) });
            }
            Thing::File { name, ref bytes } => {
                let path = self.folder.path().join(FILE_NAMES[name]);
                fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
            }
            Thing::Unreadable { hall, is_newer } => {
                let text = if is_newer { "(version: 9, saved: 0)" } else { "(version: 1, sav" };
                self.storage.write(&format!("records/{}.ron", LevelId::of(&level(hall))), text.as_bytes()).unwrap();
            }
            Thing::Bookmark(number) => {
                let origin = Origin::Path(self.folder.path().join("pack"));
                saves.keep_bookmark(&Bookmark { origin, level: level(number).into() });
            }
            Thing::LargeText => {
                let old = saves.settings();
                saves.keep_settings(&old, &Settings { text_size: TextSize::Large, ..old.clone() });
            }
        }
    }

    fn files(&self) -> BTreeMap<PathBuf, Vec<u8>> {
        let files = store::files_under(self.folder.path()).unwrap().into_iter();
        files.map(|path| (path.strip_prefix(self.folder.path()).unwrap().into(), fs::read(path).unwrap())).collect()
    }

    /// Lists everything that is stored, one line of text each, without using the code that makes a backup.
    fn contents(&self) -> BTreeSet<String> {
        let (saves, mut all) = (&self.saves, BTreeSet::new());
        for number in 0..5 {
            let level = Arc::new(level(&hall(number), ""));
            let id = LevelId::of(&level);
            let steps = saves.record(id).map_or(99, |record| record.score.steps);
            all.extend((steps..99).map(|steps| format!("hall {number} is done within {steps}")));
            all.extend(saves.other_runs(&level, None).iter().map(|(history, _)| format!("{number} {history:?}")));
            all.extend(saves.has_watched(id).then(|| format!("hall {number} is watched")));
        }
        all.extend(saves.dailies().levels().map(|day| format!("{day:?}")));
        for draft in saves.left_drafts() {
            let file = draft.reopen(Path::new("elsewhere")).0;
            all.insert(format!("{:?} in {:?}", draft.level, file.path().strip_prefix(self.folder.path()).unwrap()));
        }
        all.extend(self.files().values().map(|bytes| format!("a file of {bytes:?}")));
        let records =
            self.storage.list("records").into_iter().map(|name| self.storage.read(&format!("records/{name}")));
        all.extend(
            records
                .map(|bytes| String::from_utf8(bytes.unwrap().unwrap()).unwrap())
                .filter(|text| !text.contains("moves")),
        );
        all.extend((saves.settings().text_size == TextSize::Large).then(|| "large text".into()));
        all
    }

    fn bookmark(&self) -> Option<(bool, Arc<Level>)> {
        self.saves.bookmark().map(|it| (it.origin == Origin::Path(self.folder.path().join("pack")), it.level))
    }

    fn import(&self, text: &str) -> Imported {
        import(&self.saves, text, Some(self.folder.path()))
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn export_then_import_gives_back_everything_and_removes_nothing(
        theirs in prop::collection::vec(any_thing(), 0..50),
        ours in prop::collection::vec(any_thing(), 0..50),
    ) {
        let (theirs, ours, empty) = (Home::with(&theirs), Home::with(&ours), Home::with(&[]));
        let text = export(&theirs.saves, Some(theirs.folder.path()));
        prop_assert_eq!(empty.import(&text).damaged, 0);
        prop_assert_eq!(empty.contents(), theirs.contents());
        prop_assert_eq!((empty.files(), empty.bookmark()), (theirs.files(), theirs.bookmark()));

        let (before, files_before, bookmark) = (ours.contents(), ours.files(), ours.bookmark());
        prop_assert!(ours.import(&text).is_saved());
        let files = ours.files();
        prop_assert_eq!(ours.contents(), &before | &theirs.contents());
        prop_assert!(files_before.iter().all(|(path, bytes)| files.get(path) == Some(bytes)));
        prop_assert_eq!(ours.bookmark(), bookmark.or(theirs.bookmark()));

        let again = ours.import(&text);
        prop_assert_eq!(&again, &Imported { other_records: again.other_records, ..Imported::default() });
    }
}
