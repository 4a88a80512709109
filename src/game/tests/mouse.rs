//! Tests of clicks, the mouse wheel, and what a screen reader is told.

use accesskit::Role;
use bevy::a11y::{AccessibilityNode, ActionRequest};
use bevy::prelude::*;

use super::*;
use crate::game::input::OnClick;
use crate::rules::Pos;

const BAR: [&str; 4] = ["undo", "restart", "H", "pause"];

#[test]
fn buttons_stay_where_they_are_and_do_nothing_while_dimmed() {
    let mut game = playing(TWO_WINGS, "");
    let (places, colour) = (BAR.map(|words| game.place_of(words)), |game: &mut Headless| {
        let undo = game.find("undo");
        *game.app.world().get::<TextColor>(undo).unwrap()
    });
    let dimmed = colour(&mut game);
    game.click("undo");
    game.expect_no("nothing to undo");
    game.walk(&moves("DDRRR"));
    assert_ne!(colour(&mut game), dimmed);
    for (button, steps) in [(0, 2), (0, 1), (1, 0), (1, 0), (0, 1), (2, 1), (0, 0)] {
        game.click_at(places[button]);
        game.tap("");
        game.expect(&format!("|{steps}|step"));
        assert_eq!(BAR.map(|words| game.place_of(words)), places);
    }
}

#[test]
fn the_results_buttons_stay_through_a_replay() {
    let mut game = playing(TWO_WINGS, PAR_ROUTE);
    game.tap("Enter");
    game.settle();
    let places = ["v", "v", "Right", "v"].map(|keys| {
        game.tap(keys);
        ["V", "step", "speed", "Esc"].map(|key| game.place_of(key))
    });
    assert_eq!(places, [places[0]; 4]);
}

#[test]
fn the_second_half_of_a_double_click_never_reaches_the_screen_that_the_first_opened() {
    for gap in [0, 20, 400] {
        let mut game = Headless::new(Start::Title, None);
        game.click("Levels");
        game.frame(Duration::from_secs(1));
        let card = game.place_of(&Playlist::campaign().entries[1].level.as_ref().unwrap().name);
        game.click_at(card);
        (0..3).filter(|_| gap > 0).for_each(|_| game.frame(Duration::from_millis(gap / 3)));
        game.click_at(card);
        game.settle();
        game.expect("CHAPTER 1 · LEVEL 2|");
        game.expect(&game_tip(1));
        assert_eq!(game.thief(), Pos::START);
        game.click_at(card);
        game.settle();
        assert!(game.thief() != Pos::START || !game.text().contains(&game_tip(1)), "a third click is heard");
    }
}

fn game_tip(index: usize) -> String {
    Playlist::campaign().entries[index].level.as_ref().unwrap().tip.clone()
}

#[test]
fn a_click_is_not_delivered_to_a_screen_that_has_gone_or_lies_beneath_a_dialog() {
    let mut game = playing(TWO_WINGS, "DDRR");
    let undo = game.place_of("undo");
    game.tap("Esc");
    let restart = game.place_of("Restart");
    game.click_at(undo);
    game.tap("");
    game.press("Esc");
    game.click_at(restart);
    game.tap("");
    game.expect_no("Restarted");
    game.expect_no("|1|step|");
}

#[test]
fn clicks_and_keys_within_one_frame_keep_their_order() {
    let mut game = playing(TWO_WINGS, "");
    let [key, document] = [Pos::new(1, 3), Pos::new(4, 1)].map(|pos| game.pixel_of(pos));
    game.click_at(key);
    game.press("Right");
    game.click_at(document);
    game.tap("Left");
    game.expect("1 / 2|8|steps");
    assert_eq!(game.thief(), Pos::new(3, 1));
}

#[test]
fn a_long_list_scrolls_by_the_wheel_and_follows_the_keyboard() {
    let mut game = Headless::new(Start::Title, None);
    game.tap("Up Up Enter Up Enter");
    let last = "Put all keys back as they were";
    let shown = |game: &mut Headless| {
        game.settle();
        (game.can_see("Up"), game.can_see(last))
    };
    assert_eq!(shown(&mut game), (true, false));
    game.tap("Up");
    assert_eq!(shown(&mut game), (false, true));
    let place = game.place_of(last);
    game.point(place);
    game.turn_wheel(100.0);
    assert_eq!(shown(&mut game), (true, false));
}

#[test]
fn a_screen_reader_finds_named_buttons_in_named_lists_and_can_press_them() {
    let mut game = Headless::new(Start::Title, None);
    for (keys, list) in [("", "Latchkey"), ("Down Enter", "Levels"), ("Enter Esc", "Answers")] {
        game.tap(keys);
        let (nodes, world) = (game.nodes(), game.app.world());
        let described =
            |node| world.get::<AccessibilityNode>(node).map(|it| (it.role(), it.label().unwrap_or_default()));
        assert!(nodes.iter().any(|&node| described(node) == Some((Role::List, list))), "{list}");
        for &button in nodes.iter().filter(|&&node| world.get::<OnClick>(node).is_some()) {
            assert!(matches!(described(button), Some((Role::Button, name)) if !name.is_empty()));
        }
    }
    let (help, undo) = (game.find("How to play"), game.find("undo"));
    let world = game.app.world_mut();
    let button = |mut node: Entity| {
        while world.get::<OnClick>(node).is_none() {
            node = world.get::<ChildOf>(node).unwrap().parent();
        }
        node
    };
    assert!(world.get::<AccessibilityNode>(button(undo)).unwrap().is_disabled());
    let target_node = accesskit::NodeId(button(help).to_bits());
    let target_tree = accesskit::TreeId::ROOT;
    world.write_message(ActionRequest(accesskit::ActionRequest {
        action: accesskit::Action::Click,
        target_tree,
        target_node,
        data: None,
    }));
    game.tap("");
    game.expect("hold to dash");
}

#[test]
fn a_mouse_that_lies_still_chooses_nothing() {
    let mut game = Headless::new(Start::Title, None);
    game.settle();
    let place = game.place_of("Endless");
    game.point(place);
    game.tap("Up");
    game.point(place);
    game.tap("Enter");
    game.expect("First steps");
}

#[test]
fn a_refusal_goes_when_the_mouse_moves_on() {
    let mut game = playing(TWO_WINGS, "");
    game.settle();
    let [door, floor] = [Pos::new(3, 1), Pos::new(2, 3)].map(|pos| game.pixel_of(pos));
    game.click_at(door);
    game.tap("");
    game.expect("Door A needs key a");
    game.point(floor);
    game.tap("");
    game.expect_no("Door A");
}
