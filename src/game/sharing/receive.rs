//! Links and files that come in: pasted, dropped, chosen, or from the address bar.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::address_bar::AddressBar;
use super::backup::typed_path;
use super::importing::Import;
use crate::format::{Diagnostic, Source, as_ron, write_level_once};
use crate::game::destinations::{Beginning, Play};
use crate::game::frame::Today;
use crate::game::input::{Dropped, KeyScope, Typed};
use crate::game::level::{Campaign, LevelSource};
use crate::game::platform::{Arrival, Request};
use crate::game::profile::{LevelsFolder, Store};
use crate::game::screen::{Stack, Top, Unwind};
use crate::game::ui::Notify;
use crate::game::ui::dialog::message;
use crate::game::ui::form::{Field, Form};
use crate::host::IS_BROWSER;
use crate::play::{Address, Playlist};
use crate::save::{BackupFile, is_backup};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(paste).add_observer(arrive).add_observer(visit).add_observer(drop_file).add_observer(play_file);
    app.add_observer(choose_file);
}

#[derive(Event)]
pub struct Visit(pub Address, pub Beginning);

/// It holds levels. The editor opens it if it is on top, and otherwise it is played.
#[derive(Event)]
pub struct ArrivedFile {
    pub path: PathBuf,
    pub is_for_editor: bool,
}

#[derive(Event, Clone, PartialEq)]
pub struct ChooseFile;

/// On Wayland nothing can be dropped on the window, so a desktop has this too.
fn choose_file(_: On<ChooseFile>, mut commands: Commands) {
    if IS_BROWSER {
        return commands.trigger(Request::ChooseFile);
    }
    let form = Form::new("Open", [Field::new("A level, a pack or a backup: type or paste its path", "")]);
    commands.spawn(form.answered(|texts| Dropped(typed_path(&texts)).into()));
}

fn paste(typed: On<Typed>, scope: Top<&KeyScope>, mut commands: Commands) {
    // Digits are for the screen itself.
    if !matches!(**scope, KeyScope::Menu | KeyScope::Play) || typed.0.trim().parse::<f64>().is_ok() {
        return;
    }
    match Address::find(&typed.0) {
        Some(address) => follow(address, &mut commands),
        None => commands.trigger(Notify("The clipboard holds no Latchkey link.".into())),
    }
}

fn follow(address: Result<Address, Diagnostic>, commands: &mut Commands) {
    match address {
        Ok(address) => commands.trigger(Visit(address, Beginning::Resumed)),
        Err(error) => refuse(&error.sentence(), commands),
    }
}

fn refuse(why: &str, commands: &mut Commands) {
    let mut letters = why.chars();
    let sentence: String =
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).chain(['.']).collect();
    commands.spawn(message("This link does not open", &sentence));
}

fn arrive(arrival: On<Arrival>, folder: Option<Res<LevelsFolder>>, mut commands: Commands) {
    match &*arrival {
        Arrival::Address(text) => {
            let unknown = || Err(Diagnostic::new("what follows its `#` is no level, seed or day"));
            let address = Address::find(text).unwrap_or_else(unknown);
            let is_refused = address.is_err();
            follow(address, &mut commands);
            if is_refused {
                let hold = |In(text), mut bar: ResMut<AddressBar>| bar.hold(text, 0);
                commands.run_system_cached_with(hold, text.clone());
            }
        }
        Arrival::Notice(notice) => commands.trigger(Notify(notice.clone())),
        Arrival::File { name, bytes } if is_backup(bytes) => {
            commands.trigger(Import::Bytes { name: name.clone(), bytes: bytes.clone() });
        }
        Arrival::File { name, bytes } => {
            let Some(folder) = folder else { return };
            match Source::decode(name.as_ref(), bytes.clone()).and_then(|source| keep_file(&source, &folder)) {
                Ok(path) => commands.trigger(Dropped(path)),
                Err(error) => commands.trigger(Notify(error.summary())),
            }
        }
        _ => {}
    }
}

fn keep_file(source: &Source, folder: &Path) -> Result<PathBuf, Diagnostic> {
    write_level_once(folder, &source.stem(), &as_ron(source)?)
        .map_err(|error| Diagnostic::new(format!("Cannot keep {}: {error}.", source.name)))
}

fn visit(
    visit: On<Visit>,
    campaign: Res<Campaign>,
    folder: Option<Res<LevelsFolder>>,
    store: Res<Store>,
    today: Res<Today>,
    mut commands: Commands,
) {
    let source = match &visit.0 {
        Address::Endless(recipe) => LevelSource::endless(*recipe),
        // The sender's day may have begun before the receiver's.
        &Address::Daily(date) if date.previous_day() > Some(today.date) => {
            return refuse(&format!("the heist of {date} opens on that day"), &mut commands);
        }
        &Address::Daily(date) => LevelSource::daily(date),
        Address::Level(link) => {
            let (list, index, error) = Playlist::receive(link, &campaign, folder.as_ref().map(|it| it.as_path()));
            error.inspect(|why| commands.trigger(Notify(format!("This is not kept with your levels: {why}."))));
            link.cargo.level(link.index).zip(link.route.as_ref()).inspect(|(level, it)| store.keep_rival(level, it));
            LevelSource::Listed(list, index)
        }
    };
    commands.trigger(Unwind::ToTitle);
    commands.trigger(Play(source, visit.1));
    let hold = |In(address), stack: Res<Stack>, mut bar: ResMut<AddressBar>| bar.hold(address, stack.len() - 1);
    commands.run_system_cached_with(hold, visit.0.fragment().unwrap_or_default());
}

fn drop_file(dropped: On<Dropped>, scope: Top<&KeyScope>, mut commands: Commands) {
    let path = dropped.0.clone();
    match BackupFile::is_at(&path) {
        true => commands.trigger(Import::File(path)),
        false => commands.trigger(ArrivedFile { path, is_for_editor: **scope == KeyScope::Editor }),
    }
}

fn play_file(file: On<ArrivedFile>, mut commands: Commands) {
    match (!file.is_for_editor).then(|| Playlist::open(&file.path)) {
        Some(Ok(list)) => {
            commands.trigger(Unwind::ToTitle);
            commands.trigger(Play::resumed(LevelSource::Listed(list.into(), 0)));
        }
        Some(Err(error)) => commands.trigger(Notify(error.summary())),
        None => {}
    }
}
