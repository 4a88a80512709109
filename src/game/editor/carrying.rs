//! Moves a lifted or pasted piece of the plan. The draft changes with every move, so its report stays up to date.

use bevy::prelude::*;

use super::Editor;
use super::mode::Mode;
use crate::editing::reshape::{Area, Twist, cleared, cropped, stamped, twisted};
use crate::editing::{Pen, Tool};
use crate::game::input::{BoardPointer, Command, Commanded, Mouse};
use crate::game::screen::{Shown, Top};
use crate::rules::{Direction, Level, Pos};

const HINTS: &[(Command, &str)] = &[
    (Command::Move(Direction::Up), "move"),
    (Command::Twist(Twist::LeftToRight), "mirror"),
    (Command::Twist(Twist::TopToBottom), "upside down"),
    (Command::Twist(Twist::Clockwise), "rotate"),
    (Command::Confirm, "put down"),
    (Command::Back, "cancel"),
];

pub(super) fn plugin(app: &mut App) {
    app.add_observer(move_by_key).add_observer(point).add_observer(end);
}

pub(super) enum Carry {
    Lift(Area),
    Pasted(Box<Level>, Pos),
}

#[derive(Component)]
pub(super) struct Carried {
    editor: Entity,
    /// The level without the piece.
    ground: Level,
    piece: Level,
    pub area: Area,
    has_moved: bool,
    is_kept: bool,
}

impl Carried {
    /// Lays the piece on the draft at `corner`, or as near as it fits, and moves the cursor by the same amount.
    fn lay(&mut self, corner: Pos, pen: &mut Pen, editor: &mut Editor) {
        let (level, area) = stamped(&self.ground, &self.piece, corner);
        editor.draft.amend(level);
        let (new, old) = (area.corner, std::mem::replace(&mut self.area, area).corner);
        pen.put_cursor(Pos::new(pen.cursor.x + new.x - old.x, pen.cursor.y + new.y - old.y), &editor.draft);
        self.has_moved |= new != old;
    }
}

pub(super) fn carry(In(what): In<Carry>, screen: Top<(Entity, &mut Pen, &mut Editor)>, mut commands: Commands) {
    let (entity, mut pen, mut editor) = screen.into_inner();
    let level = editor.draft.level();
    let (ground, piece, area) = match what {
        Carry::Lift(area) => (cleared(level, area), cropped(level, area), area),
        Carry::Pasted(piece, corner) => (Level::clone(level), *piece, Area::between(corner, corner)),
    };
    let mut carried = Carried { editor: entity, ground, piece, area, has_moved: false, is_kept: true };
    editor.draft.begin();
    carried.lay(area.corner, &mut pen, &mut editor);
    commands.spawn((carried, Mode { status: "Moving tiles.".into(), hints: HINTS, click: Command::Confirm }));
}

fn move_by_key(
    input: On<Commanded>,
    top: Top<(Entity, &mut Carried)>,
    under: Shown<(&mut Pen, &mut Editor)>,
    mut commands: Commands,
) {
    let ((screen, mut carried), (mut pen, mut editor)) = (top.into_inner(), under.into_inner());
    let corner = carried.area.corner;
    match input.command {
        Command::Move(way) => carried.lay(corner + way, &mut pen, &mut editor),
        Command::Twist(twist) => {
            carried.piece = twisted(&carried.piece, twist);
            carried.lay(corner, &mut pen, &mut editor);
        }
        Command::Confirm | Command::Grab => commands.entity(screen).despawn(),
        Command::Back | Command::Undo => {
            carried.is_kept = false;
            commands.entity(screen).despawn();
        }
        _ => {}
    }
}

fn point(
    pointer: On<BoardPointer<Pos>>,
    top: Top<(Entity, &mut Carried)>,
    under: Shown<(&mut Pen, &mut Editor)>,
    mut commands: Commands,
) {
    let ((screen, mut carried), (mut pen, mut editor)) = (top.into_inner(), under.into_inner());
    let (corner, grip) = (carried.area.corner, pen.cursor);
    match (*pointer, pen.dragging) {
        (BoardPointer::Dragged(to), Some(_)) if to != grip => {
            carried.lay(Pos::new(corner.x + to.x - grip.x, corner.y + to.y - grip.y), &mut pen, &mut editor);
        }
        (BoardPointer::Up, Some(brush)) => {
            // With the pen, a click without a drag draws a tile, as it does anywhere else on the plan.
            if !carried.has_moved && pen.tool == Tool::Pen {
                let mut level = Level::clone(editor.draft.level());
                level.plan.set(grip, brush);
                level.loot = editor.draft.level().loot_for(&level.plan, Some);
                editor.draft.amend(level);
            }
            commands.entity(screen).despawn();
        }
        _ => {}
    }
}

/// Keeps or cancels the move. A piece of several tiles put down by mouse stays selected, so it can be dragged again.
fn end(
    ended: On<Remove, Carried>,
    all: Query<&Carried>,
    mut editors: Query<(&mut Pen, &mut Editor)>,
    mouse: Res<Mouse>,
) -> Result {
    let carried = all.get(ended.entity)?;
    let (mut pen, mut editor) = editors.get_mut(carried.editor)?;
    editor.draft.settle(carried.is_kept);
    pen.refit(&editor.draft);
    pen.dragging = None;
    match carried.is_kept && mouse.is_in_use && carried.area.width * carried.area.height > 1 {
        true => pen.select(carried.area),
        false => pen.tool = Tool::Pen,
    }
    Ok(())
}
