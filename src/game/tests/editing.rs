//! The editor, by keyboard and by mouse.

use std::fs;

use bevy::input::ButtonState;
use bevy::prelude::MouseButton;

use super::*;
use crate::design::LevelFile;
use crate::rules::Pos;

const DRAFT: &str = "// My notes.\nLevel(\n    map: [\n        \"....\",\n        \"....\", // the hall\n        \"....\",\n    ],\n)\n";

fn editing(folder: &Path) -> Headless {
    let path = folder.join("draft.ron");
    fs::write(&path, DRAFT).unwrap();
    Headless::new(Start::Edit(LevelFile::open(&path, 0).unwrap()), Some(folder))
}

#[test]
fn every_tool_works_by_keyboard_and_the_report_follows() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing(folder.path());
    game.tap("Ctrl+r Right Right Right Down Down * Left Up Ctrl+f $");
    assert_eq!(game.rows(), "**** *$$* ****");
    game.wait_for("0 of 2 in reach");
    game.tap("Right Shift+A Ctrl+Left Ctrl+Up Ctrl+Shift+Up Ctrl+l Up Left Left Left Left Esc a");
    game.key("Shift", ButtonState::Pressed);
    game.tap("Down Down");
    game.key("Shift", ButtonState::Released);
    assert_eq!(game.rows(), "a**** a*$$A a****");
    game.wait_for("Par|8, proven");
    game.tap("Backspace");
    assert_eq!(game.rows(), "a**** .*$$A .****");
    game.tap("Ctrl+d Ctrl+Backspace < \" é Tab Tab Tab B b 7 Enter Ctrl+s");
    let saved = fs::read_to_string(folder.path().join("draft.ron")).unwrap();
    for part in ["// My notes.", "\".*$$A\", // the hall", r#"name: "<\"é""#, "keys: \"b\""] {
        assert!(saved.contains(part), "{part} is not in {saved}");
    }
    game.tap("F5");
    game.play_par();
    game.expect("★★★");
    game.tap("F5");
    game.expect("SAVED · DRAFT.RON");
    assert!(!folder.path().join("records").exists());
}

#[test]
fn a_drag_of_the_mouse_is_one_stroke_or_one_shape() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing(folder.path());
    let drag = |game: &mut Headless, secondary, from: (i32, i32), to: &[(i32, i32)]| {
        let button = if secondary { MouseButton::Right } else { MouseButton::Left };
        let places: Vec<_> = [from].iter().chain(to).map(|&(x, y)| game.pixel_of(Pos::new(x, y))).collect();
        game.point(places[0]);
        game.button(button, ButtonState::Pressed);
        places[1..].iter().for_each(|&place| game.point(place));
        game.button(button, ButtonState::Released);
        game.rows()
    };
    assert_eq!(drag(&mut game, false, (0, 0), &[(9, 0), (3, 1)]), "**** ...* ....");
    game.click("Line");
    assert_eq!(drag(&mut game, true, (1, 2), &[(3, 0), (1, 0)]), "*.** ...* ....");
    game.tap("Ctrl+z Ctrl+z");
    assert_eq!(game.rows(), ".... .... ....");
    assert_eq!(drag(&mut game, false, (4, 1), &[]), "..... ..... .....");
    assert_eq!(drag(&mut game, true, (2, -1), &[]), "..... .....");
}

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
    game.tap("$ Ctrl+d 2");
    game.app.world_mut().write_message(bevy::app::AppExit::error());
    game.tap("");
    assert!(fs::read_to_string(folder.path().join("levels/draft2.ron")).unwrap().contains("$..."));
}

#[test]
fn a_file_changed_meanwhile_is_overwritten_only_on_request() {
    let folder = tempfile::tempdir().unwrap();
    let (mut game, path) = (editing(folder.path()), folder.path().join("draft.ron"));
    fs::write(&path, "(map: [\"b\"])").unwrap();
    game.tap("$ Ctrl+s");
    game.expect("The file has changed");
    game.tap("Enter Ctrl+s Down Down Enter");
    assert_eq!(game.rows(), "b");
    fs::write(&path, "(map: [\"c\"])").unwrap();
    game.tap("Ctrl+z Ctrl+s");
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
