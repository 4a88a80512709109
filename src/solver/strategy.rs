//! The order in which the solver's methods are tried, and how they share the work.

use super::effort::Meter;
use super::greedy;
use super::model::{Cell, Legs, Locks, Maze, Stops};
use super::proof::beam;
use super::record::Record;

/// What the methods share. They count steps between stops only; this adds those that every route takes.
pub struct Heist<'a> {
    pub maze: &'a Maze,
    pub stops: &'a Stops,
    pub legs: &'a Legs,
    /// The least by which two routes can differ.
    pub grain: u32,
    documents: u32,
    fixed_steps: u32,
    record: &'a Record,
}

impl Heist<'_> {
    pub fn best_steps(&self) -> u32 {
        self.record.steps() - self.fixed_steps
    }

    pub fn is_proven(&self) -> bool {
        self.record.is_proven()
    }

    pub fn raise_bound(&self, steps: u32) {
        let gap = self.best_steps().saturating_sub(steps);
        self.record.raise_bound(self.record.steps() - gap / self.grain * self.grain);
    }

    /// Records the route that makes these stops in turn, if it is the best yet.
    pub async fn enter(&self, order: &[u32], meter: &Meter) {
        let places: Vec<Cell> = order.iter().map(|&stop| self.stops.all[stop as usize].cell).collect();
        if let Some(path) = self.stops.walk(self.maze, &places, meter).await {
            self.record.enter_path(self.maze, &path, self.documents, meter).await;
        }
    }
}

pub async fn solve(record: &Record, meter: &Meter) -> Option<()> {
    let maze = &Maze::new(&record.level.plan, &record.from, meter).await;
    let locks = Locks::new(maze, meter).await;
    let (documents, steps_so_far) = (locks.documents, record.from.score().steps);
    let path = greedy::path(maze, &locks, meter).await?;
    record.enter_path(maze, &path, documents, meter).await?;
    // A step onto each document, and one to leave.
    record.raise_bound(steps_so_far + documents + u32::from(documents > 0));
    if record.is_proven() {
        return Some(());
    }

    let stops = &Stops::new(maze, &locks, meter).await;
    let legs = &Legs::new(maze, stops, meter).await;
    let fixed_steps = steps_so_far + stops.folded_steps;
    let heist = Heist { maze, stops, legs, grain: locks.grain(maze), documents, fixed_steps, record };
    beam::prove(&heist, meter).await;
    Some(())
}
