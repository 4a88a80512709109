//! The plan as a graph, seen from one position: the street is one cell, and what was taken or opened is floor.

use crate::rules::{Direction, Keys, Plan, Pos, State, Tile};
use crate::solver::effort::Meter;

pub type Cell = u32;

pub const STREET: Cell = 0;

/// What is on a cell. `lock` and `key` hold one letter at most.
#[derive(Clone, Copy, Default)]
pub struct Spot {
    pub lock: Keys,
    pub key: Keys,
    pub has_document: bool,
}

pub struct Maze {
    pub start: Cell,
    pub spots: Vec<Spot>,
    width: usize,
    /// Where each cell's neighbours begin in `links`.
    offsets: Vec<u32>,
    links: Vec<Cell>,
}

impl Maze {
    pub async fn new(plan: &Plan, state: &State, meter: &Meter) -> Self {
        let (width, cells) = (plan.width(), plan.width() * plan.height() + 1);
        let mut maze = Self {
            start: STREET,
            spots: Vec::with_capacity(cells),
            width,
            offsets: Vec::with_capacity(cells + 1),
            links: Vec::with_capacity(4 * cells),
        };
        maze.start = maze.cell(plan, state.at());
        let is_open = |pos| plan.is_inside(pos) && plan.tile(pos) != Tile::Wall;
        let rows = || (0..plan.height() as i32).map(|y| (0..width as i32).map(move |x| Pos::new(x, y)));
        let is_edge = |Pos { x, y }| x == 0 || y == 0 || x == width as i32 - 1 || y == plan.height() as i32 - 1;

        maze.offsets.push(0);
        for pos in rows().flatten().filter(|&pos| is_edge(pos) && is_open(pos)) {
            maze.links.push(maze.cell(plan, pos));
        }
        maze.close_cell(Spot::default());
        for row in rows() {
            for pos in row {
                if is_open(pos) {
                    // Sideways first, so that a greedy walk sweeps an open floor row by row.
                    for way in [Direction::Right, Direction::Left, Direction::Down, Direction::Up] {
                        if is_open(pos + way) {
                            maze.links.push(maze.cell(plan, pos + way));
                        }
                    }
                    maze.links.extend(is_edge(pos).then_some(STREET));
                }
                maze.close_cell(spot(plan, state, pos));
            }
            meter.spend(25 * width).await;
        }
        maze
    }

    fn close_cell(&mut self, spot: Spot) {
        self.spots.push(spot);
        self.offsets.push(self.links.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.spots.len()
    }

    /// What a search spends on one cell: more when the maze does not fit the processor's cache.
    pub fn work_per_cell(&self) -> usize {
        if self.len() < 40_000 { 9 } else { 20 }
    }

    pub fn cells(&self) -> std::ops::Range<Cell> {
        0..self.len() as Cell
    }

    pub fn spot(&self, cell: Cell) -> Spot {
        self.spots[cell as usize]
    }

    /// Every cell one step away, locked or not.
    pub fn neighbours(&self, cell: Cell) -> &[Cell] {
        &self.links[self.offsets[cell as usize] as usize..self.offsets[cell as usize + 1] as usize]
    }

    pub fn cell(&self, plan: &Plan, pos: Pos) -> Cell {
        if plan.is_inside(pos) { (pos.y as usize * self.width + pos.x as usize + 1) as Cell } else { STREET }
    }

    /// Where a cell other than the street lies.
    pub fn pos(&self, cell: Cell) -> Pos {
        let (index, width) = (cell as i32 - 1, self.width as i32);
        Pos::new(index % width, index / width)
    }
}

fn spot(plan: &Plan, state: &State, pos: Pos) -> Spot {
    let unheld = |letter| Keys::NONE.with(letter) - state.keys();
    match plan.tile(pos) {
        Tile::Door(letter) => Spot { lock: unheld(letter), ..Spot::default() },
        Tile::Key(letter) => Spot { key: unheld(letter), ..Spot::default() },
        Tile::Document => Spot { has_document: !state.has_taken(pos), ..Spot::default() },
        Tile::Floor | Tile::Wall => Spot::default(),
    }
}
