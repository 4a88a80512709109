//! The editor's form for a level's name, author, tip, starting keys, hints, idea, solution, brief and loot.

use std::sync::Arc;

use bevy::prelude::*;

use super::Editor;
use super::level_form::{fields, filled_in};
use crate::editing::LevelFile;
use crate::game::frame::Frame;
use crate::game::input::{Command, Commanded};
use crate::game::screen::Top;
use crate::game::ui::form::Form;
use crate::rules::Level;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open).add_observer(close).add_systems(Update, follow_typing.in_set(Frame::Advance));
}

/// The open details form. Typing changes the draft at once, so that it is stored like any other unsaved work.
/// All the changes made in the form are undone as one step.
#[derive(Component)]
struct Details {
    editor: Entity,
    /// The level as it was when the form opened.
    before: Arc<Level>,
}

fn open(input: On<Commanded>, mut screen: Top<(Entity, &mut Editor)>, mut commands: Commands) {
    if input.command != Command::Details {
        return;
    }
    let (level, stem) = (screen.1.draft.level(), screen.1.file.path().file_stem().unwrap_or_default());
    let is_untitled = level.name == LevelFile::UNTITLED || *level.name == *stem;
    let details = Details { editor: screen.0, before: level.clone() };
    commands.spawn((details, Form::new("Details", fields(level)).selected(is_untitled)));
    screen.1.draft.begin();
}

impl Details {
    fn apply_to_draft(&self, form: &Form, editor: &mut Editor) {
        let level = filled_in(&self.before, &form.texts());
        if level != **editor.draft.level() {
            editor.draft.amend(level);
        }
    }
}

fn follow_typing(form: Single<(&Details, &Form), Changed<Form>>, mut editors: Query<&mut Editor>) -> Result {
    let (details, form) = *form;
    details.apply_to_draft(form, &mut *editors.get_mut(details.editor)?);
    Ok(())
}

/// However the form is closed, the draft keeps what was typed.
fn close(closed: On<Remove, Details>, forms: Query<(&Details, &Form)>, mut editors: Query<&mut Editor>) -> Result {
    let (details, form) = forms.get(closed.entity)?;
    let mut editor = editors.get_mut(details.editor)?;
    details.apply_to_draft(form, &mut editor);
    editor.draft.settle(true);
    Ok(())
}
