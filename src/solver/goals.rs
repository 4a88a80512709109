//! Questions that one sweep over positions answers, with no route: the best score, and whether there is a way out.

use super::positions::{self, Goal, SMALL_SWEEP_BYTES, Sweep, TooLarge};
use crate::effort::{Meter, run_to_end};
use crate::rules::{Kind, Level, Score, State};

/// The most that can still be added to the score towards `goal`. It is `None` if there is no way out.
pub async fn best_score(level: &Level, from: &State, goal: Goal, meter: &Meter) -> Result<Option<Score>, TooLarge> {
    let space = positions::space(level.plan.kind(), level, from, goal, meter).await?;
    Sweep::new(&*space, SMALL_SWEEP_BYTES).best_escape(meter).await
}

/// Whether it is certain that no moves lead back to the street.
pub async fn is_shut_in(level: &Level, from: &State, meter: &Meter) -> bool {
    !level.plan.is_street(from.at())
        && !level.plan.is_classic()
        && best_score(level, from, Goal::WayOut, meter).await == Ok(None)
}

/// For benchmarks: par by the search for this `kind`, how many positions it keeps, and in how many bytes.
pub fn positions_kept(kind: Kind, level: &Level) -> Option<(Score, usize, usize)> {
    run_to_end(async |meter| {
        let start = State::start(level);
        let space = positions::space(kind, level, &start, Goal::Par, meter).await.ok()?;
        let mut sweep = Sweep::new(&*space, usize::MAX);
        Some((sweep.best_escape(meter).await.ok()??, sweep.frontier.len(), sweep.frontier.bytes()))
    })
}
