//! All of Bevy. A frame is input, then rules, then presentation.
//!
//! Screens are plain values on a stack rather than Bevy states: a state changes between frames, and
//! the second of two quick presses must reach the screen that the first one opened.

mod board;
mod cue;
mod editor;
mod headless;
mod heist;
mod input;
mod platform;
mod screens;
#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod sound;
mod ui;
mod window;

#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use self::headless::Headless;
use self::screens::{Context, Game};
use crate::cli::Launch;
use crate::format::Diagnostic;

const HAS_SOUND: bool = cfg!(any(feature = "sound", not(target_os = "linux")));

#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Frame {
    /// The time, the window's size and where the board is.
    Measure,
    /// Each press goes to the top screen, and so to the rules, before the next is read.
    Input,
    /// Screens hear from solvers, files and timers.
    Tick,
    Present,
    /// Decides when the next frame is needed.
    Rest,
}

/// Opens the window, and returns when it has closed.
pub fn run(launch: Launch) -> Result<(), Diagnostic> {
    let mut app = platform::open_window()?;
    let context = Context::new(platform::storage(), platform::levels_folder(), window::waker(&app), launch.on_escape);
    app.insert_non_send(Game::new(context, platform::start(launch.start)));
    app.add_plugins((plugin, window::plugin, ui::fonts::plugin, bevy_ecs_tilemap::TilemapPlugin));
    #[cfg(any(feature = "sound", not(target_os = "linux")))]
    app.add_plugins(sound::plugin);
    match app.run() {
        AppExit::Success => Ok(()),
        AppExit::Error(_) => Err(Diagnostic::new("the game was stopped; progress up to then is saved")),
    }
}

/// The game's own systems, which need no window.
fn plugin(app: &mut App) {
    app.configure_sets(Update, (Frame::Measure, Frame::Input, Frame::Tick, Frame::Present, Frame::Rest).chain());
    app.init_resource::<window::Viewport>();
    app.add_plugins((input::plugin, screens::plugin, board::plugin, ui::plugin));
}
