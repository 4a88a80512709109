//! What screens announce. Animation and sound listen; neither can affect the rules.

use bevy::prelude::*;

use crate::rules::{Blocked, Direction, Stride};

pub(super) fn plugin(app: &mut App) {
    app.add_message::<Cue>();
}

#[derive(Message, Clone, Debug, PartialEq)]
pub enum Cue {
    Walked(Vec<Stride>),
    TookBack,
    Bumped(Direction, Blocked),
    /// There is no way out any more.
    ShutIn,
    Escaped,
    Stars(u8),
    ChapterEnd,
    /// Something in a menu has moved or changed.
    Tick,
}
