//! What the solver's methods share: the model, and the best route and bound in its terms.

use std::sync::Arc;

use super::effort::{Meter, Shared};
use super::model::{Cell, Legs, Locks, Maze, STREET, Stops};
use super::record::Record;
use crate::rules::Keys;

/// Steps are counted between stops only, without those made before or in folded dead ends.
pub struct Problem<'a> {
    pub maze: &'a Maze,
    pub locks: &'a Locks,
    pub stops: &'a Stops,
    pub legs: &'a Legs,
    /// The least by which two routes can differ.
    pub grain: u32,
    pub keys_in_reach: Keys,
    fixed_steps: u32,
    record: &'a Record,
    /// The cells stepped on by the best route that the solver found itself.
    best_path: Shared<Arc<Vec<Cell>>>,
}

impl<'a> Problem<'a> {
    /// `path` is that of a route in `record`.
    pub fn new(
        record: &'a Record,
        maze: &'a Maze,
        locks: &'a Locks,
        stops: &'a Stops,
        legs: &'a Legs,
        path: Vec<Cell>,
    ) -> Self {
        Self {
            maze,
            locks,
            stops,
            legs,
            grain: locks.grain(maze),
            keys_in_reach: locks.waiting_for(Keys::ALL),
            fixed_steps: record.from.score().steps + stops.folded_steps,
            record,
            best_path: Shared::new(Arc::new(path)),
        }
    }

    pub fn starts_outside(&self) -> bool {
        self.maze.start == STREET
    }

    pub fn best_steps(&self) -> u32 {
        self.record.steps() - self.fixed_steps
    }

    pub fn lower_bound(&self) -> u32 {
        self.record.lower_bound().saturating_sub(self.fixed_steps)
    }

    pub fn is_proven(&self) -> bool {
        self.record.is_proven()
    }

    /// Takes a lower bound, rounded up to a length that a route can have.
    pub fn raise_bound(&self, steps: u32) {
        match self.best_steps().checked_sub(steps) {
            Some(gap) => self.record.raise_bound(self.record.steps() - gap / self.grain * self.grain),
            None => self.record.ensure(false, "a bound passes a route"),
        }
    }

    /// Records an order that is known to be possible in `steps`, as a proof relies on.
    pub async fn enter_sure_order(&self, order: &[u32], steps: u32, meter: &Meter) {
        self.enter_order(order, meter).await;
        self.record.ensure(self.best_steps() <= steps, "an order is longer than its legs");
    }

    pub fn best_path(&self) -> Arc<Vec<Cell>> {
        self.best_path.lock().clone()
    }

    /// More than [`Self::best_steps`] after a better route was offered from outside.
    pub fn best_path_steps(&self) -> u32 {
        (self.best_path().len() as u32).saturating_sub(self.stops.folded_steps)
    }

    /// The stops that a path makes, up to the exit. Keys count when they are new.
    pub async fn order_of(&self, path: &[Cell], meter: &Meter) -> Vec<u32> {
        let stops = self.stops;
        let mut unvisited = vec![None; self.maze.len()];
        stops.all[..stops.start()]
            .iter()
            .zip(0..)
            .for_each(|(stop, number)| unvisited[stop.cell as usize] = Some(number));
        let (mut order, mut keys) = (Vec::new(), Keys::NONE);
        for &cell in path {
            if let Some(number) = unvisited[cell as usize].take() {
                let gives = stops.all[number as usize].gives;
                if (number as usize) < stops.required || !keys.includes(gives) {
                    order.push(number);
                    keys |= gives;
                }
            }
            meter.spend(4).await;
        }
        order.push(stops.exit() as u32);
        order
    }

    /// Records the route that makes these stops in turn, if the locks allow it and it is the best yet.
    pub async fn enter_order(&self, order: &[u32], meter: &Meter) {
        let places: Vec<Cell> = order.iter().map(|&stop| self.stops.all[stop as usize].cell).collect();
        if let Some(path) = self.stops.walk(self.maze, &places, meter).await
            && path.len() < self.best_path().len()
        {
            self.record.enter_path(self.maze, &path, self.locks.documents, meter).await;
            let mut best = self.best_path.lock();
            // Another method may have done better while this one was paused.
            if path.len() < best.len() {
                *best = Arc::new(path);
            }
        }
    }
}
