//! Exports all progress as one backup file, and lets the player choose a backup to import.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::importing::{Import, import};
use crate::format::{counted, unused_level_path};
use crate::game::platform::{PlatformEvent, Request};
use crate::game::profile::{LevelsFolder, Store};
use crate::game::signal::{Call, Signal, calling_with};
use crate::game::ui::dialog::{dialog, message};
use crate::game::ui::form::{Field, Form};
use crate::game::ui::menu::MenuItem;
use crate::host::IS_BROWSER;
use crate::play::daily::today;
use crate::store;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(arrive);
}

#[derive(Clone, PartialEq)]
pub enum Backup {
    Export,
    ExportTo(PathBuf),
    Import,
}

impl From<Backup> for Signal {
    fn from(choice: Backup) -> Self {
        calling_with(back_up, choice)
    }
}

/// Reads a path from a form's first field. The path may be in quotes or begin with `~`, as pasted paths often do.
pub(super) fn typed_path(texts: &[String]) -> PathBuf {
    let path = Path::new(texts[0].trim().trim_matches(['"', '\'']));
    path.strip_prefix("~").ok().zip(std::env::home_dir()).map_or(path.into(), |(rest, home)| home.join(rest))
}

pub fn back_up(In(choice): In<Backup>, saves: Res<Store>, folder: Option<Res<LevelsFolder>>, mut commands: Commands) {
    let (name, home) = (format!("latchkey-backup-{}", today()), std::env::home_dir().unwrap_or_default());
    let export = || saves.export(folder.as_ref().map(|it| it.as_path())).map_err(|error| error.sentence());
    let form = |title, path: PathBuf| Form::new(title, [Field::new("File", &path.to_string_lossy())]);
    let refusal = |why: String| message("Not exported", &format!("No backup was made: {why}."));
    match &choice {
        Backup::Export if IS_BROWSER => match export() {
            Ok(backup) => commands.trigger(Request::Download { name: name + ".ron", bytes: backup.text.into() }),
            Err(why) => _ = commands.spawn(refusal(why)),
        },
        Backup::Import if IS_BROWSER => commands.trigger(Request::ChooseBackup),
        Backup::Export => {
            let form = form("Export a backup", unused_level_path(&home, &name));
            commands.spawn(form.answered(|texts| Backup::ExportTo(typed_path(&texts)).into()));
        }
        Backup::Import => {
            let form = form("Import a backup", home.join(name + ".ron"));
            commands.spawn(form.answered(|texts| Import::File(typed_path(&texts)).into()));
        }
        Backup::ExportTo(path) => {
            let left_out = export().and_then(|backup| match store::create_file(path, &backup.text) {
                Ok(()) => Ok(backup.left_out),
                Err(error) => Err(format!("cannot write {}: {error}", path.display())),
            });
            commands.spawn(match left_out {
                Ok(left_out) => message("Exported", &export_report(path, &left_out)),
                Err(why) => refusal(why),
            });
        }
    }
}

fn export_report(path: &Path, left_out: &[String]) -> String {
    if left_out.is_empty() {
        return format!("All your progress is in {}.", path.display());
    }
    let files = counted(left_out.len(), "file");
    format!("Your progress is in {}, but for {files} that could not be read: {}.", path.display(), left_out.join(", "))
}

fn arrive(arrival: On<PlatformEvent>, store: Res<Store>, mut commands: Commands) {
    match &*arrival {
        PlatformEvent::Backup { name, bytes } => {
            commands.call_with(import, Import::Bytes { name: name.clone(), bytes: bytes.clone() })
        }
        PlatformEvent::Installed if store.bookmark().is_none() && store.recorded_levels().next().is_none() => {
            let text = "On the home screen the game has storage of its own. To bring your progress along, \
                open the game in the browser, export a backup from its settings, and import that here.";
            let answers = [MenuItem::closing("I am new here"), MenuItem::new("Import a backup", Backup::Import)];
            commands.spawn(dialog("Have you played before?", text, answers));
        }
        _ => {}
    }
}
