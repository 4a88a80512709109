//! Latchkey, a heist puzzle game. The library exists for the binary, its tests and its benchmarks,
//! and has no public interface: script the game through its command line.

// Much of the core is used only by the desktop game, so other builds would warn of unused code.
#![cfg_attr(any(not(feature = "game"), target_family = "wasm"), allow(dead_code, unused_imports))]

// Each module imports only from those above it.
mod host;

mod effort;

mod store;

mod rules;

mod format;

mod solver;

mod coach;

mod design;

mod editing;

mod art;

mod controls;

mod save;

mod play;

#[doc(hidden)]
pub mod cli;

#[cfg(feature = "game")]
#[doc(hidden)]
pub mod game;

/// The items that tests and benchmarks need. They are not a stable interface.
#[doc(hidden)]
pub mod internals {
    pub use crate::design::{Aim, Steering, suggest};
    pub use crate::effort::WORK_PER_MS;
    pub use crate::format::{Format, Source};
    pub use crate::play::{ParBook, Playlist};
    pub use crate::rules::{Direction, Keys, Kind, Letter, Level, Plan, Pos, Run, State, Tile};
    pub use crate::save::{BackupFile, Folder, LevelId, Saves};
    pub use crate::solver::{Search, most_documents, positions_kept};
}
