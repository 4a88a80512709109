//! Tests that a run counts as hinted when the solver's route has been shown for its plan, however it was shown.

use std::fs;

use super::*;
use crate::format::link::Link;
use crate::save::LevelId;

const PACK: &str =
    r#"Pack(name: "Gift", author: "Ada", chapters: [(levels: [(map: [".$"]), (map: ["$.$"]), (map: ["$$$"])])])"#;

/// Returns, for each level of the pack, whether the saves say that the solver's route has been shown.
fn marks(home: &Path) -> [bool; 3] {
    [".$", "$.$", "$$$"].map(|rows| saves_in(home).has_watched(LevelId::of(&level(rows, ""))))
}

fn receiving_pack(home: &Path) -> Headless {
    let path = home.join("gift.ron");
    fs::write(&path, PACK).unwrap();
    let link = Link { payload: crate::format::payload_of(&path).unwrap(), index: 0, route: None };
    let mut game = at_home(home);
    game.paste(&link.fragment().unwrap());
    game
}

fn remix(game: &mut Headless) {
    game.tap("Esc Up Up Up Enter");
    game.settle();
}

#[test]
fn a_remix_that_a_phone_refuses_marks_nothing() {
    let home = tempfile::tempdir().unwrap();
    let mut game = receiving_pack(home.path());
    game.hold_in_hand(360, 740);
    game.touch("Pause");
    game.touch("Remix in the editor (shows par)");
    game.expect("Use a tablet");
    game.touch("Close");
    game.play_par();
    game.expect_no("hinted");
    assert_eq!(marks(home.path()), [false; 3]);
}

#[test]
fn each_level_whose_route_the_editor_draws_is_marked_and_so_is_the_run_beneath_it() {
    let home = tempfile::tempdir().unwrap();
    let mut game = receiving_pack(home.path());
    remix(&mut game);
    game.tap("PageDown");
    game.settle();
    assert_eq!(marks(home.path()), [true, true, false]);
    game.tap("Esc Up Up Enter");
    game.play_par();
    game.expect("hinted");
}

#[test]
fn editing_from_the_level_select_marks_the_level() {
    let home = tempfile::tempdir().unwrap();
    drop(receiving_pack(home.path()));
    let mut game = at_home(home.path());
    game.tap("Down Enter Shift+Tab e");
    game.settle();
    assert_eq!(marks(home.path()), [true, false, false]);
}

#[test]
fn a_route_that_another_game_shows_during_a_run_marks_its_escape() {
    let home = tempfile::tempdir().unwrap();
    let mut game = receiving_pack(home.path());
    remix(&mut receiving_pack(home.path()));
    game.play_par();
    game.expect("hinted");
}

#[test]
fn the_plans_that_a_designer_only_passes_through_leave_no_files() {
    let home = tempfile::tempdir().unwrap();
    let mut game = at_home(home.path());
    game.tap("Down Down Down Down Enter Down");
    for _ in 0..3 {
        game.tap("Right $");
        game.settle();
    }
    assert!(!home.path().join("watched").exists());
    game.tap("Ctrl+s");
    assert!(saves_in(home.path()).has_watched(LevelId::of(&game.level())));
}

#[test]
fn a_remix_is_saved_as_a_copy_that_does_not_pass_for_the_senders_work() {
    let home = tempfile::tempdir().unwrap();
    let mut game = receiving_pack(home.path());
    let read = |name| fs::read_to_string(home.path().join("levels").join(name)).unwrap();
    let received = read("received/gift.ron");
    remix(&mut game);
    game.expect("REMIX, SAVES AS A COPY");
    game.tap("a Ctrl+s");
    assert_eq!(read("received/gift.ron"), received);
    assert!(read("gift.ron").contains("\"a$\"") && read("gift.ron").contains("a remixer, after Ada"));
}
