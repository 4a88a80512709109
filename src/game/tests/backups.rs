//! Tests of backups, and of what two games at once or a full disk do to saved data.

use std::fs;

use super::*;
use crate::game::platform::PlatformEvent;
use crate::save::{LevelId, Settings};

#[test]
fn a_backup_carries_progress_to_another_home() {
    let [home, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let backup = home.path().join("backup.ron");
    let mut game = at_home(home.path());
    game.tap("Enter");
    game.play_par();
    for (home, keys, news) in [(&home, "Up Up Up", "All your progress is in"), (&other, "Up Up", "Imported 1 record")] {
        let mut game = at_home(home.path());
        game.tap(&format!("Up Up Enter {keys} Enter Ctrl+a"));
        game.paste(&format!("\"{}\"", backup.display()));
        game.tap("Enter");
        game.wait_for(news);
    }
    let mut game = at_home(other.path());
    game.expect("Continue|The Cottage");
    game.arrive(PlatformEvent::File { name: "b.ron".into(), bytes: fs::read(backup).unwrap() });
    game.wait_for("You had 1 record as good or better");
}

fn backup_of(home: &Path) -> PlatformEvent {
    let text = saves_in(home).export(Some(&home.join("levels"))).unwrap().text;
    PlatformEvent::Backup { name: "backup.ron".into(), bytes: text.into() }
}

/// Makes a data folder in which the first level has been finished at par, and the hint key is X.
fn played_home() -> tempfile::TempDir {
    let home = tempfile::tempdir().unwrap();
    let mut game = at_home(home.path());
    game.tap("Enter");
    game.play_par();
    let remapped = Settings { keys: [("hint".into(), vec!["x".into()])].into(), ..Settings::default() };
    saves_in(home.path()).keep_settings(&Settings::default(), &remapped);
    home
}

#[test]
fn an_import_shows_on_the_screen_beneath_it_and_its_keys_join_the_settings_here() {
    let (home, other) = (played_home(), tempfile::tempdir().unwrap());
    let mut game = at_home(other.path());
    game.tap("Up Up Enter Left Esc Down Down Down Enter");
    game.expect_no("★3 /");
    game.arrive(backup_of(home.path()));
    game.expect("Importing…");
    game.wait_for("Its settings apply now");
    game.expect("★3 /");
    game.tap("Enter Enter x");
    game.expect("hinted");
    assert_eq!(saves_in(other.path()).settings().volume, Settings::default().volume - 1);
}

#[test]
fn an_import_that_cannot_be_saved_says_so_and_quitting_then_asks() {
    let (home, other) = (played_home(), tempfile::tempdir().unwrap());
    fs::write(other.path().join("records"), "").unwrap();
    let mut game = at_home(other.path());
    game.arrive(backup_of(home.path()));
    game.wait_for("Imported, but not saved");
    game.close_window();
    game.tap("");
    game.expect("Quit without saving?");
    fs::remove_file(other.path().join("records")).unwrap();
    game.close_window();
    game.tap("");
    assert!(game.is_over());
    assert_eq!(saves_in(other.path()).recorded_levels().count(), 1);
}

#[test]
fn a_file_that_is_no_backup_is_called_that() {
    for bytes in [&b"(map: [\"$\"])"[..], b"", b"\x89PNG\0\xff"] {
        let mut game = Headless::new(Start::Title, None);
        game.arrive(PlatformEvent::Backup { name: "holiday.png".into(), bytes: bytes.into() });
        game.wait_for("holiday.png is not a Latchkey backup");
    }
}

#[test]
fn a_backup_holds_the_draft_that_is_being_edited_and_the_import_offers_it() {
    let [home, other] = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let mut game = at_home(home.path());
    game.tap("Down Down Down Down Enter $ Esc");
    let mut receiver = at_home(other.path());
    receiver.arrive(backup_of(home.path()));
    receiver.wait_for("1 draft");
    receiver.tap("Enter");
    receiver.expect("Your work is still here");
    receiver.tap("Enter");
    assert_eq!(receiver.level(), game.level());
}

#[test]
fn a_first_start_from_a_home_screen_offers_an_import() {
    let (played, fresh) = (played_home(), tempfile::tempdir().unwrap());
    let offers = [played, fresh].map(|home| {
        let mut game = at_home(home.path());
        game.arrive(PlatformEvent::Installed);
        game.text().contains("Import a backup")
    });
    assert_eq!(offers, [false, true]);
}

#[test]
fn keys_that_another_game_has_changed_come_into_force_here() {
    let home = tempfile::tempdir().unwrap();
    let mut game = at_home(home.path());
    let remapped = Settings { keys: [("hint".into(), vec!["x".into()])].into(), ..Settings::default() };
    saves_in(home.path()).keep_settings(&Settings::default(), &remapped);
    game.frame(Duration::from_secs(4));
    game.tap("Enter x");
    game.expect("hinted");
}

#[test]
fn the_first_frame_of_the_level_select_has_every_star_of_a_large_profile() {
    let home = tempfile::tempdir().unwrap();
    let row = |index: usize| format!("${}", format!("{index:09b}").replace('0', ".").replace('1', "*"));
    let levels = Vec::from_iter((0..300).map(|index| format!("(map: [{:?}])", row(index))));
    fs::create_dir(home.path().join("levels")).unwrap();
    fs::write(home.path().join("levels/many.ron"), format!("Pack(chapters: [(levels: [{}])])", levels.join(",")))
        .unwrap();
    let saves = saves_in(home.path());
    for index in 0..300 {
        keep_record(&saves, &level(&row(index), "").into(), moves("DRL"));
    }
    let mut game = at_home(home.path());
    game.tap("Down Enter Up");
    game.expect("★900 / 900");
    assert!(saves.pars().any(|(id, _)| id == LevelId::of(&level(&row(299), ""))), "the next start need not search");
}
