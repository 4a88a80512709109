//! Notices when another program changes the file that is open in the editor.

use std::path::PathBuf;

use bevy::prelude::*;

use super::Editor;
use crate::editing::{DiskChange, Pen};
use crate::game::frame::{Frame, FrameDemand};
use crate::game::level::WakeWindow;
use crate::game::screen::Top;
use crate::game::ui::Notify;
use crate::play::Watch;

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Editor, Watched>();
    app.add_systems(Update, watch.in_set(Frame::Advance));
}

#[derive(Component, Default)]
struct Watched(Option<(PathBuf, Watch)>);

/// Watches the file. A change is loaded if the draft has no unsaved work, and otherwise is flagged in the heading.
fn watch(
    screen: Top<(&mut Editor, &mut Pen, &mut Watched)>,
    wake: Res<WakeWindow>,
    mut demand: ResMut<FrameDemand>,
    mut commands: Commands,
) {
    let (mut editor, mut pen, mut watched) = screen.into_inner();
    let path = editor.file.path();
    watched.0.take_if(|(old, _)| old != path);
    if !editor.file.exists()
        || watched
            .0
            .get_or_insert_with(|| (path.into(), Watch::new(path.into(), None, wake.0.clone())))
            .1
            .latest()
            .is_none()
    {
        return;
    }
    *demand = FrameDemand::Moving;
    match editor.catch_up() {
        DiskChange::Untouched => editor.is_file_ahead = false,
        DiskChange::Changed(file) if !editor.is_unsaved() => {
            editor.adopt(file);
            pen.refit(&editor.draft);
            commands.notify("The file has changed, and this is its new version. Undo brings back the old.");
        }
        DiskChange::Changed(_) | DiskChange::Unreadable => editor.is_file_ahead = true,
    }
}

/// Loads the file's version in place of the draft, as a step that can be undone.
pub(super) fn reload(screen: Top<(&mut Editor, &mut Pen)>, mut commands: Commands) {
    let (mut editor, mut pen) = screen.into_inner();
    match editor.file.reopened() {
        Ok(file) => {
            editor.adopt(file);
            pen.refit(&editor.draft);
        }
        Err(error) => commands.notify(error.summary()),
    }
}
