//! Exporting all progress as one file, and importing it.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::format::{Source, unused_level_path};
use crate::game::input::Keymap;
use crate::game::level::Campaign;
use crate::game::platform::Request;
use crate::game::profile::{LevelsFolder, Preferences, Store};
use crate::game::ui::dialog::dialog;
use crate::game::ui::form::{Field, Form};
use crate::game::ui::menu::MenuItem;
use crate::host::IS_BROWSER;
use crate::play::daily::today;
use crate::store;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(act).add_observer(import);
}

#[derive(Event, Clone, PartialEq)]
pub enum Backup {
    Export,
    ExportTo(PathBuf),
    Import,
    ImportFrom(PathBuf),
}

#[derive(Event)]
pub(super) struct Import(pub Source);

/// As people paste one: perhaps in quotes, or from `~`.
pub(super) fn typed_path(texts: &[String]) -> PathBuf {
    let path = Path::new(texts[0].trim().trim_matches(['"', '\'']));
    path.strip_prefix("~").ok().zip(std::env::home_dir()).map_or(path.into(), |(rest, home)| home.join(rest))
}

fn act(act: On<Backup>, saves: Res<Store>, folder: Option<Res<LevelsFolder>>, mut commands: Commands) {
    let (name, home) = (format!("latchkey-backup-{}", today()), std::env::home_dir().unwrap_or_default());
    let backup = || saves.backup(folder.as_ref().map(|it| it.as_path()));
    let form = |title, path: PathBuf| Form::new(title, [Field::new("File", &path.to_string_lossy())]);
    match &*act {
        Backup::Export if IS_BROWSER => commands.trigger(Request::Download { name: name + ".ron", text: backup() }),
        Backup::Import if IS_BROWSER => commands.trigger(Request::ChooseFile),
        Backup::Export => {
            let form = form("Export a backup", unused_level_path(&home, &name));
            commands.spawn(form.answered(|texts| Backup::ExportTo(typed_path(&texts)).into()));
        }
        Backup::Import => {
            let form = form("Import a backup", home.join(name + ".ron"));
            commands.spawn(form.answered(|texts| Backup::ImportFrom(typed_path(&texts)).into()));
        }
        Backup::ExportTo(path) => match store::create_file(path, &backup()) {
            Ok(()) => tell("Exported", &format!("All your progress is in {}.", path.display()), &mut commands),
            Err(error) => tell("Not exported", &format!("Cannot write {}: {error}.", path.display()), &mut commands),
        },
        Backup::ImportFrom(path) => match Source::read_bytes(path).and_then(|bytes| Source::decode(path, bytes)) {
            Ok(source) => commands.trigger(Import(source)),
            Err(error) => tell("Not imported", &error.summary(), &mut commands),
        },
    }
}

fn import(
    file: On<Import>,
    saves: Res<Store>,
    folder: Option<Res<LevelsFolder>>,
    campaign: Res<Campaign>,
    (mut preferences, mut keymap): (ResMut<Preferences>, ResMut<Keymap>),
    mut commands: Commands,
) {
    let built_in = campaign.entries.iter().filter_map(|entry| entry.level.clone().ok());
    match saves.import(&file.0, folder.as_ref().map(|it| it.as_path()), built_in) {
        Ok(merged) => {
            preferences.settings = saves.settings();
            keymap.reset(&preferences.settings.keys);
            tell("Imported", &merged.sentence(), &mut commands);
        }
        Err(error) => tell("Not imported", &error.summary(), &mut commands),
    }
}

fn tell(title: &'static str, text: &str, commands: &mut Commands) {
    commands.spawn(dialog(title, text, [MenuItem::closing("Close")]));
}
