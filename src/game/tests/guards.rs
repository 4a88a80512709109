//! Tests of playing against guards: what is shown of them, where travel stops, catches, hints, saves and the editor.

use bevy::input::ButtonState::Pressed;
use bevy::prelude::{InheritedVisibility, Query, With};

use super::*;
use crate::art::{Mood, Sprite};
use crate::editing::LevelFile;
use crate::game::board::GuardFigure;
use crate::game::textures::Textures;
use crate::rules::Pos;
use crate::rules::testing::GUARD_PUZZLES;

/// A guard looks down a long hall, which a passage from the north crosses.
const HALL: &str = "*.****** *.****** *.****** *.....?* *.****** *$****** *.******";

impl Headless {
    fn moods(&mut self) -> Vec<Mood> {
        let read = |figures: Query<(&bevy::prelude::Sprite, &InheritedVisibility), With<GuardFigure>>,
                    textures: Textures| {
            let shown = figures.iter().filter(|it| it.1.get()).filter_map(|it| textures.sprite_in(&it.0.image));
            Vec::from_iter(shown.filter_map(|it| if let Sprite::Guard { mood, .. } = it { Some(mood) } else { None }))
        };
        self.app.world_mut().run_system_cached(read).unwrap()
    }

    fn places_of(&mut self, is_it: impl Fn(&Sprite) -> bool) -> Vec<(i32, i32)> {
        self.tiles()
            .into_iter()
            .filter(|(_, sprites)| sprites.iter().any(&is_it))
            .map(|(pos, _)| (pos.x, pos.y))
            .collect()
    }
}

#[test]
fn his_sight_his_mark_his_next_tile_and_a_step_that_would_be_caught_are_all_drawn() {
    let mut game = playing(HALL, "RRDDD");
    let next = |sprite: &Sprite| matches!(sprite, Sprite::GuardWay { is_next: true, .. });
    assert_eq!(game.places_of(|it| matches!(it, Sprite::Sight(_))), Vec::from_iter((1..=6).map(|x| (x, 3))));
    assert_eq!(game.places_of(|it| next(it) || matches!(it, Sprite::GuardGoal | Sprite::Catch)), []);
    game.tap("Down");
    assert_eq!([game.places_of(|&it| it == Sprite::GuardGoal), game.places_of(next)], [[(1, 3)], [(4, 3)]]);
    game.tap("Right");
    assert_eq!(game.places_of(|&it| it == Sprite::Catch), [(3, 3)]);
    game.tap("z z");
    assert_eq!(game.places_of(|it| next(it) || matches!(it, Sprite::GuardGoal | Sprite::Catch)), []);
}

#[test]
fn he_is_at_ease_then_startled_then_walks_and_is_puzzled_or_shut_in() {
    let mut game = playing("*.****** *.****** *.****** *.....?* *.****** *....... ********", "RRDDD");
    let moods = ["", "Down", "Down", "Down Right Right"].map(|keys| {
        game.tap(keys);
        game.settle();
        game.moods()[0]
    });
    assert_eq!(moods, [Mood::AtEase, Mood::Startled, Mood::Walking { left_foot: false }, Mood::Puzzled]);
    let mut game = playing("**** *?=. ****", "");
    game.settle();
    assert_eq!(game.moods(), [Mood::ShutIn]);
}

#[test]
fn a_catch_is_a_short_scene_after_which_all_is_as_before() {
    let mut game = playing(HALL, "RRDDDDR");
    game.settle();
    let before = game.tiles();
    game.tap("Right");
    game.frame(Duration::from_millis(300));
    assert_eq!(game.moods(), [Mood::Grabbing]);
    game.expect("5|steps");
    game.expect("Caught!");
    game.settle();
    assert_ne!(game.moods(), [Mood::Grabbing]);
    assert_eq!((game.tiles(), game.thief()), (before, Pos::new(2, 3)));
}

#[test]
fn a_dash_a_held_key_and_a_click_stop_where_he_sees_the_thief_and_never_walk_into_a_catch() {
    let travels: [fn(&mut Headless); 3] = [
        |game| game.tap("Shift+Down"),
        |game| {
            game.key("Down", Pressed);
            (0..9).for_each(|_| game.frame(Duration::from_millis(300)));
        },
        |game| {
            let document = game.pixel_of(Pos::new(1, 5));
            game.click_at(document);
            game.tap("");
        },
    ];
    for (number, travel) in travels.into_iter().enumerate() {
        // The far door is walled up, or a click would go round by the street.
        let mut game = playing(&HALL.replace("$****** *.", "$****** **"), "RRD");
        game.settle();
        travel(&mut game);
        assert_eq!(game.thief(), Pos::new(1, 3), "way of travel {number}");
    }
    let mut game = playing(HALL, "RRDDDDR");
    game.tap("Shift+Right");
    game.expect("You would be caught");
    assert_eq!((game.thief(), game.moods().contains(&Mood::Grabbing)), (Pos::new(2, 3), false));
}

#[test]
fn a_thief_whom_a_guard_has_cornered_is_told_at_once() {
    let mut game = playing("*.****** *.****** *.****** *.....?* *.****** *$****** ********", "RRDDDDDD");
    game.wait_for("You are shut in");
    game.tap("z z");
    game.settle();
    game.expect_no("shut in");
}

#[test]
fn every_puzzle_can_be_played_at_par_and_its_first_hint_speaks_of_the_guard() {
    for (rows, steps) in GUARD_PUZZLES {
        let mut game = playing(rows, "");
        game.play_par();
        game.expect(&format!("Steps|{steps}|{steps}|proven shortest"));
    }
    let mut game = playing(GUARD_PUZZLES[0].0, "");
    game.tap("h h");
    game.wait_for("Next, let a guard see you in the ring.");
}

#[test]
fn a_run_with_a_guard_on_the_move_continues_after_a_restart_of_the_game() {
    let home = tempfile::tempdir().unwrap();
    let mut game = at_home(home.path());
    game.paste("#guards/easy/1");
    game.wait_for("SEED 1 · EASY · GUARDS");
    let route = crate::solver::par_within(&game.level(), u64::MAX).moves;
    game.walk(&route[..route.len() - 3]);
    game.settle();
    let before = game.tiles();
    game.tap("Esc");
    let mut game = at_home(home.path());
    game.tap("Enter");
    game.wait_for("SEED 1 · EASY · GUARDS");
    assert_eq!(game.tiles(), before);
}

#[test]
fn the_editor_takes_eight_guards_and_refuses_a_ninth() {
    let home = tempfile::tempdir().unwrap();
    let path = home.path().join("hall.ron");
    std::fs::write(&path, r#"(map: ["..........", "$........."])"#).unwrap();
    let mut game = Headless::new(Start::Edit(LevelFile::open(&path, 0).unwrap()), Some(home.path()));
    game.tap(&"? Right ".repeat(9));
    game.expect("A level can have 8 guards at most.");
    game.tap("Ctrl+s");
    assert!(std::fs::read_to_string(&path).unwrap().contains("\"????????..\""));
}
