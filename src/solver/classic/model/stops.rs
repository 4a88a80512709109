//! The stops: the documents, keys, start and exit that the classic search puts in order.

use super::Locks;
use super::folding::Folded;
use crate::effort::Meter;
use crate::rules::Keys;
use crate::solver::maze::{Cell, STREET, Spot};

#[derive(Clone, Copy)]
pub struct Stop {
    pub cell: Cell,
    pub gives: Keys,
    /// The keys that are sure to be held on arrival.
    pub held: Keys,
    /// The keys that cannot be held yet when this stop is worth making, because they wait for the key that it gives.
    pub unheld: Keys,
}

/// The list of stops. Those that every route makes come first, then optional keys, then the start and the exit.
pub struct Stops {
    pub all: Vec<Stop>,
    pub required: usize,
    /// The essential letters that have one key only, which makes that key a required stop.
    pub sole: Keys,
}

impl Stops {
    pub async fn new(Folded { maze, sole, .. }: &Folded, locks: &Locks, meter: &Meter) -> Self {
        let stop = |cell: Cell| {
            let Spot { key: gives, has_document: is_required, .. } = maze.spot(cell);
            let news = if is_required { gives & *sole } else { gives };
            let unheld = if news.is_empty() { news } else { locks.waiting_for(news) };
            Stop { cell, gives, held: locks.held_at(cell), unheld }
        };
        let (mut all, mut optional) = (Vec::new(), Vec::new());
        for cell in maze.cells() {
            if maze.spot(cell).has_document {
                all.push(stop(cell));
            } else if !maze.spot(cell).key.is_empty() {
                optional.push(stop(cell));
            }
            meter.spend(5).await;
        }
        let required = all.len();
        all.extend(optional.into_iter().chain([stop(maze.start), stop(STREET)]));
        Self { all, required, sole: *sole }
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
}
