//! Tests that each control is offered once, when it first helps, and that few hints are ever on screen.

use super::*;
use crate::game::profile::{KnownHabits, Store};
use crate::rules::Pos;

impl Headless {
    /// Makes the player know only what the saves say, as in a real game.
    fn knowing_what_is_saved(mut self) -> Self {
        let saved = self.app.world().resource::<Store>().habits();
        self.app.world_mut().resource_mut::<KnownHabits>().0 = saved;
        self.tap("");
        self
    }
}

#[test]
fn one_press_reaches_a_first_level_that_shows_only_how_to_move_until_it_is_time_to_escape() {
    let mut game = Headless::new(Start::Title, None).knowing_what_is_saved();
    game.tap("Enter");
    assert_eq!(game.level(), Playlist::campaign().entries[0].level.clone().unwrap());
    assert_eq!(game.key_hints(), ["Arrows walk"]);
    let route = crate::solver::par_within(&game.level(), 500 * crate::effort::WORK_PER_MS).moves;
    let (last, inside) = route.split_last().unwrap();
    game.walk(inside);
    assert_eq!(game.key_hints(), ["Arrows walk"]);
    game.walk(&[*last]);
    game.expect("You have every document. Press Enter to make your getaway.");
    assert_eq!(game.key_hints(), ["Arrows walk", "Enter escape"]);
    game.tap("Enter");
    game.go_on();
    assert_eq!(game.key_hints(), ["Tab next way in", "Esc pause"]);
}

#[test]
fn undo_is_offered_after_a_wasted_step_and_never_again() {
    let home = tempfile::tempdir().unwrap();
    let start = || {
        let mut game = at_home(home.path()).knowing_what_is_saved();
        game.tap("Enter");
        game.walk(&moves("RRRRDDD"));
        game
    };
    let mut game = start();
    game.expect_no("undo");
    game.tap("Up");
    game.expect("A wrong step? Z takes it back");
    game.tap("z");
    game.expect_no("A wrong step?");
    assert_eq!(game.key_hints(), ["Arrows walk", "Z undo"]);
    drop(game);
    let mut game = start();
    game.tap("Up Down Up");
    game.expect_no("A wrong step?");
    game.expect("Z|undo");
}

#[test]
fn a_hint_is_offered_after_long_trouble() {
    let mut game = playing(TWO_WINGS, "DDRR").knowing_what_is_saved();
    game.tap(&"Right z ".repeat(11));
    game.expect_no("hint");
    game.tap("Right z");
    game.expect("Stuck? H gives a hint.");
}

#[test]
fn a_level_offers_one_shortcut_at_most_and_none_to_a_beginner() {
    let corridor = || level("********* ........$ *********", "");
    let mut game = Headless::playing([corridor(), corridor()]).knowing_what_is_saved();
    game.walk(&moves("DDRRRRRR"));
    game.expect_no("dash");
    game.tap("Right Right Right Right Enter");
    game.go_on();
    game.walk(&moves("DDRRRR"));
    game.expect("Hold Shift as you walk");
    game.tap("Shift+Right z z");
    game.expect_no("redo");
}

#[test]
fn on_a_phone_the_offers_speak_of_taps_and_swipes() {
    let mut game = Headless::playing([crate::rules::Level { tip: "A tip.".into(), ..level(TWO_WINGS, "") }])
        .knowing_what_is_saved();
    game.hold_in_hand(360, 640);
    game.expect("A tip.|Tap where you want to go, or swipe for one step.|Pause|");
    for (x, y) in [(3, 3), (4, 3), (3, 3)] {
        let place = game.pixel_of(Pos::new(x, y));
        game.stroke(&[place]);
    }
    game.expect("Tap Undo to take it back");
    for (x, y) in [(4, 1), (1, 1), (-1, 1)] {
        let place = game.pixel_of(Pos::new(x, y));
        game.stroke(&[place]);
    }
    game.expect("Tap Escape to make your getaway");
}

#[test]
fn the_help_names_every_key_of_play_and_of_the_result() {
    use crate::game::input::{BINDINGS, Command, Keymap, Place};
    let mut game = Headless::new(Start::Title, None);
    game.tap("Up Up Up Enter");
    let text = game.text();
    let keys = Vec::from_iter(text.split(['|', ' ']));
    let is_elsewhere =
        |command| matches!(command, Command::Move(_) | Command::Edit | Command::CaseFile | Command::KeepSolution);
    for binding in BINDINGS.iter().filter(|it| !it.is_for_editor() && !is_elsewhere(it.command)) {
        let key = game.app.world().resource::<Keymap>().label(binding.command, Place::Play);
        assert!(keys.contains(&key.as_str()), "{}", binding.label);
    }
}
