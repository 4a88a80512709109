//! Drawing: the pen, lines, rectangles, fills and resizing, by keyboard and by mouse.

use super::Editor;
use crate::design::shapes;
use crate::game::input::Pointer;
use crate::game::screens::Context;
use crate::rules::{Direction, Letter, MAX_SIDE, Pos, Tile};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Tool {
    Pen,
    Line,
    Rectangle,
    Fill,
}

/// The legend's buttons, by number.
pub(super) const TOOLS: [Tool; 4] = [Tool::Pen, Tool::Line, Tool::Rectangle, Tool::Fill];
pub(super) const FIRST_BRUSH: usize = TOOLS.len();
pub(super) const LETTER_DIAL: usize = FIRST_BRUSH + 5;

impl Editor {
    pub(super) fn brushes(&self) -> [Tile; 5] {
        [Tile::Floor, Tile::Wall, Tile::Document, Tile::Key(self.letter), Tile::Door(self.letter)]
    }

    /// The tiles that the tool would cover now.
    pub(super) fn covered(&self) -> Vec<Pos> {
        match (self.tool, self.anchor) {
            (Tool::Line, Some(anchor)) => shapes::line(anchor, self.cursor),
            (Tool::Rectangle, Some(anchor)) => shapes::rectangle(anchor, self.cursor),
            (Tool::Fill, _) => shapes::region(&self.draft.level().plan, self.cursor),
            _ => vec![self.cursor],
        }
    }

    /// Moves the cursor, laying `tile` on the way.
    pub(super) fn stroke(&mut self, to: Pos, tile: Tile) {
        let from = self.cursor;
        self.put_cursor(to);
        let has_changed = self.draft.paint(shapes::line(from, self.cursor), tile, self.is_stroking);
        self.is_stroking |= has_changed;
        self.edited(has_changed);
    }

    /// Finishes the shape, or lays one tile.
    pub(super) fn apply(&mut self, tile: Tile) {
        let has_changed = self.draft.paint(self.covered(), tile, false);
        self.edited(has_changed);
        self.take_tool(self.tool, None);
    }

    pub(super) fn take_tool(&mut self, tool: Tool, anchor: Option<Pos>) {
        self.tool = tool;
        if std::mem::replace(&mut self.anchor, anchor) != anchor || anchor.is_some() {
            self.mark();
        }
    }

    pub(super) fn take_brush(&mut self, tile: Tile) {
        self.brush = tile;
        if let Tile::Key(letter) | Tile::Door(letter) = tile {
            self.letter = letter;
        }
    }

    /// By keyboard a tool is used once.
    pub(super) fn type_tile(&mut self, tile: Tile) {
        self.take_brush(tile);
        self.apply(tile);
        self.tool = Tool::Pen;
    }

    pub(super) fn resize(&mut self, edge: Direction, grow: bool, context: &mut Context) {
        let Some(shift) = self.draft.resize(edge, grow) else {
            return context.notify(format!("A plan is 1 to {MAX_SIDE} tiles a side."));
        };
        self.cursor = Pos::new(self.cursor.x + shift.x, self.cursor.y + shift.y);
        self.edited(true);
    }

    pub(super) fn point(&mut self, pointer: Pointer, context: &mut Context) {
        match (pointer, self.dragging, self.tool) {
            (Pointer::Down { at, secondary }, _, tool) if self.draft.level().plan.is_inside(at) => {
                let tile = if secondary { Tile::Floor } else { self.brush };
                self.put_cursor(at);
                (self.dragging, self.is_stroking) = (Some(tile), false);
                match tool {
                    Tool::Pen => self.stroke(at, tile),
                    Tool::Fill => self.apply(tile),
                    Tool::Line | Tool::Rectangle => self.take_tool(tool, Some(at)),
                }
            }
            (Pointer::Down { at, secondary }, ..) => {
                if let Some(inward) = self.draft.level().plan.inward(at) {
                    self.resize(inward.opposite(), !secondary, context);
                }
            }
            (Pointer::Dragged(to), Some(tile), Tool::Pen) => self.stroke(to, tile),
            (Pointer::Dragged(to), Some(_), Tool::Line | Tool::Rectangle) => self.put_cursor(to),
            (Pointer::Up, Some(tile), _) => {
                (self.dragging, self.is_stroking) = (None, false);
                if self.anchor.is_some() {
                    self.apply(tile);
                }
            }
            _ => {}
        }
    }

    pub(super) fn press_button(&mut self, button: usize) {
        match (TOOLS.get(button), button.checked_sub(FIRST_BRUSH).and_then(|index| self.brushes().get(index).copied()))
        {
            (Some(&tool), _) => self.take_tool(tool, None),
            (_, Some(tile)) => self.take_brush(tile),
            _ => {}
        }
    }

    pub(super) fn turn_letter(&mut self, up: bool) {
        let steps = self.letter.index() + if up { 1 } else { Letter::COUNT - 1 };
        self.letter = Letter::all().cycle().nth(steps).unwrap_or(self.letter);
        self.brush = if matches!(self.brush, Tile::Door(_)) { Tile::Door(self.letter) } else { Tile::Key(self.letter) };
    }
}
