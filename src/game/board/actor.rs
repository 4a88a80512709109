//! Draws and animates the actor: the thief, or the editor's cursor. It catches up with the rules and never delays them.

use std::f32::consts::PI;
use std::time::Duration;

use bevy::prelude::*;

use super::motion::Motion;
use super::{ACTOR_Z, BoardScene, Fit, centre, world};
use crate::art::palette::{self, Rgb};
use crate::art::{self, Scene};
use crate::game::cue::Cue;
use crate::game::frame::{Clock, FrameDemand};
use crate::game::profile::Preferences;
use crate::game::screen::{InView, Shown};
use crate::game::textures::Textures;
use crate::rules::{Direction, Pos};

/// How long a walk of one tile takes. The time grows with the square root of the length, up to [`LONGEST_SECONDS`].
const STRIDE_SECONDS: f32 = 0.09;
const LONGEST_SECONDS: f32 = 0.4;
const BUMP_SECONDS: f32 = 0.14;

/// The figure that is drawn on a board.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    /// The thief stands wherever the scene's state says.
    Thief {
        facing: Direction,
        cap: Rgb,
    },
    Cursor(Pos),
}

impl Default for Actor {
    fn default() -> Self {
        Self::thief(palette::CAP)
    }
}

impl Actor {
    pub fn thief(cap: Rgb) -> Self {
        Self::Thief { facing: Direction::Down, cap }
    }

    pub fn face(&mut self, direction: Direction) {
        if let Self::Thief { facing, .. } = self {
            *facing = direction;
        }
    }

    fn at(self, scene: &Scene) -> Pos {
        match self {
            Self::Thief { .. } => scene.state().at(),
            Self::Cursor(at) => at,
        }
    }
}

#[derive(Component, Clone, Copy)]
pub enum Part {
    Body,
    Glow,
}

pub fn parts() -> impl Bundle {
    let sprite = |alpha| Sprite { color: Color::WHITE.with_alpha(alpha), custom_size: Some(Vec2::ONE), ..default() };
    // The glow is dimmed here and not in its picture, where so few shades would show as bands.
    children![(Part::Body, sprite(1.0)), (Part::Glow, sprite(0.2))]
}

pub fn travel(
    mut board: Query<(&Actor, &BoardScene, &mut Motion), With<InView>>,
    mut cues: MessageReader<Cue>,
    preferences: Res<Preferences>,
    clock: Res<Clock>,
    mut demand: ResMut<FrameDemand>,
) {
    let Ok((actor, scene, mut motion)) = board.single_mut() else { return cues.clear() };
    let (now, is_still) = (clock.now, preferences.settings.reduced_motion);
    let elapsed = now.saturating_sub(std::mem::replace(&mut motion.last_frame, now)).as_secs_f32();
    // The time before a first stride does not count, since the actor stood still and the window may have slept.
    let seconds = if motion.ahead.is_empty() { elapsed.min(1.0 / 60.0) } else { elapsed };
    for cue in cues.read() {
        match cue {
            Cue::Walked(strides) => {
                motion.ahead.extend(strides.iter().map(|stride| centre(stride.to())));
                let tiles = motion.ahead.len() as f32;
                motion.tiles_a_second = tiles / (STRIDE_SECONDS * tiles.sqrt()).min(LONGEST_SECONDS);
            }
            Cue::TookBack => motion.ahead.clear(),
            Cue::Bumped(direction, _) if !is_still => {
                motion.bump = Some((centre(Pos::default() + *direction) - 0.5, now))
            }
            _ => {}
        }
    }
    let truth = centre(actor.at(scene));
    let is_joined = motion.ahead.front().is_some_and(|next| next.distance(motion.at) <= 1.01);
    if is_still || !is_joined || motion.ahead.back() != Some(&truth) {
        motion.ahead.clear();
        motion.at = truth;
    }
    let mut reach = seconds * motion.tiles_a_second;
    while let Some(&next) = motion.ahead.front().filter(|_| reach > 0.0) {
        let distance = motion.at.distance(next);
        motion.at = motion.at.move_towards(next, reach);
        if reach >= distance {
            motion.ahead.pop_front();
        }
        reach -= distance;
    }
    motion.bump.take_if(|(_, start)| (now - *start).as_secs_f32() > BUMP_SECONDS);
    demand.move_while(!motion.ahead.is_empty() || motion.bump.is_some());
}

pub fn show(
    board: Shown<(Entity, &Actor, &Motion, &Fit)>,
    mut parts: Query<(&Part, &ChildOf, &mut Sprite, &mut Transform, &mut Visibility)>,
    clock: Res<Clock>,
    mut textures: Textures,
) {
    let (board, &actor, motion, fit) = *board;
    let lunge = |(towards, start): (Vec2, Duration)| {
        towards * 0.18 * (PI * (clock.now - start).as_secs_f32() / BUMP_SECONDS).sin()
    };
    let hop = Vec2::NEG_Y * 0.07 * (PI * (motion.at.x + motion.at.y)).sin().abs();
    let at = motion.at + motion.bump.map_or(Vec2::ZERO, lunge);
    // On a plan of tiny tiles the actor is drawn larger, or it could not be found.
    let side = fit.texture_side().max(14 + fit.texture_side() % 2);
    for (part, _, mut sprite, mut transform, mut visibility) in parts.iter_mut().filter(|part| part.1.parent() == board)
    {
        let look = match (part, actor) {
            _ if fit.tile == 0.0 => None,
            (Part::Body, Actor::Cursor(_)) => Some((art::Sprite::Cursor, side, at, ACTOR_Z)),
            (Part::Body, Actor::Thief { facing, cap }) => {
                Some((art::Sprite::Thief { facing, cap }, side, at + hop, ACTOR_Z))
            }
            (Part::Glow, Actor::Thief { cap, .. }) => {
                let light = if cap == palette::SOLVER { cap } else { palette::YOU };
                // The glow lies above the floor and below the walls, as lamplight would fall.
                Some((art::Sprite::Glow(light), 3 * side, at, art::Layer::Floor as u8 as f32 + 0.5))
            }
            (Part::Glow, Actor::Cursor(_)) => None,
        };
        visibility.set_if_neq(if look.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        if let Some((picture, side, at, z)) = look {
            sprite.image = textures.sprite(picture, side);
            *transform =
                Transform::from_translation(world(fit.snapped(at), z)).with_scale(Vec3::splat(side as f32 / fit.tile));
        }
    }
}
