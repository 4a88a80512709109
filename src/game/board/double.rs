//! Draws the thief's double, who races the thief on the result screen to show how much time a detour took.

use bevy::prelude::*;

use super::actor_sprites::{FIGURE_SIZE, SMALLEST_SIDE};
use super::{ACTOR_Z, Fit, figure, visible_if};
use crate::art::{self, Pose, Thief, palette};
use crate::game::screen::Shown;
use crate::game::textures::Textures;
use crate::rules::Direction;

/// Where a board's double stands, in tiles, and which way they face. It is `None` if there is no double.
#[derive(Component, Default, PartialEq)]
pub struct Double(pub Option<(Vec2, Direction)>);

#[derive(Component)]
pub struct DoubleFigure;

pub fn spawn(board: &mut ChildSpawnerCommands) {
    board.spawn((DoubleFigure, figure()));
}

pub fn show(
    board: Shown<(Entity, &Double, &Fit)>,
    mut figures: Query<(&ChildOf, &mut Sprite, &mut Transform, &mut Visibility), With<DoubleFigure>>,
    mut textures: Textures,
) {
    let (board, double, fit) = *board;
    for (_, mut sprite, mut transform, mut visibility) in figures.iter_mut().filter(|it| it.0.parent() == board) {
        let stands = double.0.filter(|_| fit.tile > 0.0);
        visibility.set_if_neq(visible_if(stands.is_some()));
        if let Some((at, facing)) = stands {
            let side = (fit.texture_side().max(SMALLEST_SIDE) as f32 * FIGURE_SIZE) as u32;
            let thief = Thief { facing, pose: Pose::Standing, bag: 0, cap: palette::SOLVER };
            (sprite.image, sprite.color) =
                (textures.sprite(art::Sprite::Thief(thief), side), Color::WHITE.with_alpha(0.7));
            *transform = fit.crisply(at - Vec2::Y * (FIGURE_SIZE - 1.0) / 2.0, side, ACTOR_Z - 0.5);
        }
    }
}
