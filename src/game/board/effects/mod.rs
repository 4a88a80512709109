//! Short animations over the board, which show what each action has caused.
//!
//! `script.rs` chooses the effects of a cue, and `kind.rs` says how each kind moves.

mod kind;
mod script;

use std::time::Duration;

use bevy::prelude::*;

use self::kind::{Kind, Stage};
use self::script::Script;
use super::motion::Motion;
use super::{BoardArea, BoardBuilt, BoardScene, Fit, centre, world};
use crate::art;
use crate::game::cue::Cue;
use crate::game::frame::{Clock, FrameDemand};
use crate::game::profile::Preferences;
use crate::game::screen::InView;
use crate::game::textures::Textures;
use crate::game::ui::{Counter, WindowMetrics, colour};
use crate::rules::Pos;

/// A limit on the number of effects, since one key can open thousands of doors.
const MOST_AT_ONCE: usize = 200;

#[derive(Component, Clone, Copy)]
pub struct Effect {
    kind: Kind,
    /// What is drawn. Confetti has no picture, and is a plain colour.
    pub picture: Option<art::Sprite>,
    pub at: Pos,
    /// When the effect starts to move. Until then it shows the tile as it was, or nothing.
    start: Duration,
}

pub fn start(
    board: Query<(Entity, &BoardScene, &Motion, &Fit), With<InView>>,
    running: Query<(Entity, &Effect)>,
    mut cues: MessageReader<Cue>,
    (preferences, clock): (Res<Preferences>, Res<Clock>),
    mut textures: Textures,
    mut commands: Commands,
) {
    let Ok((board, scene, motion, fit)) = board.single() else { return cues.clear() };
    let mut script = Script { scene, motion, now: clock.now, effects: Vec::new(), ends_others: false };
    cues.read().for_each(|cue| script.follow(cue));
    let Script { mut effects, ends_others, .. } = script;
    if preferences.settings.reduced_motion {
        effects = effects.into_iter().filter_map(|effect| script::still(effect, clock.now)).collect();
    }
    // A tile that changes again must not go on showing its last change.
    let is_outdated = |old: &Effect| {
        ends_others
            || old.kind.stands_for_tile() && effects.iter().any(|new| new.at == old.at && new.kind.stands_for_tile())
    };
    let (outdated, kept): (Vec<_>, Vec<_>) = running.iter().partition(|(_, old)| is_outdated(old));
    outdated.into_iter().for_each(|(old, _)| commands.entity(old).try_despawn());
    for effect in effects.into_iter().take(MOST_AT_ONCE.saturating_sub(kept.len())) {
        // An effect that grows is painted at twice the size of a tile.
        let side = fit.texture_side().max(14) * if effect.kind.stands_for_tile() { 1 } else { 2 };
        let image = effect.picture.map(|picture| textures.sprite(picture, side)).unwrap_or_default();
        let color =
            if let Kind::Confetti(piece) = effect.kind { colour(kind::confetti_colour(piece)) } else { Color::WHITE };
        commands.spawn((effect, Sprite { image, color, custom_size: Some(Vec2::ONE), ..default() }, ChildOf(board)));
    }
}

/// Removes all effects when a board is built, so that an item from one level does not float over the next.
pub fn end(_: On<BoardBuilt>, effects: Query<Entity, With<Effect>>, mut commands: Commands) {
    effects.iter().for_each(|effect| commands.entity(effect).try_despawn());
}

pub fn play(
    effects: Query<(Entity, &Effect, &ChildOf, &mut Sprite, &mut Transform)>,
    fits: Query<&Fit>,
    counters: Query<(&Counter, &ComputedNode, &UiGlobalTransform)>,
    (area, metrics): (Res<BoardArea>, Res<WindowMetrics>),
    (preferences, clock): (Res<Preferences>, Res<Clock>),
    mut demand: ResMut<FrameDemand>,
    mut commands: Commands,
) {
    for (entity, effect, board, mut sprite, mut transform) in effects {
        let time = (clock.now.as_secs_f64() - effect.start.as_secs_f64()) as f32 / effect.kind.seconds();
        let Some(fit) = fits.get(board.parent()).ok().filter(|_| time < 1.0) else {
            commands.entity(entity).despawn();
            continue;
        };
        *demand = FrameDemand::Moving;
        let at = centre(effect.at);
        let counter = effect
            .kind
            .counter()
            .and_then(|wanted| counters.iter().find(|(counter, node, _)| **counter == wanted && node.size.x > 0.0));
        let stage = Stage {
            unit: metrics.unit / fit.tile.max(0.1),
            area: Rect::from_corners(fit.in_tiles(area.0.min) - at, fit.in_tiles(area.0.max) - at),
            counter: counter.map(|(.., place)| fit.in_tiles(place.translation) - at),
            is_still: preferences.settings.reduced_motion,
        };
        let frame = effect.kind.frame(time, &stage);
        sprite.color.set_alpha(frame.alpha);
        *transform = Transform {
            translation: world(at + frame.shift, frame.z),
            rotation: Quat::from_rotation_z(frame.turn),
            scale: frame.scale.extend(1.0),
        };
    }
}
