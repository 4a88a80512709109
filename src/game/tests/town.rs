//! Tests of the town, which is the level select, by keys, mouse and touch.

use bevy::a11y::AccessibilityNode;
use bevy::prelude::*;

use super::*;
use crate::format::link::{Link, LinkPayload};
use crate::format::pack::PackInfo;

impl Headless {
    /// Returns what a screen reader calls each thing on the screen.
    fn spoken(&mut self) -> Vec<String> {
        let (nodes, world) = (self.nodes(), self.app.world());
        nodes.into_iter().filter_map(|node| Some(world.get::<AccessibilityNode>(node)?.label()?.into())).collect()
    }
}

#[test]
fn a_building_shows_its_stars_its_brief_and_whether_it_has_been_robbed() {
    let home = tempfile::tempdir().unwrap();
    keep_record(&saves_in(home.path()), &campaign_level("The Garden Shed"), moves("RRRRDDRRLLUU"));
    let mut game = at_home(home.path());
    game.tap("Down Enter");
    game.settle();
    game.expect("1 of 3 documents");
    game.expect(&campaign_level("The Garden Shed").brief);
    for words in ["The Garden Shed, 0 stars, robbed", "The Cottage, 0 stars, not robbed"] {
        assert!(game.spoken().contains(&words.into()), "{words}");
    }
}

#[test]
fn the_arrows_go_down_the_alley_and_on_into_the_next_district() {
    let mut game = Headless::new(Start::Title, None);
    game.tap(&format!("Down Enter {}", "Right ".repeat(6)));
    game.settle();
    game.expect("Side jobs|0 of 5|");
    assert!(game.can_see("The Greenhouse"));
    game.tap(&"Right ".repeat(5));
    game.expect("CHAPTER 2|");
    game.tap("Down Up Right Enter");
    game.expect("CHAPTER 2 · LEVEL 2|");
}

#[test]
fn the_mouse_brings_up_a_brief_without_moving_the_street() {
    let mut game = Headless::new(Start::Title, None);
    game.tap("Down Enter");
    game.settle();
    let [last, second] = ["The Village Hall", "The Cottage"].map(|name| game.place_of(name));
    game.point(last);
    game.settle();
    game.expect(&campaign_level("The Village Hall").brief);
    assert_eq!(game.place_of("The Cottage"), second);
}

#[test]
fn a_finger_swipes_along_the_street_and_its_first_tap_only_brings_up_the_brief() {
    let mut game = Headless::new(Start::Title, None);
    game.tap("Down Enter");
    game.hold_in_hand(360, 640);
    game.touch("The Cottage");
    game.expect(&campaign_level("The Cottage").brief);
    game.stroke(&[Vec2::new(300.0, 300.0), Vec2::new(200.0, 300.0)]);
    game.touch("Break in");
    game.expect("CHAPTER 1 · LEVEL 4|");
}

#[test]
fn a_street_of_a_thousand_levels_has_nodes_only_for_those_in_view() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("many.txt"), "1 1\n$\n0\n".repeat(1000)).unwrap();
    let mut game = opening(&folder.path().join("many.txt"), None);
    game.tap(&format!("Esc Down Down Enter {}", "Shift+Right ".repeat(20)));
    game.settle();
    assert!(game.nodes().len() < 500 && game.can_see("many 200"));
    game.tap("Enter");
    game.expect("LEVEL 201 OF 1000");
}

#[test]
fn a_pack_that_came_as_a_link_has_one_district() {
    let home = tempfile::tempdir().unwrap();
    let info = PackInfo { pack: "Gift".into(), ..default() };
    let payload = LinkPayload::Pack(vec![(info.clone(), level("$", "")), (info, level("$.", ""))]);
    let mut game = at_home(home.path());
    game.paste(&Link { payload, index: 0, route: None }.fragment().unwrap());
    game.tap("Esc Down Down Enter");
    game.expect("|Gift|");
    game.tap("Up");
    game.expect("CHAPTER 8|");
    game.tap("Down Down");
    game.expect("CHAPTER 1|");
}
