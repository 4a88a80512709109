//! Saves the editor's level and closes the editor, asking first wherever work could be lost.

use bevy::prelude::*;

use super::drafts::DraftAutosave;
use super::outside::reload;
use super::{Editor, UndoHistories};
use crate::editing::{Draft, LevelFile, OpenLevel, Pen, SaveError};
use crate::format::{Diagnostic, ron_text};
use crate::game::destinations::Edit;
use crate::game::input::{Command, Commanded};
use crate::game::profile::{LevelsFolder, Store};
use crate::game::screen::{CloseRequested, Top, Unwind};
use crate::game::signal::{Call, Signal, calling, calling_with};
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::host::tell;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(save_by_key).add_observer(consider_closing).add_observer(save_on_close);
}

#[derive(Clone, PartialEq)]
struct Save {
    how: How,
    /// The signal to send once the level is saved.
    then: Option<Signal>,
}

#[derive(Clone, Copy, PartialEq)]
enum How {
    Carefully,
    Overwriting,
    AsCopy,
}

pub(super) fn keep_editing() -> MenuItem {
    MenuItem::closing("Keep editing")
}

fn save_by_key(input: On<Commanded>, _: Top<&Editor>, mut commands: Commands) {
    if input.command == Command::Save {
        commands.call_with(save, Save { how: How::Carefully, then: None });
    }
}

/// Answers a request to close the editor. If the game is going back to the title while work is unsaved, the editor
/// does not ask, and stays open beneath the next screen.
fn consider_closing(request: On<CloseRequested>, editor: Top<&Editor>, mut commands: Commands) {
    match request.0 {
        Unwind::One => leave(None).send(&mut commands),
        Unwind::ToTitle if editor.is_unsaved() => {}
        goal => leave(Some(goal.into())).send(&mut commands),
    }
}

/// Returns a signal that closes the editor once its work is saved or discarded, and then sends `then`.
pub(super) fn leave(then: Option<Signal>) -> Signal {
    once_saved(calling_with(close, then))
}

/// Returns a signal that sends `then` once the work is saved or discarded.
pub(super) fn once_saved(then: Signal) -> Signal {
    calling_with(ask_to_save, then)
}

/// Opens another level in the editor, or shows the error. The caller must first have dealt with any unsaved work.
pub(super) fn go_to(file: Result<LevelFile, Diagnostic>, commands: &mut Commands) {
    match file {
        Ok(file) => commands.call_with(close, Some(Edit(file).into())),
        Err(error) => commands.notify(error.summary()),
    }
}

fn ask_to_save(In(then): In<Signal>, mut editor: Top<&mut Editor>, mut commands: Commands) {
    editor.catch_up();
    if !editor.is_unsaved() {
        return then.send(&mut commands);
    }
    let answers = [
        keep_editing(),
        MenuItem::new("Save and go on", calling_with(save, Save { how: How::Carefully, then: Some(then.clone()) })),
        MenuItem::new("Go on without saving", calling_with(discard, then)),
    ];
    let text = format!("Your changes are not in {} yet.", editor.file.path().display());
    commands.spawn(dialog("Save before you go?", &text, answers));
}

fn close(In(then): In<Option<Signal>>, screen: Top<(Entity, &Editor)>, mut commands: Commands) {
    commands.entity(screen.0).despawn();
    if let Some(then) = then {
        then.send(&mut commands);
    }
}

fn discard(In(then): In<Signal>, screen: Top<(&mut Editor, &mut Pen)>, mut commands: Commands) {
    let (mut editor, mut pen) = screen.into_inner();
    editor.discard_changes();
    pen.refit(&editor.draft);
    then.send(&mut commands);
}

fn save(
    In(Save { how, then }): In<Save>,
    mut editor: Top<&mut Editor>,
    folder: Option<Res<LevelsFolder>>,
    mut commands: Commands,
) {
    editor.catch_up();
    let OpenLevel { file, draft, is_file_ahead } = &mut editor.0;
    // The heading already shows an ordinary save, so a notice is needed only to say where a new file has gone.
    let is_news = how == How::AsCopy || !file.exists() || file.is_received();
    let saved = match folder.as_ref().filter(|_| how == How::AsCopy) {
        Some(folder) => file.save_copy(draft.level(), folder),
        None => file.save(draft.level(), how == How::Overwriting),
    };
    let again = |label, how| MenuItem::new(label, calling_with(save, Save { how, then: then.clone() }));
    let copy = folder.map(|_| again("Save a copy with your levels", How::AsCopy));
    match saved {
        Ok(()) => {
            if is_news {
                commands.notify(format!("Saved {}", file.path().display()));
            }
            *is_file_ahead = false;
            if let Some(then) = &then {
                then.send(&mut commands);
            }
        }
        Err(SaveError::ChangedOnDisk) => {
            let text = format!("Something else has written to {} since you opened it.", file.path().display());
            let others = [
                MenuItem::new("Load that version (undoable)", calling(reload)),
                again("Overwrite that version", How::Overwriting),
            ];
            commands.spawn(dialog(
                "The file has changed",
                &text,
                [keep_editing()].into_iter().chain(copy).chain(others),
            ));
        }
        Err(SaveError::Failed(why)) => {
            let answers = [keep_editing(), again("Try again", How::Carefully)].into_iter().chain(copy);
            commands.spawn(dialog("Not saved", &format!("{why}. Your work is still here."), answers));
        }
    }
}

/// Keeps the undo history of an editor that closes. Any unsaved work is saved as a copy, which the terminal reports.
fn save_on_close(
    closed: On<Remove, Editor>,
    mut editors: Query<(&mut Editor, &mut DraftAutosave)>,
    folder: Option<Res<LevelsFolder>>,
    store: Res<Store>,
    mut histories: ResMut<UndoHistories>,
) -> Result {
    let (mut editor, mut keeping) = editors.get_mut(closed.entity)?;
    if let Some(folder) = folder.filter(|_| editor.is_unsaved()) {
        let OpenLevel { file, draft, .. } = &mut editor.0;
        match file.save_copy(draft.level(), &folder) {
            Ok(()) => tell(&format_args!("Your unsaved work is in {}", file.path().display())),
            Err(_) => tell(&format_args!("Your unsaved work could not be saved:\n{}", ron_text(draft.level()))),
        }
    }
    keeping.write(&editor);
    store.note_playable(editor.file.saved());
    let OpenLevel { file, draft, .. } = &mut editor.0;
    let without_history = Draft::new(draft.level().clone());
    histories.put_aside(file, std::mem::replace(draft, without_history));
    Ok(())
}
