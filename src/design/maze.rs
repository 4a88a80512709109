//! A level as numbered cells, with the street as one of them, for the many small searches of a report.

use crate::rules::{Direction, Keys, Level, Plan, Pos, Tile};

/// The street's corner stands for all of it.
pub const STREET: u32 = 0;

#[derive(Clone, Copy, Debug)]
pub struct Cell {
    pub tile: Tile,
    /// Nothing for a key that has no door.
    pub gives: Keys,
    /// Its number, in reading order.
    pub document: Option<u32>,
    is_inside: bool,
}

pub struct Maze {
    pub cells: Vec<Cell>,
    pub documents: usize,
    pub starting_keys: Keys,
    stride: u32,
    entrances: Vec<u32>,
}

impl Maze {
    pub fn new(level: &Level) -> Self {
        let plan = &level.plan;
        let (mut cells, mut entrances, mut documents, mut doors) = (Vec::new(), Vec::new(), 0, Keys::NONE);
        for pos in plan.positions() {
            let mut cell =
                Cell { tile: plan.tile(pos), gives: Keys::NONE, document: None, is_inside: plan.is_inside(pos) };
            match cell.tile {
                Tile::Floor | Tile::Wall => {}
                Tile::Door(letter) => doors = doors.with(letter),
                Tile::Key(letter) => cell.gives = Keys::NONE.with(letter),
                Tile::Document => (cell.document, documents) = (Some(documents), documents + 1),
            }
            if is_way_in(plan, pos) {
                entrances.push(cells.len() as u32);
            }
            cells.push(cell);
        }
        cells.iter_mut().for_each(|cell| cell.gives = cell.gives & doors);
        let stride = plan.width() as u32 + 2;
        Self { cells, documents: documents as usize, starting_keys: level.keys, stride, entrances }
    }

    /// Calls `visit` with each cell that is one step away, be it a wall or not.
    #[inline]
    pub fn for_each_neighbour(&self, cell: u32, mut visit: impl FnMut(u32, Cell)) {
        let around;
        let neighbours = if cell == STREET {
            &self.entrances[..]
        } else {
            around = [cell - self.stride, cell + 1, cell + self.stride, cell - 1];
            &around
        };
        for &next in neighbours {
            let found = self.cells[next as usize];
            visit(if found.is_inside { next } else { STREET }, found);
        }
    }

    fn pos(&self, cell: u32) -> Pos {
        Pos::new((cell % self.stride) as i32 - 1, (cell / self.stride) as i32 - 1)
    }

    /// The moves that pass through `cells` in turn from the start, with the free ones along the street.
    pub fn moves(&self, plan: &Plan, cells: &[u32]) -> Vec<Direction> {
        let (mut at, mut moves) = (Pos::START, Vec::new());
        for &cell in cells {
            let is_next = |pos: Pos| if cell == STREET { plan.is_street(pos) } else { pos == self.pos(cell) };
            let clockwise =
                plan.is_inside(at) || plan.way_round(at, self.pos(cell)).is_none_or(|(_, clockwise)| clockwise);
            loop {
                let step = Direction::ALL.into_iter().find(|&way| is_next(at + way));
                let way = step.unwrap_or_else(|| plan.along_street(at, clockwise));
                moves.push(way);
                at = at + way;
                if step.is_some() {
                    break;
                }
            }
        }
        moves
    }
}

/// Whether `pos` is an edge tile of the building, and no wall.
pub fn is_way_in(plan: &Plan, pos: Pos) -> bool {
    let is_edge = pos.x == 0 || pos.y == 0 || pos.x + 1 == plan.width() as i32 || pos.y + 1 == plan.height() as i32;
    is_edge && plan.is_inside(pos) && plan.tile(pos) != Tile::Wall
}
