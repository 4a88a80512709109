//! New, Open and Save As, and what leaves the editor as a download or a link.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::Editor;
use super::packs::{AskForNewPack, ChangePack};
use super::saving::{Close, OnceSaved, keep_editing};
use crate::design::{LevelFile, SaveError};
use crate::format::link::{Link, Route};
use crate::format::{Diagnostic, PackEdit, abridged, file_stem, pack, route};
use crate::game::destinations::Edit;
use crate::game::input::{Command, Commanded};
use crate::game::platform::Request;
use crate::game::profile::Store;
use crate::game::screen::Top;
use crate::game::sharing::{ArrivedFile, Parcel, offer};
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::form::{Field, Form};
use crate::game::ui::menu::MenuItem;
use crate::host::IS_BROWSER;
use crate::play::Address;
use crate::rules::Level;
use crate::store;

/// Of a larger folder, the rest are opened by typing their names.
const MOST_LISTED: usize = 150;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read_key).add_observer(act).add_observer(download);
    app.add_observer(|file: On<ArrivedFile>, _: Top<&Editor>, mut commands: Commands| {
        if file.is_for_editor {
            commands.trigger(OnceSaved(Act::Open(file.path.clone()).into()));
        }
    });
}

#[derive(Event, Clone, PartialEq)]
enum Act {
    NewFile,
    /// Lists a folder, or opens a file.
    Visit(PathBuf),
    Open(PathBuf),
    AskForPath(PathBuf),
    SaveAs(String),
}

#[derive(Event, Clone, PartialEq)]
pub(super) struct Download;

fn download(_: On<Download>, editor: Top<&Editor>, store: Res<Store>, mut commands: Commands) {
    let (file, level) = (&editor.file, editor.draft.level());
    store.note_playable(level);
    let own_name = file.chosen_path().and_then(Path::file_name).map(|name| name.to_string_lossy().into());
    match file.text(level) {
        Ok(text) => {
            commands.trigger(Request::Download { name: own_name.unwrap_or(file_stem(&level.name) + ".ron"), text })
        }
        Err(error) => commands.trigger(Notify(error.summary())),
    }
}

/// The draft as it is, with its solution as the route to beat, and its pack as that is saved.
fn parcels(editor: &Editor) -> Vec<Parcel> {
    let (level, pack) = (editor.draft.level(), editor.file.pack().filter(|_| !editor.is_unsaved()));
    let solution = route::walk(&level.solution, level).ok().filter(|(moves, _)| !moves.is_empty());
    let links = [None].into_iter().chain(solution.map(|(moves, _)| Some(Route { moves, hinted: false })));
    let links = links.map(|route| Parcel::Level(Address::Level(Link { route, ..Link::to_level(level) })));
    links.chain(pack.map(|path| Parcel::Pack(path.into()))).collect()
}

/// Puts another level in the editor, or says why not. The draft must be saved.
pub(super) fn go_to(file: Result<LevelFile, Diagnostic>, commands: &mut Commands) {
    match file {
        Ok(file) => commands.trigger(Close(Some(Edit(file).into()))),
        Err(error) => commands.trigger(Notify(error.summary())),
    }
}

fn read_key(input: On<Commanded>, editor: Top<&Editor>, mut commands: Commands) {
    let (file, room) = (&editor.file, || Level::clone(&LevelFile::empty_room(LevelFile::UNTITLED)));
    match input.command {
        Command::New => {
            let in_pack = [
                MenuItem::new("Level in this pack", OnceSaved(ChangePack(PackEdit::AddAfter(room())).into())),
                MenuItem::new(
                    "Chapter in this pack",
                    OnceSaved(ChangePack(PackEdit::AddChapter("New chapter".into(), room())).into()),
                ),
            ];
            let anywhere = [
                MenuItem::new("Level in a file of its own", OnceSaved(Act::NewFile.into())),
                MenuItem::new("Pack", OnceSaved(AskForNewPack { keeps_level: false }.into())),
                keep_editing(),
            ];
            commands.spawn(dialog("New", "", in_pack.into_iter().filter(|_| file.place().is_some()).chain(anywhere)));
        }
        Command::Open => commands.trigger(Act::Visit(file.folder().into())),
        Command::SaveAs => {
            let name = Field::new("File name", &file.path().file_name().unwrap_or_default().to_string_lossy());
            let title = if file.place().is_some() { "Save the pack as" } else { "Save as" };
            commands.spawn(
                Form::new(title, [name]).selected(true).answered(|mut texts| Act::SaveAs(texts.remove(0)).into()),
            );
        }
        command => offer(command, || parcels(&editor), &mut commands),
    }
}

fn act(act: On<Act>, mut editor: Top<&mut Editor>, mut commands: Commands) {
    editor.catch_up();
    let Editor { file, draft, is_file_ahead } = &mut **editor;
    match &*act {
        Act::NewFile => go_to(Ok(file.new_beside()), &mut commands),
        Act::Visit(path) if store::is_file(path) => commands.trigger(OnceSaved(Act::Open(path.clone()).into())),
        Act::Visit(folder) if store::is_dir(folder) || folder == file.folder() => _ = commands.spawn(listing(folder)),
        Act::Visit(path) => commands.trigger(Notify(format!("There is no {}.", path.display()))),
        Act::Open(path) => go_to(LevelFile::open(path, 0), &mut commands),
        Act::AskForPath(folder) => {
            let path = Field::new("A file or a folder", &folder.join("").to_string_lossy());
            commands.spawn(Form::new("Open", [path]).answered(|texts| Act::Visit(texts[0].trim().into()).into()));
        }
        Act::SaveAs(name) if name.trim().is_empty() => {}
        Act::SaveAs(name) => match file.save_as(draft.level(), name) {
            Err(SaveError::Failed(why)) => {
                let answers = [keep_editing(), MenuItem::new("Choose another name", Command::SaveAs)];
                commands.spawn(dialog("Not saved", &format!("{why}. Your work is still here."), answers));
            }
            _ => {
                *is_file_ahead = false;
                commands.trigger(Notify(format!("Saved {}", file.path().display())));
            }
        },
    }
}

fn listing(folder: &Path) -> impl Bundle + use<> {
    let folder = store::absolute(&Path::new(".").join(folder)).unwrap_or_else(|_| folder.into());
    let item = |path: PathBuf, end: &str| {
        MenuItem::new(abridged(&path.file_name().unwrap_or_default().to_string_lossy(), 28) + end, Act::Visit(path))
    };
    let mut files = pack::own_files(&folder);
    files.sort_by_key(|file| !pack::is_level(file));
    let mut folders = store::entries(&folder);
    folders.retain(|path| store::is_dir(path) && store::is_visible(path));
    folders.sort_by(|a, b| pack::order_of_play(a, b));
    // Above the levels, a browser's storage holds only saved data.
    let parent = folder.parent().filter(|parent| !IS_BROWSER || Some(*parent) != store::home().as_deref());
    let elsewhere = match IS_BROWSER {
        true => MenuItem::new("A file on this device…", Request::ChooseFile),
        false => MenuItem::new("Type a path", Act::AskForPath(folder.clone())),
    };
    let ways = [elsewhere].into_iter().chain(parent.map(|it| MenuItem::new("Up one folder", Act::Visit(it.into()))));
    let entries = folders.into_iter().map(|path| item(path, "/")).chain(files.into_iter().map(|path| item(path, "")));
    dialog("Open", &folder.to_string_lossy(), Vec::from_iter(ways.chain(entries.take(MOST_LISTED))))
}
