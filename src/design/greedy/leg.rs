//! One decision of a greedy player: a breadth-first search for all the goals that are nearest.
//!
//! It searches pairs of a cell and a set of keys, since a key on the way may open a shorter way.

use super::Ground;
use crate::rules::Keys;
use crate::solver::{Maze, STREET};

/// After this much work, a search stops telling sets of keys apart, and a search for documents alone gives up.
const CROWDED: u64 = 4_000_000;
/// The most tied legs that a search returns. No player could follow more within its limit of work.
const MOST_TIES: usize = 64;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    DocumentOrKey,
    Document,
    Street,
}

pub struct Leg {
    /// The cell that each step arrives at.
    pub cells: Vec<u32>,
    /// The keys that are held at the end of the leg.
    pub keys: Keys,
}

#[derive(Clone, Copy)]
struct Visit {
    cell: u32,
    keys: Keys,
    from: u32,
    /// The index of the previous visit to the same cell, or `NONE`.
    earlier: u32,
}

pub struct LegSearch {
    goal: Goal,
    visits: Vec<Visit>,
    /// The latest visit to each cell. It is never cleared, so an entry counts only if that visit is to this cell.
    latest: Vec<u32>,
    next: usize,
    /// The index of the first visit that is one step further from the start than the visit at `next`.
    frontier: usize,
    arrivals: Vec<u32>,
    work: u64,
    /// Whether this search or an earlier one hit a limit, and so may have missed a leg.
    pub was_cut: bool,
}

impl LegSearch {
    pub fn new(maze: &Maze) -> Self {
        let (visits, arrivals, latest) = (Vec::new(), Vec::new(), vec![NONE; maze.len()]);
        Self { goal: Goal::Street, visits, latest, next: 0, frontier: 0, arrivals, work: 0, was_cut: false }
    }

    pub fn start(&mut self, cell: u32, keys: Keys, goal: Goal) {
        self.visits.clear();
        self.arrivals.clear();
        self.visits.push(Visit { cell, keys, from: NONE, earlier: NONE });
        self.latest[cell as usize] = 0;
        (self.goal, self.next, self.frontier, self.work) = (goal, 0, 1, 0);
    }

    pub fn is_finished(&self) -> bool {
        let is_lost = self.goal == Goal::Document && self.work > CROWDED;
        self.next == self.visits.len() || (self.next == self.frontier && !self.arrivals.is_empty()) || is_lost
    }

    /// Visits the neighbours of the next visit in the queue, and returns the work done.
    pub fn expand(&mut self, ground: &Ground, taken: &[bool]) -> u64 {
        if self.next == self.frontier {
            self.frontier = self.visits.len();
        }
        let (from, work_before) = (self.next as u32, self.work);
        let Visit { cell, keys: held, .. } = self.visits[self.next];
        self.next += 1;
        let neighbours = ground.maze.neighbours(cell);
        // Walls count as work too. Changing this count would change the level that a seed generates.
        self.work += if cell == STREET { neighbours.len() as u64 } else { 4 };
        for &cell in neighbours.iter().filter(|&&cell| ground.maze.spot(cell).admits(held)) {
            let (keys, latest) = (held | (ground.maze.spot(cell).key & ground.locks), self.latest[cell as usize]);
            let earlier =
                if self.visits.get(latest as usize).is_some_and(|it| it.cell == cell) { latest } else { NONE };
            if self.is_outdone(earlier, keys) {
                continue;
            }
            let is_document = ground.documents[cell as usize].is_some_and(|document| !taken[document as usize]);
            let arrives = match self.goal {
                Goal::DocumentOrKey => is_document || keys != held,
                Goal::Document => is_document,
                Goal::Street => cell == STREET,
            };
            if arrives {
                self.arrivals.push(self.visits.len() as u32);
            }
            self.latest[cell as usize] = self.visits.len() as u32;
            self.visits.push(Visit { cell, keys, from, earlier });
        }
        self.was_cut |= self.work > CROWDED || self.arrivals.len() > MOST_TIES;
        self.work - work_before
    }

    /// Whether an earlier visit to the cell had the same keys, or had at least these keys in fewer steps.
    /// More keys in the same number of steps do not count, because they can lead a greedy player astray later.
    fn is_outdone(&mut self, mut earlier: u32, keys: Keys) -> bool {
        while let Some(visit) = self.visits.get(earlier as usize) {
            let was_sooner = (earlier as usize) < self.frontier;
            if visit.keys == keys || (was_sooner && (keys - visit.keys).is_empty()) || self.work > CROWDED {
                return true;
            }
            self.work += 1;
            earlier = visit.earlier;
        }
        false
    }

    /// Returns the legs that tie for shortest. There are none if the search gave up among too many sets of keys.
    pub fn legs(&self) -> Vec<Leg> {
        let leg = |&arrival: &u32| {
            let trail = std::iter::successors(Some(arrival), |&visit| Some(self.visits[visit as usize].from));
            let mut cells: Vec<_> = trail.take_while(|&it| it != 0).map(|it| self.visits[it as usize].cell).collect();
            cells.reverse();
            Leg { cells, keys: self.visits[arrival as usize].keys }
        };
        self.arrivals.iter().take(MOST_TIES).map(leg).collect()
    }
}
