//! New, Open and Save As.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::Editor;
use super::packs::{AskForNewPack, ChangePack};
use super::saving::{Close, OnceSaved, keep_editing};
use crate::design::{LevelFile, SaveError};
use crate::format::{Diagnostic, PackEdit, abridged, pack};
use crate::game::destinations::Edit;
use crate::game::input::{Command, Commanded};
use crate::game::screen::Top;
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::form::{Field, Form};
use crate::game::ui::menu::MenuItem;
use crate::rules::Level;

/// Of a larger folder, the rest are opened by typing their names.
const MOST_LISTED: usize = 150;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read_key).add_observer(act);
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
        _ => {}
    }
}

fn act(act: On<Act>, mut editor: Top<&mut Editor>, mut commands: Commands) {
    let Editor { file, draft, is_file_ahead } = &mut **editor;
    match &*act {
        Act::NewFile => go_to(Ok(file.new_beside()), &mut commands),
        Act::Visit(path) if path.is_file() => commands.trigger(OnceSaved(Act::Open(path.clone()).into())),
        Act::Visit(folder) if folder.is_dir() || folder == file.folder() => _ = commands.spawn(listing(folder)),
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
    let folder = std::path::absolute(Path::new(".").join(folder)).unwrap_or_else(|_| folder.into());
    let item = |path: PathBuf, end: &str| {
        MenuItem::new(abridged(&path.file_name().unwrap_or_default().to_string_lossy(), 28) + end, Act::Visit(path))
    };
    let mut files = pack::own_files(&folder);
    files.sort_by_key(|file| !pack::is_level(file));
    let mut folders: Vec<_> =
        std::fs::read_dir(&folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect();
    folders.retain(|path| path.is_dir() && pack::is_visible(path));
    folders.sort_by(|a, b| pack::order_of_play(a, b));
    let ways = folder.parent().map(|parent| MenuItem::new("Up one folder", Act::Visit(parent.into())));
    let ways = [MenuItem::new("Type a path", Act::AskForPath(folder.clone()))].into_iter().chain(ways);
    let entries = folders.into_iter().map(|path| item(path, "/")).chain(files.into_iter().map(|path| item(path, "")));
    dialog("Open", &folder.to_string_lossy(), Vec::from_iter(ways.chain(entries.take(MOST_LISTED))))
}
