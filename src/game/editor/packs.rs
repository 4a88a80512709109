//! Going from level to level in a pack, changing their order, and naming the pack. Each is written at once.

use bevy::prelude::*;

use super::files::go_to;
use super::outside::Reload;
use super::saving::{OnceSaved, keep_editing};
use super::{Editor, UndoHistories};
use crate::design::{LevelFile, Renames, SaveError};
use crate::format::pack::Shelf;
use crate::format::{PackEdit, counted, ron_text, write_new_level};
use crate::game::input::{Command, Commanded};
use crate::game::screen::Top;
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::form::{Field, Form};
use crate::game::ui::menu::MenuItem;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read_key).add_observer(act).add_observer(change_pack).add_observer(ask_for_new_pack);
}

#[derive(Event, Clone, PartialEq)]
pub(super) struct ChangePack(pub PackEdit);

#[derive(Event, Clone, PartialEq)]
pub(super) struct AskForNewPack {
    /// Otherwise it begins with an empty room.
    pub keeps_level: bool,
}

#[derive(Event, Clone, PartialEq)]
enum Act {
    Go { later: bool },
    Reorder { later: bool },
    Rename(Renames),
    AskForTitles,
    NewPack { shelf: Shelf, keeps_level: bool },
    TakeOut,
}

fn once_saved(act: Act) -> OnceSaved {
    OnceSaved(act.into())
}

fn read_key(input: On<Commanded>, editor: Top<&Editor>, mut commands: Commands) {
    match input.command {
        Command::Neighbour { later } => commands.trigger(once_saved(Act::Go { later })),
        Command::Reorder { later } => commands.trigger(once_saved(Act::Reorder { later })),
        Command::Pack => {
            let is_pack = editor.file.place().is_some();
            let all = [
                (keep_editing(), true),
                (MenuItem::new("Next level", Command::Neighbour { later: true }), true),
                (MenuItem::new("Previous level", Command::Neighbour { later: false }), true),
                (MenuItem::new("Move this level later", Command::Reorder { later: true }), true),
                (MenuItem::new("Move this level earlier", Command::Reorder { later: false }), true),
                (MenuItem::new("Name, author and chapter", once_saved(Act::AskForTitles)), is_pack),
                (MenuItem::new("Take this level out", once_saved(Act::TakeOut)), is_pack),
                (MenuItem::new("Begin a pack file with it", AskForNewPack { keeps_level: true }), !is_pack),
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

fn titles(title: &'static str, shelf: &Shelf) -> Form {
    let fields = [("Name of the pack", &shelf.pack), ("Author", &shelf.author), ("This chapter", &shelf.chapter)];
    Form::new(title, fields.map(|(label, text)| Field::new(label, text)))
}

fn shelf_of(texts: Vec<String>) -> Shelf {
    let [pack, author, chapter] = texts.try_into().unwrap_or_default();
    Shelf { pack, author, chapter, is_side_job: false }
}

fn ask_for_new_pack(wish: On<AskForNewPack>, editor: Top<&Editor>, mut commands: Commands) {
    let (shelf, keeps_level) =
        (Shelf { pack: "New pack".into(), author: editor.draft.level().author.clone(), ..default() }, wish.keeps_level);
    let answer = move |texts| Act::NewPack { shelf: shelf_of(texts), keeps_level }.into();
    commands.spawn(titles("New pack", &shelf).selected(true).answered(answer));
}

fn act(act: On<Act>, mut editor: Top<&mut Editor>, mut histories: ResMut<UndoHistories>, mut commands: Commands) {
    let Editor { file, draft, .. } = &mut **editor;
    match &*act {
        &Act::Go { later } => go_to(file.neighbour(later), &mut commands),
        &Act::Reorder { later } if file.place().is_some() => commands.trigger(ChangePack(PackEdit::Move { later })),
        &Act::Reorder { later } => match file.renames(later) {
            Ok(renames) if renames.is_swap => commands.trigger(Act::Rename(renames)),
            Ok(renames) => {
                let text = format!(
                    "A folder is played in the order of its files' names. To move this level, {} in {} must be renamed.",
                    counted(renames.all.len(), "file"),
                    file.folder().display()
                );
                commands.spawn(dialog(
                    "Number the files?",
                    &text,
                    [keep_editing(), MenuItem::new("Rename them", Act::Rename(renames))],
                ));
            }
            Err(error) => commands.trigger(Notify(error.summary())),
        },
        Act::Rename(renames) => match file.rename(renames) {
            Ok(()) => histories.follow(renames),
            Err(error) => refuse(error, &mut commands),
        },
        Act::AskForTitles => {
            let answer = |texts| ChangePack(PackEdit::Retitle(shelf_of(texts))).into();
            file.place().into_iter().for_each(|(shelf, _)| _ = commands.spawn(titles("Pack", shelf).answered(answer)));
        }
        Act::NewPack { shelf, keeps_level } => {
            let level = if *keeps_level { draft.level().clone() } else { LevelFile::empty_room(LevelFile::UNTITLED) };
            match LevelFile::new_pack(file.folder(), shelf.clone(), &level) {
                Ok(pack) => {
                    commands.trigger(Notify(format!("Saved {}", pack.path().display())));
                    // The draft is in the pack now, so there is nothing to rescue.
                    *file = LevelFile::unsaved(file.folder(), draft.level().clone());
                    go_to(Ok(pack), &mut commands);
                }
                Err(error) => refuse(error, &mut commands),
            }
        }
        Act::TakeOut => match write_new_level(file.folder(), &draft.level().name, &ron_text(draft.level())) {
            Ok(path) => {
                commands.trigger(Notify(format!("Saved {}", path.display())));
                commands.trigger(ChangePack(PackEdit::Remove));
            }
            Err(error) => commands.trigger(Notify(format!("Cannot save in {}: {error}", file.folder().display()))),
        },
    }
}

fn change_pack(change: On<ChangePack>, mut editor: Top<&mut Editor>, mut commands: Commands) {
    editor.catch_up();
    let Editor { file, draft, .. } = &mut **editor;
    let stays_on_level = matches!(change.0, PackEdit::Retitle(_) | PackEdit::Move { .. });
    match file.edited_pack(&change.0) {
        Ok(changed) if stays_on_level && file.has_same_level(&changed) => file.become_reading(changed, draft),
        Ok(file) => go_to(Ok(file), &mut commands),
        Err(error) => refuse(error, &mut commands),
    }
}

fn refuse(error: SaveError, commands: &mut Commands) {
    match error {
        SaveError::Failed(why) => commands.trigger(Notify(why + ".")),
        SaveError::ChangedOnDisk => {
            let answers = [keep_editing(), MenuItem::new("Load that version (undoable)", Reload)];
            commands.spawn(dialog(
                "The file has changed",
                "Something else has written to it since you opened it.",
                answers,
            ));
        }
    }
}
