//! Tests that saved data survives damaged files, newer versions, other games, full disks and killed processes.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::time::Duration;
use std::{env, fs, thread};

use proptest::prelude::*;

use super::testing::Unreliable;
use super::*;
use crate::design::Difficulty;
use crate::rules::testing::{level, moves, seeded};
use crate::rules::{Direction, Level, Run, Score};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/saves-v1");

fn vault() -> Arc<Level> {
    Arc::new(Level { name: "The \"Vault\"".into(), ..level("**** .$B$ ****", "b") })
}

fn run_of(level: &Arc<Level>, route: &str) -> Run {
    let mut run = Run::new(level.clone());
    moves(route).into_iter().for_each(|direction| _ = run.walk([direction]).unwrap());
    run
}

/// Returns a run that takes both documents and escapes in `5 + 2 * wasted` steps.
fn escape(wasted: usize) -> Run {
    run_of(&vault(), &format!("DD{}RRRRR", "RL".repeat(wasted)))
}

fn in_folder(folder: &Path) -> Saves {
    Saves::new(Arc::new(Folder(folder.to_owned())))
}

fn steps(saves: &Saves) -> Option<u32> {
    saves.record(LevelId::of(&vault())).map(|record| record.score.steps)
}

fn record_name() -> String {
    format!("records/{}.ron", LevelId::of(&vault()))
}

#[test]
fn an_id_depends_on_plan_and_keys_alone_and_never_changes() {
    // printf 'b\n****\n.$B$\n****\n' | sha256sum
    assert_eq!(LevelId::of(&vault()).to_string(), "598f8fbd0c5157d18e71ae65f5f7c5c5");
    assert_eq!(LevelId::of(&level("**** .$B$ ****", "B")), LevelId::of(&vault()));
    assert_ne!(LevelId::of(&level("**** .$B$ ****", "")), LevelId::of(&vault()));
    assert_ne!(LevelId::of(&level(".. ..", "")), LevelId::of(&level("....", "")));
}

#[test]
fn only_a_better_run_replaces_a_record_and_an_edited_level_keeps_its_old_one() {
    let saves = Saves::new(Arc::new(Memory::default()));
    let mut hinted = escape(1);
    hinted.mark_hinted();
    let offers = [escape(2), hinted.clone(), escape(3), escape(1), hinted, run_of(&vault(), "DDRL")];
    assert_eq!(offers.map(|run| saves.offer_record(&run)), [true, true, false, true, false, false]);
    assert!(saves.offer_record(&run_of(&level("**** .$.$ ****", "b").into(), "DDRRRRR")));
    assert_eq!(steps(&saves), Some(7));
}

#[test]
fn version_1_files_open_whole() {
    let saves = in_folder(Path::new(FIXTURES));
    let record = saves.record(LevelId::of(&vault())).unwrap();
    assert_eq!((record.score, record.hinted), (Score { documents: 2, steps: 7 }, true));
    let origin = Origin::Endless { seed: 42, difficulty: Difficulty::Hard };
    assert_eq!(saves.bookmark(), Some(Bookmark { origin, level: vault() }));
    let mut run = saves.run(&vault()).unwrap();
    assert_eq!(Direction::spell(run.moves()), "R");
    assert!(run.redo().is_some() && run.undo().is_some() && run.undo().is_some() && run.undo().is_some());
    assert_eq!((Direction::spell(run.moves()), run.is_hinted()), ("DDR".into(), true));
    let keys = [("hint".into(), vec!["j".into(), "F1".into()])].into();
    let (text_size, repeat) = (TextSize::Large, Repeat::Fast);
    let settings = Settings {
        site: String::new(),
        volume: 3,
        full_screen: true,
        text_size,
        repeat,
        reduced_motion: true,
        high_contrast: true,
        show_par: ShowPar::OnRetries,
        keys,
    };
    assert_eq!(saves.settings(), settings);
    assert_eq!(saves.take_notices(), [""; 0]);
}

#[test]
fn version_2_files_open_whole() {
    let saves = in_folder(&Path::new(FIXTURES).with_file_name("saves-v2"));
    let Bookmark { origin, level } = saves.bookmark().unwrap();
    assert_eq!((origin, !level.plan.is_classic(), level.theme.name()), (Origin::Loose, true, "brick"));
    assert_eq!((&level.hints[..], &level.idea[..], level.scenery.len()), (&["Look up.".into()][..], "Up is out.", 1));
    assert!(saves.has_watched(LevelId::of(&level)) && !saves.has_watched(LevelId::of(&vault())));
    assert_eq!(saves.settings().show_par, ShowPar::Always);
    assert_eq!(saves.take_notices(), [""; 0]);
}

#[test]
fn a_damaged_file_is_set_aside_and_the_player_is_told() {
    let good = fs::read_to_string(Path::new(FIXTURES).join(record_name())).unwrap();
    let storage = Arc::new(Memory::default());
    let saves = Saves::new(storage.clone());
    let damages = [String::new(), good[..80].into(), good.replace("DDRL", "DRRL"), good.replace(".$B$", ".$.$")];
    for (number, damaged) in (1..).zip(&damages) {
        storage.write(&record_name(), damaged.as_bytes()).unwrap();
        assert!(saves.offer_record(&escape(9)));
        let aside = format!("{}.unreadable-{number}", record_name());
        assert_eq!(storage.read(&aside).unwrap().unwrap(), damaged.as_bytes());
        assert!(saves.take_notices()[0].contains(&aside));
    }
}

#[test]
fn a_newer_file_is_left_alone() {
    let newer = b"(version: 2, saved: [Ghost(moves: 3)], more: true)";
    let storage = Arc::new(Memory::default());
    let saves = Saves::new(storage.clone());
    storage.write(&record_name(), newer).unwrap();
    assert!(steps(&saves).is_none() && saves.offer_record(&escape(0)));
    assert_eq!(storage.read(&record_name()).unwrap().unwrap(), newer);
    assert!(matches!(&saves.take_notices()[..], [notice] if notice.contains("newer")));
}

#[test]
fn settings_saved_by_a_windows_editor_are_read() {
    let storage = Arc::new(Memory::default());
    storage.write("settings.ron", "\u{feff}(\r\nversion: 1,\r\nsaved: (volume: 2))".as_bytes()).unwrap();
    assert_eq!(Saves::new(storage).settings(), Settings { volume: 2, ..Settings::default() });
}

#[test]
fn games_open_at_once_keep_the_best_of_all() {
    let folder = tempfile::tempdir().unwrap();
    thread::scope(|scope| {
        for game in 0..4 {
            let saves = in_folder(folder.path());
            scope.spawn(move || {
                saves.offer_record(&run_of(&level(&"$".repeat(game + 1), "").into(), "RDU"));
                for round in (0..15).rev() {
                    saves.offer_record(&escape(4 * round + game));
                    assert!(steps(&saves).unwrap() <= 5 + 2 * (4 * round + game) as u32);
                }
            });
        }
    });
    assert_eq!(steps(&in_folder(folder.path())), Some(5));
    assert_eq!(fs::read_dir(folder.path().join("records")).unwrap().count(), 5);
}

#[test]
fn a_full_or_read_only_disk_gives_one_notice_and_the_record_is_written_when_it_recovers() {
    for kind in [io::ErrorKind::StorageFull, io::ErrorKind::ReadOnlyFilesystem] {
        let disk = Arc::new(Memory::default());
        let (other_game, refusing) = (Saves::new(disk.clone()), Unreliable::new(disk));
        refusing.fail_after(0, kind);
        other_game.offer_record(&escape(5));
        let saves = Saves::new(refusing.clone());
        assert_eq!([3, 4, 1].map(|wasted| saves.offer_record(&escape(wasted))), [true, false, true]);
        saves.retry();
        assert_eq!((steps(&saves), steps(&other_game)), (Some(7), Some(15)));
        assert!(matches!(&saves.take_notices()[..], [notice] if notice.contains(&kind.to_string())));
        refusing.recover();
        saves.retry();
        assert_eq!(steps(&other_game), Some(7));
    }
}

#[test]
fn an_unsaved_record_never_replaces_a_better_one_from_another_game() {
    let disk = Arc::new(Memory::default());
    let refusing = Unreliable::new(disk.clone());
    refusing.fail_after(0, io::ErrorKind::StorageFull);
    let (saves, other_game) = (Saves::new(refusing.clone()), Saves::new(disk));
    assert!(saves.offer_record(&escape(5)) && other_game.offer_record(&escape(1)));
    refusing.recover();
    assert!(!saves.offer_record(&escape(3)));
    saves.retry();
    assert_eq!((steps(&saves), steps(&other_game)), (Some(7), Some(7)));
}

#[test]
fn a_home_that_is_not_a_folder_gives_a_notice() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let saves = in_folder(file.path());
    assert!(saves.offer_record(&escape(0)));
    assert!(matches!(&saves.take_notices()[..], [notice] if notice.starts_with("Cannot save in")));
}

/// The test runs itself as a child process that saves ever better records and reports each, and then kills that child.
#[test]
fn a_hundred_kills_while_saving_lose_nothing() {
    const HOME: &str = "LATCHKEY_TEST_SAVE_UNTIL_KILLED";
    if let Some(home) = env::var_os(HOME) {
        let saves = in_folder(Path::new(&home));
        for wasted in (0..steps(&saves).map_or(5000, |steps| (steps as usize - 5) / 2)).rev() {
            let run = escape(wasted);
            saves.keep_run(LevelId::of(run.level()), run_of(&vault(), "DDR").history(), None);
            saves.offer_record(&run);
            println!("\nsaved {}", run.state().score().steps);
        }
        return;
    }
    let folder = tempfile::tempdir().unwrap();
    for kill in 0..100 {
        let mut child = Command::new(env::current_exe().unwrap())
            .args(["a_hundred_kills_while_saving", "--nocapture"])
            .env(HOME, folder.path())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let lines = BufReader::new(child.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut reports = lines.filter_map(|line| line.strip_prefix("saved ")?.parse::<u32>().ok());
        let first = reports.next().unwrap();
        thread::sleep(Duration::from_micros(kill * 53));
        child.kill().unwrap();
        child.wait().unwrap();
        let saves = in_folder(folder.path());
        assert!(steps(&saves).unwrap() <= reports.last().unwrap_or(first));
        assert_eq!(saves.run(&vault()).unwrap().path().len(), 3);
        assert_eq!(["records", "runs"].map(|it| fs::read_dir(folder.path().join(it)).unwrap().count()), [1, 1]);
        assert_eq!(saves.take_notices(), [""; 0]);
    }
}

#[test]
fn a_start_removes_the_temporary_files_of_dead_games_and_no_others() {
    let home = tempfile::tempdir().unwrap();
    let names = ["runs/.latchkey-writing-dead", "runs/.latchkey-writing-live", "levels/.a.ron.backup"];
    for path in names.map(|name| home.path().join(name)) {
        fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, "")).unwrap();
    }
    let _held = crate::store::lock(&home.path().join(names[1])).unwrap();
    in_folder(home.path());
    assert_eq!(names.map(|name| home.path().join(name).exists()), [false, true, true]);
}

#[test]
fn two_games_each_keep_their_changes_to_the_settings() {
    let (saves, start) = (Saves::new(Arc::new(Memory::default())), Settings::default());
    let keys = |command: &str, key: &str| std::collections::BTreeMap::from([(command.into(), vec![key.into()])]);
    let first = Settings { text_size: TextSize::Large, keys: keys("hint", "x"), ..start.clone() };
    let second = Settings { volume: 2, keys: keys("undo", "q"), ..start.clone() };
    saves.keep_settings(&start, &first);
    saves.keep_settings(&start, &second);
    saves.keep_settings(&second, &Settings { volume: 2, ..start });
    assert_eq!(saves.settings(), Settings { volume: 2, ..first });
}

proptest! {
    #![proptest_config(seeded(3000))]

    #[test]
    fn a_mangled_file_is_either_accepted_or_kept(
        file in 0..4usize,
        edits in prop::collection::vec((any::<prop::sample::Index>(), 0..3usize, "[UDLR0-9$*(),\"é-]{0,2}"), 1..3),
    ) {
        let id = LevelId::of(&vault());
        let name = &[record_name(), format!("runs/{id}.ron"), "continue.ron".into(), "settings.ron".into()][file];
        let mut bytes = fs::read(Path::new(FIXTURES).join(name)).unwrap();
        for (at, removed, added) in edits {
            let at = at.index(bytes.len());
            bytes.splice(at..(at + removed).min(bytes.len()), added.bytes());
        }
        let storage = Arc::new(Memory::default());
        storage.write(name, &bytes).unwrap();
        let saves = Saves::new(storage.clone());
        let _ = (saves.record(id), saves.bookmark(), saves.settings());
        if let Some(mut run) = saves.run(&vault()) {
            while run.undo().is_some() {}
            prop_assert!(!run.can_undo());
        }
        let kept = storage.read(name).unwrap().or(storage.read(&format!("{name}.unreadable-1")).unwrap());
        prop_assert_eq!(kept, Some(bytes));
    }
}
