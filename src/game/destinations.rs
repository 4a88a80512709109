//! The screens that lead to one another. Each is opened by an event, so that none imports another.

use std::sync::Arc;

use bevy::prelude::*;

use super::level::LevelSource;
use crate::design::LevelFile;
use crate::play::Playlist;
use crate::save::Bookmark;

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

#[derive(Event)]
pub struct Edit(pub LevelFile);

/// The level select, with the list that is being played, and opened on the current level.
#[derive(Event)]
pub struct Browse {
    pub playing: Option<Arc<Playlist>>,
    pub current: Option<Bookmark>,
}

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
