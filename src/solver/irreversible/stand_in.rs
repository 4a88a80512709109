//! Runs the classic solver on a classic level that stands in for the real one.

use std::sync::Arc;

use crate::effort::{Meter, Task, WORK_PER_MS};
use crate::rules::{Keys, Level, Pos, State};
use crate::solver::best::{BestSoFar, Solution};
use crate::solver::classic::{self, Cores};
use crate::solver::reach::Reach;

/// Whether the keys in hand lead from `at` to the street. The classic solver takes that for granted.
pub fn has_way_out(level: &Level, at: Pos) -> bool {
    Reach::using(&level.plan, level.keys, Keys::NONE).includes(at)
}

pub struct StandIn {
    found: Arc<BestSoFar>,
    search: Task<'static>,
    best: Option<Solution>,
    budget_ms: u64,
}

impl StandIn {
    /// Prepares to solve `level` from `at`, for up to `budget_ms` of work.
    pub fn new(level: &Level, at: Pos, budget_ms: u64) -> Self {
        let found = Arc::new(BestSoFar::new(level.clone().into(), State::standing_at(level, at)));
        let shared = found.clone();
        let search = Task::new(|meter| async move { classic::solve(&shared, Cores::One, &meter).await });
        Self { found, search, best: None, budget_ms }
    }

    /// Does a millisecond's worth of work, or more until there is a route. Returns the best route, and whether it is a
    /// new one. Returns `None` once the solver has finished or the budget is spent.
    pub async fn advance(&mut self, meter: &Meter) -> Option<(&Solution, bool)> {
        let before = self.found.score();
        loop {
            self.budget_ms = self.budget_ms.checked_sub(1).filter(|_| !self.is_finished())?;
            self.search.run_within(4, WORK_PER_MS / 4, meter, || false).await;
            self.found.update(&mut self.best);
            if self.best.is_some() {
                return self.best.as_ref().map(|best| (best, Some(best.score) != before));
            }
        }
    }

    /// Whether the classic solver has nothing more to give.
    pub fn is_finished(&self) -> bool {
        self.search.is_finished()
    }
}
