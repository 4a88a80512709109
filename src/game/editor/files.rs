//! The editor's New, Open and Save As commands, and exporting its level as a download or a link.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::Editor;
use super::packs::{FirstLevel, ask_for_new_pack, change_pack};
use super::saving::{go_to, keep_editing, once_saved};
use crate::editing::{LevelFile, OpenLevel, SaveError};
use crate::format::link::{Link, Route};
use crate::format::{PackEdit, abridged, file_stem, pack, route};
use crate::game::input::{Command, Commanded};
use crate::game::platform::Request;
use crate::game::profile::Store;
use crate::game::screen::Top;
use crate::game::sharing::{FileForEditor, Shareable, offer};
use crate::game::signal::{Call, calling, calling_with};
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::form::{Field, Form};
use crate::game::ui::menu::MenuItem;
use crate::host::IS_BROWSER;
use crate::play::Address;
use crate::rules::Level;
use crate::store;

/// How many of a folder's entries the Open dialog lists. On a desktop, the rest can be opened by typing their paths.
const MOST_LISTED: usize = 150;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(file_by_key).add_observer(open_arrived_file);
}

pub(super) fn download(editor: Top<&Editor>, store: Res<Store>, mut commands: Commands) {
    let (file, level) = (&editor.file, editor.draft.level());
    store.note_playable(level);
    let own_name = file.chosen_path().and_then(Path::file_name).map(|name| name.to_string_lossy().into());
    match file.text(level) {
        Ok(text) => commands.trigger(Request::Download {
            name: own_name.unwrap_or(file_stem(&level.name) + ".ron"),
            bytes: text.into(),
        }),
        Err(error) => commands.notify(error.summary()),
    }
}

/// Returns links to the draft, to the draft with its solution as the route to beat, and to its pack if all is saved.
fn shareables(editor: &Editor) -> Vec<Shareable> {
    let (level, pack) = (editor.draft.level(), editor.file.pack().filter(|_| !editor.is_unsaved()));
    let solution = route::walk(&level.solution, level).ok().filter(|(moves, _)| !moves.is_empty());
    let links = [None].into_iter().chain(solution.map(|(moves, _)| Some(Route { moves, hinted: false })));
    let links = links.map(|route| Shareable::Level(Address::Level(Link { route, ..Link::to_level(level) })));
    links.chain(pack.map(|path| Shareable::Pack(path.into()))).collect()
}

fn file_by_key(input: On<Commanded>, editor: Top<&Editor>, mut commands: Commands) {
    let (file, room) = (&editor.file, || Level::clone(&LevelFile::empty_room(LevelFile::UNTITLED)));
    match input.command {
        Command::New => {
            let changing = |edit| once_saved(calling_with(change_pack, edit));
            let in_pack = [
                MenuItem::new("Level in this pack", changing(PackEdit::AddAfter(room()))),
                MenuItem::new("Chapter in this pack", changing(PackEdit::AddChapter("New chapter".into(), room()))),
            ];
            let anywhere = [
                MenuItem::new("Level in a file of its own", once_saved(calling(new_file))),
                MenuItem::new("Pack", once_saved(calling_with(ask_for_new_pack, FirstLevel::EmptyRoom))),
                keep_editing(),
            ];
            commands.spawn(dialog("New", "", in_pack.into_iter().filter(|_| file.place().is_some()).chain(anywhere)));
        }
        Command::Open => commands.call_with(visit, file.folder().into()),
        Command::SaveAs => {
            let name = Field::new("File name", &file.path().file_name().unwrap_or_default().to_string_lossy());
            let title = if file.place().is_some() { "Save the pack as" } else { "Save as" };
            commands.spawn(
                Form::new(title, [name]).selected(true).answered(|mut texts| calling_with(save_as, texts.remove(0))),
            );
        }
        command => offer(command, || shareables(&editor), None, &mut commands),
    }
}

fn new_file(editor: Top<&Editor>, mut commands: Commands) {
    go_to(Ok(editor.file.new_beside()), &mut commands);
}

/// Lists a folder, or opens a file.
fn visit(In(path): In<PathBuf>, editor: Top<&Editor>, mut commands: Commands) {
    if store::is_file(&path) {
        once_saved(calling_with(open, path)).send(&mut commands);
    } else if store::is_dir(&path) || path == editor.file.folder() {
        commands.spawn(listing(&path));
    } else {
        commands.notify(format!("There is no {}.", path.display()));
    }
}

fn open_arrived_file(file: On<FileForEditor>, mut commands: Commands) {
    once_saved(calling_with(open, file.0.clone())).send(&mut commands);
}

fn open(In(path): In<PathBuf>, _: Top<&Editor>, mut commands: Commands) {
    go_to(LevelFile::open(&path, 0), &mut commands);
}

fn ask_for_path(In(folder): In<PathBuf>, mut commands: Commands) {
    let path = Field::new("A file or a folder", &folder.join("").to_string_lossy());
    commands.spawn(Form::new("Open", [path]).answered(|texts| calling_with(visit, texts[0].trim().into())));
}

fn save_as(In(name): In<String>, mut editor: Top<&mut Editor>, mut commands: Commands) {
    if name.trim().is_empty() {
        return;
    }
    editor.catch_up();
    let OpenLevel { file, draft, is_file_ahead } = &mut editor.0;
    if let Err(SaveError::Failed(why)) = file.save_as(draft.level(), &name) {
        let answers = [keep_editing(), MenuItem::new("Choose another name", Command::SaveAs)];
        commands.spawn(dialog("Not saved", &format!("{why}. Your work is still here."), answers));
    } else {
        *is_file_ahead = false;
        commands.notify(format!("Saved {}", file.path().display()));
    }
}

fn listing(folder: &Path) -> impl Bundle + use<> {
    let folder = store::absolute(&Path::new(".").join(folder)).unwrap_or_else(|_| folder.into());
    let item = |path: PathBuf, end: &str| {
        MenuItem::new(
            abridged(&path.file_name().unwrap_or_default().to_string_lossy(), 28) + end,
            calling_with(visit, path),
        )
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
        false => MenuItem::new("Type a path", calling_with(ask_for_path, folder.clone())),
    };
    let ways =
        [elsewhere].into_iter().chain(parent.map(|it| MenuItem::new("Up one folder", calling_with(visit, it.into()))));
    let entries = folders.into_iter().map(|path| item(path, "/")).chain(files.into_iter().map(|path| item(path, "")));
    dialog("Open", &folder.to_string_lossy(), Vec::from_iter(ways.chain(entries.take(MOST_LISTED))))
}
