//! Works out which keys a thief is sure to hold on reaching each cell, whatever the route.

use std::collections::VecDeque;

use crate::effort::Meter;
use crate::rules::{Keys, Letter};
use crate::solver::maze::{Cell, Maze, STREET};

pub struct Locks {
    /// For each cell, the keys that are sure to be held there, or `None` if it is out of reach.
    cells: Vec<Option<Keys>>,
    /// For each letter, the keys that are sure to be held once its key is first taken, including that key.
    letters: [Option<Keys>; Letter::COUNT],
    /// How many documents are still to be had.
    pub documents: u32,
    /// The letters that some document cannot be had without.
    pub essential: Keys,
}

impl Locks {
    /// Starts from "nowhere can be reached" and shrinks the sets until they are stable.
    pub async fn new(maze: &Maze, meter: &Meter) -> Self {
        let mut cells: Vec<Option<Keys>> = vec![None; maze.len()];
        let mut letters = [None; Letter::COUNT];
        let mut doors: [Vec<Cell>; Letter::COUNT] = Default::default();
        for cell in maze.cells().filter(|&cell| !maze.spot(cell).lock.is_empty()) {
            maze.spot(cell).lock.iter().for_each(|letter| doors[letter.index()].push(cell));
        }
        let mut is_queued = vec![false; maze.len()];
        let mut queue = VecDeque::from([maze.start]);
        cells[maze.start as usize] = Some(Keys::NONE);

        while let Some(cell) = queue.pop_front() {
            is_queued[cell as usize] = false;
            let Some(held) = cells[cell as usize] else { continue };
            let mut enqueue = |cell: Cell| {
                if !std::mem::replace(&mut is_queued[cell as usize], true) {
                    queue.push_back(cell);
                }
            };
            if let Some(letter) = only(maze.spot(cell).key)
                && narrow(&mut letters[letter.index()], held.with(letter))
            {
                doors[letter.index()].iter().flat_map(|&door| maze.neighbours(door)).for_each(|&side| enqueue(side));
                meter.charge(10 * doors[letter.index()].len());
            }
            for &next in maze.neighbours(cell) {
                let toll = only(maze.spot(next).lock).map_or(Some(Keys::NONE), |letter| letters[letter.index()]);
                if toll.is_some_and(|toll| narrow(&mut cells[next as usize], held | toll)) {
                    enqueue(next);
                }
            }
            meter.spend(10 + maze.work_per_cell()).await;
        }

        let documents = maze.spots.iter().zip(&cells).filter_map(|(spot, held)| held.filter(|_| spot.has_document));
        let (documents, essential) = documents.fold((0, Keys::NONE), |(count, all), held| (count + 1, all | held));
        meter.spend(3 * maze.len()).await;
        Self { cells, letters, documents, essential }
    }

    pub fn is_in_reach(&self, cell: Cell) -> bool {
        self.cells[cell as usize].is_some()
    }

    pub fn held_at(&self, cell: Cell) -> Keys {
        self.cells[cell as usize].unwrap_or_default()
    }

    /// The letters that cannot be held until one of `keys` is. Those of `keys` that are in reach are included.
    pub fn waiting_for(&self, keys: Keys) -> Keys {
        let waits = |letter: &Letter| self.letters[letter.index()].is_some_and(|held| !(held & keys).is_empty());
        Letter::all().filter(waits).collect()
    }

    /// Route lengths differ by a multiple of this. It is 2 if every way in has the same colour on a chessboard, else 1.
    pub fn step_multiple(&self, maze: &Maze) -> u32 {
        let entrances = maze.neighbours(STREET).iter().filter(|&&cell| self.is_in_reach(cell));
        let mut colours = entrances.map(|&cell| maze.pos(cell)).map(|pos| (pos.x + pos.y) % 2);
        let first = colours.next();
        if colours.all(|colour| Some(colour) == first) { 2 } else { 1 }
    }
}

fn only(keys: Keys) -> Option<Letter> {
    if keys.is_empty() { None } else { keys.iter().next() }
}

/// Narrows `known` to the keys that another way to the same place also holds, and returns whether it changed.
fn narrow(known: &mut Option<Keys>, other: Keys) -> bool {
    let common = Some(known.map_or(other, |known| known & other));
    std::mem::replace(known, common) != common
}
