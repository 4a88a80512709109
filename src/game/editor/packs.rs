//! The editor's pack commands: go to another level, reorder levels, and name the pack. Each change is saved at once.

use bevy::prelude::*;

use super::outside::reload;
use super::pack_view::{KeptPack, PackView};
use super::saving::{go_to, keep_editing, once_saved};
use super::{Editor, UndoHistories};
use crate::editing::{LevelFile, OpenLevel, Renames, SaveError};
use crate::format::pack::PackInfo;
use crate::format::{PackEdit, Story, counted, ron_text, sentence, write_new_level};
use crate::game::input::{Command, Commanded};
use crate::game::screen::Top;
use crate::game::signal::{Call, calling, calling_with};
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::form::{Field, Form};
use crate::game::ui::menu::MenuItem;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pack_by_key);
}

/// The level that a new pack begins with.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum FirstLevel {
    TheDraft,
    EmptyRoom,
}

fn pack_by_key(input: On<Commanded>, editor: Top<&Editor>, mut commands: Commands) {
    match input.command {
        Command::Neighbour { later } => once_saved(calling_with(go_to_neighbour, later)).send(&mut commands),
        Command::Reorder { later } => once_saved(calling_with(reorder, later)).send(&mut commands),
        Command::PackView => once_saved(calling(view_pack)).send(&mut commands),
        Command::Pack => {
            let is_pack = editor.file.place().is_some();
            let all = [
                (keep_editing(), true),
                (MenuItem::new("See the whole pack", Command::PackView), editor.file.pack().is_some()),
                (MenuItem::new("Next level", Command::Neighbour { later: true }), true),
                (MenuItem::new("Previous level", Command::Neighbour { later: false }), true),
                (MenuItem::new("Move this level later", Command::Reorder { later: true }), true),
                (MenuItem::new("Move this level earlier", Command::Reorder { later: false }), true),
                (MenuItem::new("Name, author and chapter", once_saved(calling(ask_for_titles))), is_pack),
                (MenuItem::new("Take this level out", once_saved(calling(take_out))), is_pack),
                (
                    MenuItem::new("Begin a pack file with it", calling_with(ask_for_new_pack, FirstLevel::TheDraft)),
                    !is_pack,
                ),
            ];
            let text = if is_pack { editor.file.path() } else { editor.file.folder() }.to_string_lossy();
            commands.spawn(dialog(
                "Pack",
                &text,
                all.into_iter().filter_map(|(item, applies)| applies.then_some(item)),
            ));
        }
        _ => {}
    }
}

/// Closes the editor, and opens the view of the pack that its level is in.
fn view_pack(screen: Top<(Entity, &Editor)>, mut kept: ResMut<KeptPack>, mut commands: Commands) {
    let (screen, editor) = *screen;
    let Some(path) = editor.file.pack() else {
        return commands.notify("This level is in no pack. Begin one with it in the Pack menu, or edit its folder.");
    };
    if editor.file.is_received() {
        return commands.notify("This pack is its sender's. Save it first, to get a copy of your own.");
    }
    match PackView::open(path, editor.file.index_in_pack().unwrap_or(0), &mut kept) {
        Ok(view) => {
            commands.entity(screen).despawn();
            commands.spawn(view);
        }
        Err(error) => commands.notify(sentence(&error.sentence())),
    }
}

fn titles(title: &'static str, pack_info: &PackInfo) -> Form {
    let fields = [
        ("Name of the pack", &pack_info.pack),
        ("Author", &pack_info.author),
        ("This chapter", &pack_info.chapter),
        ("Its opening", &pack_info.story.opening),
        ("Its closing", &pack_info.story.closing),
    ];
    Form::new(title, fields.map(|(label, text)| Field::new(label, text)))
}

fn pack_info_of(texts: Vec<String>) -> PackInfo {
    let [pack, author, chapter, opening, closing] = texts.try_into().unwrap_or_default();
    PackInfo { pack, author, chapter, story: Story { opening, closing }.into(), is_side_job: false }
}

pub(super) fn ask_for_new_pack(In(first): In<FirstLevel>, editor: Top<&Editor>, mut commands: Commands) {
    let pack_info = PackInfo { pack: "New pack".into(), author: editor.draft.level().author.clone(), ..default() };
    let answer = move |texts| calling_with(new_pack, (pack_info_of(texts), first));
    commands.spawn(titles("New pack", &pack_info).selected(true).answered(answer));
}

fn new_pack(In((pack_info, first)): In<(PackInfo, FirstLevel)>, mut editor: Top<&mut Editor>, mut commands: Commands) {
    let OpenLevel { file, draft, .. } = &mut editor.0;
    let level = match first {
        FirstLevel::TheDraft => draft.level().clone(),
        FirstLevel::EmptyRoom => LevelFile::empty_room(LevelFile::UNTITLED),
    };
    match LevelFile::new_pack(file.folder(), pack_info, &level) {
        Ok(pack) => {
            commands.notify(format!("Saved {}", pack.path().display()));
            // The draft is in the pack now. Treat it as unchanged, so that closing the editor does not save a copy.
            *file = LevelFile::unsaved(file.folder(), draft.level().clone());
            go_to(Ok(pack), &mut commands);
        }
        Err(error) => refuse(error, &mut commands),
    }
}

fn ask_for_titles(editor: Top<&Editor>, mut commands: Commands) {
    if let Some((pack_info, _)) = editor.file.place() {
        commands.spawn(
            titles("Pack", pack_info)
                .answered(|texts| calling_with(change_pack, PackEdit::Retitle(pack_info_of(texts)))),
        );
    }
}

fn go_to_neighbour(In(later): In<bool>, editor: Top<&Editor>, mut commands: Commands) {
    go_to(editor.file.neighbour(later), &mut commands);
}

fn reorder(In(later): In<bool>, editor: Top<&Editor>, mut commands: Commands) {
    if editor.file.place().is_some() {
        return commands.call_with(change_pack, PackEdit::Move { later });
    }
    match editor.file.renames(later) {
        Ok(renames) if renames.is_swap => commands.call_with(rename_files, renames),
        Ok(renames) => {
            let text = format!(
                "A folder is played in the order of its files' names. To move this level, {} in {} must be renamed.",
                counted(renames.all.len(), "file"),
                editor.file.folder().display()
            );
            let answers = [keep_editing(), MenuItem::new("Rename them", calling_with(rename_files, renames))];
            commands.spawn(dialog("Number the files?", &text, answers));
        }
        Err(error) => commands.notify(error.summary()),
    }
}

fn rename_files(
    In(renames): In<Renames>,
    mut editor: Top<&mut Editor>,
    mut histories: ResMut<UndoHistories>,
    mut commands: Commands,
) {
    match editor.file.rename(&renames) {
        Ok(()) => histories.follow(&renames),
        Err(error) => refuse(error, &mut commands),
    }
}

/// Gives the level a file of its own before it leaves the pack, so that it cannot be lost.
fn take_out(editor: Top<&Editor>, mut commands: Commands) {
    let (folder, level) = (editor.file.folder(), editor.draft.level());
    match write_new_level(folder, &level.name, &ron_text(level)) {
        Ok(path) => {
            commands.notify(format!("Saved {}", path.display()));
            commands.call_with(change_pack, PackEdit::Remove);
        }
        Err(error) => commands.notify(format!("Cannot save in {}: {error}", folder.display())),
    }
}

pub(super) fn change_pack(In(edit): In<PackEdit>, mut editor: Top<&mut Editor>, mut commands: Commands) {
    editor.catch_up();
    let OpenLevel { file, draft, .. } = &mut editor.0;
    let stays_on_level = matches!(edit, PackEdit::Retitle(_) | PackEdit::Move { .. });
    match file.edited_pack(&edit) {
        Ok(changed) if stays_on_level && file.has_same_level(&changed) => file.replace_with_newer(changed, draft),
        Ok(file) => go_to(Ok(file), &mut commands),
        Err(error) => refuse(error, &mut commands),
    }
}

fn refuse(error: SaveError, commands: &mut Commands) {
    match error {
        SaveError::Failed(why) => commands.notify(why + "."),
        SaveError::ChangedOnDisk => {
            let answers = [keep_editing(), MenuItem::new("Load that version (undoable)", calling(reload))];
            commands.spawn(dialog(
                "The file has changed",
                "Something else has written to it since you opened it.",
                answers,
            ));
        }
    }
}
