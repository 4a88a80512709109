//! The board: a scene shown on tilemap layers, with the thief and small effects over it.
//!
//! One unit of the world is one tile, with the plan's top-left corner at the origin.

mod actor;
mod camera;
mod effects;
mod tiles;

use bevy::prelude::*;

pub use self::camera::{Fit, Placement};
use super::Frame;
use crate::art::Scene;
use crate::art::palette::Rgb;
use crate::rules::{Direction, Pos};

/// Heights above the tilemap's layers.
const EFFECTS_Z: f32 = 20.0;
const ACTOR_Z: f32 = 21.0;
const CURTAINS_Z: f32 = 30.0;

#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub struct BoardSystems;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fit>().init_resource::<actor::Motion>().init_resource::<tiles::Layers>();
    app.add_systems(Startup, (camera::spawn, actor::spawn));
    let systems = (actor::travel, camera::fit, camera::aim, tiles::show, actor::show, effects::start, effects::play);
    app.add_systems(Update, systems.chain().in_set(BoardSystems).in_set(Frame::Present));
}

/// What a screen puts on the board.
pub struct Stage {
    pub scene: Scene,
    pub actor: Actor,
    /// Whether a large plan starts out whole, rather than readable.
    pub overview: bool,
    /// What to keep in view, if not the actor.
    pub focus: Option<Pos>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    /// Stands where the scene's position says.
    Thief {
        facing: Direction,
        cap: Rgb,
    },
    Cursor(Pos),
}

impl Stage {
    pub fn with_thief(scene: Scene, cap: Rgb) -> Self {
        Self { scene, actor: Actor::Thief { facing: Direction::Down, cap }, overview: false, focus: None }
    }

    pub fn face(&mut self, direction: Direction) {
        if let Actor::Thief { facing, .. } = &mut self.actor {
            *facing = direction;
        }
    }

    fn actor_at(&self) -> Pos {
        match self.actor {
            Actor::Thief { .. } => self.scene.state().at(),
            Actor::Cursor(at) => at,
        }
    }
}

/// The middle of a tile, with y down as on the plan.
fn centre(pos: Pos) -> Vec2 {
    Vec2::new(pos.x as f32 + 0.5, pos.y as f32 + 0.5)
}

/// From the plan's y, which points down, to the world's.
fn world(point: Vec2, z: f32) -> Vec3 {
    Vec3::new(point.x, -point.y, z)
}
