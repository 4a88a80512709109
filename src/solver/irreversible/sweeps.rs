//! The methods that sweep a level's positions, and tell the best so far what they find and prove.

use rustc_hash::FxHashMap;

use crate::effort::Meter;
use crate::rules::Score;
use crate::solver::best::BestSoFar;
use crate::solver::positions::{Regions, SMALL_SWEEP_BYTES, Space, Sweep, TooLarge};

/// Offers the routes that it finds. With a `width`, it goes on only that often from one place with as many pick-ups.
pub async fn offer_routes(
    space: &dyn Space,
    width: Option<u32>,
    most_bytes: usize,
    best: &BestSoFar,
    meter: &Meter,
) -> Result<(), TooLarge> {
    let mut sweep = Sweep::new(space, most_bytes);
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
        // Once a route takes all that the space has, only positions that could lead to a shorter one are of use.
        let to_beat = best.steps_with(before.documents + space.most_documents()).map(|steps| steps - before.steps);
        sweep.expand(|next| to_beat.is_none_or(|steps| next.steps + space.least_steps_left(next.position) < steps));
    }
    if is_complete {
        best.exhaust();
    }
    Ok(())
}

/// Repeats a narrow sweep, each time four times as wide, until memory runs out.
pub async fn widen(space: &dyn Space, best: &BestSoFar, meter: &Meter) {
    let mut width = 1_u32;
    while !best.is_settled() && offer_routes(space, Some(width), SMALL_SWEEP_BYTES, best, meter).await.is_ok() {
        width = width.saturating_mul(4);
    }
}

/// Proves most documents, and offers a route that takes as many. That route is not a short one.
pub async fn prove_documents(regions: &Regions<'_>, best: &BestSoFar, meter: &Meter) -> Result<(), TooLarge> {
    let (before, mut sweep) = (best.from.score().documents, Sweep::new(regions, SMALL_SWEEP_BYTES));
    while let Some(visit) = sweep.next(meter).await? {
        let documents = visit.escapes_with.map(|documents| before + documents);
        if documents > best.score().map(|score| score.documents) {
            let replayed = sweep.moves_to(visit, meter).await.and_then(|moves| best.offer(moves));
            best.ensure(replayed.map(|score| score.documents) == documents, "the rules disagree with the regions");
        }
        if best.has_most_documents() {
            return Ok(());
        }
        sweep.expand(|_| true);
    }
    match best.score() {
        Some(score) => best.limit_documents(score.documents),
        None => best.exhaust(),
    }
    Ok(())
}
