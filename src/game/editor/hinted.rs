//! Marks a plan as hinted wherever it is played, once the editor has shown a route for it.
//!
//! `staging` notes each route that it draws. This file notes each plan that could be played outside the editor.

use std::sync::Arc;

use bevy::prelude::*;

use super::Editor;
use crate::game::frame::Frame;
use crate::game::input::{Command, Commanded};
use crate::game::profile::Store;
use crate::game::screen::Top;
use crate::rules::Level;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(note_copied_level).add_systems(Update, note_saved_level.in_set(Frame::Advance));
}

fn note_saved_level(editor: Top<&Editor>, store: Res<Store>, mut noted: Local<Option<Arc<Level>>>) {
    let saved = editor.file.saved();
    if !noted.as_ref().is_some_and(|noted| Arc::ptr_eq(noted, saved)) {
        store.note_playable(noted.insert(saved.clone()));
    }
}

fn note_copied_level(input: On<Commanded>, editor: Top<&Editor>, store: Res<Store>) {
    if matches!(input.command, Command::Copy | Command::CopyLink | Command::Share) {
        store.note_playable(editor.draft.level());
    }
}
