//! The actor is the figure that the player steers on a board: the thief, or the editor's cursor.

use bevy::prelude::*;

use crate::art::Scene;
use crate::art::palette::{self, Rgb};
use crate::rules::{Direction, Pos};

/// The figure that is drawn on a board.
#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub enum Actor {
    /// The thief stands wherever the scene's state says.
    Thief {
        facing: Direction,
        cap: Rgb,
    },
    Cursor(Pos),
    /// The thief has left in the van.
    Gone,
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

    pub(super) fn at(self, scene: &Scene) -> Pos {
        match self {
            Self::Thief { .. } | Self::Gone => scene.state().at(),
            Self::Cursor(at) => at,
        }
    }
}
