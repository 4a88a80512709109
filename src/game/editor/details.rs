//! The form for a level's words and its starting keys.

use bevy::prelude::*;

use super::Editor;
use crate::design::LevelFile;
use crate::game::input::{Command, Commanded};
use crate::game::screen::Top;
use crate::game::ui::form::{Field, Form};
use crate::rules::Letter;

/// Any more that the level has are kept as they are.
const MOST_HINTS: usize = 20;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open).add_observer(hand_in);
}

/// Of this editor's draft.
#[derive(Component)]
struct Details(Entity);

fn open(input: On<Commanded>, screen: Top<(Entity, &Editor)>, mut commands: Commands) {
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
    let last = [Field::new("Idea, shown after par", &level.idea), Field::new("Solution", &level.solution)];
    let fields = first.into_iter().chain((0..(level.hints.len() + 1).clamp(2, MOST_HINTS)).map(hint)).chain(last);
    let is_untitled = level.name == LevelFile::UNTITLED || *level.name == *stem;
    commands.spawn((Details(screen.0), Form::new("Details", fields).selected(is_untitled)));
}

/// However the form is closed, the draft gets what was typed.
fn hand_in(closed: On<Remove, Details>, forms: Query<(&Details, &Form)>, mut editors: Query<&mut Editor>) -> Result {
    let (Details(editor), form) = forms.get(closed.entity)?;
    let [name, author, tip, keys, hints @ .., idea, solution] = &form.texts()[..] else { return Ok(()) };
    editors.get_mut(*editor)?.alter(|level| {
        if !name.trim().is_empty() {
            level.name.clone_from(name);
        }
        (level.author, level.tip, level.idea, level.solution) = [author, tip, idea, solution].map(String::clone).into();
        level.keys = keys.chars().filter_map(Letter::new).collect();
        let shown = ..level.hints.len().min(MOST_HINTS);
        level.hints.splice(shown, hints.iter().filter(|hint| !hint.trim().is_empty()).cloned());
    });
    Ok(())
}
