//! The game itself, and all the code that uses Bevy. Each feature is a plugin; see `docs/architecture.md`.

// Each module imports only from those above it.
mod frame;

mod components;

mod signal;

mod cue;

mod platform;

mod profile;

mod textures;

mod screen;

mod input;

mod level;

mod ui;

mod board;

mod destinations;

mod sharing;

mod menus;

mod heist;

mod editor;

#[cfg(any(feature = "sound", not(target_os = "linux")))]
mod sound;

mod window;

mod app;

mod headless;

#[cfg(test)]
mod tests;

pub use self::app::run;
pub use self::headless::Headless;
