//! Short animations over the board: things picked up, doors unlocking, the way to a missing key.

use std::time::Duration;

use bevy::prelude::*;

use super::{EFFECTS_Z, Fit, Stage, centre, world};
use crate::art::{self, palette};
use crate::game::cue::Cue;
use crate::game::screens::{Game, Pace};
use crate::game::ui::Textures;
use crate::rules::{Blocked, Letter, Pickup, Pos, Tile};

/// A letter can have thousands of doors.
const MOST_AT_ONCE: usize = 48;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// Floats up from where it lay.
    Lifted,
    /// A door folds away to one side.
    Opened,
    /// A ring spreads out.
    Ripple,
    /// A ring closes in on something and stays a while.
    Beacon,
    /// An arrow that points this way.
    Pointer(Vec2),
}

#[derive(Component)]
pub struct Effect {
    kind: Kind,
    at: Vec2,
    start: Duration,
    /// It ends when the board shows another level.
    level: usize,
}

impl Kind {
    fn seconds(self) -> f32 {
        match self {
            Self::Lifted => 0.4,
            Self::Opened | Self::Ripple => 0.55,
            Self::Beacon | Self::Pointer(_) => 1.4,
        }
    }

    /// These carry meaning, so reduced motion keeps them, and keeps them still.
    fn informs(self) -> bool {
        matches!(self, Self::Beacon | Self::Pointer(_))
    }
}

fn level_of(stage: &Stage) -> usize {
    std::sync::Arc::as_ptr(stage.scene.level()).addr()
}

fn nearest(stage: &Stage, tile: Tile) -> Vec<Pos> {
    let at = stage.actor_at();
    let distance = |pos: &Pos| (pos.x - at.x).pow(2) + (pos.y - at.y).pow(2);
    let mut places = stage.scene.places_of(tile).to_vec();
    if places.len() > MOST_AT_ONCE / 2 {
        places.select_nth_unstable_by_key(MOST_AT_ONCE / 2, distance);
        places.truncate(MOST_AT_ONCE / 2);
    }
    places.sort_by_key(distance);
    places
}

fn picked_up(stage: &Stage, pickup: Pickup, at: Pos) -> Vec<(Kind, art::Sprite, Pos)> {
    let (Pickup::Key(letter) | Pickup::SpareKey(letter)) = pickup else {
        return vec![(Kind::Lifted, art::Sprite::Document { taken: false }, at)];
    };
    let mut effects = vec![(Kind::Lifted, art::Sprite::Key { letter, taken: false }, at)];
    if pickup == Pickup::Key(letter) {
        for door in nearest(stage, Tile::Door(letter)) {
            effects.push((Kind::Opened, art::Sprite::Door { letter, open: false }, door));
            effects.push((Kind::Ripple, art::Sprite::Ring(palette::of_letter(letter)), door));
        }
    }
    effects
}

fn locked_out(stage: &Stage, letter: Letter) -> Vec<(Kind, art::Sprite, Pos)> {
    let (keys, colour, thief) = (nearest(stage, Tile::Key(letter)), palette::of_letter(letter), stage.actor_at());
    let towards = keys.first().map(|&key| (centre(key) - centre(thief)).normalize_or(Vec2::X));
    let arrow = towards.map(|towards| (Kind::Pointer(towards), art::Sprite::Arrow(colour), thief));
    arrow.into_iter().chain(keys.into_iter().map(|key| (Kind::Beacon, art::Sprite::Ring(colour), key))).collect()
}

pub fn start(
    mut commands: Commands,
    mut game: NonSendMut<Game>,
    mut cues: MessageReader<Cue>,
    fit: Res<Fit>,
    mut textures: ResMut<Textures>,
    mut images: ResMut<Assets<Image>>,
    running: Query<(Entity, &Effect)>,
) {
    let (start, is_still) = (game.context.now, game.context.settings.reduced_motion);
    let Some(stage) = game.stage() else { return cues.clear() };
    let mut effects = Vec::new();
    for cue in cues.read() {
        match cue {
            Cue::Walked(strides) => {
                let pickups = strides.iter().rev().filter_map(|stride| Some((stride.pickup?, stride.to())));
                effects.extend(pickups.take(4).flat_map(|(pickup, at)| picked_up(stage, pickup, at)));
            }
            Cue::Bumped(_, Blocked::Door(letter)) => {
                running
                    .iter()
                    .filter(|(_, old)| old.kind.informs())
                    .for_each(|(old, _)| commands.entity(old).try_despawn());
                effects = locked_out(stage, *letter);
            }
            _ => {}
        }
    }
    effects.retain(|(kind, ..)| kind.informs() || !is_still && running.iter().len() < MOST_AT_ONCE);
    for (kind, picture, at) in effects.into_iter().take(MOST_AT_ONCE) {
        // Twice the size, since effects grow.
        let image = textures.sprite(picture, 2 * fit.texture_side().max(14), &mut images);
        let effect = Effect { kind, at: centre(at), start, level: level_of(stage) };
        commands.spawn((effect, Sprite { image, custom_size: Some(Vec2::ONE), ..default() }));
    }
}

pub fn play(
    mut commands: Commands,
    mut game: NonSendMut<Game>,
    fit: Res<Fit>,
    mut effects: Query<(Entity, &Effect, &mut Sprite, &mut Transform)>,
) {
    let level = game.stage().map(|stage| level_of(stage));
    // Big enough to notice on the whole of a large plan.
    let noticeable = (16.0 / fit.tile.max(0.1)).max(1.0);
    for (entity, effect, mut sprite, mut transform) in &mut effects {
        let time = (game.context.now - effect.start).as_secs_f32() / effect.kind.seconds();
        if time >= 1.0 || level != Some(effect.level) {
            commands.entity(entity).despawn();
            continue;
        }
        game.context.keep_pace(Pace::Moving);
        let ease = |time: f32| {
            if game.context.settings.reduced_motion { 1.0 } else { EaseFunction::CubicOut.sample_clamped(time) }
        };
        let (eased, fading, lingering) = (ease(time), 1.0 - time * time, (5.0 - 5.0 * time).min(1.0));
        let (shift, scale, turn, alpha) = match effect.kind {
            Kind::Lifted => (Vec2::NEG_Y * 0.9 * eased, Vec2::splat(1.0 - 0.3 * time), 0.0, fading),
            Kind::Opened => (Vec2::NEG_X * 0.45 * eased, Vec2::new(1.0 - eased, 1.0), 0.0, fading),
            Kind::Ripple => (Vec2::ZERO, Vec2::splat(1.0 + 1.2 * eased), 0.0, (1.0 - time).powi(2)),
            Kind::Beacon => (Vec2::ZERO, Vec2::splat((2.8 - 1.4 * ease(3.0 * time)) * noticeable), 0.0, lingering),
            Kind::Pointer(towards) => {
                let shift = towards * (0.6 + 0.3 * ease(3.0 * time)) * noticeable;
                (shift, Vec2::splat(0.75 * noticeable), -towards.to_angle(), lingering)
            }
        };
        sprite.color.set_alpha(alpha);
        let translation = world(effect.at + shift, EFFECTS_Z);
        *transform = Transform { translation, rotation: Quat::from_rotation_z(turn), scale: scale.extend(1.0) };
    }
}
