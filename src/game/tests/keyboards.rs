//! Tests of input that differs between systems, such as a Mac's Cmd and Option, lost releases and input methods.

use bevy::input::ButtonState::{Pressed, Released};
use bevy::prelude::*;
use bevy::winit::RawWinitWindowEvent;
use winit::keyboard::ModifiersState;

use super::*;
use crate::rules::Pos;

fn editor(home: &Path) -> Headless {
    let mut game = Headless::new(Start::Title, Some(home));
    game.tap("Down Down Down Down Enter");
    game
}

#[test]
fn a_cmd_chord_whose_release_never_comes_acts_once() {
    let mut game = playing("......", "DRRRR");
    game.key("Cmd", Pressed);
    game.key("z", Pressed);
    (0..10).for_each(|_| game.frame(Duration::from_millis(200)));
    game.key("Cmd", Released);
    (0..10).for_each(|_| game.frame(Duration::from_millis(200)));
    assert_eq!(game.thief(), Pos::new(2, 0));
}

#[test]
fn a_modifier_whose_release_was_lost_follows_the_system() {
    let mut game = playing("****** ...... ******", "DDR");
    game.key("Shift", Pressed);
    game.tap("");
    let event = winit::event::WindowEvent::ModifiersChanged(ModifiersState::empty().into());
    game.app.world_mut().write_message(RawWinitWindowEvent { window_id: winit::window::WindowId::dummy(), event });
    game.tap("Right");
    assert_eq!(game.thief(), Pos::new(1, 1));
}

#[test]
fn a_sign_typed_with_option_is_a_tile_and_a_letter_with_alt_is_not() {
    let home = tempfile::tempdir().unwrap();
    let mut game = editor(home.path());
    game.tap("Alt+$ Right Alt+f");
    assert!(game.rows().starts_with("$**"));
}

#[test]
fn text_shows_while_an_input_method_composes_it() {
    let home = tempfile::tempdir().unwrap();
    let (mut game, composing) =
        (editor(home.path()), |value: &str, window| Ime::Preedit { window, value: value.into(), cursor: None });
    game.tap("Ctrl+d");
    game.send(composing("かぎ", game.window));
    game.tap("");
    game.expect("|かぎ|");
    game.send(composing("", game.window));
    game.send(Ime::Commit { window: game.window, value: "鍵".into() });
    game.tap("Enter");
    game.expect("|鍵|");
    game.expect_no("かぎ");
}

#[test]
fn a_file_opens_by_its_path_where_none_can_be_dropped() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a b.ron"), "$a").unwrap();
    let mut game = Headless::new(Start::Title, None);
    game.tap("Down Enter o");
    game.paste(&format!("'{}'\n", folder.path().join("a b.ron").display()));
    game.tap("Enter");
    assert_eq!(game.rows(), "$a");
}
