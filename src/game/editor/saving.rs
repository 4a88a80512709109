//! Saving and leaving, with a question wherever work could be lost.

use std::sync::Arc;

use bevy::prelude::*;

use super::drafts::Keeping;
use super::files::Download;
use super::outside::Reload;
use super::tools::Pen;
use super::{Editor, UndoHistories};
use crate::design::{Draft, SaveError};
use crate::format::ron_text;
use crate::game::input::{Command, Commanded};
use crate::game::menus::settings::OpenSettings;
use crate::game::profile::{LevelsFolder, Store};
use crate::game::screen::{CloseRequested, Top, Unwind};
use crate::game::signal::Signal;
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::host::{IS_BROWSER, tell};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read_key).add_observer(open_menu).add_observer(save);
    app.add_observer(consider_closing)
        .add_observer(once_saved)
        .add_observer(close)
        .add_observer(discard)
        .add_observer(put_away);
}

#[derive(Event)]
pub(super) struct OpenMenu;

/// Triggers an event once the work is saved or given up.
#[derive(Event, Clone, PartialEq)]
pub(super) struct OnceSaved(pub Signal);

/// Closes the editor, and then triggers an event if it has one.
#[derive(Event, Clone, PartialEq)]
pub(super) struct Close(pub Option<Signal>);

#[derive(Event, Clone, PartialEq)]
struct Save {
    how: How,
    then: Option<Signal>,
}

#[derive(Clone, Copy, PartialEq)]
enum How {
    Carefully,
    Overwriting,
    AsCopy,
}

#[derive(Event, Clone, PartialEq)]
struct Discard(Signal);

const SAVE: Save = Save { how: How::Carefully, then: None };

impl Editor {
    pub(super) fn is_unsaved(&self) -> bool {
        self.draft.level() != self.file.saved()
    }
}

pub(super) fn keep_editing() -> MenuItem {
    MenuItem::closing("Keep editing")
}

fn read_key(input: On<Commanded>, _: Top<&Editor>, mut commands: Commands) {
    if input.command == Command::Save {
        commands.trigger(SAVE);
    }
}

fn open_menu(_: On<OpenMenu>, editor: Top<&Editor>, mut commands: Commands) {
    let answers = [
        keep_editing(),
        MenuItem::new("Save", SAVE),
        MenuItem::new("Save as", Command::SaveAs),
        MenuItem::new("New", Command::New),
        MenuItem::new("Open", Command::Open),
        MenuItem::new("Pack", Command::Pack),
        MenuItem::new("Share…", Command::Share),
        MenuItem::new("Settings and keys", OpenSettings),
        MenuItem::new("Leave the editor", leave(None)),
        if IS_BROWSER { MenuItem::new("Download", Download) } else { MenuItem::new("Quit", Unwind::Quit) },
    ];
    commands.spawn(dialog("Editor", &editor.file.path().display().to_string(), answers));
}

/// On the way to the title, unsaved work simply stays open beneath what comes next.
fn consider_closing(request: On<CloseRequested>, editor: Top<&Editor>, mut commands: Commands) {
    match request.0 {
        Unwind::One => commands.trigger(leave(None)),
        Unwind::ToTitle if editor.is_unsaved() => {}
        goal => commands.trigger(leave(Some(goal.into()))),
    }
}

fn leave(then: Option<Signal>) -> OnceSaved {
    OnceSaved(Close(then).into())
}

fn once_saved(wish: On<OnceSaved>, mut editor: Top<&mut Editor>, mut commands: Commands) {
    editor.catch_up();
    if !editor.is_unsaved() {
        return wish.0.trigger(&mut commands);
    }
    let answers = [
        keep_editing(),
        MenuItem::new("Save and go on", Save { then: Some(wish.0.clone()), ..SAVE }),
        MenuItem::new("Go on without saving", Discard(wish.0.clone())),
    ];
    let text = format!("Your changes are not in {} yet.", editor.file.path().display());
    commands.spawn(dialog("Save before you go?", &text, answers));
}

fn close(close: On<Close>, screen: Top<(Entity, &Editor)>, mut commands: Commands) {
    commands.entity(screen.0).despawn();
    close.0.iter().for_each(|then| then.trigger(&mut commands));
}

fn discard(discard: On<Discard>, screen: Top<(&mut Editor, &mut Pen)>, mut commands: Commands) {
    let (mut editor, mut pen) = screen.into_inner();
    let saved = Arc::unwrap_or_clone(editor.file.saved().clone());
    editor.draft.replace(saved);
    pen.refit(&editor.draft);
    discard.0.trigger(&mut commands);
}

fn save(save: On<Save>, mut editor: Top<&mut Editor>, folder: Option<Res<LevelsFolder>>, mut commands: Commands) {
    editor.catch_up();
    let Editor { file, draft, is_file_ahead } = &mut **editor;
    // The heading shows a plain save. A notice is for where a new file has gone.
    let is_news = save.how == How::AsCopy || !file.exists() || file.is_received();
    let saved = match folder.as_ref().filter(|_| save.how == How::AsCopy) {
        Some(folder) => file.save_copy(draft.level(), folder),
        None => file.save(draft.level(), save.how == How::Overwriting),
    };
    let again = |label, how| MenuItem::new(label, Save { how, then: save.then.clone() });
    let copy = folder.map(|_| again("Save a copy with your levels", How::AsCopy));
    match saved {
        Ok(()) => {
            if is_news {
                commands.trigger(Notify(format!("Saved {}", file.path().display())));
            }
            *is_file_ahead = false;
            save.then.iter().for_each(|then| then.trigger(&mut commands));
        }
        Err(SaveError::ChangedOnDisk) => {
            let text = format!("Something else has written to {} since you opened it.", file.path().display());
            let others = [
                MenuItem::new("Load that version (undoable)", Reload),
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

/// An editor that is closed without being asked keeps unsaved work as a copy, and says where on the terminal.
fn put_away(
    closed: On<Remove, Editor>,
    mut editors: Query<(&mut Editor, &mut Keeping)>,
    folder: Option<Res<LevelsFolder>>,
    store: Res<Store>,
    mut histories: ResMut<UndoHistories>,
) -> Result {
    let (mut editor, mut keeping) = editors.get_mut(closed.entity)?;
    if let Some(folder) = folder.filter(|_| editor.is_unsaved()) {
        let Editor { file, draft, .. } = &mut *editor;
        match file.save_copy(draft.level(), &folder) {
            Ok(()) => tell(&format_args!("Your unsaved work is in {}", file.path().display())),
            Err(_) => tell(&format_args!("Your unsaved work could not be saved:\n{}", ron_text(draft.level()))),
        }
    }
    keeping.write(&editor);
    store.note_playable(editor.file.saved());
    let Editor { file, draft, .. } = &mut *editor;
    let without_history = Draft::new(draft.level().clone());
    histories.put_aside(file, std::mem::replace(draft, without_history));
    Ok(())
}
