//! The editor's cursor, with the tool and the tile that it draws with.

use super::reshape::{Area, Line, with_line, without_line};
use super::{Draft, shapes};
use crate::rules::{Direction, Letter, MAX_SIDE, Pos, Tile};

#[derive(Debug, thiserror::Error)]
#[error("A plan is 1 to {MAX_SIDE} tiles a side.")]
pub struct SizeLimit;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Tool {
    Pen,
    Line,
    Rectangle,
    Fill,
    Select,
}

pub struct Pen {
    pub cursor: Pos,
    /// The tile last typed or picked.
    pub brush: Tile,
    /// The letter of the key and the door that the legend offers.
    pub letter: Letter,
    pub tool: Tool,
    /// The first corner of a line, a rectangle or a selection.
    pub anchor: Option<Pos>,
    /// The tile that the mouse is laying down.
    pub dragging: Option<Tile>,
    /// Whether the stroke under way has changed anything, and so has a step of undo to join.
    pub is_stroking: bool,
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

    /// Drops the anchor and keeps the cursor on the plan. Call it after any change that may have resized the plan.
    pub fn refit(&mut self, draft: &Draft) {
        self.anchor = None;
        self.put_cursor(self.cursor, draft);
    }

    /// Moves the cursor, laying `tile` on the way.
    pub fn stroke(&mut self, to: Pos, tile: Tile, draft: &mut Draft) {
        let from = self.cursor;
        self.put_cursor(to, draft);
        self.is_stroking |= draft.paint(shapes::line(from, self.cursor), tile, self.is_stroking);
    }

    /// Finishes the shape, or lays one tile.
    pub fn apply(&mut self, tile: Tile, draft: &mut Draft) {
        draft.paint(self.covered(draft), tile, false);
        self.anchor = None;
    }

    pub fn take_brush(&mut self, tile: Tile) {
        self.brush = tile;
        if let Tile::Key(letter) | Tile::Door(letter) = tile {
            self.letter = letter;
        }
    }

    /// Draws with a typed tile, and then goes back to the plain pen, because from the keyboard a tool is used once.
    pub fn type_tile(&mut self, tile: Tile, draft: &mut Draft) {
        self.take_brush(tile);
        self.apply(tile, draft);
        (self.tool, self.is_stroking) = (Tool::Pen, false);
    }

    /// Inserts or removes a row or a column. The cursor stays on its tile.
    pub fn resize(&mut self, line: Line, grow: bool, draft: &mut Draft) -> Result<(), SizeLimit> {
        let level = (if grow { with_line } else { without_line })(draft.level(), line).ok_or(SizeLimit)?;
        draft.replace(level);
        if grow || !line.holds(self.cursor) {
            self.cursor = line.pushes(self.cursor, if grow { 1 } else { -1 });
        }
        self.refit(draft);
        Ok(())
    }

    pub fn resize_at(&mut self, edge: Direction, grow: bool, draft: &mut Draft) -> Result<(), SizeLimit> {
        self.resize(Line::at_edge(&draft.level().plan, edge, grow), grow, draft)
    }

    pub fn line(&self, row: bool) -> Line {
        if row { Line::Row(self.cursor.y) } else { Line::Column(self.cursor.x) }
    }
}
