//! What the classic solver's methods share: the model of the position, and the best route and bound so far.

use std::sync::Arc;

use super::model::{Folded, Locks, Stops};
use super::nearest_first;
use crate::effort::{Meter, Shared};
use crate::rules::Keys;
use crate::solver::best::BestSoFar;
use crate::solver::flood::Flood;
use crate::solver::maze::{Cell, Maze, STREET};

/// A position reduced to its stops, with a first, greedy path through them.
pub struct Model {
    locks: Locks,
    folded: Folded,
    stops: Stops,
    step_multiple: u32,
    path: Vec<Cell>,
}

impl Model {
    /// Builds the model, and gives `found` the greedy route and a first lower bound.
    pub async fn new(maze: &Maze, found: &BestSoFar, meter: &Meter) -> Option<Self> {
        let locks = Locks::new(maze, meter).await;
        let folded = Folded::new(maze, &locks, meter).await;
        let stops = Stops::new(&folded, &locks, meter).await;
        let path = nearest_first::path(&folded.maze, Keys::NONE, meter).await?;
        offer_path(found, maze, &folded.unfold(&path, meter).await, locks.documents, meter).await;
        raise_bound_by_stops(found, 0, locks.documents);
        raise_bound_by_stops(found, folded.steps, stops.required as u32);
        Some(Self { step_multiple: locks.step_multiple(maze), locks, folded, stops, path })
    }
}

/// The model and the best result so far. Its step counts leave out earlier steps and the trips into folded parts.
pub struct Problem<'a> {
    /// The maze that is left after folding.
    pub maze: &'a Maze,
    pub stops: &'a Stops,
    /// The lengths of any two routes differ by a multiple of this many steps.
    pub step_multiple: u32,
    pub keys_in_reach: Keys,
    fixed_steps: u32,
    model: &'a Model,
    found: &'a BestSoFar,
    /// The cells stepped on by the best route that the solver found itself.
    best_path: Shared<Arc<Vec<Cell>>>,
}

impl<'a> Problem<'a> {
    pub fn new(found: &'a BestSoFar, model: &'a Model) -> Self {
        Self {
            maze: &model.folded.maze,
            stops: &model.stops,
            step_multiple: model.step_multiple,
            keys_in_reach: model.locks.waiting_for(Keys::ALL),
            fixed_steps: found.from.score().steps + model.folded.steps,
            model,
            found,
            best_path: Shared::new(Arc::new(model.path.clone())),
        }
    }

    pub fn starts_outside(&self) -> bool {
        self.maze.start == STREET
    }

    pub fn best_steps(&self) -> u32 {
        self.found.steps() - self.fixed_steps
    }

    pub fn lower_bound(&self) -> u32 {
        self.found.lower_bound().saturating_sub(self.fixed_steps)
    }

    pub fn is_proven(&self) -> bool {
        self.found.is_settled()
    }

    /// Raises the lower bound to `steps`, rounded up to a length that a route can have.
    pub fn raise_bound(&self, steps: u32) {
        // The best route's length is read only once, since another thread may lower it.
        let best = self.found.steps();
        match (best - self.fixed_steps).checked_sub(steps) {
            Some(gap) => self.found.raise_bound(best - gap / self.step_multiple * self.step_multiple),
            None => self.found.ensure(false, "a bound passes a route"),
        }
    }

    /// Offers an order that a proof relies on, and reports a fault if the best route still takes more than `steps`.
    pub async fn offer_sure_order(&self, order: &[u32], steps: u32, meter: &Meter) {
        self.offer_order(order, meter).await;
        self.found.ensure(self.best_steps() <= steps, "an order is longer than its legs");
    }

    pub fn best_path(&self) -> Arc<Vec<Cell>> {
        self.best_path.lock().clone()
    }

    /// The length of the solver's own best path. It exceeds [`Self::best_steps`] if a caller offered a better route.
    pub fn best_path_steps(&self) -> u32 {
        self.best_path().len() as u32
    }

    /// The stops that a path makes, ending with the exit. An optional key counts only if it is not yet held.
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

    /// Returns the cells stepped on by making these stops in turn and leaving, or `None` if a lock forbids that order.
    pub(super) async fn walk(&self, order: &[u32], meter: &Meter) -> Option<Vec<Cell>> {
        let mut flood = Flood::new(self.maze);
        let (mut path, mut at, mut keys) = (Vec::new(), self.maze.start, Keys::NONE);
        for goal in order.iter().map(|&stop| self.stops.all[stop as usize].cell).chain([STREET]) {
            at = flood.seek(at, keys, |cell| cell == goal, meter).await?;
            keys |= flood.trace(at, &mut path);
        }
        Some(path)
    }

    /// Keeps the route that makes these stops in turn, if the locks allow it and it is the best yet.
    pub async fn offer_order(&self, order: &[u32], meter: &Meter) {
        if let Some(path) = self.walk(order, meter).await
            && path.len() < self.best_path().len()
        {
            let Model { folded, locks, .. } = self.model;
            offer_path(self.found, self.maze, &folded.unfold(&path, meter).await, locks.documents, meter).await;
            let mut best = self.best_path.lock();
            // Another method may have done better while this one was paused.
            if path.len() < best.len() {
                *best = Arc::new(path);
            }
        }
    }
}

/// Turns `path` into moves and offers them to `found`. They must take `documents` more and end on the street.
pub async fn offer_path(found: &BestSoFar, maze: &Maze, path: &[Cell], documents: u32, meter: &Meter) {
    let walked = maze.walk(path, &found.level.plan, &found.from, meter).await;
    let taken = walked.and_then(|(moves, end)| found.offer_replayed(moves, &end)).map(|score| score.documents);
    found.ensure(taken == Some(found.from.score().documents + documents), "a path does not finish the heist");
}

/// Raises the lower bound by counting: besides `fixed_steps`, a route takes a step onto each stop and one to leave.
pub fn raise_bound_by_stops(found: &BestSoFar, fixed_steps: u32, stops: u32) {
    found.raise_bound(found.from.score().steps + fixed_steps + stops + u32::from(stops > 0));
}
