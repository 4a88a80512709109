//! Tests that saving in the editor loses neither the draft nor what other programs have written to its file.

use super::*;

#[test]
fn closing_the_window_asks_about_unsaved_work_from_any_screen_above_it() {
    for keys in ["$", "$ F5", "$ Esc", "Ctrl+d x"] {
        let folder = tempfile::tempdir().unwrap();
        let mut game = editing(folder.path());
        game.tap(keys);
        game.close_window();
        game.tap("");
        game.expect("Save before you go?");
        game.tap("Enter");
        game.expect("UNSAVED CHANGES");
        game.close_window();
        game.tap("");
        game.tap("Down Enter");
        assert!(game.is_over());
        assert_ne!(fs::read_to_string(folder.path().join("draft.ron")).unwrap(), DRAFT);
    }
}

#[test]
fn an_interrupt_keeps_unsaved_work_as_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing(folder.path());
    game.tap("$ Ctrl+d Right 2");
    game.app.world_mut().write_message(bevy::app::AppExit::error());
    game.tap("");
    assert!(fs::read_to_string(folder.path().join("levels/draft2.ron")).unwrap().contains("$..."));
}

#[test]
fn a_file_changed_meanwhile_is_overwritten_only_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, path) = (editing(folder.path()), folder.path().join("draft.ron"));
    game.tap("$");
    fs::write(&path, "(map: [\"b\"])").unwrap();
    game.tap("Ctrl+s");
    game.expect("The file has changed");
    game.tap("Enter Ctrl+s Down Down Enter");
    assert_eq!(game.rows(), "b");
    game.tap("Ctrl+z");
    fs::write(&path, "(map: [\"c\"])").unwrap();
    game.tap("Ctrl+s");
    assert_eq!(fs::read_to_string(&path).unwrap(), "(map: [\"c\"])");
    game.tap("Up Enter");
    assert!(fs::read_to_string(&path).unwrap().contains("\"$...\""));
}

#[test]
fn a_failed_save_on_leaving_stays_and_offers_a_copy() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, path) = (editing(folder.path()), folder.path().join("draft.ron"));
    fs::remove_file(&path).and_then(|()| fs::create_dir(&path)).unwrap();
    game.tap("$");
    game.close_window();
    game.tap("");
    game.tap("Down Enter");
    game.expect("Cannot save");
    game.tap("Up Enter");
    assert!(game.is_over());
    assert!(fs::read_to_string(folder.path().join("levels/draft.ron")).unwrap().contains("$..."));
}

#[test]
fn a_change_from_outside_is_followed_or_shown_and_never_called_saved() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, path) = (editing(folder.path()), folder.path().join("draft.ron"));
    fs::write(&path, "(map: [\"b\"])").unwrap();
    game.wait_for("this is its new version");
    assert_eq!(game.rows(), "b");
    fs::remove_file(&path).unwrap();
    game.wait_for("CHANGED ON DISK");
    game.tap("$ Ctrl+s");
    game.expect("SAVED · DRAFT.RON");
    game.tap("a");
    fs::write(&path, "(map: [\"c\"])").unwrap();
    game.wait_for("CHANGED ON DISK");
    assert_eq!(game.rows(), "a");
}

#[test]
fn new_open_and_save_as_go_from_file_to_file_and_ask_first() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, read) = (editing(folder.path()), |name| fs::read_to_string(folder.path().join(name)).unwrap());
    game.tap("$ Ctrl+Shift+s d r a f t Enter");
    game.expect("it exists already");
    game.tap("Down Enter h u t Enter");
    assert!(read("hut.ron").contains("\"$...\"") && read("draft.ron") == DRAFT);

    game.tap("a Ctrl+n Enter");
    game.expect("Save before you go?");
    game.tap("Down Enter Ctrl+d s h e d Enter Ctrl+s Ctrl+o");
    assert!(read("hut.ron").contains("\"a...\"") && read("shed.ron").contains("\"*************\""));
    game.settle();
    game.click("draft.ron");
    assert_eq!(game.rows(), ".... .... ....");
}

#[test]
fn a_draft_is_offered_once_its_game_has_been_killed_and_until_it_is_saved() {
    let home = tempfile::tempdir().unwrap();
    let (path, start) = (home.path().join("a.ron"), || Headless::new(Start::Title, Some(home.path())));
    fs::write(&path, "// Mine\n(map: [\"...\"])").unwrap();
    let mut killed = Headless::new(Start::Edit(crate::editing::LevelFile::open(&path, 0).unwrap()), Some(home.path()));
    killed.tap("$");
    killed.frame(Duration::from_millis(250));
    start().expect_no("unsaved");
    drop(killed);
    let mut game = start();
    game.expect("“a” had unsaved changes");
    game.tap("Esc");
    let mut game = start();
    game.tap("Enter");
    assert_eq!(game.rows(), "$..");
    game.tap("Ctrl+s");
    assert_eq!(fs::read_to_string(&path).unwrap(), "// Mine\n(map: [\"$..\"])");
    start().expect_no("unsaved");
}

#[test]
fn of_two_games_that_offer_one_draft_only_the_first_to_answer_decides() {
    for (answer, news) in [("Enter", "Another window has dealt with that work"), ("Up Enter", "Level editor")] {
        let home = tempfile::tempdir().unwrap();
        let mut killed = editing(home.path());
        killed.tap("$ Esc");
        drop(killed);
        let [mut first, mut second] = [(); 2].map(|()| at_home(home.path()));
        first.tap("Enter Right a Esc");
        second.tap(answer);
        second.expect(news);
        drop(first);
        let mut third = at_home(home.path());
        third.tap("Enter");
        assert_eq!(third.rows(), "$a.. .... ....");
    }
}

#[test]
fn what_is_typed_in_the_details_outlives_a_kill_and_is_one_step_of_undo() {
    let home = tempfile::tempdir().unwrap();
    let mut game = editing(home.path());
    game.tap("Ctrl+d h u");
    game.tap("t Enter Ctrl+z");
    game.expect("SAVED · DRAFT.RON");
    game.tap("Ctrl+d m i l l");
    game.settle();
    drop(game);
    at_home(home.path()).expect("“mill” had unsaved changes");
}
