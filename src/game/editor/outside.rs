//! Notices when something else changes the editor's file.

use std::path::PathBuf;

use bevy::prelude::*;

use super::Editor;
use super::tools::Pen;
use crate::design::{LevelFile, Outside};
use crate::game::frame::{Frame, Pace};
use crate::game::level::WakeWindow;
use crate::game::screen::Top;
use crate::game::ui::Notify;
use crate::play::Watch;
use crate::rules::Level;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Editor, Watched>();
    app.add_observer(reload).add_systems(Update, watch.in_set(Frame::Advance));
}

#[derive(Component, Default)]
struct Watched(Option<(PathBuf, Watch)>);

/// Loads the file's version in place of the draft, undoably.
#[derive(Event, Clone, PartialEq)]
pub(super) struct Reload;

impl Editor {
    /// Takes in any change to the file that leaves this level as it was, such as to comments or to other levels.
    /// Returns the change that is left for the designer to decide on.
    pub(super) fn catch_up(&mut self) -> Outside {
        if !self.file.exists() {
            return Outside::Untouched;
        }
        match self.file.outside() {
            Outside::Changed(file) if self.file.has_same_level(&file) => {
                self.file.become_reading(file, &mut self.draft);
                Outside::Untouched
            }
            outside => outside,
        }
    }

    fn adopt(&mut self, file: LevelFile, pen: &mut Pen) {
        self.file.become_reading(file, &mut self.draft);
        self.draft.replace(Level::clone(self.file.saved()));
        self.is_file_ahead = false;
        pen.refit(&self.draft);
    }
}

/// With nothing unsaved, the draft follows its file.
fn watch(
    screen: Top<(&mut Editor, &mut Pen, &mut Watched)>,
    wake: Res<WakeWindow>,
    mut pace: ResMut<Pace>,
    mut commands: Commands,
) {
    let (mut editor, mut pen, mut watched) = screen.into_inner();
    let path = editor.file.path();
    watched.0.take_if(|(old, _)| old != path);
    if !editor.file.exists()
        || watched.0.get_or_insert_with(|| (path.into(), Watch::new(path.into(), wake.0.clone()))).1.latest().is_none()
    {
        return;
    }
    *pace = Pace::Moving;
    match editor.catch_up() {
        Outside::Untouched => editor.is_file_ahead = false,
        Outside::Changed(file) if !editor.is_unsaved() => {
            editor.adopt(file, &mut pen);
            commands
                .trigger(Notify("The file has changed, and this is its new version. Undo brings back the old.".into()));
        }
        Outside::Changed(_) | Outside::Unreadable => editor.is_file_ahead = true,
    }
}

fn reload(_: On<Reload>, screen: Top<(&mut Editor, &mut Pen)>, mut commands: Commands) {
    let (mut editor, mut pen) = screen.into_inner();
    match editor.file.reopened() {
        Ok(file) => editor.adopt(file, &mut pen),
        Err(error) => commands.trigger(Notify(error.summary())),
    }
}
