//! What is done with the selection: the clipboard, moving, mirroring and turning.
//!
//! With nothing selected, the cursor's tile is moved or cut, and the whole plan is copied, mirrored or turned.

use bevy::prelude::*;

use super::Editor;
use super::carrying::Carry;
use super::tools::{Pen, Tool};
use crate::design::reshape::{Area, cleared, cropped, twisted};
use crate::format::{counted, pasted_level};
use crate::game::input::{Command, Commanded, CopyText, Paste, Typed};
use crate::game::screen::Top;
use crate::game::signal::Signal;
use crate::game::ui::Notify;
use crate::rules::{Level, Pos};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read_key).add_observer(paste);
}

/// What was last copied. Unlike its rows it has props.
#[derive(Resource)]
struct Copied(Level);

fn read_key(input: On<Commanded>, screen: Top<(&mut Pen, &mut Editor)>, mut commands: Commands) {
    let (mut pen, mut editor) = screen.into_inner();
    let (level, selected) = (editor.draft.level().clone(), pen.selection());
    let (whole, here) = (Area::of(&level.plan), Area::between(pen.cursor, pen.cursor));
    match (input.command, selected) {
        (Command::SelectAll, _) => pen.select(whole),
        (Command::Grab, _) => commands.trigger(Carry::Lift(selected.unwrap_or(here))),
        (Command::Twist(_), Some(area)) => {
            commands.trigger(Carry::Lift(area));
            Signal::from(input.command).trigger(&mut commands);
        }
        (Command::Twist(twist), None) => {
            editor.draft.replace(twisted(&level, twist));
            pen.refit(&editor.draft);
        }
        (Command::Copy | Command::Cut, _) => {
            let area = selected.unwrap_or(if input.command == Command::Cut { here } else { whole });
            let piece = cropped(&level, area);
            let news = (input.command == Command::Copy).then(|| format!("Copied {}.", counted(area.height, "row")));
            commands.trigger(CopyText { text: piece.plan.lines().map(|row| row + "\n").collect(), news });
            commands.insert_resource(Copied(piece));
            if input.command == Command::Cut {
                editor.draft.replace(cleared(&level, area));
            }
            (pen.tool, pen.anchor) = (Tool::Pen, None);
        }
        (Command::Paste, _) => commands.trigger(Paste),
        _ => {}
    }
}

/// Over the whole plan, the pasted rows take its place.
fn paste(typed: On<Typed>, screen: Top<(&mut Pen, &mut Editor)>, copied: Option<Res<Copied>>, mut commands: Commands) {
    let (mut pen, mut editor) = screen.into_inner();
    let piece = match pasted_level(&typed.0) {
        Ok(piece) => copied.map(|copied| copied.0.clone()).filter(|own| own.plan == piece.plan).unwrap_or(piece),
        Err(error) => return commands.trigger(Notify(format!("The clipboard holds no plan: {}.", error.sentence()))),
    };
    match pen.selection() {
        Some(area) if area == Area::of(&editor.draft.level().plan) => {
            editor.alter(|level| {
                (level.plan, level.scenery, level.keys) = (piece.plan, piece.scenery, level.keys | piece.keys)
            });
            (pen.tool, pen.anchor, pen.cursor) = (Tool::Pen, None, Pos::default());
        }
        selected => commands.trigger(Carry::Pasted(piece.into(), selected.map_or(pen.cursor, |area| area.corner))),
    }
}
