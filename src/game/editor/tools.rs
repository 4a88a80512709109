//! The editor's drawing tools, by keyboard and by mouse: the pen, lines, rectangles, fills, selecting and resizing.

use bevy::prelude::*;

use super::Editor;
use super::carrying::{Carry, carry};
use super::menu::open_menu;
use crate::editing::reshape::Area;
use crate::editing::{Pen, SizeLimit, Tool};
use crate::game::cue::Cue;
use crate::game::input::{BoardPointer, Command, Commanded, TileTyped};
use crate::game::screen::Top;
use crate::game::signal::{Call, Signal, calling_with};
use crate::game::ui::Notify;
use crate::rules::{Letter, Pos, Tile};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(draw_by_key).add_observer(type_tile).add_observer(point);
}

/// What a button in the legend chooses: a tool, a tile to draw with, or another letter for keys and doors.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum LegendChoice {
    Tool(Tool),
    Brush(Tile),
    NextLetter { up: bool },
}

impl From<LegendChoice> for Signal {
    fn from(choice: LegendChoice) -> Self {
        calling_with(take, choice)
    }
}

fn draw_by_key(input: On<Commanded>, screen: Top<(&mut Pen, &mut Editor)>, mut commands: Commands) {
    let (pen, editor) = screen.into_inner();
    let (pen, draft) = (pen.into_inner(), &mut editor.into_inner().draft);
    let is_painting = matches!(input.command, Command::Move(_)) && input.modified && pen.tool == Tool::Pen;
    pen.is_stroking &= is_painting;
    match input.command {
        Command::Move(way) if is_painting => pen.stroke(pen.cursor + way, pen.brush, draft),
        Command::Move(way) => pen.put_cursor(pen.cursor + way, draft),
        Command::Confirm => match pen.selection() {
            Some(area) => commands.call_with(carry, Carry::Lift(area)),
            None => pen.type_tile(pen.brush, draft),
        },
        Command::Erase => pen.type_tile(Tile::Floor, draft),
        Command::Line => (pen.tool, pen.anchor) = (Tool::Line, Some(pen.cursor)),
        Command::Rectangle => (pen.tool, pen.anchor) = (Tool::Rectangle, Some(pen.cursor)),
        Command::Fill => (pen.tool, pen.anchor) = (Tool::Fill, None),
        Command::Grow(edge) => tell_of_limit(pen.resize_at(edge, true, draft), &mut commands),
        Command::Shrink(edge) => tell_of_limit(pen.resize_at(edge, false, draft), &mut commands),
        Command::Insert { row } => tell_of_limit(pen.resize(pen.line(row), true, draft), &mut commands),
        Command::Delete { row } => tell_of_limit(pen.resize(pen.line(row), false, draft), &mut commands),
        Command::Select => (pen.tool, pen.anchor) = (Tool::Select, Some(pen.cursor)),
        Command::PickUp => pen.take_brush(draft.level().plan.tile(pen.cursor)),
        Command::Undo if draft.undo() => pen.refit(draft),
        Command::Redo if draft.redo() => pen.refit(draft),
        Command::Back if pen.tool != Tool::Pen => (pen.tool, pen.anchor) = (Tool::Pen, None),
        Command::Back => commands.call(open_menu),
        _ => {}
    }
}

fn tell_of_limit(resized: Result<(), SizeLimit>, commands: &mut Commands) {
    if let Err(limit) = resized {
        commands.notify(limit.to_string());
    }
}

fn type_tile(tile: On<TileTyped>, screen: Top<(&mut Pen, &mut Editor)>, mut cues: MessageWriter<Cue>) {
    let (mut pen, mut editor) = screen.into_inner();
    pen.type_tile(tile.0, &mut editor.draft);
    cues.write(Cue::Tick);
}

fn point(pointer: On<BoardPointer<Pos>>, screen: Top<(&mut Pen, &mut Editor)>, mut commands: Commands) {
    let (mut pen, editor) = screen.into_inner();
    let draft = &mut editor.into_inner().draft;
    match (*pointer, pen.dragging, pen.tool) {
        (BoardPointer::Down { at, secondary }, _, tool) if draft.level().plan.is_inside(at) => {
            let tile = if secondary { Tile::Floor } else { pen.brush };
            let is_thing = tool == Tool::Pen && !matches!(draft.level().plan.tile(at), Tile::Floor | Tile::Wall);
            let lifted = pen.selection().filter(|area| area.contains(at)).or(is_thing.then(|| Area::between(at, at)));
            (pen.cursor, pen.dragging, pen.is_stroking) = (at, Some(tile), false);
            match (lifted.filter(|_| !secondary), tool) {
                (Some(area), _) => commands.call_with(carry, Carry::Lift(area)),
                (_, Tool::Pen) => pen.stroke(at, tile, draft),
                (_, Tool::Fill) => pen.apply(tile, draft),
                (_, Tool::Line | Tool::Rectangle | Tool::Select) => pen.anchor = Some(at),
            }
        }
        (BoardPointer::Down { at, secondary }, ..) => {
            if let Some(inward) = draft.level().plan.inward(at) {
                tell_of_limit(pen.resize_at(inward.opposite(), !secondary, draft), &mut commands);
            }
        }
        (BoardPointer::Dragged(to), Some(tile), Tool::Pen) => pen.stroke(to, tile, draft),
        (BoardPointer::Dragged(to), Some(_), Tool::Line | Tool::Rectangle | Tool::Select) => pen.put_cursor(to, draft),
        (BoardPointer::Up, Some(tile), _) => {
            (pen.dragging, pen.is_stroking) = (None, false);
            if pen.anchor.is_some() && pen.tool != Tool::Select {
                pen.apply(tile, draft);
            }
        }
        _ => {}
    }
}

fn take(In(choice): In<LegendChoice>, mut pen: Top<&mut Pen>) {
    match choice {
        LegendChoice::Tool(tool) => (pen.tool, pen.anchor) = (tool, None),
        LegendChoice::Brush(tile) => pen.take_brush(tile),
        LegendChoice::NextLetter { up } => {
            let steps = pen.letter.index() + if up { 1 } else { Letter::COUNT - 1 };
            let letter = Letter::all().cycle().nth(steps).unwrap_or(pen.letter);
            let is_door = matches!(pen.brush, Tile::Door(_));
            pen.take_brush(if is_door { Tile::Door(letter) } else { Tile::Key(letter) });
        }
    }
}
