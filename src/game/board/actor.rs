//! The thief, or the editor's cursor. It catches up with the rules and never holds them back.

use std::collections::VecDeque;
use std::f32::consts::PI;
use std::time::Duration;

use bevy::prelude::*;

use super::{ACTOR_Z, Actor, Fit, centre, world};
use crate::art::{self, palette};
use crate::game::cue::Cue;
use crate::game::screens::{Game, Pace};
use crate::game::ui::Textures;
use crate::rules::Pos;

/// For one tile. A longer way takes longer by its square root, up to a limit.
const STRIDE_SECONDS: f32 = 0.09;
const LONGEST_SECONDS: f32 = 0.4;
const BUMP_SECONDS: f32 = 0.14;

#[derive(Resource, Default)]
pub struct Motion {
    /// In tiles.
    pub at: Vec2,
    ahead: VecDeque<Vec2>,
    tiles_a_second: f32,
    last_frame: Duration,
    bump: Option<(Vec2, Duration)>,
}

#[derive(Component, Clone, Copy)]
pub enum Part {
    Body,
    Glow,
}

pub fn spawn(mut commands: Commands) {
    // The glow is dimmed here and not in its picture, where so few shades would show as bands.
    for (part, alpha) in [(Part::Body, 1.0), (Part::Glow, 0.2)] {
        commands.spawn((
            part,
            Sprite { color: Color::WHITE.with_alpha(alpha), custom_size: Some(Vec2::ONE), ..default() },
            Visibility::Hidden,
        ));
    }
}

pub fn travel(mut game: NonSendMut<Game>, mut cues: MessageReader<Cue>, mut motion: ResMut<Motion>) {
    let (now, is_still) = (game.context.now, game.context.settings.reduced_motion);
    let elapsed = now.saturating_sub(std::mem::replace(&mut motion.last_frame, now)).as_secs_f32();
    // The time before a first stride was spent standing, perhaps asleep.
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
    let Some(truth) = game.stage().map(|stage| centre(stage.actor_at())) else { return motion.ahead.clear() };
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
    if !motion.ahead.is_empty() || motion.bump.is_some() {
        game.context.keep_pace(Pace::Moving);
    }
}

pub fn show(
    mut game: NonSendMut<Game>,
    motion: Res<Motion>,
    fit: Res<Fit>,
    mut textures: ResMut<Textures>,
    mut images: ResMut<Assets<Image>>,
    mut parts: Query<(&Part, &mut Sprite, &mut Transform, &mut Visibility)>,
) {
    let lunge = |(towards, start): (Vec2, Duration)| {
        towards * 0.18 * (PI * (game.context.now - start).as_secs_f32() / BUMP_SECONDS).sin()
    };
    let hop = Vec2::NEG_Y * 0.07 * (PI * (motion.at.x + motion.at.y)).sin().abs();
    let at = motion.at + motion.bump.map_or(Vec2::ZERO, lunge);
    let actor = game.stage().map(|stage| stage.actor).filter(|_| fit.tile > 0.0);
    // On a plan of tiny tiles the actor is drawn larger, or it could not be found.
    let side = fit.texture_side().max(14 + fit.texture_side() % 2);
    for (part, mut sprite, mut transform, mut visibility) in &mut parts {
        let look = match (part, actor) {
            (Part::Body, Some(Actor::Cursor(_))) => Some((art::Sprite::Cursor, side, at, ACTOR_Z)),
            (Part::Body, Some(Actor::Thief { facing, cap })) => {
                Some((art::Sprite::Thief { facing, cap }, side, at + hop, ACTOR_Z))
            }
            (Part::Glow, Some(Actor::Thief { cap, .. })) => {
                let light = if cap == palette::SOLVER { cap } else { palette::YOU };
                // Above the floor and below the walls, as lamplight would fall.
                Some((art::Sprite::Glow(light), 3 * side, at, art::Layer::Floor as u8 as f32 + 0.5))
            }
            _ => None,
        };
        visibility.set_if_neq(if look.is_some() { Visibility::Inherited } else { Visibility::Hidden });
        if let Some((picture, side, at, z)) = look {
            sprite.image = textures.sprite(picture, side, &mut images);
            *transform =
                Transform::from_translation(world(fit.snapped(at), z)).with_scale(Vec3::splat(side as f32 / fit.tile));
        }
    }
}
