//! What screens announce. Animation, sound and the window listen; none of them can affect the rules.

use bevy::prelude::*;

use crate::rules::{Blocked, Direction, Stride};

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Cue {
    Walked(Vec<Stride>),
    TookBack,
    Bumped(Direction, Blocked),
    Escaped,
    Stars(u8),
    /// Something in a menu has moved or changed.
    Tick,
    Zoom(Zoom),
    Copy(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Zoom {
    In,
    Out,
    WholePlan,
}
