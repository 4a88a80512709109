//! Latchkey, a heist puzzle game. The library exists for the binary, its tests and its benchmarks,
//! and has no public interface: script the game through its command line.

// Much of the core is there for the desktop game alone.
#![cfg_attr(any(not(feature = "game"), target_family = "wasm"), allow(dead_code, unused_imports))]

// Each module imports only from those above it.
mod host;

mod store;

mod rules;

mod format;

mod solver;

mod design;

mod art;

mod controls;

mod save;

mod play;

#[doc(hidden)]
pub mod cli;

#[cfg(feature = "game")]
#[doc(hidden)]
pub mod game;

/// What tests and benchmarks reach for. It promises nothing.
#[doc(hidden)]
pub mod internals {
    pub use crate::format::{Format, Source};
    pub use crate::play::{ParBook, Playlist};
    pub use crate::rules::{Direction, Keys, Letter, Level, Plan, Pos, Run, State, Tile};
    pub use crate::save::{BackupFile, Folder, LevelId, Saves};
    pub use crate::solver::{Search, WORK_PER_MS, most_documents, positions_kept, search_plainly};
}
