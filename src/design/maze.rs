//! A level as numbered cells, with the street as one of them, for the many small searches of a report.

use crate::rules::{Direction, Keys, Letter, Level, Plan, Pos, Tile};

/// The street's corner stands for all of it.
pub const STREET: u32 = 0;
/// A wall is a door whose key does not exist.
const WALL: u32 = 1 << Letter::COUNT;

/// Keys are sets of bits here, so that one set can be tested against another.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cell {
    pub needs: u32,
    /// Nothing for a key that has no door.
    pub gives: u32,
    /// Its number, in reading order.
    pub document: Option<u32>,
    is_inside: bool,
}

pub struct Maze {
    pub cells: Vec<Cell>,
    pub documents: usize,
    pub starting_keys: u32,
    stride: u32,
    entrances: Vec<u32>,
}

impl Maze {
    pub fn new(level: &Level) -> Self {
        let plan = &level.plan;
        let bit = |letter: Letter| 1 << letter.index();
        let bits = |keys: Keys| keys.iter().map(bit).sum();
        let (mut cells, mut entrances, mut documents, mut doors) = (Vec::new(), Vec::new(), 0, 0);
        for pos in plan.positions() {
            let mut cell = Cell { is_inside: plan.is_inside(pos), ..Cell::default() };
            match plan.tile(pos) {
                Tile::Floor => {}
                Tile::Wall => cell.needs = WALL,
                Tile::Door(letter) => cell.needs = bit(letter),
                Tile::Key(letter) => cell.gives = bit(letter),
                Tile::Document => (cell.document, documents) = (Some(documents), documents + 1),
            }
            if cell.needs != WALL && cell.is_inside && is_on_edge(plan, pos) {
                entrances.push(cells.len() as u32);
            }
            doors |= cell.needs;
            cells.push(cell);
        }
        cells.iter_mut().for_each(|cell| cell.gives &= doors);
        let stride = plan.width() as u32 + 2;
        Self { cells, documents: documents as usize, starting_keys: bits(level.keys), stride, entrances }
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
            loop {
                let step = Direction::ALL.into_iter().find(|&way| is_next(at + way));
                let way = step.unwrap_or_else(|| plan.along_street(at, true));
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

/// Whether a tile of the building touches the street.
pub fn is_on_edge(plan: &Plan, pos: Pos) -> bool {
    pos.x == 0 || pos.y == 0 || pos.x as usize == plan.width() - 1 || pos.y as usize == plan.height() - 1
}
