//! Tests of the editor, worked by keyboard and by mouse.

mod pack_view;
mod packs;
mod report;
mod saving;
mod selection;

use std::fs;

use bevy::input::ButtonState;
use bevy::prelude::MouseButton;

use super::*;
use crate::editing::LevelFile;
use crate::rules::{Pos, Prop};

const DRAFT: &str = "// My notes.\nLevel(\n    map: [\n        \"....\",\n        \"....\", // the hall\n        \"....\",\n    ],\n)\n";

fn editing(folder: &Path) -> Headless {
    editing_text(folder, DRAFT)
}

fn editing_text(folder: &Path, text: &str) -> Headless {
    let path = folder.join("draft.ron");
    fs::write(&path, text).unwrap();
    Headless::new(Start::Edit(LevelFile::open(&path, 0).unwrap()), Some(folder))
}

fn editing_rows(folder: &Path, rows: &str) -> Headless {
    editing_text(folder, &format!("(map: {:?})", Vec::from_iter(rows.split(' '))))
}

impl Headless {
    fn type_text(&mut self, text: &str) {
        text.chars().for_each(|letter| self.press(&if letter == ' ' { "Space".into() } else { letter.to_string() }));
        self.tap("");
    }

    /// Drags the mouse through these tiles, and returns the plan's rows afterwards.
    fn drag(&mut self, button: MouseButton, from: (i32, i32), to: &[(i32, i32)]) -> String {
        let places: Vec<_> = [from].iter().chain(to).map(|&(x, y)| self.pixel_of(Pos::new(x, y))).collect();
        self.point(places[0]);
        self.button(button, ButtonState::Pressed);
        places[1..].iter().for_each(|&place| self.point(place));
        self.button(button, ButtonState::Released);
        self.rows()
    }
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
    assert_eq!(game.drag(MouseButton::Left, (0, 0), &[(9, 0), (3, 1)]), "**** ...* ....");
    game.click("Line");
    assert_eq!(game.drag(MouseButton::Right, (1, 2), &[(3, 0), (1, 0)]), "*.** ...* ....");
    game.tap("Ctrl+z Ctrl+z");
    assert_eq!(game.rows(), ".... .... ....");
    assert_eq!(game.drag(MouseButton::Left, (4, 1), &[]), "..... ..... .....");
    assert_eq!(game.drag(MouseButton::Right, (2, -1), &[]), "..... .....");
}

#[test]
fn a_default_name_is_typed_over_and_ctrl_backspace_takes_one_word() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing(folder.path());
    game.tap("Ctrl+d");
    game.type_text("The old mill");
    game.tap("Ctrl+Backspace Ctrl+Left Ctrl+Delete n e w Enter");
    assert_eq!(game.level().name, "The new ");
    game.tap("Ctrl+d x Enter");
    assert_eq!(game.level().name, "The new x");
}

#[test]
fn hints_idea_theme_and_scenery_are_edited_and_saved() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing(folder.path());
    game.tap("Ctrl+d Tab Tab Tab Tab a Tab b Tab c Enter Ctrl+d Up Up Up Up d Enter F3 F3 F3 Shift+F3");
    game.tap("* F4 Right Enter Right F4 Ctrl+s");
    let saved = LevelFile::open(&folder.path().join("draft.ron"), 0).unwrap().saved().clone();
    assert_eq!((saved.hints.concat(), &*saved.idea, saved.theme.name()), ("abd".into(), "c", "brick"));
    assert_eq!(saved.scenery, [(Prop::things().next().unwrap(), Pos::new(0, 0)), (Prop::YARD, Pos::new(1, 0))]);
}

#[test]
fn a_command_can_be_chosen_from_the_list_without_knowing_its_key() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = editing_rows(folder.path(), "$. ..");
    game.tap("F1");
    game.expect("Rotate|Ctrl+T|");
    game.expect("Upside down|Ctrl+Shift+H|Whole plan|Ctrl+M|Zoom in|");
    game.tap("Up Up Up Up Enter");
    assert_eq!(game.rows(), ".. $.");
}
