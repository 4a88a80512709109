//! Tests of playing a level: walking, held keys, the result screen and live reload.

use std::fs;

use bevy::input::ButtonState::{Pressed, Released};
use bevy::prelude::*;
use bevy::window::WindowFocused;

use super::*;
use crate::art::{Line, Sprite};
use crate::game::board::Fit;
use crate::game::screen::InView;
use crate::rules::Pos;

const CORRIDOR: &str = "************ ...........* ************";

fn after(game: &mut Headless, milliseconds: &[u64]) {
    milliseconds.iter().for_each(|&time| game.frame(Duration::from_millis(time)));
}

fn holding(key: &str, rows: &str, route: &str) -> Headless {
    let mut game = playing(rows, route);
    game.key(key, Pressed);
    after(&mut game, &[0]);
    game
}

#[test]
fn presses_within_one_frame_cross_screens_in_order() {
    let mut game = Headless::playing([level("$", ""), level(TWO_WINGS, "")]);
    game.tap("Right Down Up Enter");
    game.frame(Duration::from_secs(1));
    game.tap("Enter Down Down Right Right z Esc Esc Right");
    game.expect("LEVEL 2 OF 2|");
    game.expect("1 / 2|2|steps");
}

#[test]
fn wasd_walks_and_the_tiles_follow_every_pick_up_and_its_undoing() {
    let mut game = playing(TWO_WINGS, "");
    assert_eq!((game.rows().as_str(), game.thief()), (TWO_WINGS, Pos::START));
    game.tap("s s s s d d d d w w a a");
    assert_eq!((game.rows().as_str(), game.thief()), ("******* ....$** ***.*** .....** *******", Pos::new(1, 1)));
    game.tap("r");
    assert_eq!((game.rows().as_str(), game.thief()), (TWO_WINGS, Pos::START));
}

#[test]
fn a_held_key_repeats_after_220_ms_then_every_90_and_once_a_frame_at_most() {
    let mut game = holding("Right", CORRIDOR, "DD");
    for (wait, steps) in [(219, 1), (1, 2), (89, 2), (1, 3), (90, 4), (5000, 5)] {
        after(&mut game, &[wait]);
        game.expect(&format!("|{steps}|step"));
    }
}

#[test]
fn the_newest_held_direction_wins_and_the_older_takes_over_again() {
    let mut game = holding("Right", CORRIDOR, "DDRRRR");
    game.key("Left", Pressed);
    after(&mut game, &[10, 220]);
    assert_eq!(game.thief().x, 2);
    game.key("Left", Released);
    after(&mut game, &[10, 220]);
    assert_eq!(game.thief().x, 3);
}

#[test]
fn a_held_key_stops_at_a_wall_on_the_street_at_a_new_screen_and_without_focus() {
    let bumps = |game: &mut Headless| {
        let cues = game.app.world_mut().resource_mut::<Messages<Cue>>().drain().collect::<Vec<_>>();
        cues.iter().filter(|cue| matches!(cue, Cue::Bumped(..))).count()
    };
    for (key, route, expected) in [("Up", "DDR", 1), ("Left", "DDR", 0)] {
        let mut game = holding(key, CORRIDOR, route);
        assert_eq!(bumps(&mut game), expected);
        after(&mut game, &[300]);
        assert_eq!(bumps(&mut game), 0);
    }
    let mut game = holding("Right", CORRIDOR, "DD");
    game.tap("Esc Esc");
    after(&mut game, &[300, 300]);
    game.expect("|1|step|");

    let mut game = holding("Right", CORRIDOR, "DD");
    game.send(WindowFocused { window: Entity::PLACEHOLDER, focused: false });
    after(&mut game, &[300, 300]);
    game.expect("|1|step|");
}

#[test]
fn held_undo_stops_at_a_restart() {
    let mut game = playing(CORRIDOR, "DDRRR");
    game.tap("r");
    game.expect("Z brings your run back");
    game.tap("Tab Right");
    game.key("z", Pressed);
    after(&mut game, &[0, 300, 300, 300]);
    game.expect("|0|steps");
    game.tap("z");
    game.expect("|3|steps");
}

#[test]
fn a_double_tap_of_enter_gives_no_level_away() {
    let mut game = playing("*** *$* ***", "");
    game.tap("Enter Enter");
    game.expect_no("Solver");
    game.tap("Enter Down Enter");
    game.settle();
    game.expect("★★★Nothing to take");
    game.expect("One is walled in.");
}

#[test]
fn play_gives_away_neither_par_nor_what_is_in_reach() {
    let mut game = playing("******* .$.A$** *******", "DDRRRR");
    game.settle();
    let figures: String = game.text().matches(|letter: char| letter.is_ascii_digit()).collect();
    assert_eq!(figures, "123", "only documents taken, documents drawn and steps");
    game.expect("Door A needs key a, and there is none in this building.");
    game.tap("Enter");
    game.expect("Reach the street first");
}

#[test]
fn the_result_shows_the_loss_and_resumes_before_it() {
    let mut game = playing(TWO_WINGS, "DDDDRRRRRLUURLLLLL");
    game.tap("Enter");
    game.settle();
    game.expect("★★You took all that can be taken|New best|");
    game.expect("Steps|14|12|proven shortest|Where 2 steps went|+2 steps|at step 5|You doubled back here, on the way to the document.|");
    assert_eq!(game.tiles()[&Pos::new(3, 2)].last(), Some(&Sprite::Line(Line::Yours, 0b0101)));
    game.tap("Space");
    game.walk(&moves(&PAR_ROUTE[8..]));
    game.tap("Enter c");
    assert_eq!(game.clipboard(), PAR_ROUTE);
    game.settle();
    game.expect("★★★A perfect heist|New best|");
}

#[test]
fn the_solvers_route_waits_for_its_key_then_pauses_steps_and_speeds_up() {
    let mut game = playing(TWO_WINGS, "DDRL");
    game.tap("h Enter");
    game.settle();
    game.expect("2 documents missed|hinted|");
    game.expect_no("solver, step");
    game.tap("v Right Right Right Left");
    game.expect("solver, step 2 of 12 · paused");
    game.tap("Up v");
    game.expect("speed ×2");
    game.settle();
    game.expect("step 12 of 12");
    game.tap("Esc z");
    game.expect("0 / 2|2|steps|hinted");
}

#[test]
fn a_plan_too_large_to_read_is_followed_until_the_whole_is_asked_for() {
    let mut game = playing(&format!("{} ", ".".repeat(100)).repeat(100), "");
    let tiles = ["", "+", "- -", "m", "m"].map(|keys| {
        game.tap(keys);
        let world = game.app.world_mut();
        world.query_filtered::<&Fit, With<InView>>().single(world).unwrap().tile
    });
    assert_eq!(tiles, [32.0, 40.0, 23.0, 5.0, 32.0]);
}

#[test]
fn entities_stay_flat_over_level_changes() {
    let mut game = Headless::playing((0..41).map(|index| level(["$a A*", "$.. .*. ..."][index % 2], "")));
    let counts: Vec<_> = (0..40)
        .map(|_| {
            game.tap("Right Down Up Enter");
            game.go_on();
            game.settle();
            (game.entities(), game.images())
        })
        .collect();
    assert_eq!(counts[2..4], counts[38..]);
}

#[test]
fn a_saved_file_is_taken_up_with_the_moves_that_still_stand() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("draft.ron");
    let save = |row: &str| fs::write(&path, format!("(map: [\"*****\", \"{row}\", \"*****\"])")).unwrap();
    save(".$#$*");
    let mut game = opening(&path, None);
    game.expect("walls are `*`");
    save(".$.$*");
    game.wait_for("0 / 2|");
    game.expect_no("error");
    game.walk(&moves("DDRRRR"));
    save(".$.$ ");
    game.wait_for("draft.ron:1:");
    game.expect("2 / 2|4|steps");
    save("$$*$$");
    game.wait_for("4 of your 6 moves still stand");
    assert_eq!(game.rows(), "***** ..*$$ *****");
    game.expect("2 / 4|2|steps");
    game.tap("Left Left Enter Enter");
    game.expect("Solver");
}

#[test]
fn a_dropped_folder_is_played_and_a_dropped_nothing_is_explained() {
    let folder = tempfile::tempdir().unwrap();
    let mut game = Headless::new(Start::Title, None);
    let drop = |game: &mut Headless| {
        game.send(FileDragAndDrop::DroppedFile { window: Entity::PLACEHOLDER, path_buf: folder.path().into() });
        game.tap("");
    };
    drop(&mut game);
    game.expect("holds no levels");
    fs::write(folder.path().join("attic.ron"), "(map: [\"$\"])").unwrap();
    drop(&mut game);
    game.expect("attic|0 / 1|");
}
