//! The places that a route is an order of, with dead ends folded away.
//!
//! A dead end without doors costs the same whenever it is emptied, and a key is never worse for coming early.
//! So all that must be fetched from one counts as lying at its mouth, for a fixed number of steps.

use super::{Cell, Flood, Locks, Maze, STREET};
use crate::rules::Keys;
use crate::solver::effort::Meter;

#[derive(Clone, Copy)]
pub struct Stop {
    pub cell: Cell,
    pub gives: Keys,
    /// Sure to be held on arrival.
    pub held: Keys,
    /// Cannot be held on an arrival that is worth making.
    pub unheld: Keys,
}

/// First the stops that every route makes, then the keys that it may skip, then the start and the exit.
pub struct Stops {
    pub all: Vec<Stop>,
    pub required: usize,
    /// The essential letters that have one key only, which makes that key a required stop.
    pub sole: Keys,
    /// What emptying the folded dead ends costs.
    pub folded_steps: u32,
    /// False for what was folded or is out of reach.
    pub is_kept: Vec<bool>,
    /// Chains each stop to the cells folded into it, in an order to walk them. `STREET` ends a chain.
    chain: Vec<Cell>,
}

impl Stops {
    pub async fn new(maze: &Maze, locks: &Locks, meter: &Meter) -> Self {
        let mut folding = Folding::new(maze, locks, meter).await;
        while folding.fold(maze, meter).await {}
        let Folding { is_kept, is_required, gives, sole, chain, steps, .. } = folding;

        let stop = |cell: Cell| {
            let gives = gives[cell as usize];
            let news = if is_required[cell as usize] { gives & sole } else { gives };
            let unheld = if news.is_empty() { news } else { locks.waiting_for(news) };
            Stop { cell, gives, held: locks.held_at(cell), unheld }
        };
        let (mut all, mut optional) = (Vec::new(), Vec::new());
        for cell in maze.cells().filter(|&cell| is_kept[cell as usize]) {
            if is_required[cell as usize] {
                all.push(stop(cell));
            } else if !gives[cell as usize].is_empty() {
                optional.push(stop(cell));
            }
            meter.spend(5).await;
        }
        let required = all.len();
        all.extend(optional.into_iter().chain([stop(maze.start), stop(STREET)]));
        Self { all, required, sole, folded_steps: steps, is_kept, chain }
    }

    pub fn start(&self) -> usize {
        self.all.len() - 2
    }

    pub fn exit(&self) -> usize {
        self.all.len() - 1
    }

    pub fn optional(&self) -> std::ops::Range<usize> {
        self.required..self.start()
    }

    /// The cells stepped on by visiting `places` in turn and leaving. `None` if a lock forbids that order.
    pub async fn walk(&self, maze: &Maze, places: &[Cell], meter: &Meter) -> Option<Vec<Cell>> {
        let mut flood = Flood::new(maze);
        let (mut path, mut at, mut keys) = (Vec::new(), maze.start, Keys::NONE);
        for &place in places.iter().chain(&[STREET]) {
            let mut goal = place;
            loop {
                at = flood.seek(at, keys, |cell| cell == goal, meter).await?;
                keys |= flood.trace(at, &mut path);
                goal = self.chain[goal as usize];
                if goal == STREET {
                    break;
                }
            }
        }
        Some(path)
    }
}

struct Folding {
    is_kept: Vec<bool>,
    is_required: Vec<bool>,
    gives: Vec<Keys>,
    degree: Vec<u32>,
    chain: Vec<Cell>,
    chain_end: Vec<Cell>,
    sole: Keys,
    steps: u32,
}

impl Folding {
    async fn new(maze: &Maze, locks: &Locks, meter: &Meter) -> Self {
        let is_kept: Vec<_> = maze.cells().map(|cell| locks.is_in_reach(cell)).collect();
        let (mut gives, mut degree) = (vec![Keys::NONE; maze.len()], vec![0; maze.len()]);
        let (mut once, mut twice) = (Keys::NONE, Keys::NONE);
        for cell in maze.cells().filter(|&cell| is_kept[cell as usize]) {
            // A key behind its own door is never the first of its letter.
            let key = maze.spot(cell).key - locks.held_at(cell);
            twice |= once & key;
            once |= key;
            gives[cell as usize] = key;
            degree[cell as usize] = maze.neighbours(cell).iter().map(|&next| u32::from(is_kept[next as usize])).sum();
            meter.spend(12).await;
        }
        let sole = locks.essential - twice;
        let is_required = (0..maze.len())
            .map(|cell| is_kept[cell] && (maze.spots[cell].has_document || !(gives[cell] & sole).is_empty()))
            .collect();
        let (chain, chain_end) = (vec![STREET; maze.len()], maze.cells().collect());
        Self { is_kept, is_required, gives, degree, chain, chain_end, sole, steps: 0 }
    }

    /// Forgets keys with no door left, then folds what it can. Tells whether a door went, which may free more.
    async fn fold(&mut self, maze: &Maze, meter: &Meter) -> bool {
        let kept = maze.spots.iter().zip(&self.is_kept).filter(|(_, is_kept)| **is_kept);
        let doors = kept.fold(Keys::NONE, |doors, (spot, _)| doors | spot.lock);
        self.gives.iter_mut().for_each(|gives| *gives = *gives & doors);
        meter.spend(3 * maze.len()).await;

        let mut lost_door = false;
        for mut cell in maze.cells() {
            while let Some(mouth) = self.fold_leaf(maze, cell) {
                lost_door |= !maze.spot(cell).lock.is_empty();
                cell = mouth;
                meter.spend(15).await;
            }
        }
        lost_door
    }

    /// Folds `cell` into its only neighbour, if it has only one and nothing forbids it.
    fn fold_leaf(&mut self, maze: &Maze, cell: Cell) -> Option<Cell> {
        let is_end = |cell| cell == STREET || cell == maze.start;
        let leaf = cell as usize;
        if self.degree[leaf] != 1 || !self.is_kept[leaf] || is_end(cell) {
            return None;
        }
        let &mouth = maze.neighbours(cell).iter().find(|&&next| self.is_kept[next as usize])?;
        let into = mouth as usize;
        if self.is_required[leaf] {
            if is_end(mouth) || !maze.spot(cell).lock.is_empty() {
                return None;
            }
            self.is_required[into] = true;
            self.gives[into] = self.gives[into] | self.gives[leaf];
            self.chain[self.chain_end[into] as usize] = cell;
            self.chain_end[into] = self.chain_end[leaf];
            self.steps += 2;
        } else if !self.gives[leaf].is_empty() {
            return None;
        }
        self.is_kept[leaf] = false;
        self.degree[into] -= 1;
        Some(mouth)
    }
}
