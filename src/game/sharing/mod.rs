//! Sends and receives links, files and backups, and keeps the browser's address bar up to date.

mod address_bar;
mod backup;
mod filming;
mod give;
mod importing;
mod receive;
mod send;

use bevy::prelude::*;

pub use self::backup::{Backup, back_up};
pub use self::filming::film;
pub use self::importing::ProgressImported;
pub use self::receive::{FileForEditor, choose_file, visit};
pub use self::send::{Shareable, offer, share};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((address_bar::plugin, backup::plugin, filming::plugin, importing::plugin, receive::plugin));
}
