//! The best route and the best bound so far. Nothing is recorded that the rules have not replayed.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use super::effort::{Meter, Shared};
use super::model::{Cell, Maze, STREET};
use crate::rules::{Direction, Level, Score, State};

/// Both figures count the steps of the whole run.
pub struct Record {
    pub level: Arc<Level>,
    pub from: State,
    steps: AtomicU32,
    lower_bound: AtomicU32,
    /// The best route, until the search's owner collects it.
    pub news: Shared<Option<(Vec<Direction>, Score)>>,
}

impl Record {
    pub fn new(level: Arc<Level>, from: State) -> Self {
        let lower_bound = from.score().steps.into();
        Self { level, from, steps: u32::MAX.into(), lower_bound, news: Shared::default() }
    }

    pub fn steps(&self) -> u32 {
        self.steps.load(Relaxed)
    }

    pub fn lower_bound(&self) -> u32 {
        self.lower_bound.load(Relaxed).min(self.steps())
    }

    pub fn is_proven(&self) -> bool {
        self.lower_bound() == self.steps()
    }

    pub fn raise_bound(&self, steps: u32) {
        self.lower_bound.fetch_max(steps, Relaxed);
    }

    /// Keeps `moves`, which led to `end`, if they finish the heist with `documents` and are the shortest yet.
    pub fn enter(&self, moves: Vec<Direction>, end: &State, documents: u32) {
        let score = end.score();
        if score.documents == documents && self.level.plan.is_street(end.at()) && score.steps < self.steps() {
            self.steps.store(score.steps, Relaxed);
            *self.news.lock() = Some((moves, score));
        }
    }

    /// Turns the cells stepped on into moves, which must take `documents` more, and enters those.
    pub async fn enter_path(&self, maze: &Maze, path: &[Cell], documents: u32, meter: &Meter) -> Option<()> {
        let plan = &self.level.plan;
        let (mut state, mut moves) = (self.from.clone(), Vec::with_capacity(path.len()));
        for &cell in path {
            let (made, target) = (moves.len(), (cell != STREET).then(|| maze.pos(cell)));
            if let Some(entrance) = target.filter(|_| plan.is_street(state.at())) {
                let (distance, clockwise) = plan.way_round(state.at(), entrance)?;
                for _ in 0..distance {
                    moves.push(state.step(plan, plan.along_street(state.at(), clockwise)).ok()?.direction);
                }
            }
            let arrives = |pos| target.map_or_else(|| plan.is_street(pos), |target| pos == target);
            let way = Direction::ALL.into_iter().find(|&way| arrives(state.at() + way))?;
            moves.push(state.step(plan, way).ok()?.direction);
            meter.spend(20 * (moves.len() - made)).await;
        }
        self.enter(moves, &state, self.from.score().documents + documents);
        Some(())
    }
}
