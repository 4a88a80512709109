//! Breadth-first search over a maze, at a cost that depends only on how far it spreads.

use super::{Cell, Maze};
use crate::rules::Keys;
use crate::solver::effort::Meter;

const CELLS_PER_PAUSE: usize = 1024;

#[derive(Clone, Copy, Default)]
struct Mark {
    /// Which search wrote this, so that nothing has to be cleared between searches.
    search: u32,
    steps: u32,
    came_from: Cell,
}

pub struct Flood<'a> {
    maze: &'a Maze,
    marks: Vec<Mark>,
    queue: Vec<Cell>,
    search: u32,
}

impl<'a> Flood<'a> {
    pub fn new(maze: &'a Maze) -> Self {
        Self { maze, marks: vec![Mark::default(); maze.len()], queue: Vec::new(), search: 0 }
    }

    /// Spreads from `from` through the doors that `keys` open, up to the nearest goal.
    pub async fn seek(
        &mut self,
        from: Cell,
        keys: Keys,
        mut is_goal: impl FnMut(Cell) -> bool,
        meter: &Meter,
    ) -> Option<Cell> {
        self.search += 1;
        self.marks[from as usize] = Mark { search: self.search, steps: 0, came_from: from };
        self.queue.clear();
        self.queue.push(from);
        let mut goal = is_goal(from).then_some(from);
        let mut head = 0;
        while goal.is_none() && head < self.queue.len() {
            let queued = self.queue.len();
            goal = self.spread(&mut head, keys, &mut is_goal);
            meter.spend(self.maze.work_per_cell() * (self.queue.len() - queued + 4)).await;
        }
        goal
    }

    fn spread(&mut self, head: &mut usize, keys: Keys, is_goal: &mut impl FnMut(Cell) -> bool) -> Option<Cell> {
        for _ in 0..CELLS_PER_PAUSE {
            let &cell = self.queue.get(*head)?;
            *head += 1;
            let mark = Mark { search: self.search, steps: self.marks[cell as usize].steps + 1, came_from: cell };
            for &next in self.maze.neighbours(cell) {
                if self.marks[next as usize].search != mark.search && self.maze.spot(next).admits(keys) {
                    self.marks[next as usize] = mark;
                    self.queue.push(next);
                    if is_goal(next) {
                        return Some(next);
                    }
                }
            }
        }
        None
    }

    /// How far the latest search went to reach `cell`, if it did.
    pub fn steps_to(&self, cell: Cell) -> Option<u32> {
        let mark = self.marks[cell as usize];
        (mark.search == self.search).then_some(mark.steps)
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
