//! Tests that no run is lost to a fresh start, a second game, a broken level file, a failed escape or a full disk.

use std::fs;

use super::*;
use crate::rules::Pos;

fn file_in(home: &Path, row: &str) -> std::path::PathBuf {
    let path = home.join("hall.ron");
    fs::write(&path, format!("(map: [\"{row}\"])")).unwrap();
    path
}

fn walk(game: &mut Headless, route: &str) {
    game.walk(&moves(route));
    game.settle();
}

#[test]
fn a_fresh_start_leaves_the_earlier_run_in_the_pause_menu_and_the_two_can_change_places() {
    let home = tempfile::tempdir().unwrap();
    let path = file_in(home.path(), "....$");
    walk(&mut opening(&path, Some(home.path())), "DRRR");
    let mut game = opening(&path, Some(home.path()));
    game.expect("An unfinished run of this level is in the pause menu (Esc).");
    walk(&mut game, "DR");
    for (other, x) in [("3 steps", 2), ("1 step", 0), ("3 steps", 2)] {
        game.tap("Esc");
        game.expect(&format!("Resume|Other run: {other}, 0 taken|Restart|"));
        game.tap("Down Enter");
        assert_eq!(game.thief(), Pos::new(x, 0));
    }
    game.tap("z");
    assert_eq!(game.thief(), Pos::new(1, 0), "with its undo");
}

#[test]
fn two_games_on_one_level_keep_a_run_each_and_an_escape_forgets_only_its_own() {
    let home = tempfile::tempdir().unwrap();
    let path = file_in(home.path(), "....$");
    let [mut first, mut second] = [(); 2].map(|()| opening(&path, Some(home.path())));
    for (one, other) in [("DRR", "R"), ("R", "D"), ("R", "D")] {
        walk(&mut first, one);
        walk(&mut second, other);
    }
    second.tap("Esc");
    second.expect("Resume|Other run: 4 steps, 0 taken|Restart|");
    first.tap("Right Right Enter");
    let mut third = opening(&path, Some(home.path()));
    third.tap("Esc");
    third.expect("Resume|Other run: 2 steps, 0 taken|Restart|");
}

#[test]
fn a_run_that_a_slip_in_the_file_cuts_short_comes_back_when_the_file_is_mended() {
    let home = tempfile::tempdir().unwrap();
    let mut game = opening(&file_in(home.path(), "....$"), Some(home.path()));
    walk(&mut game, "DRRRR");
    file_in(home.path(), ".*..$");
    game.wait_for("2 of your 5 moves");
    file_in(home.path(), "....$$");
    game.wait_for("0 / 2");
    assert_eq!(game.thief(), Pos::new(3, 0));

    file_in(home.path(), ".*..$$");
    game.wait_for("2 of your 5 moves");
    walk(&mut game, "L");
    file_in(home.path(), "....$$");
    game.wait_for("Reloaded. 2 of 2 documents");
    game.tap("Esc");
    game.expect("Other run: 4 steps");
}

#[test]
fn an_escape_with_a_document_missed_keeps_its_run_and_outlasts_a_double_enter() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Headless::new(Start::Title, Some(home.path()));
    game.tap("Enter Right Right Right Right Down Up Enter Enter");
    game.expect("missed");
    let mut game = Headless::new(Start::Title, Some(home.path()));
    game.tap("Enter z");
    assert_eq!(game.thief(), Pos::new(3, 0));
}

#[test]
fn not_saved_shows_for_as_long_as_it_is_true_each_time() {
    let home = tempfile::tempdir().unwrap();
    let mut game = opening(&file_in(home.path(), "$."), Some(home.path()));
    let (records, aside) = (home.path().join("records"), home.path().join("aside"));
    fs::create_dir(&records).unwrap();
    for route in ["r Down Right Right Right Enter", "r Down Right Left Enter"] {
        // A file in place of the folder makes saving fail even for the superuser, who ignores permissions.
        fs::rename(&records, &aside).and_then(|()| fs::write(&records, "")).unwrap();
        game.tap(route);
        game.expect("Cannot save in");
        game.settle();
        game.frame(Duration::from_secs(60));
        ["Not saved|", "New best · not saved"].into_iter().for_each(|words| game.expect(words));
        fs::remove_file(&records).and_then(|()| fs::rename(&aside, &records)).unwrap();
        game.frame(Duration::from_secs(5));
        game.expect_no("ot saved");
    }
    assert_eq!(fs::read_dir(records).unwrap().count(), 1);
}

#[test]
fn continue_passes_over_levels_that_are_finished() {
    let home = tempfile::tempdir().unwrap();
    let play = |index| Headless::new(Start::Play(Playlist::campaign(), index), Some(home.path()));
    play(2).play_par();
    let mut fourth = play(3);
    walk(&mut fourth, "R");
    play(1).play_par();
    at_home(home.path()).expect(&format!("Continue|{}|", fourth.level().name));
}

#[test]
fn any_number_of_unfinished_runs_is_kept_and_can_be_taken_up() {
    let home = tempfile::tempdir().unwrap();
    let path = file_in(home.path(), &".".repeat(14));
    for steps in 1..=12 {
        walk(&mut opening(&path, Some(home.path())), &format!("D{}", "R".repeat(steps)));
    }
    let mut game = opening(&path, Some(home.path()));
    game.tap("Esc");
    game.expect("Other run: 10 steps, 0 taken|All 12 other runs…|Restart|");
    game.tap("Down Down Down Down Enter Up Up Enter");
    assert_eq!(game.thief(), Pos::new(0, 0));
}
