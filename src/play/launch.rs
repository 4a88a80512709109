//! What the command line asks of the game.

use super::{Address, Playlist, Session};
use crate::design::LevelFile;

pub struct Launch {
    pub start: Start,
    pub on_escape: OnEscape,
}

pub enum Start {
    Title,
    /// With the index of the level to begin on.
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
