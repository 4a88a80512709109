//! Tests of menus and settings, and of what is still there when the game is started again.

use std::fs;

use super::*;
use crate::game::profile::Preferences;

fn at_title(home: &Path) -> Headless {
    Headless::new(Start::Title, Some(home))
}

#[test]
fn a_run_survives_a_crash_with_its_undo_history() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("wings.ron");
    fs::write(&path, crate::format::ron_text(&level(TWO_WINGS, ""))).unwrap();
    let mut game = opening(&path, Some(home.path()));
    game.walk(&moves("DDRRR"));
    game.tap("r Tab Right");
    game.settle();
    drop(game);

    let mut game = at_title(home.path());
    game.expect("Continue|wings|");
    game.tap("Enter");
    game.expect("0 / 2|1|step|");
    game.tap("z z z");
    game.expect("1 / 2|3|steps|");
    game.close_window();
    game.tap("");
    assert!(game.is_over());
    opening(&path, Some(home.path())).expect("0 / 2|0|steps|");
}

#[test]
fn a_saved_run_waits_for_its_broken_file_and_survives_a_change_of_tip() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("hall.ron");
    let save = |tip: &str, row: &str| fs::write(&path, format!("(tip: \"{tip}\", map: [\"{row}\"])")).unwrap();
    save("Old", "...");
    let mut game = opening(&path, Some(home.path()));
    game.tap("Down Right Right r");
    game.settle();
    drop(game);
    save("Old", "..#");
    let mut game = at_title(home.path());
    game.tap("Enter");
    game.expect("is not a tile");
    save("Old", "...");
    game.wait_for("|Old|");
    save("New", "...");
    game.wait_for("Reloaded");
    game.tap("z");
    game.expect("|2|steps|");
}

#[test]
fn the_level_select_opens_on_the_current_level_and_shows_records_after_a_rename() {
    let home = tempfile::tempdir().unwrap();
    let pack = home.path().join("levels/my-pack");
    fs::create_dir_all(&pack).unwrap();
    fs::write(pack.join("1.ron"), "(map: [\"#\"])").unwrap();
    fs::write(pack.join("2.ron"), crate::format::ron_text(&level(TWO_WINGS, ""))).unwrap();
    let mut game = at_title(home.path());
    game.tap("Down Enter");
    game.expect(&format!("go in {}", home.path().join("levels").display()));
    game.tap("Left Enter");
    game.play_par();
    drop(game);

    fs::rename(pack.join("2.ron"), pack.join("0.ron")).unwrap();
    let mut game = at_title(home.path());
    game.tap("Down Enter");
    game.settle();
    game.expect("My pack|←|→|★3 / 6|0|★★★1.ron|0|12 steps · par 12|");
    game.tap("Right");
    game.expect("Has an error: `#` is not a tile");
    game.tap("Left");
    game.tap("e");
    game.expect("SAVED · 0.RON");
}

#[test]
fn a_remapped_key_works_shows_in_the_hints_and_is_kept_with_the_other_settings() {
    let home = tempfile::tempdir().unwrap();
    let mut game = at_title(home.path());
    game.tap("Up Up Enter Up Up Up Up Up Enter Down Down Down Down Enter");
    game.tap(&format!("{} Enter r", "Down ".repeat(10)));
    game.expect("“Hint” is on R now. “Restart” has lost that key.");

    let mut game = at_title(home.path());
    assert!(game.app.world().resource::<Preferences>().settings.high_contrast);
    game.tap("Enter Right r");
    game.expect("hinted");
    game.expect("Home|restart|R|more|");
}

#[test]
fn a_damaged_save_is_reported_on_the_screen() {
    let home = tempfile::tempdir().unwrap();
    fs::write(home.path().join("settings.ron"), "(vers").unwrap();
    at_title(home.path()).expect("settings.ron.unreadable-1");
}

#[test]
fn endless_shows_the_level_to_come_and_remembers_the_choice() {
    let home = tempfile::tempdir().unwrap();
    let mut game = at_home(home.path());
    game.resize(800, 480);
    game.tap("Down Down Enter");
    game.expect("medium|→|Kind|←|gadgets|");
    game.tap("Down Right Down Left 7");
    game.settle();
    game.expect("Fenwick Museum");
    assert!(game.can_see("Play") && game.can_see("Another seed"));
    let mut game = at_home(home.path());
    game.tap("Down Down Enter");
    game.expect("hard|→|Kind|←|classic|");
}
