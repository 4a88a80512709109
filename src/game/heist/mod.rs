//! The screens for playing a level: the play screen, the pause menu and the result screen.
//!
//! The board entity holds the `Attempt`, and is passed between the play screen and the result screen.

mod actions;
mod blame;
mod designing;
mod guides;
mod hud;
mod key_bar;
mod lessons;
mod lifecycle;
mod onward;
mod pause;
mod playing;
mod remarks;
mod result;
mod screens;
mod sending;
mod story;

use bevy::prelude::*;

pub use self::actions::EscapeListener;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((lifecycle::plugin, actions::plugin, playing::plugin, guides::plugin, designing::plugin));
    app.add_plugins((hud::plugin, lessons::plugin, pause::plugin, sending::plugin, result::plugin));
}
