//! Tests that each action shows its cause and its effect, and that no animation holds the player back.

use bevy::prelude::{InheritedVisibility, Transform, Vec2, With};

use super::*;
use crate::art::{Doorway, Pose, Shutter, Sprite, Thief, palette};
use crate::game::board::{Effect, Part, Van};
use crate::game::frame::FrameDemand;
use crate::game::profile::Preferences;
use crate::game::textures::Textures;
use crate::rules::{Letter, Pos, Tile};

const MOMENT: Duration = Duration::from_millis(40);

impl Headless {
    /// Returns the picture, the tile and the present place of each effect. Confetti has no picture.
    fn effects(&mut self) -> Vec<(Option<Sprite>, Pos, Vec2)> {
        let world = self.app.world_mut();
        let mut effects = world.query::<(&Effect, &Transform)>();
        effects.iter(world).map(|(it, place)| (it.picture, it.at, place.translation.truncate())).collect()
    }

    fn shows_effect(&mut self, picture: Sprite, x: i32, y: i32) -> bool {
        self.effects().iter().any(|&(it, at, _)| it == Some(picture) && at == Pos::new(x, y))
    }

    /// Lets the effects with this picture run out, and returns the last place at which one of them was drawn.
    fn last_place_of(&mut self, picture: Sprite) -> Vec2 {
        let mut last = None;
        while let Some((.., place)) = self.effects().into_iter().find(|it| it.0 == Some(picture)) {
            last = Some(place);
            self.frame(Duration::from_millis(8));
        }
        last.unwrap()
    }

    /// Returns the pictures of the actor's visible parts.
    fn actor(&mut self) -> Vec<Sprite> {
        let read = |parts: bevy::prelude::Query<(&bevy::prelude::Sprite, &InheritedVisibility), With<Part>>,
                    textures: Textures| {
            Vec::from_iter(parts.iter().filter(|it| it.1.get()).filter_map(|it| textures.sprite_in(&it.0.image)))
        };
        self.app.world_mut().run_system_cached(read).unwrap()
    }

    fn drawn_thief(&mut self) -> Option<Thief> {
        self.actor().into_iter().find_map(|sprite| if let Sprite::Thief(thief) = sprite { Some(thief) } else { None })
    }

    fn shows_van(&mut self) -> bool {
        let world = self.app.world_mut();
        world.query_filtered::<&InheritedVisibility, With<Van>>().iter(world).any(|it| it.get())
    }

    fn wait(&mut self, milliseconds: u64) {
        (0..milliseconds / 40).for_each(|_| self.frame(MOMENT));
    }
}

/// Starts a level of one corridor, with the thief at rest on the street at its left end.
fn in_corridor(tiles: &str) -> Headless {
    let wall = "*".repeat(tiles.len());
    let mut game = playing(&format!("{wall} {tiles} {wall}"), "DD");
    game.settle();
    game
}

#[test]
fn a_document_flies_to_its_counter_and_an_undo_rewinds_it() {
    let (mut game, document) = (in_corridor(".$...$"), Sprite::of(Tile::Document));
    game.tap("Right Right");
    let landing = game.last_place_of(document);
    let [origin, next] = [0, 1].map(|x| game.pixel_of(Pos::new(x, 0)));
    let pixel = origin + (Vec2::new(landing.x, -landing.y) - 0.5) * (next.x - origin.x);
    assert!(pixel.distance(game.place_of("1 / 2")) < 60.0, "{pixel}");
    game.settle();
    game.tap("z");
    assert!(game.shows_effect(document, 1, 1) && game.actor().contains(&Sprite::Rewind));
    assert!(matches!(game.drawn_thief().unwrap().pose, Pose::Sneaking { .. }), "the thief walks back");
    game.settle();
    assert!(game.effects().is_empty() && !game.actor().contains(&Sprite::Rewind));
}

#[test]
fn a_pulse_runs_from_a_key_to_its_door_and_from_a_switch_to_its_gate() {
    let gate = Sprite::Gate { open: false, doorway: Doorway::Across };
    for (tiles, colour, opened) in
        [("a..A$", palette::of_letter(Letter::A), Sprite::Door(Letter::A)), ("%..=$", palette::CIRCUIT, gate)]
    {
        let mut game = in_corridor(tiles);
        game.tap("Right");
        assert!(game.shows_effect(Sprite::Spark(colour), 0, 1) && game.shows_effect(opened, 3, 1));
        assert!(game.last_place_of(Sprite::Spark(colour)).distance(Vec2::new(3.5, -1.5)) < 0.2);
    }
}

#[test]
fn a_shutter_slams_and_a_bump_marks_what_is_in_the_way() {
    let mut game = in_corridor("!.$");
    game.tap("Right Right");
    assert!(
        game.shows_effect(Sprite::Shutter(Shutter::Closed, Doorway::Across), 0, 1)
            && game.shows_effect(Sprite::Dust, 0, 1)
    );
    for (key, x, y) in [("Left", 0, 1), ("Up", 1, 0)] {
        game.settle();
        game.tap(key);
        assert!(game.shows_effect(Sprite::Blocker, x, y));
    }
}

#[test]
fn with_reduced_motion_what_has_changed_is_ringed_and_nothing_moves() {
    let mut game = in_corridor("%!$=.");
    game.app.world_mut().resource_mut::<Preferences>().settings.reduced_motion = true;
    game.tap("Right Right Right");
    assert!(
        game.shows_effect(Sprite::Ring(palette::CIRCUIT), 3, 1)
            && game.shows_effect(Sprite::Ring(palette::SHUTTER), 1, 1)
    );
    let before = game.effects();
    game.wait(200);
    assert_eq!((before.len(), game.effects()), (2, before));
    game.tap("Right Right Right Enter");
    game.expect("★★★");
    assert!(game.effects().iter().all(|it| it.0.is_some()) && !game.shows_van());
}

#[test]
fn the_thief_sneaks_reaches_fills_the_bag_and_looks_round_once_before_the_window_sleeps() {
    let mut game = in_corridor("$$$.");
    assert_eq!(game.drawn_thief().unwrap().bag, 0);
    for bag in 1..=3 {
        game.tap("Right");
        let Thief { facing, pose, .. } = game.drawn_thief().unwrap();
        assert_eq!((facing, pose), (Direction::Right, Pose::Sneaking { left_foot: bag % 2 == 0 }));
        game.wait(200);
        assert_eq!(game.drawn_thief().map(|it| (it.pose, it.bag)), Some((Pose::Reaching, bag)));
    }
    let mut poses = Vec::new();
    for _ in 0..100 {
        game.frame(Duration::from_millis(200));
        poses.push(game.drawn_thief().unwrap().pose);
    }
    poses.dedup();
    assert_eq!(poses, [Pose::Standing, Pose::Glancing { left: true }, Pose::Glancing { left: false }, Pose::Standing]);
    assert_eq!(*game.app.world().resource::<FrameDemand>(), FrameDemand::Idle);
}

#[test]
fn the_van_comes_for_the_last_document_and_after_the_getaway_the_stars_land_one_by_one() {
    let mut game = in_corridor("$.");
    game.tap("Right");
    game.settle();
    assert!(!game.shows_van());
    game.tap("Left");
    game.settle();
    assert!(game.shows_van());
    game.tap("Enter");
    game.wait(800);
    assert!(game.shows_van() && game.drawn_thief().is_none());
    let mut stars = Vec::new();
    for _ in 0..30 {
        stars.push(game.text().matches('★').count());
        game.frame(MOMENT);
    }
    stars.dedup();
    assert_eq!(stars, [0, 1, 2, 3]);
    assert!(!game.shows_van() && game.effects().iter().any(|it| it.0.is_none()), "par throws confetti");
}

#[test]
fn any_press_skips_the_getaway_and_still_does_its_own_work() {
    let mut game = in_corridor("$.");
    game.tap("Right Left Enter");
    game.wait_for("A perfect heist");
    game.expect_no("★★★");
    game.tap("q");
    game.expect("★★★");
    assert!(game.effects().is_empty() && game.drawn_thief().is_none());
    game.tap("z Enter r Down");
    assert_eq!(game.thief(), Pos::new(-1, 0));
}
