//! Tests of playing and editing by touch.

use bevy::input::touch::TouchPhase;
use bevy::prelude::*;

use super::*;
use crate::game::input::BoardSlot;
use crate::game::platform::{PlatformEvent, Request};
use crate::rules::Pos;

fn tap_tile(game: &mut Headless, x: i32, y: i32) {
    let place = game.pixel_of(Pos::new(x, y));
    game.stroke(&[place, place + 4.0]);
}

#[test]
fn a_level_is_finished_by_taps_swipes_and_buttons_either_way_up() {
    for (width, height) in [(360, 640), (640, 360)] {
        let mut game = playing(TWO_WINGS, "");
        game.resize(width, height);
        game.settle();
        tap_tile(&mut game, 1, 3);
        game.expect("2|steps");
        game.expect_no("Shift");
        let middle = game.pixel_of(Pos::new(3, 2));
        game.stroke(&[middle, middle + Vec2::new(15.0, 3.0), middle + Vec2::new(40.0, 9.0), middle + Vec2::X * 140.0]);
        assert_eq!(game.thief(), Pos::new(2, 3), "one swipe is one step");
        game.touch("Restart");
        game.expect("Undo brings your run back");
        game.touch("Undo");
        [(4, 1), (-1, 1)].into_iter().for_each(|(x, y)| tap_tile(&mut game, x, y));
        game.touch("Escape");
        game.expect("★★★A perfect heist");
        let slot = game.nodes().into_iter().find(|&it| game.app.world().get::<BoardSlot>(it).is_some()).unwrap();
        let is_under = game.place_of("A perfect heist").y > game.area(slot).0.max.y;
        assert_eq!(is_under, height > width);
        game.tap("z");
        game.expect("Z|undo");
    }
}

#[test]
fn two_fingers_zoom_about_their_middle_and_pan_and_walk_nowhere() {
    let mut game = playing(&["...................."; 20].join(" "), "");
    game.hold_in_hand(360, 640);
    let (tile, next) = (Pos::new(10, 10), Pos::new(11, 10));
    let (middle, before) = (game.pixel_of(tile), game.pixel_of(next).x - game.pixel_of(tile).x);
    for (phase, apart, shift) in
        [(TouchPhase::Started, 20.0, 0.0), (TouchPhase::Moved, 60.0, 30.0), (TouchPhase::Ended, 60.0, 30.0)]
    {
        game.finger(1, phase, middle + Vec2::new(shift - apart, 0.0));
        game.finger(2, phase, middle + Vec2::new(shift + apart, 0.0));
        game.settle();
    }
    let after = game.pixel_of(next).x - game.pixel_of(tile).x;
    assert!((after / before - 3.0).abs() < 0.2, "{before} to {after}");
    assert!(game.pixel_of(tile).distance(middle + Vec2::X * 30.0) < 3.0);
    assert_eq!(game.thief(), Pos::START);
}

#[test]
fn a_drag_scrolls_a_list_and_chooses_nothing() {
    let mut game = Headless::new(Start::Title, None);
    game.hold_in_hand(640, 360);
    assert!(!game.can_see("Quit"));
    let start = game.place_of("Endless");
    game.stroke(&[start, start - Vec2::Y * 20.0, start - Vec2::Y * 400.0]);
    assert!(game.can_see("Quit"));
}

#[test]
fn the_editor_asks_for_a_tablet_and_on_one_draws_and_takes_words_from_the_page() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Headless::new(Start::Title, Some(home.path()));
    game.hold_in_hand(360, 740);
    game.touch("Level editor");
    game.expect("Use a tablet");
    game.touch("Close");
    game.hold_in_hand(1024, 768);
    game.touch("Level editor");
    let line = [(2, 1), (3, 1), (5, 1)].map(|(x, y)| game.pixel_of(Pos::new(x, y)));
    game.stroke(&line);
    assert_eq!(game.rows().split(' ').nth(1), Some("*.****......*"));
    let requests = game.requests();
    game.touch("Details");
    game.touch("Name");
    assert!(requests.try_iter().any(|it| it == Request::AskForText { label: "Name".into(), text: "New level".into() }));
    game.arrive(PlatformEvent::Text("The Mint".into()));
    game.touch("Done");
    game.expect("|The Mint|");
}

#[test]
fn a_pinch_paints_nothing_until_it_ends_and_ten_of_them_leave_no_more_sheets_than_one() {
    let mut game = playing(&[".".repeat(20).as_str(); 20].join(" "), "");
    game.hold_in_hand(360, 740);
    let middle = game.pixel_of(Pos::new(10, 10));
    let mut pinch = |gaps: [f32; 4]| {
        let phases = [TouchPhase::Started, TouchPhase::Moved, TouchPhase::Moved, TouchPhase::Moved, TouchPhase::Ended];
        let before = game.images();
        for (phase, gap) in phases.into_iter().zip(gaps.into_iter().chain([gaps[3]])) {
            assert!(game.images() <= before);
            game.finger(1, phase, middle - Vec2::X * gap);
            game.finger(2, phase, middle + Vec2::X * gap);
            game.tap("");
        }
        (0..5).for_each(|_| game.tap(""));
        let images = game.app.world().resource::<bevy::asset::Assets<bevy::image::Image>>();
        let sheets = images.iter().filter(|(_, image)| image.texture_descriptor.array_layer_count() > 1);
        sheets.map(|(_, sheet)| sheet.data.as_ref().unwrap().len()).sum::<usize>()
    };
    // Each pinch ends at a different zoom, as it would with real fingers.
    let bytes = Vec::from_iter((0..10u8).map(|round| {
        pinch([20.0, 40.0, 60.0, 80.0 + 3.0 * f32::from(round)]);
        pinch([160.0, 80.0, 40.0, 10.0])
    }));
    assert!(bytes[9] < 17 << 20, "{bytes:?}");
}

#[test]
fn a_slow_drag_moves_a_large_plan_and_neither_it_nor_sliding_off_a_button_takes_a_step() {
    let mut game = playing(&[".".repeat(60).as_str(); 60].join(" "), "D");
    game.hold_in_hand(360, 640);
    let (start, tile) = (Vec2::new(300.0, 400.0), Pos::new(8, 4));
    let before = game.pixel_of(tile);
    game.finger(1, TouchPhase::Started, start);
    for left in [30.0, 130.0] {
        game.finger(1, TouchPhase::Moved, start - Vec2::X * left);
        game.frame(Duration::from_millis(300));
    }
    game.frame(Duration::from_millis(300));
    game.finger(1, TouchPhase::Ended, start - Vec2::X * 130.0);
    game.settle();
    assert!((before.x - game.pixel_of(tile).x - 130.0).abs() < 2.0);
    let button = game.place_of("Undo");
    game.stroke(&[button, button - Vec2::Y * 60.0]);
    assert_eq!(game.thief(), Pos::new(-1, 0));
}

#[test]
fn a_large_plan_opens_with_a_way_in_in_view() {
    let wall = "*".repeat(50);
    let rows = [vec![wall.clone(); 30], vec![format!("{}$", ".".repeat(49)), wall]].concat();
    let mut game = playing(&rows.join(" "), "");
    game.hold_in_hand(360, 640);
    let slot = game.nodes().into_iter().find(|&it| game.app.world().get::<BoardSlot>(it).is_some()).unwrap();
    for pos in [Pos::START, Pos::new(0, 30)] {
        let place = game.pixel_of(pos);
        assert!(game.area(slot).0.contains(place), "{pos}");
    }
}

#[test]
fn the_calendar_opens_with_today_in_view_on_a_phone() {
    for (width, height) in [(360, 640), (640, 360)] {
        let mut game = Headless::new(Start::Title, None);
        game.hold_in_hand(width, height);
        game.touch("Daily heist");
        let today = crate::play::daily::today();
        game.expect(&format!("{} {} ·", today.weekday(), today.day()));
        assert!(game.can_see(&today.day().to_string()), "{width}x{height}");
    }
}
