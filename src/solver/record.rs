//! The best route and the best bound so far. Nothing is recorded that the rules have not replayed.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};

use super::effort::{Meter, Shared};
use super::model::{Cell, Maze};
use crate::rules::{Direction, Level, Score, State};

/// Both figures count the steps of the whole run.
pub struct Record {
    pub level: Arc<Level>,
    pub from: State,
    steps: AtomicU32,
    lower_bound: AtomicU32,
    /// Something impossible has happened, so no bound can be trusted.
    is_faulty: AtomicBool,
    /// The best route, until the search's owner collects it.
    pub news: Shared<Option<(Vec<Direction>, Score)>>,
}

impl Record {
    pub fn new(level: Arc<Level>, from: State) -> Self {
        let lower_bound = from.score().steps.into();
        Self { level, from, steps: u32::MAX.into(), lower_bound, is_faulty: false.into(), news: Shared::default() }
    }

    pub fn steps(&self) -> u32 {
        self.steps.load(Relaxed)
    }

    pub fn lower_bound(&self) -> u32 {
        if self.is_faulty.load(Relaxed) { self.from.score().steps } else { self.lower_bound.load(Relaxed) }
    }

    pub fn is_proven(&self) -> bool {
        self.lower_bound() == self.steps()
    }

    pub fn raise_bound(&self, steps: u32) {
        self.lower_bound.fetch_max(steps, Relaxed);
        self.ensure(steps <= self.steps(), "a bound passes a route");
    }

    /// Besides `fixed_steps`, a route takes a step onto each stop, and one to leave.
    pub fn raise_bound_by_stops(&self, fixed_steps: u32, stops: u32) {
        self.raise_bound(self.from.score().steps + fixed_steps + stops + u32::from(stops > 0));
    }

    /// Checks what is true unless the solver has a fault. Tests stop at one; a release goes on, and proves nothing.
    #[track_caller]
    pub fn ensure(&self, is_so: bool, fault: &str) {
        self.is_faulty.fetch_or(!is_so, Relaxed);
        debug_assert!(is_so, "{fault}");
    }

    /// Keeps `moves`, which led to `end`, if they finish the heist with `documents` and are the shortest yet.
    pub fn enter(&self, moves: Vec<Direction>, end: &State, documents: u32) {
        let (score, mut news) = (end.score(), self.news.lock());
        if score.documents == documents && self.level.plan.is_street(end.at()) && score.steps < self.steps() {
            self.steps.store(score.steps, Relaxed);
            *news = Some((moves, score));
            self.ensure(self.lower_bound() <= score.steps, "a route is shorter than a bound");
        }
    }

    /// Turns the cells stepped on into moves, which must take `documents` more, and enters those.
    pub async fn enter_path(&self, maze: &Maze, path: &[Cell], documents: u32, meter: &Meter) {
        let (mut state, mut moves) = (self.from.clone(), Vec::with_capacity(path.len()));
        for &cell in path {
            let made = moves.len();
            if maze.step_to(cell, &self.level.plan, &mut state, &mut moves).is_none() {
                return self.ensure(false, "the rules refuse a path");
            }
            meter.spend(20 * (moves.len() - made)).await;
        }
        let documents = self.from.score().documents + documents;
        let is_complete = state.score().documents == documents && self.level.plan.is_street(state.at());
        self.ensure(is_complete, "a path does not finish the heist");
        self.enter(moves, &state, documents);
    }
}

#[cfg(test)]
mod tests {
    use std::panic::{AssertUnwindSafe, catch_unwind};

    use super::*;
    use crate::rules::testing::{level, moves};
    use crate::solver::effort::unbroken;
    use crate::solver::model::STREET;
    use crate::solver::testing::after;

    #[test]
    fn a_fault_stops_a_test_and_leaves_a_release_without_a_proof() {
        fn enter(record: &Record, route: &str) {
            record.enter(moves(route), &after(&record.level, &moves(route)), 1);
        }
        fn enter_path(record: &Record, path: &[Cell]) {
            unbroken(async |meter| record.enter_path(&Maze::of(&record.level), path, 1, meter).await);
        }
        let faults: [fn(&Record); 4] = [
            |record| record.raise_bound(5),
            |record| enter(record, "RDU"),
            |record| enter_path(record, &[1, 2, STREET]),
            |record| enter_path(record, &[1]),
        ];
        for fault in faults {
            let level = Arc::new(level("$*", ""));
            let record = Record::new(level.clone(), State::start(&level));
            enter(&record, "RDUDU");
            record.raise_bound(4);
            assert!(record.is_proven());
            assert_eq!(catch_unwind(AssertUnwindSafe(|| fault(&record))).is_err(), cfg!(debug_assertions));
            record.raise_bound(record.steps());
            assert_eq!((record.is_proven(), record.lower_bound()), (false, 0));
        }
    }
}
