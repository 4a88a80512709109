//! The floor plan as a graph, seen from one position: the street is one cell, and what was taken or opened is floor.

use crate::effort::{Meter, run_to_end};
use crate::rules::{Direction, Keys, Level, Plan, Pos, State, Tile};

pub type Cell = u32;

pub const STREET: Cell = 0;

/// What is on a cell. `lock` holds one letter at most, and so does `key` until the maze is folded.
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

/// The order of a cell's neighbours, which breaks the ties of every search.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Order {
    /// Neighbours are listed sideways first and the street last, so that a greedy walk sweeps a floor row by row.
    Sweeping,
    /// Neighbours are listed clockwise from up, and the street is listed for each side on which it lies.
    Clockwise,
}

impl Maze {
    pub(super) async fn new(plan: &Plan, state: &State, meter: &Meter) -> Self {
        Self::build(plan, state, Order::Sweeping, meter).await
    }

    /// Builds the maze of a level before its first move, with each cell's neighbours listed clockwise from up.
    pub fn of(level: &Level) -> Self {
        run_to_end(async |meter| Self::build(&level.plan, &State::start(level), Order::Clockwise, meter).await)
    }

    async fn build(plan: &Plan, state: &State, order: Order, meter: &Meter) -> Self {
        let (width, cells) = (plan.width(), plan.width() * plan.height() + 1);
        let mut maze = Self {
            start: STREET,
            spots: Vec::with_capacity(cells),
            width,
            offsets: Vec::with_capacity(cells + 1),
            links: Vec::with_capacity(4 * cells),
        };
        maze.start = maze.cell(plan, state.at());
        let rows = || (0..plan.height() as i32).map(|y| (0..width as i32).map(move |x| Pos::new(x, y)));

        maze.offsets.push(0);
        for pos in rows().flatten().filter(|&pos| plan.is_way_in(pos)) {
            maze.links.push(maze.cell(plan, pos));
        }
        maze.close_cell(Spot::default());
        for row in rows() {
            for pos in row {
                if plan.is_walkable(pos) {
                    maze.link(plan, pos, order);
                }
                maze.close_cell(spot(plan, state, pos));
            }
            meter.spend(25 * width).await;
        }
        maze
    }

    /// Returns a copy that links only the cells marked in `is_kept`, and has `spots` on its cells.
    pub(super) async fn part(&self, spots: Vec<Spot>, is_kept: &[bool], meter: &Meter) -> Self {
        let (mut offsets, mut links) = (Vec::with_capacity(self.offsets.len()), Vec::with_capacity(self.links.len()));
        offsets.push(0);
        for cell in self.cells() {
            if is_kept[cell as usize] {
                links.extend(self.neighbours(cell).iter().filter(|&&next| is_kept[next as usize]));
            }
            offsets.push(links.len() as u32);
        }
        meter.spend(8 * self.len()).await;
        Self { spots, offsets, links, ..*self }
    }

    fn link(&mut self, plan: &Plan, pos: Pos, order: Order) {
        let ways = match order {
            Order::Sweeping => [Direction::Right, Direction::Left, Direction::Down, Direction::Up],
            Order::Clockwise => Direction::ALL,
        };
        for next in ways.map(|way| pos + way) {
            if plan.is_walkable(next) || order == Order::Clockwise && plan.is_street(next) {
                self.links.push(self.cell(plan, next));
            }
        }
        self.links.extend((order == Order::Sweeping && plan.is_way_in(pos)).then_some(STREET));
    }

    fn close_cell(&mut self, spot: Spot) {
        self.spots.push(spot);
        self.offsets.push(self.links.len() as u32);
    }

    pub fn len(&self) -> usize {
        self.spots.len()
    }

    /// The work that a search counts for one cell. It is more when the maze does not fit the processor's cache.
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

    /// Where a cell lies, unless it is the street.
    pub fn place(&self, cell: Cell) -> Option<Pos> {
        (cell != STREET).then(|| self.pos(cell))
    }

    /// Steps on each cell of `path` in turn. Returns the moves and where they lead, unless the rules refuse one.
    pub async fn walk(
        &self,
        path: &[Cell],
        plan: &Plan,
        from: &State,
        meter: &Meter,
    ) -> Option<(Vec<Direction>, State)> {
        let (mut state, mut moves) = (from.clone(), Vec::with_capacity(path.len()));
        for &cell in path {
            let made = moves.len();
            self.step_to(cell, plan, &mut state, &mut moves)?;
            meter.spend(20 * (moves.len() - made)).await;
        }
        Some((moves, state))
    }

    /// Steps to a neighbouring cell and adds the moves to `moves`. On the street, it first walks the short way round.
    fn step_to(&self, cell: Cell, plan: &Plan, state: &mut State, moves: &mut Vec<Direction>) -> Option<()> {
        let target = self.place(cell);
        if let Some(entrance) = target.filter(|_| plan.is_street(state.at())) {
            let (distance, clockwise) = plan.way_round(state.at(), entrance)?;
            for _ in 0..distance {
                moves.push(state.step(plan, plan.along_street(state.at(), clockwise)).ok()?.direction);
            }
        }
        let arrives = |pos| target.map_or_else(|| plan.is_street(pos), |target| pos == target);
        let way = Direction::ALL.into_iter().find(|&way| arrives(state.at() + way))?;
        moves.push(state.step(plan, way).ok()?.direction);
        Some(())
    }

    /// The letters of the doors that are locked.
    pub fn locks(&self) -> Keys {
        self.spots.iter().fold(Keys::NONE, |locks, spot| locks | spot.lock)
    }
}

impl Spot {
    /// Whether the thief can enter this cell with `keys`, which are those found since the maze's position.
    pub fn admits(self, keys: Keys) -> bool {
        keys.includes(self.lock)
    }
}

fn spot(plan: &Plan, state: &State, pos: Pos) -> Spot {
    match plan.tile(pos) {
        Tile::Key(letter) => Spot { key: Keys::NONE.with(letter) - state.keys(), ..Spot::default() },
        Tile::Document => Spot { has_document: !state.has_used(pos), ..Spot::default() },
        tile => Spot { lock: tile.lock(state.keys()).into_iter().collect(), ..Spot::default() },
    }
}
