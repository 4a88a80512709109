//! The state of the actor's animation: where it is drawn now, on its way to where the rules have put it.

use std::collections::VecDeque;
use std::time::Duration;

use bevy::prelude::*;

#[derive(Component, Default)]
pub struct Motion {
    /// Where the actor is drawn, in tiles.
    pub at: Vec2,
    pub ahead: VecDeque<Vec2>,
    pub tiles_a_second: f32,
    pub last_frame: Duration,
    pub bump: Option<(Vec2, Duration)>,
}
