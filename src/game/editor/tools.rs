//! Drawing: the pen, lines, rectangles, fills, selecting and resizing, by keyboard and by mouse.

use bevy::prelude::*;

use super::Editor;
use super::carrying::Carry;
use super::saving::OpenMenu;
use crate::design::reshape::{Area, Line, with_line, without_line};
use crate::design::{Draft, shapes};
use crate::game::cue::Cue;
use crate::game::input::{BoardPointer, Command, Commanded, TileTyped};
use crate::game::screen::Top;
use crate::game::ui::Notify;
use crate::rules::{Direction, Letter, MAX_SIDE, Pos, Tile};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(read_key).add_observer(type_tile).add_observer(point).add_observer(take);
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    Pen,
    Line,
    Rectangle,
    Fill,
    Select,
}

#[derive(Component)]
pub(super) struct Pen {
    pub cursor: Pos,
    /// The tile last typed or picked.
    pub brush: Tile,
    /// The letter that the legend offers.
    pub letter: Letter,
    pub tool: Tool,
    /// The first corner of a line, a rectangle or a selection.
    pub anchor: Option<Pos>,
    /// The tile that the mouse is laying down.
    pub dragging: Option<Tile>,
    /// Whether the stroke under way has changed anything, and so has a step of undo to join.
    is_stroking: bool,
}

/// The legend's buttons.
#[derive(Event, Clone, Copy, PartialEq)]
pub(super) enum Take {
    Tool(Tool),
    Brush(Tile),
    NextLetter { up: bool },
}

impl Default for Pen {
    fn default() -> Self {
        Self {
            cursor: Pos::default(),
            brush: Tile::Wall,
            letter: Letter::A,
            tool: Tool::Pen,
            anchor: None,
            dragging: None,
            is_stroking: false,
        }
    }
}

impl Pen {
    /// The tiles that the tool would cover now.
    pub fn covered(&self, draft: &Draft) -> Vec<Pos> {
        match (self.tool, self.anchor) {
            (Tool::Line, Some(anchor)) => shapes::line(anchor, self.cursor),
            (Tool::Rectangle, Some(anchor)) => shapes::rectangle(anchor, self.cursor),
            (Tool::Select, Some(anchor)) => Area::between(anchor, self.cursor).places().collect(),
            (Tool::Fill, _) => shapes::region(&draft.level().plan, self.cursor),
            _ => vec![self.cursor],
        }
    }

    pub fn selection(&self) -> Option<Area> {
        self.anchor.filter(|_| self.tool == Tool::Select).map(|anchor| Area::between(anchor, self.cursor))
    }

    pub fn select(&mut self, Area { corner, width, height }: Area) {
        (self.tool, self.anchor) = (Tool::Select, Some(corner));
        self.cursor = Pos::new(corner.x + width - 1, corner.y + height - 1);
    }

    pub fn put_cursor(&mut self, pos: Pos, draft: &Draft) {
        let plan = &draft.level().plan;
        self.cursor = Pos::new(pos.x.clamp(0, plan.width() as i32 - 1), pos.y.clamp(0, plan.height() as i32 - 1));
    }

    /// After a change that the pen did not draw, which may have taken the ground from under it.
    pub fn refit(&mut self, draft: &Draft) {
        self.anchor = None;
        self.put_cursor(self.cursor, draft);
    }

    /// Moves the cursor, laying `tile` on the way.
    fn stroke(&mut self, to: Pos, tile: Tile, draft: &mut Draft) {
        let from = self.cursor;
        self.put_cursor(to, draft);
        self.is_stroking |= draft.paint(shapes::line(from, self.cursor), tile, self.is_stroking);
    }

    /// Finishes the shape, or lays one tile.
    fn apply(&mut self, tile: Tile, draft: &mut Draft) {
        draft.paint(self.covered(draft), tile, false);
        self.anchor = None;
    }

    fn take_brush(&mut self, tile: Tile) {
        self.brush = tile;
        if let Tile::Key(letter) | Tile::Door(letter) = tile {
            self.letter = letter;
        }
    }

    /// By keyboard a tool is used once.
    fn type_tile(&mut self, tile: Tile, draft: &mut Draft) {
        self.take_brush(tile);
        self.apply(tile, draft);
        (self.tool, self.is_stroking) = (Tool::Pen, false);
    }

    /// Adds a line or takes one away. The cursor stays on its tile.
    fn resize(&mut self, line: Line, grow: bool, draft: &mut Draft, commands: &mut Commands) {
        let Some(level) = (if grow { with_line(draft.level(), line) } else { without_line(draft.level(), line) })
        else {
            return commands.trigger(Notify(format!("A plan is 1 to {MAX_SIDE} tiles a side.")));
        };
        draft.replace(level);
        if grow || !line.holds(self.cursor) {
            self.cursor = line.pushes(self.cursor, if grow { 1 } else { -1 });
        }
        self.refit(draft);
    }

    fn resize_at(&mut self, edge: Direction, grow: bool, draft: &mut Draft, commands: &mut Commands) {
        self.resize(Line::at_edge(&draft.level().plan, edge, grow), grow, draft, commands);
    }

    fn line(&self, row: bool) -> Line {
        if row { Line::Row(self.cursor.y) } else { Line::Column(self.cursor.x) }
    }
}

fn read_key(input: On<Commanded>, screen: Top<(&mut Pen, &mut Editor)>, mut commands: Commands) {
    let (pen, editor) = screen.into_inner();
    let (pen, draft) = (pen.into_inner(), &mut editor.into_inner().draft);
    let is_painting = matches!(input.command, Command::Move(_)) && input.modified && pen.tool == Tool::Pen;
    pen.is_stroking &= is_painting;
    match input.command {
        Command::Move(way) if is_painting => pen.stroke(pen.cursor + way, pen.brush, draft),
        Command::Move(way) => pen.put_cursor(pen.cursor + way, draft),
        Command::Confirm => match pen.selection() {
            Some(area) => commands.trigger(Carry::Lift(area)),
            None => pen.type_tile(pen.brush, draft),
        },
        Command::Erase => pen.type_tile(Tile::Floor, draft),
        Command::Line => (pen.tool, pen.anchor) = (Tool::Line, Some(pen.cursor)),
        Command::Rectangle => (pen.tool, pen.anchor) = (Tool::Rectangle, Some(pen.cursor)),
        Command::Fill => (pen.tool, pen.anchor) = (Tool::Fill, None),
        Command::Grow(edge) => pen.resize_at(edge, true, draft, &mut commands),
        Command::Shrink(edge) => pen.resize_at(edge, false, draft, &mut commands),
        Command::Insert { row } => pen.resize(pen.line(row), true, draft, &mut commands),
        Command::Delete { row } => pen.resize(pen.line(row), false, draft, &mut commands),
        Command::Select => (pen.tool, pen.anchor) = (Tool::Select, Some(pen.cursor)),
        Command::PickUp => pen.take_brush(draft.level().plan.tile(pen.cursor)),
        Command::Undo if draft.undo() => pen.refit(draft),
        Command::Redo if draft.redo() => pen.refit(draft),
        Command::Back if pen.tool != Tool::Pen => (pen.tool, pen.anchor) = (Tool::Pen, None),
        Command::Back => commands.trigger(OpenMenu),
        _ => {}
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
                (Some(area), _) => commands.trigger(Carry::Lift(area)),
                (_, Tool::Pen) => pen.stroke(at, tile, draft),
                (_, Tool::Fill) => pen.apply(tile, draft),
                (_, Tool::Line | Tool::Rectangle | Tool::Select) => pen.anchor = Some(at),
            }
        }
        (BoardPointer::Down { at, secondary }, ..) => {
            if let Some(inward) = draft.level().plan.inward(at) {
                pen.resize_at(inward.opposite(), !secondary, draft, &mut commands);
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

fn take(take: On<Take>, mut pen: Top<&mut Pen>) {
    match *take {
        Take::Tool(tool) => (pen.tool, pen.anchor) = (tool, None),
        Take::Brush(tile) => pen.take_brush(tile),
        Take::NextLetter { up } => {
            let steps = pen.letter.index() + if up { 1 } else { Letter::COUNT - 1 };
            let letter = Letter::all().cycle().nth(steps).unwrap_or(pen.letter);
            let is_door = matches!(pen.brush, Tile::Door(_));
            pen.take_brush(if is_door { Tile::Door(letter) } else { Tile::Key(letter) });
        }
    }
}
