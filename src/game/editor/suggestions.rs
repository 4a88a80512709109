//! Steers the suggestions, and previews one. A suggestion's key shows the change, and a second press applies it.

use bevy::prelude::*;

use super::Editor;
use super::mode::Mode;
use super::report::DraftAnalysis;
use crate::design::{Aim, Steering, Suggestion};
use crate::editing::{Pen, Tool};
use crate::game::input::{Command, Commanded};
use crate::game::screen::{Active, Shown, Top};
use crate::game::ui::menu::turned;
use crate::rules::Level;

const HINTS: &[(Command, &str)] = &[(Command::Confirm, "make this change"), (Command::Back, "leave it")];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(preview_by_key).add_observer(steer_by_key);
}

#[derive(Component)]
pub(super) struct Preview {
    pub number: usize,
    pub suggestion: Suggestion,
}

fn steer_by_key(input: On<Commanded>, screen: Top<(&mut DraftAnalysis, &Pen, &Editor)>) {
    let (mut analysis, pen, editor) = screen.into_inner();
    match input.command {
        Command::Aim => analysis.steer(|steering| steering.aim = turned(&Aim::ALL, steering.aim, !input.modified)),
        Command::Pin => analysis.steer(|Steering { pins, .. }| {
            let places = if pen.tool == Tool::Select { pen.covered(&editor.draft) } else { vec![pen.cursor] };
            let were_pinned = pins.contains(&pen.cursor);
            pins.retain(|pin| !places.contains(pin));
            pins.extend(places.into_iter().filter(|_| !were_pinned));
        }),
        _ => {}
    }
}

fn preview_by_key(
    input: On<Commanded>,
    screen: Shown<(&mut Editor, &mut DraftAnalysis, &mut Pen, Has<Active>)>,
    preview: Query<(Entity, &Preview), With<Active>>,
    mut commands: Commands,
) {
    let ((mut editor, mut analysis, mut pen, is_on_top), preview) = (screen.into_inner(), preview.single().ok());
    match (input.command, preview) {
        (command, Some((_, shown))) if [Command::Confirm, Command::Suggestion(shown.number)].contains(&command) => {
            editor.draft.replace(Level::clone(&shown.suggestion.level));
            analysis.follow(&shown.suggestion);
            pen.refit(&editor.draft);
        }
        (Command::Suggestion(number), _) if is_on_top || preview.is_some() => {
            let Some(suggestion) = analysis.suggestions_for(editor.draft.level()).get(number).cloned() else { return };
            let status = format!("Suggested: {} · {}", suggestion.words, suggestion.summary());
            commands.spawn((Preview { number, suggestion }, Mode { status, hints: HINTS, click: Command::Back }));
        }
        (Command::Back | Command::Undo, _) => {}
        _ => return,
    }
    if let Some((screen, _)) = preview {
        commands.entity(screen).despawn();
    }
}
