//! The places that a route is an order of.

use super::folding::Folded;
use super::maze::Spot;
use super::{Cell, Locks, STREET};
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
