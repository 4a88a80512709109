//! Short animations over the board: things picked up, doors unlocking, the way to a missing key.

use std::time::Duration;

use bevy::prelude::*;

use super::{BoardBuilt, BoardScene, EFFECTS_Z, Fit, centre, world};
use crate::art::{self, Scene, palette};
use crate::game::cue::Cue;
use crate::game::frame::{Clock, FrameDemand};
use crate::game::profile::Preferences;
use crate::game::screen::InView;
use crate::game::textures::Textures;
use crate::rules::{Blocked, Letter, Pickup, Pos, Stride, Tile};

/// A limit on the number of effects, since one key can open thousands of doors.
const MOST_AT_ONCE: usize = 48;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// An item floats up from where it lay.
    Lifted,
    /// A door folds away to one side.
    Opened,
    /// A shutter or a gate comes down.
    Dropped,
    /// A gate goes up.
    Raised,
    /// A ring spreads out.
    Ripple,
    /// A ring closes in on something and stays a while.
    Beacon,
    /// An arrow points in this direction.
    Pointer(Vec2),
}

#[derive(Component)]
pub struct Effect {
    kind: Kind,
    at: Vec2,
    start: Duration,
}

impl Kind {
    fn seconds(self) -> f32 {
        match self {
            Self::Dropped => 0.25,
            Self::Lifted | Self::Raised => 0.4,
            Self::Opened | Self::Ripple => 0.55,
            Self::Beacon | Self::Pointer(_) => 1.4,
        }
    }

    /// Whether the effect tells the player something. With reduced motion such effects still show, but do not move.
    fn informs(self) -> bool {
        matches!(self, Self::Beacon | Self::Pointer(_))
    }
}

fn nearest(scene: &Scene, tile: Tile) -> Vec<Pos> {
    let at = scene.state().at();
    let distance = |pos: &Pos| (pos.x - at.x).pow(2) + (pos.y - at.y).pow(2);
    let mut places = scene.places_of(tile).to_vec();
    if places.len() > MOST_AT_ONCE / 2 {
        places.select_nth_unstable_by_key(MOST_AT_ONCE / 2, distance);
        places.truncate(MOST_AT_ONCE / 2);
    }
    places.sort_by_key(distance);
    places
}

fn picked_up(scene: &Scene, pickup: Pickup, at: Pos) -> Vec<(Kind, art::Sprite, Pos)> {
    let (Pickup::Key(letter) | Pickup::SpareKey(letter)) = pickup else {
        return vec![(Kind::Lifted, art::Sprite::of(scene.level().plan.tile(at)), at)];
    };
    let mut effects = vec![(Kind::Lifted, art::Sprite::Key { letter, taken: false }, at)];
    if pickup == Pickup::Key(letter) {
        for door in nearest(scene, Tile::Door(letter)) {
            effects.push((Kind::Opened, art::Sprite::Door { letter, open: false }, door));
            effects.push((Kind::Ripple, art::Sprite::Ring(palette::of_letter(letter)), door));
        }
    }
    effects
}

fn gadget_effects(scene: &Scene, stride: &Stride) -> Vec<(Kind, art::Sprite, Pos)> {
    let (plan, at, mut effects) = (&scene.level().plan, stride.to(), Vec::new());
    if stride.closes_shutter {
        effects.push((Kind::Dropped, art::Sprite::Shutter(art::Shutter::Closed), stride.from));
    }
    if stride.spends_pick {
        effects.extend([
            (Kind::Opened, art::Sprite::of(plan.tile(at)), at),
            (Kind::Lifted, art::Sprite::of(Tile::Pick), at),
        ]);
    }
    if stride.flips_gates {
        effects.push((Kind::Ripple, art::Sprite::Ring(palette::CIRCUIT), at));
        for gate in [true, false].into_iter().flat_map(|open| nearest(scene, Tile::Gate { open })) {
            let kind = if scene.state().can_enter(plan, gate) { Kind::Raised } else { Kind::Dropped };
            effects.push((kind, art::Sprite::Gate { open: false }, gate));
        }
    }
    effects
}

/// Returns rings for the nearest switches and prizes that could still open a gate.
fn gate_is_shut(scene: &Scene) -> Vec<(Kind, art::Sprite, Pos)> {
    let flippers = [Tile::Switch, Tile::Prize].into_iter().flat_map(|tile| nearest(scene, tile));
    flippers
        .filter(|&at| !scene.state().has_used(at))
        .map(|at| (Kind::Beacon, art::Sprite::Ring(palette::CIRCUIT), at))
        .collect()
}

fn locked_out(scene: &Scene, letter: Letter) -> Vec<(Kind, art::Sprite, Pos)> {
    let (keys, colour, thief) = (nearest(scene, Tile::Key(letter)), palette::of_letter(letter), scene.state().at());
    let towards = keys.first().map(|&key| (centre(key) - centre(thief)).normalize_or(Vec2::X));
    let arrow = towards.map(|towards| (Kind::Pointer(towards), art::Sprite::Arrow(colour), thief));
    arrow.into_iter().chain(keys.into_iter().map(|key| (Kind::Beacon, art::Sprite::Ring(colour), key))).collect()
}

pub fn start(
    board: Query<(Entity, &BoardScene, &Fit), With<InView>>,
    running: Query<(Entity, &Effect)>,
    mut cues: MessageReader<Cue>,
    preferences: Res<Preferences>,
    clock: Res<Clock>,
    mut textures: Textures,
    mut commands: Commands,
) {
    let Ok((board, scene, fit)) = board.single() else { return cues.clear() };
    let is_still = preferences.settings.reduced_motion;
    let mut effects = Vec::new();
    for cue in cues.read() {
        match cue {
            Cue::Walked(strides) => {
                let pickups = strides.iter().rev().filter_map(|stride| Some((stride.pickup?, stride.to())));
                effects.extend(pickups.take(4).flat_map(|(pickup, at)| picked_up(scene, pickup, at)));
                effects.extend(
                    strides
                        .iter()
                        .rev()
                        .filter(|it| it.works_gadget())
                        .take(2)
                        .flat_map(|it| gadget_effects(scene, it)),
                );
            }
            Cue::Bumped(_, barrier @ (Blocked::Door(_) | Blocked::Gate)) => {
                running
                    .iter()
                    .filter(|(_, old)| old.kind.informs())
                    .for_each(|(old, _)| commands.entity(old).try_despawn());
                effects =
                    if let Blocked::Door(letter) = barrier { locked_out(scene, *letter) } else { gate_is_shut(scene) };
            }
            _ => {}
        }
    }
    effects.retain(|(kind, ..)| kind.informs() || !is_still && running.iter().len() < MOST_AT_ONCE);
    for (kind, picture, at) in effects.into_iter().take(MOST_AT_ONCE) {
        // The sprite is painted at twice the size of a tile, since effects grow.
        let image = textures.sprite(picture, 2 * fit.texture_side().max(14));
        let effect = Effect { kind, at: centre(at), start: clock.now };
        commands.spawn((effect, Sprite { image, custom_size: Some(Vec2::ONE), ..default() }, ChildOf(board)));
    }
}

/// Removes all effects when a board is built, so that an item from one level does not float over the next.
pub fn end(_: On<BoardBuilt>, effects: Query<Entity, With<Effect>>, mut commands: Commands) {
    effects.iter().for_each(|effect| commands.entity(effect).try_despawn());
}

pub fn play(
    effects: Query<(Entity, &Effect, &ChildOf, &mut Sprite, &mut Transform)>,
    fits: Query<&Fit>,
    preferences: Res<Preferences>,
    clock: Res<Clock>,
    mut demand: ResMut<FrameDemand>,
    mut commands: Commands,
) {
    for (entity, effect, board, mut sprite, mut transform) in effects {
        let time = (clock.now - effect.start).as_secs_f32() / effect.kind.seconds();
        if time >= 1.0 {
            commands.entity(entity).despawn();
            continue;
        }
        *demand = FrameDemand::Moving;
        // Rings and arrows are enlarged where tiles are tiny, so that they can be noticed on a large plan.
        let noticeable = fits.get(board.parent()).map_or(1.0, |fit| (16.0 / fit.tile.max(0.1)).max(1.0));
        let ease = |time: f32| {
            if preferences.settings.reduced_motion { 1.0 } else { EaseFunction::CubicOut.sample_clamped(time) }
        };
        let (eased, fading, lingering) = (ease(time), 1.0 - time * time, (5.0 - 5.0 * time).min(1.0));
        let (shift, scale, turn, alpha) = match effect.kind {
            Kind::Lifted => (Vec2::NEG_Y * 0.9 * eased, Vec2::splat(1.0 - 0.3 * time), 0.0, fading),
            Kind::Opened => (Vec2::NEG_X * 0.45 * eased, Vec2::new(1.0 - eased, 1.0), 0.0, fading),
            Kind::Dropped => {
                (Vec2::NEG_Y * 0.45 * (1.0 - eased), Vec2::splat(1.25 - 0.25 * eased), 0.0, (3.0 * time).min(1.0))
            }
            Kind::Raised => (Vec2::NEG_Y * 0.45 * eased, Vec2::new(1.0, 1.0 - eased), 0.0, fading),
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
