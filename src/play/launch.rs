//! What the command line passes to the game: the screen to start on, and what to call after an escape.

use super::{Address, Playlist, Session};
use crate::editing::LevelFile;

pub struct Launch {
    pub start: Start,
    pub on_escape: OnEscape,
}

pub enum Start {
    Title,
    /// The game plays this playlist, beginning with the level at this index.
    Play(Playlist, usize),
    Edit(LevelFile),
    Visit(Address),
}

pub type OnEscape = Box<dyn Fn(&Session) + Send + Sync>;

impl Launch {
    pub fn quiet(start: Start) -> Self {
        Self { start, on_escape: Box::new(|_| {}) }
    }
}
