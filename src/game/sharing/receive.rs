//! Opens the links and files that the player pastes, drops, chooses, or enters in the address bar.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::address_bar::AddressBar;
use super::backup::typed_path;
use super::importing::{Import, import};
use crate::format::{Diagnostic, Source, as_ron, sentence, write_level_once};
use crate::game::destinations::Play;
use crate::game::frame::Today;
use crate::game::input::{Dropped, KeyScope, Typed};
use crate::game::level::Campaign;
use crate::game::platform::{PlatformEvent, Request};
use crate::game::profile::{LevelsFolder, Store};
use crate::game::screen::{Stack, Top, Unwind, unwind};
use crate::game::signal::Call;
use crate::game::ui::Notify;
use crate::game::ui::dialog::message;
use crate::game::ui::form::{Field, Form};
use crate::host::IS_BROWSER;
use crate::play::{Address, Beginning, LevelSource, Playlist};
use crate::save::{BackupFile, is_backup};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(paste).add_observer(arrive).add_observer(drop_file);
}

/// A file of levels has arrived while the editor is on top.
#[derive(Event)]
pub struct FileForEditor(pub PathBuf);

/// Asks the player for a file to open. Desktops need this too, since on Wayland nothing can be dropped on the window.
pub fn choose_file(mut commands: Commands) {
    if IS_BROWSER {
        return commands.trigger(Request::ChooseFile);
    }
    let form = Form::new("Open", [Field::new("A level, a pack or a backup: type or paste its path", "")]);
    commands.spawn(form.answered(|texts| Dropped(typed_path(&texts)).into()));
}

fn paste(typed: On<Typed>, scope: Top<&KeyScope>, mut commands: Commands) {
    // A number is not a link, and is left to the screen, which may take it as a seed.
    if !matches!(**scope, KeyScope::Menu | KeyScope::Play) || typed.0.trim().parse::<f64>().is_ok() {
        return;
    }
    match Address::find(&typed.0) {
        Some(address) => follow(address, &mut commands),
        None => commands.notify("The clipboard holds no Latchkey link."),
    }
}

fn follow(address: Result<Address, Diagnostic>, commands: &mut Commands) {
    match address {
        Ok(address) => commands.call_with(visit, (address, Beginning::Resumed)),
        Err(error) => refuse(&error.sentence(), commands),
    }
}

fn refuse(why: &str, commands: &mut Commands) {
    commands.spawn(message("This link does not open", &sentence(why)));
}

fn arrive(arrival: On<PlatformEvent>, folder: Option<Res<LevelsFolder>>, mut commands: Commands) {
    match &*arrival {
        PlatformEvent::Address(text) => {
            let unknown = || Err(Diagnostic::new("what follows its `#` is no level, seed or day"));
            let address = Address::find(text).unwrap_or_else(unknown);
            let is_refused = address.is_err();
            follow(address, &mut commands);
            if is_refused {
                let hold = |In(text), mut bar: ResMut<AddressBar>| bar.hold(text, 0);
                commands.run_system_cached_with(hold, text.clone());
            }
        }
        PlatformEvent::Notice(notice) => commands.notify(notice.clone()),
        PlatformEvent::File { name, bytes } if is_backup(bytes) => {
            commands.call_with(import, Import::Bytes { name: name.clone(), bytes: bytes.clone() });
        }
        PlatformEvent::File { name, bytes } => {
            let Some(folder) = folder else { return };
            match Source::decode(name.as_ref(), bytes.clone()).and_then(|source| keep_file(&source, &folder)) {
                Ok(path) => commands.trigger(Dropped(path)),
                Err(error) => commands.notify(error.summary()),
            }
        }
        _ => {}
    }
}

fn keep_file(source: &Source, folder: &Path) -> Result<PathBuf, Diagnostic> {
    write_level_once(folder, &source.stem(), &as_ron(source)?)
        .map_err(|error| Diagnostic::new(format!("Cannot keep {}: {error}.", source.name)))
}

/// Opens what a link leads to.
pub fn visit(
    In((address, beginning)): In<(Address, Beginning)>,
    campaign: Res<Campaign>,
    folder: Option<Res<LevelsFolder>>,
    store: Res<Store>,
    today: Res<Today>,
    mut commands: Commands,
) {
    let source = match &address {
        Address::Endless(recipe) => LevelSource::endless(*recipe),
        // Tomorrow's heist is allowed, because the sender's time zone may be ahead of the receiver's.
        &Address::Daily(date) if date.previous_day() > Some(today.date) => {
            return refuse(&format!("the heist of {date} opens on that day"), &mut commands);
        }
        &Address::Daily(date) => LevelSource::daily(date),
        Address::Level(link) => {
            let (list, index, error) = Playlist::receive(link, &campaign, folder.as_ref().map(|it| it.as_path()));
            if let Some(why) = error {
                commands.notify(format!("This is not kept with your levels: {why}."));
            }
            if let Some((level, route)) = link.payload.level(link.index).zip(link.route.as_ref()) {
                store.keep_rival(level, route);
            }
            LevelSource::Listed(list, index)
        }
    };
    commands.call_with(unwind, Unwind::ToTitle);
    commands.trigger(Play(source, beginning));
    let hold = |In(address), stack: Res<Stack>, mut bar: ResMut<AddressBar>| bar.hold(address, stack.len() - 1);
    commands.run_system_cached_with(hold, address.fragment().unwrap_or_default());
}

fn drop_file(dropped: On<Dropped>, scope: Top<&KeyScope>, mut commands: Commands) {
    let path = dropped.0.clone();
    if BackupFile::is_at(&path) {
        return commands.call_with(import, Import::File(path));
    }
    if **scope == KeyScope::Editor {
        return commands.trigger(FileForEditor(path));
    }
    match Playlist::open(&path) {
        Ok(list) => {
            commands.call_with(unwind, Unwind::ToTitle);
            commands.trigger(Play::resumed(LevelSource::Listed(list.into(), 0)));
        }
        Err(error) => commands.notify(error.summary()),
    }
}
