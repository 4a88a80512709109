//! Scores how far a candidate level with guards misses its requirements.
//!
//! The cheapest tests come first, and failing one outweighs all that follow.

use super::requirements::Requirements;
use crate::design::Part;
use crate::design::generator::small_candidate::SmallCandidate;
use crate::effort::Meter;
use crate::rules::{Level, Score, State, Tile};
use crate::solver::{Bits, Goal, Limits, Search, best_score, best_score_within, bits, dawdling_at_par};

const BLEMISH: u32 = 1_000_000;
const LOST_DOCUMENT: u32 = 100_000;
const STEP_OF_EFFECT: u32 = 1_000;
const DAWDLING: u32 = 300;
/// Each bit that a level lacks counts as 1, so this is more than any level can lack.
const IDLE_THING: u32 = 30;

/// Returns 0 if the candidate meets the requirements. It may stop early once the result must exceed `to_match`, the
/// best so far.
pub async fn shortfall(
    candidate: &SmallCandidate<'_>,
    requirements: &Requirements,
    to_match: u32,
    meter: &Meter,
) -> u32 {
    let (level, limits) = (&candidate.level, requirements.limits);
    meter.spend(6_000).await;
    let blemishes = candidate.blemishes(&requirements.parts) + u32::from(level.plan.guards().count() == 0);
    if blemishes > 0 {
        return BLEMISH * blemishes;
    }
    let Some(par) = best_score_within(level, limits, meter).await else { return BLEMISH - 1 };
    if par.documents < requirements.parts.documents {
        return LOST_DOCUMENT * (requirements.parts.documents - par.documents);
    }
    let unguarded = par_without_guards(level, meter).await;
    let effect = if unguarded.documents == par.documents { unguarded.steps.abs_diff(par.steps) } else { u32::MAX };
    if effect < requirements.effect {
        return STEP_OF_EFFECT * (requirements.effect - effect);
    }
    let dawdling = dawdling_at_par(level, par, meter).await;
    if dawdling > requirements.most_dawdling {
        return DAWDLING * dawdling as u32;
    }

    // Every guard and gadget must affect par. That costs a search each.
    let mut shortfall = 0;
    for (at, tile) in candidate.things().filter(|&(_, tile)| tile != Tile::Document) {
        let without = Part::Thing(tile, at).removed_from(level);
        let then = best_score_within(&without, Limits { steps: par.steps, ..limits }, meter).await;
        shortfall += IDLE_THING * u32::from(then.is_none_or(|then| then == par));
        if shortfall > to_match {
            return shortfall;
        }
    }
    if shortfall > 0 {
        return shortfall;
    }
    let mut search = Search::new(level.clone().into(), State::start(level));
    search.run_within(u64::MAX, meter).await;
    let Some(best) = search.best() else { return BLEMISH };
    let tenths = bits(level, best, meter).await.map_or(0, Bits::tenths);
    requirements.least_bits.tenths().saturating_sub(tenths).div_ceil(10) as u32
}

async fn par_without_guards(level: &Level, meter: &Meter) -> Score {
    let mut unguarded = level.clone();
    level.plan.guards().for_each(|at| unguarded.plan.set(at, Tile::Floor));
    best_score(&unguarded, &State::start(&unguarded), Goal::Par, meter).await.ok().flatten().unwrap_or_default()
}
