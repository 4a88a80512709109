//! Runs the classic solver on a classic level that stands in for the real one.

use crate::effort::{Meter, Task, WORK_PER_MS};
use crate::rules::{Keys, Level, Pos, State};
use crate::solver::best::{BestSoFar, Solution};
use crate::solver::classic::{self, Cores};
use crate::solver::reach::Reach;

/// Whether the keys in hand lead from `at` to the street. The classic solver takes that for granted.
pub fn has_way_out(level: &Level, at: Pos) -> bool {
    Reach::using(&level.plan, level.keys, Keys::NONE).includes(at)
}

/// Solves `level` from `at` for up to `budget_ms` of work, or until `goes_on` returns false.
/// After each millisecond's worth, `goes_on` is shown the best route and told whether it is a new one.
/// Returns whether the classic solver has nothing more to give.
pub async fn solve(
    level: &Level,
    at: Pos,
    budget_ms: u64,
    meter: &Meter,
    mut goes_on: impl FnMut(&Solution, bool) -> bool,
) -> bool {
    let found = &BestSoFar::new(level.clone().into(), State::standing_at(level, at));
    let (mut search, mut solution) =
        (Task::new(|meter| async move { classic::solve(found, Cores::One, &meter).await }), None);
    for _ in 0..budget_ms {
        let before = found.score();
        search.run_within(4, WORK_PER_MS / 4, meter, || false).await;
        found.update(&mut solution);
        if let Some(solution) = &solution {
            let is_new = Some(solution.score) != before;
            meter.spend(if is_new { 60 * solution.moves.len() } else { 0 }).await;
            if !goes_on(solution, is_new) {
                return false;
            }
        }
        if search.is_finished() {
            return true;
        }
    }
    false
}
