//! A board is an entity that shows a level. Its children are the tilemap layers, the thief, the guards, the town and effects.
//!
//! One unit of the world is one tile, with the plan's top-left corner at the origin.

mod actor;
mod actor_sprites;
mod camera;
mod double;
mod effects;
mod fit;
mod guards;
mod labels;
mod motion;
mod overview;
mod surroundings;
mod tiles;
mod van;

use std::sync::Arc;

use bevy::prelude::*;

pub use self::actor::Actor;
#[cfg(test)]
pub use self::actor_sprites::Part;
pub use self::double::Double;
#[cfg(test)]
pub use self::effects::Effect;
pub use self::fit::{BoardArea, Fit, Framing, Placement};
#[cfg(test)]
pub use self::guards::GuardFigure;
pub use self::labels::pickups;
#[cfg(test)]
pub use self::tiles::TileLayer;
#[cfg(test)]
pub use self::van::Van;
pub use self::van::{GETAWAY, Getaway};
use super::frame::Frame;
use super::level::LevelArrived;
use super::screen::{BoardOf, InView};
use crate::art::{Line, Scene};
use crate::play::LevelSource;
use crate::rules::{Level, Pos};

/// These z coordinates are all above the tilemap's layers.
const EFFECTS_Z: f32 = 20.0;
const ACTOR_Z: f32 = 21.0;
const VAN_Z: f32 = 22.0;
const CURTAINS_Z: f32 = 30.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((camera::plugin, fit::plugin)).add_observer(build).add_observer(effects::end);
    let place = (motion::travel, fit::measure, fit::fit, show_or_hide, camera::aim).chain();
    let draw = (
        tiles::lay,
        tiles::paint,
        overview::paint,
        surroundings::show,
        van::drive,
        actor_sprites::show,
        double::show,
        guards::show,
    )
        .chain();
    app.add_systems(Update, (place, draw, effects::start, effects::play).chain().in_set(Frame::Board));
}

#[derive(Component)]
#[require(
    Transform,
    Visibility::Hidden,
    Actor,
    Double,
    Getaway,
    Framing,
    Fit,
    motion::Motion,
    tiles::Layers,
    overview::Overview
)]
pub struct Board;

/// What the tilemaps show. It mirrors a run or a draft and never affects them. A board has none until it has a level.
#[derive(Component, Deref, DerefMut)]
pub struct BoardScene(pub Scene);

/// Announces that a board now shows a new or changed level, as it is before the first move.
#[derive(EntityEvent)]
pub struct BoardBuilt {
    pub entity: Entity,
    pub level: Arc<Level>,
}

/// Spawns a board for a screen, with the components in `rest`, and starts loading its level.
pub fn spawn_board(commands: &mut Commands, screen: Entity, source: LevelSource, rest: impl Bundle) {
    let mut board = commands.spawn((Board, BoardOf(screen), rest));
    board.with_children(|board| {
        actor_sprites::spawn(board);
        double::spawn(board);
        guards::spawn(board);
        van::spawn(board);
        surroundings::spawn(board);
    });
    // The source is inserted last, because that loads the level, whose observers may need the other components.
    board.insert(source);
}

fn build(arrived: On<LevelArrived>, mut commands: Commands) {
    let level = arrived.level.clone();
    let scene = BoardScene(Scene::new(level.clone(), Line::Trail));
    commands.entity(arrived.entity).insert(scene).trigger(|entity| BoardBuilt { entity, level });
}

fn show_or_hide(boards: Query<(&Fit, Has<InView>, &mut Visibility)>) {
    for (fit, is_in_view, mut visibility) in boards {
        visibility.set_if_neq(visible_if(is_in_view && fit.tile > 0.0));
    }
}

/// Returns the middle of a tile, with y pointing down as on the plan.
pub fn centre(pos: Pos) -> Vec2 {
    Vec2::new(pos.x as f32 + 0.5, pos.y as f32 + 0.5)
}

/// Converts a point on the plan, where y points down, to the world, where y points up.
fn world(point: Vec2, z: f32) -> Vec3 {
    Vec3::new(point.x, -point.y, z)
}

/// Makes a sprite that is one unit square and is hidden until it is placed.
fn figure() -> impl Bundle {
    (Sprite { custom_size: Some(Vec2::ONE), ..default() }, Visibility::Hidden)
}

fn visible_if(is_visible: bool) -> Visibility {
    if is_visible { Visibility::Inherited } else { Visibility::Hidden }
}
