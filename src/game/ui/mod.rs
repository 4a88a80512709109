//! The user interface. Each screen writes what it shows to its [`View`], and Bevy's nodes are changed to match.

mod backdrop;
pub mod dialog;
mod element;
mod fonts;
pub mod form;
pub mod key_hints;
pub mod menu;
mod metrics;
mod mount;
mod notices;
mod scroll;
mod theme;
mod thumbnails;
pub mod widgets;

use bevy::prelude::*;

pub use self::backdrop::OwnScene;
pub use self::element::*;
pub use self::metrics::WindowMetrics;
pub use self::mount::View;
pub use self::notices::Notify;
pub use self::scroll::ScrollsByKeys;
pub use self::theme::{Tone, colour};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((metrics::plugin, fonts::plugin, mount::plugin, scroll::plugin));
    app.add_plugins((menu::plugin, dialog::plugin, form::plugin, notices::plugin, backdrop::plugin));
}
