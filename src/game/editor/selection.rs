//! What is done with the selection: the clipboard, moving, mirroring and turning.
//!
//! With nothing selected, the cursor's tile is moved or cut, and the whole plan is copied, mirrored or turned.

use bevy::prelude::*;

use super::Editor;
use super::carrying::Carry;
use super::tools::{Pen, Tool};
use crate::design::reshape::{Area, cleared, cropped, replaced, twisted};
use crate::format::{Source, abridged, counted};
use crate::game::input::{Command, Commanded, CopyText, Paste, Typed};
use crate::game::profile::Store;
use crate::game::screen::Top;
use crate::game::signal::Signal;
use crate::game::ui::Notify;
use crate::game::ui::dialog::dialog;
use crate::game::ui::menu::MenuItem;
use crate::rules::{Level, Pos};

/// Of more levels on the clipboard, only so many are listed to choose from.
const MOST_LISTED: usize = 200;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read_key).add_observer(read_clipboard).add_observer(paste);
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

#[derive(Event, Clone, PartialEq)]
struct PasteLevel(Level);

/// The clipboard is read just as a file is. Where it holds several levels, the designer chooses.
fn read_clipboard(typed: On<Typed>, _: Top<&Editor>, mut commands: Commands) {
    let levels = Source::pasted(&typed.0).and_then(|source| {
        let levels: Vec<_> = source.levels().take(MOST_LISTED + 1).collect::<Result<_, _>>()?;
        if levels.is_empty() { Err(source.holds_no_levels()) } else { Ok(levels) }
    });
    match levels {
        Err(error) => commands.trigger(Notify(format!("The clipboard holds no plan: {}.", error.sentence()))),
        Ok(mut levels) if levels.len() == 1 => commands.trigger(PasteLevel(levels.remove(0).level)),
        Ok(levels) => {
            let text = match levels.len() {
                count @ ..=MOST_LISTED => format!("The clipboard holds {count} levels."),
                _ => format!("These are the first {MOST_LISTED} of the levels on the clipboard."),
            };
            let choices = levels.into_iter().take(MOST_LISTED).zip(1..).map(|(parsed, number): (_, usize)| {
                let Level { name, plan, .. } = &parsed.level;
                let label = format!("{number}. {} ({} × {})", abridged(name, 18), plan.width(), plan.height());
                MenuItem::new(label, PasteLevel(parsed.level))
            });
            commands.spawn(dialog("Paste which?", &text, Vec::from_iter(choices.chain([MenuItem::closing("Cancel")]))));
        }
    }
}

/// Over the whole plan, the pasted rows take its place.
fn paste(
    pasted: On<PasteLevel>,
    screen: Top<(&mut Pen, &mut Editor)>,
    copied: Option<Res<Copied>>,
    store: Res<Store>,
    mut commands: Commands,
) {
    let (mut pen, mut editor) = screen.into_inner();
    store.note_playable(&pasted.0);
    let piece =
        copied.as_ref().map(|copied| &copied.0).filter(|own| own.plan == pasted.0.plan).unwrap_or(&pasted.0).clone();
    match pen.selection() {
        Some(area) if area == Area::of(&editor.draft.level().plan) => {
            editor.alter(|level| *level = Level { keys: level.keys | piece.keys, ..replaced(level, &piece) });
            (pen.tool, pen.anchor, pen.cursor) = (Tool::Pen, None, Pos::default());
        }
        selected => commands.trigger(Carry::Pasted(piece.into(), selected.map_or(pen.cursor, |area| area.corner))),
    }
}
