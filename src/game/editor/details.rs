//! The editor's form for a level's name, author, tip, starting keys, hints, idea, solution, brief and loot.

use std::sync::Arc;

use bevy::prelude::*;

use super::Editor;
use crate::editing::LevelFile;
use crate::game::frame::Frame;
use crate::game::input::{Command, Commanded};
use crate::game::screen::Top;
use crate::game::ui::form::{Field, Form};
use crate::rules::{Letter, Level};

/// How many hints the form shows. Any further hints in the level are kept unchanged.
const MOST_HINTS: usize = 20;
/// The same for lines of loot.
const MOST_LOOT: usize = 40;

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
    let new_key = |letter, held: &[char]| Letter::new(letter).map(Letter::key).filter(|key| !held.contains(key));
    let hint = |index: usize| {
        let label = if index == 0 { "Hint 1, the vaguest".into() } else { format!("Hint {}", index + 1) };
        Field::new(label, level.hints.get(index).map_or("", String::as_str))
    };
    let first = [
        Field::new("Name", &level.name),
        Field::new("Author", &level.author),
        Field::new("Tip: a rule, shown while playing", &level.tip),
        Field::new("Keys held at the start", &level.keys.to_string()).filtered(new_key),
    ];
    let last = [
        Field::new("Idea, shown after par", &level.idea),
        Field::new("Solution", &level.solution),
        Field::new("Brief: why we are here", &level.brief),
    ];
    let labels = level.plan.document_places().map(|pos| format!("Loot: the document at {pos}"));
    let labels = labels.chain(level.spare_loot().iter().map(|_| "Loot that has no document".into()));
    let lines = level.loot.iter().map(String::as_str).chain(std::iter::repeat(""));
    let loot = labels.zip(lines).take(MOST_LOOT).map(|(label, line)| Field::new(label, line));
    let fields = first.into_iter().chain((0..hint_fields(level)).map(hint)).chain(last).chain(loot);
    let is_untitled = level.name == LevelFile::UNTITLED || *level.name == *stem;
    let details = Details { editor: screen.0, before: level.clone() };
    commands.spawn((details, Form::new("Details", fields).selected(is_untitled)));
    screen.1.draft.begin();
}

fn hint_fields(level: &Level) -> usize {
    (level.hints.len() + 1).clamp(2, MOST_HINTS)
}

impl Details {
    fn apply_to_draft(&self, form: &Form, editor: &mut Editor) {
        let texts = form.texts();
        let [name, author, tip, keys, rest @ ..] = &texts[..] else { return };
        let (hints, [idea, solution, brief, loot @ ..]) = rest.split_at(hint_fields(&self.before)) else { return };
        let mut level = Level::clone(&self.before);
        if !name.trim().is_empty() {
            level.name.clone_from(name);
        }
        (level.author, level.tip, level.idea, level.solution) = [author, tip, idea, solution].map(String::clone).into();
        level.keys = keys.chars().filter_map(Letter::new).collect();
        let shown = ..level.hints.len().min(MOST_HINTS);
        level.hints.splice(shown, hints.iter().filter(|hint| !hint.trim().is_empty()).cloned());
        level.brief.clone_from(brief);
        level.loot.splice(..level.loot.len().min(MOST_LOOT), loot.iter().cloned());
        while level.loot.pop_if(|line| line.is_empty()).is_some() {}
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
