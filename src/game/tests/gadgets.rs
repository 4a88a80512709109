//! Tests of gadgets, from key presses to the tiles and words on the screen.

use std::fs;

use bevy::input::ButtonState::Pressed;

use super::*;
use crate::art::{Doorway, Mark, Shutter, Sprite};
use crate::editing::LevelFile;
use crate::rules::{Letter, Pos};

/// Returns the topmost sprite at each of these columns of the second row, ignoring marks and the lines of routes.
fn shown<const N: usize>(game: &mut Headless, columns: [i32; N]) -> [Sprite; N] {
    let tiles = game.tiles();
    columns.map(|x| {
        *tiles[&Pos::new(x, 1)].iter().rfind(|sprite| !matches!(sprite, Sprite::Line(..) | Sprite::Mark(_))).unwrap()
    })
}

#[test]
fn a_shutter_warns_closes_and_opens_again_with_undo() {
    let mut game = playing("**** !.$* ****", "DD");
    let looks = ["", "Right", "Right", "z z"].map(|keys| {
        game.tap(keys);
        (shown(&mut game, [0])[0], game.text().contains("You are shut in. This shutter closed your only way out."))
    });
    let expected = [(Shutter::Open, false), (Shutter::Closing, false), (Shutter::Closed, true), (Shutter::Open, false)];
    assert_eq!(looks, expected.map(|(shutter, is_told)| (Sprite::Shutter(shutter, Doorway::Across), is_told)));
}

#[test]
fn a_pick_shows_in_hand_and_on_every_door_that_it_would_open() {
    let mut game = playing("****** ./A.B$ ******", "DDRR");
    game.expect("in hand|×1|");
    assert_eq!(shown(&mut game, [2, 4]), [Sprite::Pickable; 2]);
    game.tap("Right Right Right");
    let [a, b] = ['a', 'b'].map(|letter| Letter::new(letter).unwrap());
    assert_eq!(shown(&mut game, [2, 4]), [Sprite::OpenDoor(a, Doorway::Across), Sprite::Door(b)]);
    game.expect("Door B needs a lockpick");
    game.expect_no("×");
}

#[test]
fn gates_follow_the_switch_and_a_held_key_stops_short_of_it() {
    let mut game = playing("****** -..%=$ ******", "DD");
    game.key("Right", Pressed);
    (0..9).for_each(|_| game.frame(Duration::from_millis(300)));
    assert_eq!(
        (game.thief().x, shown(&mut game, [0, 4])),
        (2, [true, false].map(|open| Sprite::Gate { open, doorway: Doorway::Across }))
    );
    game.tap("Right");
    assert_eq!(shown(&mut game, [0, 4]), [false, true].map(|open| Sprite::Gate { open, doorway: Doorway::Across }));
}

#[test]
fn a_lost_document_is_told_of_only_on_the_result_which_goes_back_to_the_move() {
    let mut game = playing("***** /.A$* *B*** *.***", "DDRRDDD");
    game.settle();
    game.expect_no("lost");
    game.tap("Enter");
    game.settle();
    game.expect("1 document missed");
    game.expect("−1 document|at step 3|Spending a lockpick here left too few for this document.");
    game.tap("Space Right Right Left Left Left Left Enter");
    game.settle();
    game.expect("★★★");
}

#[test]
fn the_help_shows_the_tiles_of_the_level_and_from_the_title_all_of_them() {
    let mut game = playing("!$!", "");
    let rules =
        |game: &mut Headless| ["shutter closes", "lockpick opens", "key opens"].map(|it| game.text().contains(it));
    game.tap("Esc Down Down Down Down Down Enter");
    assert_eq!(rules(&mut game), [true, false, false]);
    game.tap("Esc Esc Up Up Enter Up Up Up Enter");
    assert_eq!(rules(&mut game), [true; 3]);
}

#[test]
fn gadgets_are_typed_or_picked_in_the_editor_and_a_run_on_them_survives_a_crash() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("a.ron");
    fs::write(&path, r#"(map: ["*******", ".......", "*******"])"#).unwrap();
    let mut game = Headless::new(Start::Edit(LevelFile::open(&path, 0).unwrap()), Some(home.path()));
    game.tap("Down ! Right / Right % Right = Right Shift+A Right & Right");
    game.click("open");
    game.tap("Enter Ctrl+s");
    game.wait_for("Planner|8, at par");
    assert!(
        !game.tiles().values().flatten().any(|&sprite| sprite == Sprite::Mark(Mark::Shade)),
        "the pick opens the door"
    );
    assert!(fs::read_to_string(&path).unwrap().contains("!/%=A&-"));

    let mut game = opening(&path, Some(home.path()));
    game.walk(&moves("DDRRRRR"));
    game.settle();
    let mut game = Headless::new(Start::Title, Some(home.path()));
    game.tap("Enter z");
    game.expect("|4|steps|hinted|in hand|×1|");
}

#[test]
fn endless_deals_gadgets_on_request_and_continues_with_them() {
    let home = tempfile::tempdir().unwrap();
    let mut game = Headless::new(Start::Title, Some(home.path()));
    game.tap("Down Down Enter Left 7 Enter");
    game.wait_for("SEED 7 · EASY · GADGETS|");
    game.settle();
    assert!(!game.level().plan.is_classic());
    game.play_par();
    game.expect("★★★");
    let mut game = Headless::new(Start::Title, Some(home.path()));
    game.tap("Enter");
    game.expect("SEED 8 · EASY · GADGETS|");
}
