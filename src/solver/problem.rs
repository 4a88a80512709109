//! What the solver's methods share: the model, and the best route and bound in its terms.

use std::sync::Arc;

use super::effort::{Meter, Shared};
use super::greedy;
use super::model::{Cell, Flood, Folded, Locks, Maze, STREET, Stops};
use super::record::Record;
use crate::rules::Keys;

/// A position, shrunk to its stops, with a first path.
pub struct Model {
    locks: Locks,
    folded: Folded,
    stops: Stops,
    grain: u32,
    path: Vec<Cell>,
}

impl Model {
    /// Enters its path, and a first bound.
    pub async fn new(maze: &Maze, record: &Record, meter: &Meter) -> Option<Self> {
        let locks = Locks::new(maze, meter).await;
        let folded = Folded::new(maze, &locks, meter).await;
        let stops = Stops::new(&folded, &locks, meter).await;
        let path = greedy::path(&folded.maze, Keys::NONE, meter).await?;
        record.enter_path(maze, &folded.unfold(&path, meter).await, locks.documents, meter).await;
        record.raise_bound_by_stops(0, locks.documents);
        record.raise_bound_by_stops(folded.steps, stops.required as u32);
        Some(Self { grain: locks.grain(maze), locks, folded, stops, path })
    }
}

/// Steps are counted between stops only, without those made before or in folded parts.
pub struct Problem<'a> {
    /// Folded.
    pub maze: &'a Maze,
    pub stops: &'a Stops,
    /// The least by which two routes can differ.
    pub grain: u32,
    pub keys_in_reach: Keys,
    fixed_steps: u32,
    model: &'a Model,
    record: &'a Record,
    /// The cells stepped on by the best route that the solver found itself.
    best_path: Shared<Arc<Vec<Cell>>>,
}

impl<'a> Problem<'a> {
    pub fn new(record: &'a Record, model: &'a Model) -> Self {
        Self {
            maze: &model.folded.maze,
            stops: &model.stops,
            grain: model.grain,
            keys_in_reach: model.locks.waiting_for(Keys::ALL),
            fixed_steps: record.from.score().steps + model.folded.steps,
            model,
            record,
            best_path: Shared::new(Arc::new(model.path.clone())),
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
        // Read once, since another thread may lower it.
        let best = self.record.steps();
        match (best - self.fixed_steps).checked_sub(steps) {
            Some(gap) => self.record.raise_bound(best - gap / self.grain * self.grain),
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
        self.best_path().len() as u32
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

    /// The cells stepped on by making these stops in turn and leaving. `None` if a lock forbids that order.
    pub(super) async fn walk(&self, order: &[u32], meter: &Meter) -> Option<Vec<Cell>> {
        let mut flood = Flood::new(self.maze);
        let (mut path, mut at, mut keys) = (Vec::new(), self.maze.start, Keys::NONE);
        for goal in order.iter().map(|&stop| self.stops.all[stop as usize].cell).chain([STREET]) {
            at = flood.seek(at, keys, |cell| cell == goal, meter).await?;
            keys |= flood.trace(at, &mut path);
        }
        Some(path)
    }

    /// Records the route that makes these stops in turn, if the locks allow it and it is the best yet.
    pub async fn enter_order(&self, order: &[u32], meter: &Meter) {
        if let Some(path) = self.walk(order, meter).await
            && path.len() < self.best_path().len()
        {
            let Model { folded, locks, .. } = self.model;
            self.record.enter_path(self.maze, &folded.unfold(&path, meter).await, locks.documents, meter).await;
            let mut best = self.best_path.lock();
            // Another method may have done better while this one was paused.
            if path.len() < best.len() {
                *best = Arc::new(path);
            }
        }
    }
}
