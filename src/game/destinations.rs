//! The events by which the play screen and the editor open each other, so that neither has to import the other.

use std::sync::Arc;

use bevy::prelude::*;

use crate::editing::LevelFile;
use crate::play::{Beginning, LevelSource};
use crate::rules::Level;

#[derive(Event)]
pub struct Play(pub LevelSource, pub Beginning);

impl Play {
    pub fn resumed(source: LevelSource) -> Self {
        Self(source, Beginning::Resumed)
    }
}

#[derive(Event, Clone, PartialEq)]
pub struct Edit(pub LevelFile);

/// Tells the editor that a test play has ended, and that the level should keep this route as its solution.
#[derive(Event)]
pub struct KeepSolution {
    pub level: Arc<Level>,
    pub route: String,
}
