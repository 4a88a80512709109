//! The cues by which screens announce what has happened. Animation and sound listen, and cannot affect the rules.

use bevy::prelude::*;

use crate::rules::{Blocked, Direction, Stride};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cue>();
}

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Cue {
    Walked(Vec<Stride>),
    /// These moves were taken back, the latest first. With none, the thief simply appears in the new place.
    TookBack(Vec<Stride>),
    Bumped(Direction, Blocked),
    /// The thief can no longer reach the street.
    ShutIn,
    GuardShutIn,
    Escaped,
    Stars(u8),
    MadePar,
    /// The player has pressed something, and does not want to wait for a celebration to end.
    Skipped,
    ChapterEnd,
    /// Something in a menu has moved or changed.
    Tick,
}
