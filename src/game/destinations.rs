//! The screens that lead to one another. Each is opened by an event, so that none imports another.

use std::sync::Arc;

use bevy::prelude::*;

use super::level::LevelSource;
use crate::design::LevelFile;
use crate::play::Playlist;

#[derive(Event)]
pub struct OpenTitle;

#[derive(Event)]
pub struct Play(pub LevelSource, pub Beginning);

#[derive(Component, Clone, Copy, PartialEq, Eq)]
pub enum Beginning {
    /// From the saved run, if there is one.
    Resumed,
    Fresh,
    /// From the editor: nothing is saved.
    Trial,
}

impl Play {
    pub fn resumed(source: LevelSource) -> Self {
        Self(source, Beginning::Resumed)
    }
}

#[derive(Event, Clone, PartialEq)]
pub struct Edit(pub LevelFile);

/// Back from a test play, whose route the draft keeps as its solution.
#[derive(Event)]
pub struct KeepSolution(pub String);

/// The level select, opened on this entry of a list, or else on the level that was played last.
#[derive(Event, Clone)]
pub struct Browse(pub Option<(Arc<Playlist>, usize)>);

/// After this entry, the last of its chapter's main path. The levels that follow begin as it did.
#[derive(Event, Clone)]
pub struct FinishChapter {
    pub list: Arc<Playlist>,
    pub last: usize,
    pub beginning: Beginning,
}

/// After a list's last level.
#[derive(Event)]
pub struct Finish(pub Arc<Playlist>);
