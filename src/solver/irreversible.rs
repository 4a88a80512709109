//! Par and most documents where a move cannot always be walked back. Both come from the search over positions.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::best::BestSoFar;
use super::positions::{self, Goal, SMALL_SWEEP_BYTES, Space, Sweep, TooLarge};
use super::safe_part;
use crate::effort::{Meter, Task, WORK_PER_MS, unbroken};
use crate::rules::{Kind, Level, Score, State};

/// How much memory the full search may hold.
const FULL_SWEEP_BYTES: usize = 256 << 20;
/// The work in one share of a turn.
const SHARE: u64 = WORK_PER_MS / 2;
/// The full search works alone for this many shares, since it settles a small level before the others could help.
const HEAD_START: u64 = 4;

/// The full search proves. On a plan that is too large for it, the other two methods find routes meanwhile.
pub async fn solve(kind: Kind, best: &BestSoFar, meter: &Meter) {
    let (level, from, space) = (&*best.level, &best.from, &OnceLock::new());
    best.offer(Vec::new());
    let mut full = Task::new(|meter| async move {
        let built = positions::space(kind, level, from, Goal::Par, &meter).await;
        if let Ok(space) = space.get_or_init(|| built) {
            best.limit_documents(from.score().documents + space.most_documents());
            // If memory runs out, the bound that it has reached still stands.
            _ = search(&**space, None, best, &meter).await;
        }
    });
    let narrow = Task::new(|meter| async move {
        while space.get().is_none() {
            meter.spend(SHARE as usize).await;
        }
        let mut width = 1_u32;
        while let Some(Ok(space)) = space.get()
            && !best.is_settled()
            && search(&**space, Some(width), best, &meter).await.is_ok()
        {
            width = width.saturating_mul(4);
        }
    });
    let safe = Task::new(|meter| async move { safe_part::offer_routes(best, &meter).await });
    full.run_within(HEAD_START, SHARE, meter, || best.is_settled()).await;
    let mut methods = [(6, full), (2, narrow), (2, safe)];
    while !best.is_settled() && methods.iter().any(|(_, task)| !task.is_finished()) {
        for (shares, task) in &mut methods {
            task.run_within(*shares, SHARE, meter, || best.is_settled()).await;
        }
    }
}

/// Offers the routes that it finds. With a `width`, it goes on only that often from one place with as many pick-ups.
pub(super) async fn search(
    space: &dyn Space,
    width: Option<u32>,
    best: &BestSoFar,
    meter: &Meter,
) -> Result<(), TooLarge> {
    let mut sweep = Sweep::new(space, width.map_or(FULL_SWEEP_BYTES, |_| SMALL_SWEEP_BYTES));
    let (before, mut visits, mut is_complete) = (best.from.score(), FxHashMap::default(), true);
    while let Some(visit) = sweep.next(meter).await? {
        let steps = before.steps + visit.steps;
        if let Some(documents) = visit.escapes_with {
            let score = Score { documents: before.documents + documents, steps };
            if best.is_beaten_by(score) {
                let replayed = sweep.moves_to(visit, meter).await.and_then(|moves| best.offer(moves));
                best.ensure(replayed == Some(score), "the rules disagree with the search");
            }
        }
        if is_complete && steps > best.lower_bound() {
            best.raise_bound(steps.min(best.steps()));
        }
        if steps >= best.steps() {
            return Ok(());
        }
        if let Some(width) = width {
            let count = visits.entry((visit.place, space.pickups(sweep.here()))).or_insert(0);
            *count += 1;
            if *count > width {
                is_complete = false;
                continue;
            }
        }
        sweep.expand(|_| true);
    }
    if is_complete {
        best.exhaust();
    }
    Ok(())
}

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
    unbroken(async |meter| {
        let start = State::start(level);
        let space = positions::space(kind, level, &start, Goal::Par, meter).await.ok()?;
        let mut sweep = Sweep::new(&*space, usize::MAX);
        Some((sweep.best_escape(meter).await.ok()??, sweep.frontier.len(), sweep.frontier.bytes()))
    })
}
