//! Previews a suggested change to the level. A suggestion's key shows the change, and a second press applies it.

use bevy::prelude::*;

use super::Editor;
use super::mode::Mode;
use super::report::DraftAnalysis;
use crate::design::Suggestion;
use crate::game::input::{Command, Commanded};
use crate::game::screen::{Active, Shown};
use crate::rules::Level;

const HINTS: &[(Command, &str)] = &[(Command::Confirm, "make this change"), (Command::Back, "leave it")];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(preview_by_key);
}

#[derive(Component)]
pub(super) struct Preview {
    pub number: usize,
    pub suggestion: Suggestion,
}

fn preview_by_key(
    input: On<Commanded>,
    screen: Shown<(&mut Editor, &DraftAnalysis, Has<Active>)>,
    preview: Query<(Entity, &Preview), With<Active>>,
    mut commands: Commands,
) {
    let ((mut editor, analysis, is_on_top), preview) = (screen.into_inner(), preview.single().ok());
    match (input.command, preview) {
        (command, Some((_, shown))) if [Command::Confirm, Command::Suggestion(shown.number)].contains(&command) => {
            editor.draft.replace(Level::clone(&shown.suggestion.level));
        }
        (Command::Suggestion(number), _) if is_on_top || preview.is_some() => {
            let Some(suggestion) = analysis.suggestions_for(editor.draft.level()).get(number).cloned() else { return };
            let status = format!("Suggested: {} · {}", suggestion.words, suggestion.report.headline());
            commands.spawn((Preview { number, suggestion }, Mode { status, hints: HINTS, click: Command::Back }));
        }
        (Command::Back | Command::Undo, _) => {}
        _ => return,
    }
    if let Some((screen, _)) = preview {
        commands.entity(screen).despawn();
    }
}
