//! The editor's main menu, which Back opens.

use bevy::prelude::*;

use super::Editor;
use super::files::download;
use super::saving::{keep_editing, leave};
use crate::game::input::Command;
use crate::game::menus::settings;
use crate::game::screen::{Top, Unwind};
use crate::game::signal::calling;
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::host::IS_BROWSER;

pub(super) fn open_menu(editor: Top<&Editor>, mut commands: Commands) {
    let answers = [
        keep_editing(),
        MenuItem::new("Save", Command::Save),
        MenuItem::new("Save as", Command::SaveAs),
        MenuItem::new("New", Command::New),
        MenuItem::new("Open", Command::Open),
        MenuItem::new("Pack", Command::Pack),
        MenuItem::new("Share…", Command::Share),
        MenuItem::new("Settings and keys", calling(settings::open)),
        MenuItem::new("Leave the editor", leave(None)),
        if IS_BROWSER { MenuItem::new("Download", calling(download)) } else { MenuItem::new("Quit", Unwind::Quit) },
    ];
    commands.spawn(dialog("Editor", &editor.file.path().display().to_string(), answers));
}
