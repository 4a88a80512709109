//! What leaves the game and what comes in: links, files and backups, and the browser's address bar.

mod address_bar;
mod backup;
mod importing;
mod receive;
mod send;

use bevy::prelude::*;

pub use self::backup::Backup;
pub use self::importing::ProgressImported;
pub use self::receive::{ArrivedFile, ChooseFile, Visit};
pub use self::send::{Parcel, offer};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((address_bar::plugin, backup::plugin, importing::plugin, receive::plugin, send::plugin));
}
