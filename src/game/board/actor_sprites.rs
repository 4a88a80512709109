//! Draws the actor, which is the thief or the editor's cursor.

use std::f32::consts::PI;

use bevy::prelude::*;

use super::motion::Motion;
use super::van::{self, Getaway};
use super::{ACTOR_Z, Actor, BoardScene, Fit, figure, visible_if, world};
use crate::art::{self, Pose, Thief, palette};
use crate::game::frame::Clock;
use crate::game::screen::Shown;
use crate::game::textures::Textures;
use crate::rules::Direction;

/// A person is this many times as large as a tile, and is lifted so that the feet stay inside the tile.
pub(super) const FIGURE_SIZE: f32 = 1.16;
/// On a plan of tiny tiles the actor is drawn with a side of this many pixels, or it could not be found.
pub(super) const SMALLEST_SIDE: u32 = 16;

#[derive(Component, Clone, Copy)]
pub enum Part {
    Body,
    Glow,
    /// The sign over the thief's head while moves are being taken back.
    Rewind,
}

pub fn spawn(board: &mut ChildSpawnerCommands) {
    for part in [Part::Body, Part::Glow, Part::Rewind] {
        board.spawn((part, figure()));
    }
}

pub fn show(
    board: Shown<(Entity, &Actor, &BoardScene, &Motion, &Getaway, &Fit)>,
    mut parts: Query<(&Part, &ChildOf, &mut Sprite, &mut Transform, &mut Visibility)>,
    clock: Res<Clock>,
    mut textures: Textures,
) {
    let (board, &actor, scene, motion, getaway, fit) = *board;
    let (side, leap) = (fit.texture_side().max(SMALLEST_SIDE), getaway.leap(clock.now));
    let to_van = van::way_from(scene.state().at());
    let at = motion.at + motion.sway() + leap.map_or(Vec2::ZERO, |leap| van::offset(to_van) * leap);
    for (part, _, mut sprite, mut transform, mut visibility) in parts.iter_mut().filter(|it| it.1.parent() == board) {
        let look = match (part, actor) {
            _ if fit.tile == 0.0 || leap == Some(1.0) => None,
            (Part::Body, Actor::Cursor(_)) => {
                Some((textures.sprite(art::Sprite::Cursor, side), fit.crisply(at, side, ACTOR_Z), 1.0))
            }
            (Part::Body, Actor::Thief { facing, cap }) => {
                let (facing, pose) = match motion.pose() {
                    _ if leap.is_some() => (to_van, Pose::Sneaking { left_foot: true }),
                    pose @ (Pose::Glancing { .. } | Pose::Caught) => (Direction::Down, pose),
                    pose => (facing, pose),
                };
                let (side, leap) = ((side as f32 * FIGURE_SIZE) as u32, leap.unwrap_or(0.0));
                let lift = (FIGURE_SIZE - 1.0) / 2.0 + 0.3 * (PI * leap).sin();
                let mut place = fit.crisply(at - Vec2::Y * lift, side, ACTOR_Z);
                place.scale *= 1.0 - 0.4 * leap * leap;
                let thief = Thief { facing, pose, bag: scene.bag(), cap };
                Some((textures.sprite(art::Sprite::Thief(thief), side), place, 1.0))
            }
            (Part::Glow, Actor::Thief { cap, .. }) => {
                let light = if cap == palette::SOLVER { cap } else { palette::LAMPLIGHT };
                // The glow lies above the floor and below the walls, as lamplight would fall.
                let place = Transform::from_translation(world(at, art::Layer::Floor as u8 as f32 + 0.5));
                let place = place.with_scale(Vec3::splat(2.4 * side as f32 / fit.tile));
                // The glow is dimmed here and not in its picture, where so few shades would show as bands.
                Some((textures.soft(art::Sprite::Glow(light)), place, 0.25))
            }
            (Part::Rewind, Actor::Thief { .. }) if motion.is_rewinding() => {
                let side = (side * 3 / 5).max(SMALLEST_SIDE);
                Some((textures.sprite(art::Sprite::Rewind, side), fit.crisply(at - Vec2::Y * 0.85, side, ACTOR_Z), 1.0))
            }
            _ => None,
        };
        visibility.set_if_neq(visible_if(look.is_some()));
        if let Some((image, place, alpha)) = look {
            (sprite.image, sprite.color, *transform) = (image, Color::WHITE.with_alpha(alpha), place);
        }
    }
}
