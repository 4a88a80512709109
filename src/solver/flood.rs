//! Breadth-first search over a maze, at a cost that depends only on how far it spreads.

use super::maze::{Cell, Maze};
use crate::effort::Meter;
use crate::rules::Keys;

const CELLS_PER_PAUSE: usize = 1024;

#[derive(Clone, Copy, Default)]
struct Mark {
    /// The number of the search that wrote this mark, so that nothing has to be cleared between searches.
    search: u32,
    steps: u32,
    came_from: Cell,
}

/// What a flood does when it meets a cell.
#[derive(PartialEq, Eq)]
pub enum Meeting {
    Shut,
    Open,
    /// The flood reaches the cell, and does not go on from it.
    DeadEnd,
    /// The flood reaches the cell, and ends.
    Goal,
}

pub struct Flood<'a> {
    maze: &'a Maze,
    marks: Vec<Mark>,
    queue: Vec<Cell>,
    /// How many cells of the queue have had their neighbours visited.
    done: usize,
    search: u32,
}

impl<'a> Flood<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        Self { maze, marks: vec![Mark::default(); maze.len()], queue: Vec::new(), done: 0, search: 0 }
    }

    /// Forgets the latest search, and begins one at `from`.
    pub fn begin(&mut self, from: Cell) -> &mut Self {
        self.search += 1;
        self.marks[from as usize] = Mark { search: self.search, steps: 0, came_from: from };
        self.queue.clear();
        self.queue.push(from);
        self.done = 0;
        self
    }

    /// Lets the next [`Self::spread`] go on from a cell that was a dead end.
    pub fn open(&mut self, cell: Cell) {
        self.queue.push(cell);
    }

    /// Spreads from `from` through the doors that `keys` open, up to the nearest goal.
    pub async fn seek(
        &mut self,
        from: Cell,
        keys: Keys,
        mut is_goal: impl FnMut(Cell) -> bool,
        meter: &Meter,
    ) -> Option<Cell> {
        let maze = self.begin(from).maze;
        if is_goal(from) {
            return Some(from);
        }
        let meet = |cell| match maze.spot(cell).admits(keys) {
            true if is_goal(cell) => Meeting::Goal,
            true => Meeting::Open,
            false => Meeting::Shut,
        };
        self.spread(meet, meter).await
    }

    /// Spreads until it meets a goal, which it returns, or has nowhere left to go.
    pub async fn spread(&mut self, mut meet: impl FnMut(Cell) -> Meeting, meter: &Meter) -> Option<Cell> {
        let mut goal = None;
        while goal.is_none() && self.done < self.queue.len() {
            let queued = self.queue.len();
            goal = self.spread_a_little(&mut meet);
            meter.spend(self.maze.work_per_cell() * (self.queue.len() - queued + 4)).await;
        }
        goal
    }

    fn spread_a_little(&mut self, meet: &mut impl FnMut(Cell) -> Meeting) -> Option<Cell> {
        for _ in 0..CELLS_PER_PAUSE {
            let &cell = self.queue.get(self.done)?;
            self.done += 1;
            let mark = Mark { search: self.search, steps: self.depth(cell) + 1, came_from: cell };
            for &next in self.maze.neighbours(cell) {
                if self.marks[next as usize].search == mark.search {
                    continue;
                }
                let meeting = meet(next);
                if meeting != Meeting::Shut {
                    self.marks[next as usize] = mark;
                }
                match meeting {
                    Meeting::Open => self.queue.push(next),
                    Meeting::Goal => return Some(next),
                    Meeting::Shut | Meeting::DeadEnd => {}
                }
            }
        }
        None
    }

    /// The open cells that the latest search has reached. Each is listed after its parent.
    pub fn reached(&self) -> &[Cell] {
        &self.queue
    }

    /// How far the latest search went to reach `cell`, if it did.
    pub fn steps_to(&self, cell: Cell) -> Option<u32> {
        (self.marks[cell as usize].search == self.search).then(|| self.depth(cell))
    }

    /// The steps to a cell that has been reached.
    pub fn depth(&self, cell: Cell) -> u32 {
        self.marks[cell as usize].steps
    }

    /// The cell from which `cell` was reached.
    pub fn parent(&self, cell: Cell) -> Cell {
        self.marks[cell as usize].came_from
    }

    /// The cells stepped on by the latest search on its way to `goal`.
    pub fn path_to(&self, goal: Cell) -> Vec<Cell> {
        let mut path = Vec::with_capacity(self.depth(goal) as usize);
        self.trace(goal, &mut path);
        path
    }

    /// Appends the cells stepped on by the latest search on its way to `goal`, and returns the keys on them.
    pub fn trace(&self, goal: Cell, path: &mut Vec<Cell>) -> Keys {
        let (first, mut cell, mut keys) = (path.len(), goal, Keys::NONE);
        for _ in 0..self.marks[goal as usize].steps {
            path.push(cell);
            keys |= self.maze.spot(cell).key;
            cell = self.marks[cell as usize].came_from;
        }
        path[first..].reverse();
        keys
    }
}
