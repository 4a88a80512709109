//! The editor's commands on the selection: copy, cut, paste, move, mirror and rotate.
//!
//! With nothing selected, the cursor's tile is moved or cut, and the whole plan is copied, mirrored or rotated.

use bevy::prelude::*;

use super::Editor;
use super::carrying::{Carry, carry};
use crate::editing::reshape::{Area, cleared, cropped, replaced, twisted};
use crate::editing::{Pen, Tool};
use crate::format::{Source, abridged, counted};
use crate::game::input::{Command, Commanded, CopyText, Typed, copy, paste};
use crate::game::profile::Store;
use crate::game::screen::Top;
use crate::game::signal::{Call, Signal, calling_with};
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::rules::{Level, Pos};

/// How many of the levels on the clipboard are listed to choose from.
const MOST_LISTED: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(select_by_key).add_observer(read_clipboard);
}

/// The piece that was last copied. It is kept because the clipboard holds only its rows of tiles, without its props.
#[derive(Resource)]
struct Copied(Level);

fn select_by_key(input: On<Commanded>, screen: Top<(&mut Pen, &mut Editor)>, mut commands: Commands) {
    let (mut pen, mut editor) = screen.into_inner();
    let (level, selected) = (editor.draft.level().clone(), pen.selection());
    let (whole, here) = (Area::of(&level.plan), Area::between(pen.cursor, pen.cursor));
    match (input.command, selected) {
        (Command::SelectAll, _) => pen.select(whole),
        (Command::Grab, _) => commands.call_with(carry, Carry::Lift(selected.unwrap_or(here))),
        (Command::Twist(_), Some(area)) => {
            commands.call_with(carry, Carry::Lift(area));
            Signal::from(input.command).send(&mut commands);
        }
        (Command::Twist(twist), None) => {
            editor.draft.replace(twisted(&level, twist));
            pen.refit(&editor.draft);
        }
        (Command::Copy | Command::Cut, _) => {
            let area = selected.unwrap_or(if input.command == Command::Cut { here } else { whole });
            let piece = cropped(&level, area);
            let news = (input.command == Command::Copy).then(|| format!("Copied {}.", counted(area.height, "row")));
            commands.call_with(copy, CopyText { text: piece.plan.lines().map(|row| row + "\n").collect(), news });
            commands.insert_resource(Copied(piece));
            if input.command == Command::Cut {
                editor.draft.replace(cleared(&level, area));
            }
            (pen.tool, pen.anchor) = (Tool::Pen, None);
        }
        (Command::Paste, _) => commands.call(paste),
        _ => {}
    }
}

/// The clipboard is read just as a file is. Where it holds several levels, the designer chooses.
fn read_clipboard(typed: On<Typed>, _: Top<&Editor>, mut commands: Commands) {
    let levels = Source::pasted(&typed.0).and_then(|source| {
        let levels: Vec<_> = source.levels().take(MOST_LISTED + 1).collect::<Result<_, _>>()?;
        if levels.is_empty() { Err(source.holds_no_levels()) } else { Ok(levels) }
    });
    match levels {
        Err(error) => commands.notify(format!("The clipboard holds no plan: {}.", error.sentence())),
        Ok(mut levels) if levels.len() == 1 => commands.call_with(paste_level, levels.remove(0).level),
        Ok(levels) => {
            let text = match levels.len() {
                count @ ..=MOST_LISTED => format!("The clipboard holds {count} levels."),
                _ => format!("These are the first {MOST_LISTED} of the levels on the clipboard."),
            };
            let choices = levels.into_iter().take(MOST_LISTED).zip(1..).map(|(parsed, number): (_, usize)| {
                let Level { name, plan, .. } = &parsed.level;
                let label = format!("{number}. {} ({} × {})", abridged(name, 18), plan.width(), plan.height());
                MenuItem::new(label, calling_with(paste_level, parsed.level))
            });
            commands.spawn(dialog("Paste which?", &text, Vec::from_iter(choices.chain([MenuItem::closing("Cancel")]))));
        }
    }
}

/// Starts carrying the pasted piece. If the whole plan is selected, the piece replaces the plan instead.
fn paste_level(
    In(pasted): In<Level>,
    screen: Top<(&mut Pen, &mut Editor)>,
    copied: Option<Res<Copied>>,
    store: Res<Store>,
    mut commands: Commands,
) {
    let (mut pen, mut editor) = screen.into_inner();
    store.note_playable(&pasted);
    let piece =
        copied.as_ref().map(|copied| &copied.0).filter(|own| own.plan == pasted.plan).unwrap_or(&pasted).clone();
    match pen.selection() {
        Some(area) if area == Area::of(&editor.draft.level().plan) => {
            editor.alter(|level| *level = Level { keys: level.keys | piece.keys, ..replaced(level, &piece) });
            (pen.tool, pen.anchor, pen.cursor) = (Tool::Pen, None, Pos::default());
        }
        selected => {
            commands.call_with(carry, Carry::Pasted(piece.into(), selected.map_or(pen.cursor, |area| area.corner)))
        }
    }
}
